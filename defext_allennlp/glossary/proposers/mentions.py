"""Each term that the model tagged, with the words that best define it there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Optional

from defext_allennlp.core.document import Document, Sentence, Span
from defext_allennlp.core.labels import ALIAS, DEFINITION, TERM
from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.glossary.names import WORD
from defext_allennlp.inference.linking import definition_pairs

# How the definition was found: by the model's link, as the sentence's nearest, as the sentence
# that "This is called" points back to, or as what is left of the term's own sentence.
LINKED, NEAREST, PREVIOUS, REST = ORIGINS = "linked", "nearest", "previous", "rest"

_NAMING = (
    r"(?:(?:is|are|was|were|be|been) )?(?:(?:what|\w+ly|also|often|sometimes|now|then|thus) )*"
    r"(?:(?:we|they|\w+(?:ists|ers)) (?:\w+ )?(?:call|term)|(?:is |are )?"
    r"(?:called|termed|named|dubbed|known as|referred to as|described as|defined as))"
)
_NAMED = re.compile(rf"[ ,]*(?:(?:which|that|and) )?\b{_NAMING}(?: (?:an?|the|its|their))? \W?$")
_POINTS_BACK = re.compile(
    rf"(?:This|These|That|Such|It|They)(?: [\w-]+){{0,3}}? {_NAMING}(?: (?:an?|the))? \W?"
    r"|(?:We|\w+s) (?:call|term|refer to) (?:this|these|that|it|them)(?: [\w-]+){0,4} \W?"
)
_PLAINLY_NAMED = re.compile(
    r"(?:This|These)(?: [\w-]+)? (?:is|are) (?:\w+ )?(?:called|termed|known as|referred to as)"
    r"(?: an?| the)? [\"“‘]?(?P<term>[\w-]+(?: [\w-]+){0,2})[\"”’.]*"
)
_COPULA = re.compile(
    r"[\s,:\"”’)–—-]*(?:(?:which|that|who) )?"
    r"(?:(?:is|are|was|were|can be)(?: (?:\w+ly )?defined as)?\b|refers? to\b|means\b)?\s*"
)
_TRAILS = re.compile(r"[\s.,;:(–—-]*$")
_CLAUSE_END = re.compile(r"[;,.](?=\s|$)|[()—]|$")
_MAIN_CLAUSE_END = re.compile(r";|$")
# "zooarchaeologists, who study bones"
_APPOSED = re.compile(r"[\"”’]?(?: \([^()]*\))?(?:, (?:which|who|that is|an?|the)\b|:| ?—)")
_ANAPHOR = re.compile(r"\b(?:this|these|such)\b", re.IGNORECASE)

# Below this score the tagger is unsure where a definition ends, and punctuation knows better.
_UNSURE = 0.3
# The score of a term that the tagger missed, in a sentence that does nothing but name it.
_UNTAGGED = 0.25
# With so few content words, a definition that points back is vague.
_VAGUE = 4


@dataclass(frozen=True)
class Mention:
    sentence: Sentence
    term: Span
    definition: Span
    origin: str
    aliases: tuple[Span, ...]


def find_mentions(passage: Document) -> Iterator[Mention]:
    spans = passage.spans or ()
    pairs = definition_pairs(passage)
    aliases = [
        (spans[r.target], spans[r.source]) for r in passage.relations or () if r.label == "AKA"
    ]
    attached = {alias for _, alias in aliases}
    terms = [span for span in spans if span.label in (TERM, f"Ordered-{TERM}", ALIAS)]
    terms += [name for name in _plain_names(passage) if not any(map(name.overlaps, terms))]
    for term in terms:
        if term in attached:
            continue
        index = passage.sentence_index(term)
        linked = [definition for own, definition in pairs if own == term]
        if found := _define(passage, index, term, linked):
            own_aliases = tuple(alias for own, alias in aliases if own == term)
            yield Mention(passage.sentences[index], term, *found, own_aliases)


def _plain_names(passage: Document) -> Iterator[Span]:
    for sentence in passage.sentences[1:]:
        match = _PLAINLY_NAMED.fullmatch(passage.text, sentence.start, sentence.end)
        if match and FUNCTION_WORDS.isdisjoint(match["term"].split()):
            yield Span(TERM, *match.span("term"), _UNTAGGED)


def _define(
    passage: Document, index: int, term: Span, linked: list[Span]
) -> Optional[tuple[Span, str]]:
    text, sentence = passage.text, passage.sentences[index]
    is_back = index > 0 and _POINTS_BACK.fullmatch(text, sentence.start, _past_article(text, term))
    if is_back and not any(span.end <= sentence.start for span in linked):
        previous = passage.sentences[index - 1]
        own = [span for span in linked if len(_content_words(text, span)) > 2]
        if not own and (whole := _tidied(text, Span(DEFINITION, previous.start, previous.end))):
            return whole, PREVIOUS

    beside = [
        span
        for span in passage.spans or ()
        if span.label == DEFINITION and sentence.start <= span.start < sentence.end
    ]
    beside.sort(key=lambda span: max(span.start - term.end, term.start - span.end))
    linked.sort(key=lambda span: -(span.score or 0))
    if _APPOSED.match(text, term.end):
        beside = [span for span in beside if span.start >= term.end]
    options = [(_completed(passage, span, term), LINKED) for span in linked]
    options += [(_completed(passage, span, term), NEAREST) for span in beside]
    options.append((_rest(text, sentence, term), REST))
    found = ((_with_antecedent(passage, span, term), origin) for span, origin in options if span)
    return next(found, None)


def _with_antecedent(passage: Document, definition: Span, term: Span) -> Span:
    """A phrase like "such attraction to a magnet" says little without the sentence before it."""
    text, index = passage.text, passage.sentence_index(definition)
    start = passage.sentences[index].start
    is_vague = (
        start <= definition.end <= term.start < passage.sentences[index].end
        and _ANAPHOR.search(text, start, definition.end)
        and len(_content_words(text, replace(definition, start=start))) <= _VAGUE
    )
    if index and is_vague:
        return replace(definition, start=passage.sentences[index - 1].start)
    return definition


def _past_article(text: str, term: Span) -> int:
    article = re.match(r"(?:an?|the) ", text[term.start : term.end])
    return term.start + (article.end() if article else 0)


def _completed(passage: Document, definition: Span, term: Span) -> Optional[Span]:
    """The tagger may stop short, at "an idealized". A definition runs on to its clause's end."""
    text = passage.text
    sentence = passage.sentences[passage.sentence_index(definition)]
    limit = sentence.end
    is_unsure = (definition.score or 1) < _UNSURE
    if definition.end <= term.start < sentence.end:
        naming = _NAMED.search(text, definition.start, _past_article(text, term))
        limit = max(naming.start(), definition.end) if naming else definition.end
        if naming and is_unsure:
            start = max(text.rfind(";", sentence.start, definition.start), sentence.start)
            definition = replace(definition, start=start)
    clause_end = (_MAIN_CLAUSE_END if is_unsure else _CLAUSE_END).search(
        text, definition.end, limit
    )
    whole = _tidied(text, replace(definition, end=clause_end.start() if clause_end else limit))
    return whole if whole and _content_words(text, whole) else None


def _rest(text: str, sentence: Sentence, term: Span) -> Optional[Span]:
    if naming := _NAMED.search(text, sentence.start, _past_article(text, term)):
        rest = _tidied(text, Span(DEFINITION, sentence.start, naming.start()))
        if rest and len(_content_words(text, rest)) > 1:
            return rest
    copula = _COPULA.match(text, term.end, sentence.end)
    rest = _tidied(text, Span(DEFINITION, copula.end() if copula else term.end, sentence.end))
    return rest if rest and len(_content_words(text, rest)) > 1 else None


def _tidied(text: str, span: Span) -> Optional[Span]:
    """Without stray punctuation at its ends, and with its brackets and quotations closed."""
    start = span.start + len(re.findall(r"^[\s,;:)–—-]*", text[span.start : span.end])[0])
    end = start + len(_TRAILS.sub("", text[start : span.end]))
    for opening, closing in ("()", "“”"):
        if text.count(opening, start, end) > text.count(closing, start, end):
            end = text.find(closing, end, end + 200) + 1 or end
    return replace(span, start=start, end=end) if start < end else None


def _content_words(text: str, span: Span) -> list[str]:
    words = WORD.findall(text, span.start, span.end)
    return [word for word in words if word.lower() not in FUNCTION_WORDS]
