"""The formulas with which lawyers and mathematicians define."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Optional

from defext_allennlp.core.document import Document, Span
from defext_allennlp.core.labels import ALIAS, DEFINITION, TERM
from defext_allennlp.core.words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PRONOUNS
from defext_allennlp.documents.lists import MARKER, follows, marker_at
from defext_allennlp.documents.paragraphs import ends_sentence
from defext_allennlp.documents.passages import ITEM_BREAK
from defext_allennlp.glossary.names import WORD, is_abbreviation
from defext_allennlp.glossary.proposers.proposal import RULE, Proposal
from defext_allennlp.glossary.proposers.quotations import Quotation, find_quotations

# These rank the formulas by how surely they define. They are not probabilities.
EXPLICIT, IMPLICIT, LABEL = 0.95, 0.8, 0.6

_MODAL = r"(?:(?:shall|will|must|should) (?:each |also |collectively )?|each |also |collectively )?"
_MEANS = (
    r"(?:means?|refers? to|denotes?|signif(?:y|ies)|designates?)(?: and (?:includes?|refers? to))?"
    r"|(?:is|are|be) (?:(?:hereby |here )?defined|understood|construed|deemed|taken|interpreted)"
    r" (?:to (?:mean|be|include|refer to)|as(?: meaning| follows)?)"
    r"|(?:has|have|bears?|carr(?:y|ies))(?= (?:the|its|their) (?:\w+ ){0,2}(?:meaning|definition))"
    r"|(?:is|are|be)(?= (?:as )?defined (?:in|by|under))"
)
_EXPLICIT_VERB = re.compile(rf"[ ,]*{_MODAL}(?:{_MEANS})\b", re.IGNORECASE)
_IMPLICIT_VERB = re.compile(
    rf"[ ,]*{_MODAL}(?:includes?|covers?|comprises?|consists? of|is|are|be)\b(?! not\b)"
)
_VERBS = ((_EXPLICIT_VERB, EXPLICIT), (_IMPLICIT_VERB, IMPLICIT))
_COLON = re.compile(r" ?(?:[:=–—]|- )")
# "in relation to a ship", "for a work in object code form"
_QUALIFIER_WORD = re.compile(r"[ ,]+[^\s;:\"“”‘]*[^\s.;:\"“”‘]")
_OPENS_QUALIFIER = re.compile(
    r"[ ,]*(?:\(|(?:in|of|for|to|as|when|where|with|under|used|an?|the|herein?)\b)"
)
_NOT_A_VERB = re.compile(r"\b(?:by|the|any|other|such|no|a|which|that|this|it|not|to)$")
_OPENS_CLAUSE = re.compile(
    rf"(?:^|[\n.,;:–—] ?|(?:^|\s){MARKER} |\b(?:and|or) )"
    r"(?:(?:an?|the|to|each|any|this|[\w-]+['’]s) )?(?:(?:term|word|expression|phrase)s? )?$",
    re.IGNORECASE,
)
_JOINS = re.compile(r"[ ,]*(?:\((?=\W*$)|\(?(?:or|and|and/or|also|/)(?: \w+){0,2} ?|,? ?)")
_SHORT_FORM = re.compile(r" ?\((?:or )?([\w&./-]{2,12})\)")
_TRAILS = re.compile(r"(?:[\s.,;:]|(?<=[;,] )(?:and|or)\b)*$")

_UNQUOTED = re.compile(
    rf"(?:{MARKER} )*(?:(?:An?|The) )?(?P<term>{WORD.pattern}(?: {WORD.pattern}){{0,6}}?)"
    rf"(?P<short> \([\w&./-]{{2,12}}\))?:?(?= (?:shall mean|means|has the meaning)\b(?! that))"
)
_LABELLED = re.compile(
    r"\((?:(?:each|together|collectively|individually|jointly|hereinafter|hereafter|herein|also"
    r"|called|referred to(?: herein)? as|the|this|an?)[ ,]+)*$",
    re.IGNORECASE,
)
_NAMED_AS = re.compile(
    r"\b(?:is|are|be) (?:\w+ly |hereinafter )?(?:referred to|addressed|designated)"
    r"(?: herein| below| \w+ly)? as (?:the |an? )?$"
)
_CLAUSE_START = re.compile(r"(?:[;:\n]|[\"”’]\)[, ]*(?:and |or )?|\b(?:between|among) )\s*")
_CONDITION = re.compile(
    r"\b(?:(?:is|are) (?:then )?(?:said to (?:be|have)|called|termed)"
    r"|[Ww]e (?:will |shall )?say(?: that)? [^.;]{1,80}? (?:is|are|has))"
    rf" (?:an? |the )?[\"“‘]?(?P<term>{WORD.pattern}(?: {WORD.pattern}){{0,3}}?)[\"”’]?"
    r"(?: (?:at|on|in|over|to|for|with) [^.;,]{1,40}?)?,?"
    r" (?:if and only if|iff?|whenever|provided(?: that)?)\b"
)


class _Formula(NamedTuple):
    """Terms that share the definition which begins at `end`."""

    start: int
    end: int
    terms: Sequence[Span]
    aliases: Sequence[Span]
    score: float


def apply_rules(passage: Document) -> list[Proposal]:
    text = passage.text
    groups = list(_group(text, list(find_quotations(text))))
    formulas = [formula for group in groups if (formula := _quoted(text, group))]
    taken = {formula.start for formula in formulas}
    findings = [
        finding
        for group in groups
        if group[0].start not in taken and (finding := _labelled(passage, group))
    ]
    formulas = sorted([*formulas, *_unquoted(passage), *_conditions(text)], key=lambda f: f.start)
    starts = [formula.start for formula in formulas]
    for formula in formulas:
        if definition := _definition_after(passage, formula, starts):
            aliases = tuple(formula.aliases)
            findings += [
                Proposal(t, definition, aliases, formula.score, RULE) for t in formula.terms
            ]
    return findings


def _group(text: str, quotations: list[Quotation]) -> Iterator[list[Quotation]]:
    """Quotations that stand together: “Licensor” or “we”; ‘Member State’ (‘State’)."""
    group: list[Quotation] = []
    for quotation in quotations:
        if group and not _JOINS.fullmatch(text, group[-1].end, quotation.start):
            yield group
            group = []
        group.append(quotation)
    if group:
        yield group


def _as_alias(start: int, end: int) -> Span:
    return Span(ALIAS, start, end)


def _quoted(text: str, group: list[Quotation]) -> Optional[_Formula]:
    start, end = group[0].start, group[-1].end
    terms, aliases = [quotation.term for quotation in group], []
    if len(group) > 1 and not re.search(r"\band\b", text[group[-2].end : group[-1].start]):
        terms, aliases = terms[:1], [_as_alias(*term.place) for term in terms[1:]]
    if text.count("(", start, end) > text.count(")", start, end) and text.startswith(")", end):
        end += 1
    if (short := _SHORT_FORM.match(text, end)) and is_abbreviation(short[1]):
        aliases, end = [*aliases, _as_alias(*short.span(1))], short.end()

    if verb := _EXPLICIT_VERB.match(text, end):
        return _Formula(start, verb.end(), terms, aliases, EXPLICIT)
    before = text[max(start - 40, 0) : start]
    if not _OPENS_CLAUSE.search(before):
        return None
    if (colon := _COLON.match(text, end)) and not before.endswith(", "):
        verb = _EXPLICIT_VERB.match(text, colon.end())
        return _Formula(
            start, (verb or colon).end(), terms, aliases, EXPLICIT if verb else IMPLICIT
        )
    if verb := _IMPLICIT_VERB.match(text, end):
        return _Formula(start, verb.end(), terms, aliases, IMPLICIT)
    # The verb may follow a noun, or many words such as "in relation to a ship".
    reaches = (24, 8) if _OPENS_QUALIFIER.match(text, end) else (6, 0)
    for (pattern, score), reach in zip(_VERBS, reaches, strict=True):
        for place in islice(_word_ends(text, end), reach):
            if (verb := pattern.match(text, place)) and not _NOT_A_VERB.search(text, end, place):
                return _Formula(start, verb.end(), terms, aliases, score)
    return None


def _word_ends(text: str, offset: int) -> Iterator[int]:
    while word := _QUALIFIER_WORD.match(text, offset):
        offset = word.end()
        yield offset


def _unquoted(passage: Document) -> Iterator[_Formula]:
    """Business Day means ..., as Word documents have it, with the term in bold."""
    text = passage.text
    for sentence in passage.sentences:
        match = _UNQUOTED.match(text, sentence.start, sentence.end + 12)
        verb = match and _EXPLICIT_VERB.match(text, match.end())
        if not (match and verb):
            continue
        words = match["term"].lower().split()
        if {words[0], words[-1]} & FUNCTION_WORDS or text.startswith(" of ", verb.end()):
            continue
        if not (AUXILIARIES | DETERMINERS - {"the"} | PRONOUNS).intersection(words):
            term = Span(TERM, *match.span("term"))
            short = [_as_alias(match.start("short") + 2, match.end("short") - 1)]
            yield _Formula(term.start, verb.end(), [term], short * bool(match["short"]), IMPLICIT)


def _conditions(text: str) -> Iterator[_Formula]:
    for match in _CONDITION.finditer(text):
        words = match["term"].split()
        if not {words[0], words[-1]} & FUNCTION_WORDS:
            term = Span(TERM, *match.span("term"))
            yield _Formula(term.start, match.end(), [term], [], IMPLICIT)


def _labelled(passage: Document, group: list[Quotation]) -> Optional[Proposal]:
    """What stands before the name: Acme Ltd, a company in Leeds (the “Supplier”)."""
    text, (first, *others) = passage.text, group
    sentence = passage.sentences[passage.sentence_index(first.term)]
    reach = max(sentence.start, first.start - 80)
    bracket = _LABELLED.search(text, reach, first.start)
    if bracket and not (text[first.term.start].isupper() and text.startswith(")", group[-1].end)):
        return None
    if not (cue := bracket or _NAMED_AS.search(text, reach, first.start)):
        return None
    breaks = _CLAUSE_START.finditer(text, sentence.start, cue.start())
    start = max((match.end() for match in breaks), default=sentence.start)
    start += len(marker_at(text, start) or "")
    if not (definition := _trimmed(text, start, cue.start())):
        return None
    aliases = tuple(_as_alias(*other.term.place) for other in others)
    return Proposal(first.term, definition, aliases, LABEL, RULE)


def _definition_after(passage: Document, formula: _Formula, starts: list[int]) -> Optional[Span]:
    """To the end of the sentence, with any list that it opens, but short of the next formula."""
    text, sentences = passage.text, passage.sentences
    index = passage.sentence_index(Span(TERM, formula.end - 1, formula.end))
    item_start = text.rfind(ITEM_BREAK, 0, formula.start)
    own = marker_at(text, item_start + len(ITEM_BREAK) if item_start >= 0 else 0)

    end, inner = sentences[index].end, None
    has_begun = bool(_trimmed(text, formula.end, end))
    for sentence in sentences[index + 1 :]:
        above = text[max(end - 8, 0) : end]
        is_item = text.startswith(ITEM_BREAK, end)
        marker = marker_at(text, sentence.start) if is_item else None
        is_next_item = marker and own and follows(marker, own) and not above.endswith(":")
        is_new_sentence = ends_sentence(above) and not _is_only_marker(text, end)
        if marker and inner and follows(marker, inner):
            inner = marker
        elif has_begun and (is_next_item or is_new_sentence):
            break
        else:
            inner = inner or marker
        end, has_begun = sentence.end, True

    for start in starts[bisect_right(starts, formula.end - 1) :]:
        if start >= end:
            break
        if text.count("(", formula.end, start) <= text.count(")", formula.end, start):
            opening = _OPENS_CLAUSE.search(text, max(start - 40, formula.end), start)
            end = opening.start() if opening else start
            break
    return _trimmed(text, formula.end, end)


def _is_only_marker(text: str, end: int) -> bool:
    """The "1." of an item, which looks like a whole sentence."""
    line = text[max(end - 12, 0) : end].rpartition("\n")
    return bool(line[1]) and marker_at(f"{line[2]} ") == line[2]


def _trimmed(text: str, start: int, end: int) -> Optional[Span]:
    start = end - len(text[start:end].lstrip(" \n,:–—-"))
    end -= len(_TRAILS.findall(text, max(end - 20, start), end)[0])
    return Span(DEFINITION, start, end) if WORD.search(text, start, end) else None
