"""The capitalised phrases of a paragraph that are no known terms, and why each has its capitals."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from defext_allennlp.core.words import FUNCTION_WORDS
from defext_allennlp.documents.blocks import CODE, HEADER_ROW, HEADING, TERM
from defext_allennlp.documents.lists import MARKER
from defext_allennlp.glossary.checks.paragraphs import Paragraph, Place
from defext_allennlp.glossary.checks.vocabulary import CALENDAR, NAMING, OFFICES, PARTS_OF_A_TEXT
from defext_allennlp.glossary.proposers.quotations import find_quotations
from defext_allennlp.glossary.term_key import term_key
from defext_allennlp.glossary.uses import Occurrence, is_within

# It opens a sentence; it is a name, or part of one; or there is no such reason.
OPENER, NAME, UNEXPLAINED = "opener", "name", "unexplained"

_WORD = r"[A-Z][^\W_]*+(?:-[^\W_]++)*+"
_ONE_WORD = re.compile(_WORD)
_RUN = re.compile(rf"(?<![\w./@-]){_WORD}(?: {_WORD})*+(?![@/]|\.\w)")
# What joins the parts of one name: "Ministry of Fisheries and Oceans".
_LINK = re.compile(r"(?:['’]s?)?,? (?:(?:of|on|for|and|in|&|de)(?: the)? )?|\. ")
_IN_SENTENCE = re.compile(r"(?:[^\W\d_][,;]?|[\d%][,;]|[)”\"’'],?|\b\d+) [(\[]?$|/$")
_AFTER_MARKER = re.compile(rf"(?:^|\n|[.:] )(?:(?:{MARKER}|\d+) )+$")
_TITLE_WORD = r"(?:[A-Z\d][\w’'/-]*+|of|and|or|the|to|for|in|on|by|with|an?|from|&)"
_TITLES = re.compile(
    # "4.2 Use of Data. The", "Section 4.2 (Use of Data)", "Section 4.2, Use of Data"
    rf"(?:(?<![^\n])|(?<=[\d.)] ))[A-Z](?:[\w’'/-]*+[,;]?)(?: {_TITLE_WORD}[,;]?){{0,9}}"
    r"(?:[.:](?!\w)| ?[—–]| - |$|\n)"
    rf"|(?<=[\dA-Z)]) \((?!(?:the|an?) ){_TITLE_WORD}(?:[,;]? {_TITLE_WORD}){{0,9}}\)"
)
_NUMBERED = re.compile(r" (?:\(?\d|\(\w{1,3}\)|[A-Z]\b|[IVX]+\b|No\.|§)|,? [Vv]ersion \d|[®™]")
_NAMED_TEXT = re.compile(
    r"\b(?:Revenue|Commercial|Civil|Criminal|Penal|Bankruptcy|Labou?r|Tax|Administrative) Code"
    r"|\bPublic (?:Law|Licen[cs]e)|\bExecutive Order|\bCode of [A-Z]"
)
# "Rural Water Fund", but not "Support Service"
_SCHEME = re.compile(r"(?:\S+ ){2,}(?:System|Fund|Network|Team|Service|Program(?:me)?|Credit)")
_COMPANY = re.compile(r",? (?:L\.?L\.?[CP]|L\.?P|PLC|AG|[SN]\.A|[BN]\.V)\b| \([A-Z][^()]*\) Act")
_OPENING_WORDS = frozenset(map(str.capitalize, FUNCTION_WORDS)) | frozenset(
    "All No Both Either Neither Unless Until After Before Except Notwithstanding Only Once".split()
)


class Phrase(NamedTuple):
    place: Place
    role: str


def is_in_sentence(place: Place) -> bool:
    before = place.before(24)
    return bool(_IN_SENTENCE.search(before)) and not _AFTER_MARKER.search(before)


def find_phrases(paragraph: Paragraph, known: Sequence[Occurrence[str]]) -> Iterator[Phrase]:
    """A phrase that holds a known term and more, such as "Customer Logo", is given whole."""
    skipped = _not_prose(paragraph)
    terms = [(own.start, own.end) for own in known]
    chain: list[Place] = []
    for run in _RUN.finditer(paragraph.text):
        place = _trimmed(Place(paragraph, *run.span()))
        words = _ONE_WORD.finditer(paragraph.text, place.start, place.end)
        if is_within(place.start, skipped) or not any(_is_new(word, terms) for word in words):
            continue
        if chain and not _are_linked(chain[-1], place):
            yield from _phrases(chain)
            chain = []
        chain.append(place)
    yield from _phrases(chain)


def _is_new(word: re.Match[str], terms: Sequence[tuple[int, int]]) -> bool:
    """Neither "Non-Customer" nor "Customer-facing" is a term of its own."""
    is_known = is_within(word.start(), terms) or is_within(word.end() - 1, terms)
    return word[0][1:2].islower() and not is_known


def _are_linked(first: Place, second: Place) -> bool:
    link = _LINK.fullmatch(first.paragraph.text, first.end, second.start)
    return link is not None and (link[0] != ". " or len(first.text.split()[-1]) <= 3)


def _not_prose(paragraph: Paragraph) -> list[tuple[int, int]]:
    """Headings, titles, quotations and code, as ranges that do not overlap."""
    ranges = [title.span() for title in _TITLES.finditer(paragraph.text)]
    ranges += ((own.start, own.end) for own in find_quotations(paragraph.text))
    for block in paragraph.passage.blocks:
        if block.kind in (HEADING, HEADER_ROW, TERM) or not re.search(r"\b[a-z]{2}", block.text):
            ranges.append((block.start, block.end))
        ranges += ((block.start + start, block.start + end) for _, start, end in block.marked(CODE))
    joined: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined


def _trimmed(place: Place) -> Place:
    """Without an opening "The" or "If", or the "Section" of a following "Section 4"."""
    start, end, words = place.start, place.end, place.text.split()
    while any(word in _OPENING_WORDS for word in words[:-1]) or _OPENING_WORDS >= {*words} > set():
        start += len(words.pop(0)) + 1
    if len(words) > 1 and words[-1] in ("You", "We"):  # "the Copies You make"
        end -= len(words.pop()) + 1
    if words and len(words[-1]) == 1:
        return place._replace(start=start, end=start)  # "Exhibit A", "Product X"
    if words and _key(words[-1]) in PARTS_OF_A_TEXT and _NUMBERED.match(place.after()):
        end -= len(words.pop()) + 1
    return place._replace(start=start, end=max(start, end))


def _key(word: str) -> str:
    return term_key(word.lower())


def _phrases(chain: Sequence[Place]) -> Iterator[Phrase]:
    is_name = any(map(_is_name, chain)) or bool(
        chain and _SCHEME.fullmatch(chain[0]._replace(end=chain[-1].end).text)
    )
    joined: list[Place] = []
    for place in chain:
        if joined and _are_one_phrase(joined[-1], place):
            place = place._replace(start=joined.pop().start)
        joined.append(place)
    for place in joined:
        if _key(place.text) in PARTS_OF_A_TEXT:
            continue
        if is_name and not _is_one_of_many(place):
            yield Phrase(place, NAME)
        elif is_in_sentence(place) or re.search(r"\b[A-Z]\w* $", place.before(20)):
            yield Phrase(place, UNEXPLAINED)
        else:
            yield Phrase(place, OPENER)


def _are_one_phrase(first: Place, second: Place) -> bool:
    """As "Statement of Work" and "the Finder's Fee" are."""
    link = first.after(second.start - first.end)
    is_compound = " " not in first.text + second.text and first.before(4).lower() == "the "
    return link == " of " or (link in ("’s ", "'s ") and is_compound)


def _is_name(place: Place) -> bool:
    keys, after = {_key(word) for word in re.findall(r"\w+", place.text)}, place.after()
    return bool(
        keys & NAMING
        or (keys & OFFICES and (len(keys) > 1 or re.match(r" (?:of|on|for) (?:the )?[A-Z]", after)))
        or (keys <= CALENDAR)
        or _NAMED_TEXT.search(place.text + place.after(5))
        or place.before(5) == "U.S. "
        or _COMPANY.match(after)
        or (_NUMBERED.match(after) and not after.startswith(" ("))
    )


def _is_one_of_many(place: Place) -> bool:
    """As in "each Member State" and "any Bank Account"."""
    return " " in place.text and bool(re.search(r"\b(?i:any|each|every|such) $", place.before(8)))
