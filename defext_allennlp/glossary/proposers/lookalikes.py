"""Wording that looks like a definition and is none, whoever proposes it."""

import re

from defext_allennlp.core.document import Document
from defext_allennlp.glossary.proposers.proposal import TERM_KIND, Proposal

_REACH = 200

_DEFINES = (
    r"(?:means?|includes?|refers? to|denotes?|covers?|signif(?:y|ies)|impl(?:y|ies)|extends? to)\b"
)
_NOT = r"(?:\bnot|n['’]t|\bcannot|\bnever|\bno longer|\bin no (?:event|case|way))"
_DENIES = re.compile(
    r"[\"”’']?(?:,? (?:in|as|for|when|under|here|however)\b[^.;\"“”]{0,80}?)?,? (?:(?:do|does"
    rf"|did|shall|will|should|must|may|can|need|is|are|wo) ?)?{_NOT}"
    r"(?: (?:necessarily|always|however|here|itself|to|be|taken|construed|deemed|read|interpreted"
    r"|understood|intended|meant|as),?)*"
    rf" (?:{_DEFINES}|meaning\b|including\b|defined\b|have the (?:same )?meaning"
    r"|the same (?:thing )?as|(?:an?|the)\b)"
)
# A denial that goes on to say what the term does mean.
_CORRECTS = re.compile(r"\b(?:but|rather|instead)\b|[;:—]|\. ")
_GOES_ON = re.compile(rf"\bbut (?:otherwise |does |rather )?{_DEFINES}")
_NOT_CALLED = re.compile(
    rf"{_NOT} (?:\w+ly |be )?(?:called|termed|known as|referred to as) (?:the |an? )?[\"“‘']?$"
)
_NOBODY = re.compile(
    r"\b(?:[Nn]either|nor|Nothing in [^,.;]{1,60}) (?:the (?:term|word) )?[\"“‘']?$"
)

_MEANS = re.compile(r"\bmeans\b")
_BEFORE_NOUN = re.compile(
    r"\b(?:by|and|or|an?|the|any|all|no|other|such|whatever|these|those|its|their|his|her|our|your"
    r"|of|(?:by|through|via|using) (?:\w+ly )?\w+(?:al|ic|ble|ful|ive|ate|ary)) $"
)
_AFTER_NOUN = re.compile(
    r" (?:of|by which|whereby|may|might|must|can|cannot|could|shall|should|will|would|is|are|was"
    r"|were|ha[sd]|have|do|does|include|exist|such as|than|to an end)\b(?![-/])"
)

_QUOTE = r"[\"“‘'`]"
_OPEN_QUOTE = re.compile(rf"(?<![\w.,;]){_QUOTE}[^\"”’']*$")
# The quotation that begins here is one that the amendment takes out.
_STRUCK = re.compile(
    r"(?i:\b(?:omit(?:ting)?|strik(?:e|ing)(?: out)?|delet(?:e|ing)|repeal(?:ing)?|replac(?:e|ing)"
    r"|leave out|remov(?:e|ing))"
    rf"(?: the (?:words?|phrase|definition of))?[ :—]+){_QUOTE}{{1,2}}$"
)
_AMENDS = re.compile(
    r"(?i:\b(?:substitut(?:e|ed|ing)|insert(?:ed|ing)?|omit(?:ting)?|strik(?:e|ing)(?: out)?"
    r"|delet(?:e|ing)|leave out)"
    rf"(?: the (?:words?|phrase|definition of))?[\s:—]+{_QUOTE}"
    r"|[\"”’'],? (?:(?:wherever|in each place|in both places)[\w ]{0,30},? )?(?:(?:is|are"
    r"|shall be) (?:hereby )?"
    r"(?:omitted|repealed|deleted|struck|inserted|substituted|replaced (?:by|with))|substitute"
    r"|insert)\b"
    rf"|\b(?:amended|modified) by (?:adding|replacing|changing|removing)\b[\w ]{{0,30}}{_QUOTE})"
)
# What follows a term that is being defined, or given as a label.
_STATES = re.compile(
    rf"[\"”’']?(?:\)|[^\"“”‘;]{{0,140}}?\b(?:{_DEFINES}|(?:has|have) the (?:\w+ )?meaning|(?:is"
    r"|are) defined))"
)
# As a reference manual heads a function's description: "split(text, limit=2)".
_SIGNATURE = re.compile(r"[\w.]{0,80}[a-z_]\w\([^\n]{0,200}\)(?: ?(?:->|→)[^\n]{1,60})?\n")


def defines_nothing(passage: Document, proposal: Proposal) -> bool:
    """Whether it rests on a denial, "means" as a noun, an amendment's words or a signature."""
    return proposal.kind == TERM_KIND and (
        _is_denial(passage.text, proposal)
        or _has_means_as_noun(passage.text, proposal)
        or _is_amended(passage, proposal)
        or _is_signature(passage.text, proposal.term.start)
    )


def _is_denial(text: str, proposal: Proposal) -> bool:
    """“Goods” does not mean software. But "does not mean software, but hardware" defines."""
    term, definition = proposal.term, proposal.definition
    reach = max(term.start - 80, 0)
    if _NOT_CALLED.search(text, reach, term.start):
        return True
    if definition.start < term.start:
        return False
    if _NOBODY.search(text, reach, term.start):
        return True
    last = max(
        (name.end for name in proposal.aliases if term.end < name.end <= definition.start),
        default=term.end,
    )
    denial = _DENIES.match(text, last)
    return denial is not None and not (
        _CORRECTS.search(text, denial.end(), definition.start)
        or _GOES_ON.search(text, denial.end(), definition.end)
    )


def _has_means_as_noun(text: str, proposal: Proposal) -> bool:
    """The only "means" that could join the two is a noun: "the timing and means of delivery"."""
    term, definition = proposal.term, proposal.definition
    if definition.start < term.end or text.startswith("include", definition.start):
        return False
    start = term.end - len("means") if text.endswith(" means", 0, term.end) else term.end
    joins = list(
        _MEANS.finditer(text, start, min(definition.start + len("means"), term.end + _REACH))
    )
    if not joins or text[joins[-1].end() : definition.start].count(" ") > 3:
        return False
    means = joins[-1]
    if means.start() < term.end:
        return bool(
            re.match(
                r" (?:of|may|might|must|can|could|should|(?:shall|will) be)\b",
                text[means.end() : means.end() + 12],
            )
        )
    if text.endswith(('"', "”", "’"), 0, means.start() - 1):
        return False
    return bool(
        _BEFORE_NOUN.search(text, max(means.start() - 40, 0), means.start())
        or _AFTER_NOUN.match(text, means.end())
    )


def _is_amended(passage: Document, proposal: Proposal) -> bool:
    """For “barge” substitute “raft”. A whole definition that an amendment inserts still defines."""
    text, term = passage.text, proposal.term
    sentence = passage.sentences[passage.sentence_index(term)]
    start, end = max(sentence.start, term.start - _REACH), min(sentence.end, term.end + _REACH)
    if _STRUCK.search(text, start, term.start):
        return True
    if _STATES.match(text, term.end):
        return bool(re.search(rf"\bfor {_QUOTE}{{2}}$", text[start : term.start]))
    is_quoted = any(
        _OPEN_QUOTE.search(text, max(part.start - _REACH, 0), part.start)
        for part in (term, proposal.definition)
    )
    return is_quoted and bool(_AMENDS.search(text, start, end))


def _is_signature(text: str, start: int) -> bool:
    """A call on a line of its own. What follows says what it does, and no word is defined."""
    return (not start or text[start - 1] == "\n") and bool(_SIGNATURE.match(text, start))
