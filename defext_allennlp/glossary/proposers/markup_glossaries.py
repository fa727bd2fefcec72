"""
Which runs of names and descriptions are glossaries, and not notes, prices, steps or chapters.

A run is judged as a whole. The more that its title or markup says "glossary", the fewer of its
descriptions have to read like definitions.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePath
from typing import Optional

from defext_allennlp.core import labels
from defext_allennlp.core.document import Span
from defext_allennlp.documents.blocks import HEADING, ITEM, ROW, TERM, Block
from defext_allennlp.documents.lists import after_marker
from defext_allennlp.documents.paragraphs import Range, ends_sentence, is_lone_title
from defext_allennlp.documents.passages import Passage
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.proposers import markup_wording as wording
from defext_allennlp.glossary.proposers.bounds import trimmed
from defext_allennlp.glossary.proposers.markup_pairs import (
    LONE_LINE,
    Pair,
    Placed,
    find_pairs,
)
from defext_allennlp.glossary.proposers.proposal import (
    ABBREVIATION_KIND,
    MARKUP,
    TERM_KIND,
    Proposal,
)

# What is said of a run: nothing, something like "Definitions", or "Glossary".
_UNNAMED, _HINTED, _NAMED = range(3)
# For each of those: the fewest pairs, and the share of them that must read like definitions.
_FEWEST = (2, 2, 1)
_SHARE = (0.6, 0.3, 0.0)
# Any document has sections, so titles need more in a row.
_FEWEST_TITLES = (3, 2, 1)
# A score, which is an importance too: whoever lists a term has put it in a glossary.
_SCORE = (0.8, 0.9, 0.95)
# So many names, nearly all in alphabetical order, are a hint.
_FEWEST_SORTED, _SORTED_SHARE = 6, 0.85
# Among titles, this many in a row over ordinary prose end a glossary.
_MISSES = 3
_MOST_DEFINITE = 0.7
# Between two lone lines of a glossary lie no more than so many further paragraphs.
_MOST_BETWEEN = 2

_GLOSSARY = re.compile(r"glossary|glossaries", re.IGNORECASE)
_HINT = re.compile(
    r"\b(?:definitions|terminology|vocabulary|lexicon|dictionary|abbreviations|acronyms|jargon"
    r"|nomenclature|meanings|(?:key|defined|following|these|of|technical) (?:terms|words))\b"
    r"|^(?:[\d.]+ )?interpretation$|^terms$|\bin (?:this|these) \w+:$",
    re.IGNORECASE,
)
_DECLARES = re.compile(r"\bha(?:ve|s) (?:the following|these|the) meanings?\b", re.IGNORECASE)
# "4 Buyer's Duties", "Article IV PAYMENT". A standard's "3.1 tarn" is a term.
_SECTION = re.compile(r"\d{1,2} [A-Z]|(?:(?i:article|section) )?[\dIVX][\dIVX.]*+ [^a-z]{7,}$")
_LETTER = re.compile(r"[A-Z#](?: ?[-–] ?[A-Z])?|0[-–]9")
_MEANS = re.compile(r"(?:shall mean|[Mm]eans),? (?!of)")
# Under a title, this is a formula, whose matcher knows best where it ends.
_FORMULA = re.compile(
    r"(?:[Tt]he terms? )?[\"“‘][^\"”]{1,80}[\"”’] (?:shall mean|means|includes|has)"
)
_BRACKETED = re.compile(r"(.+?)[\"”’]? \((?:or |also )?([^()]+)\)")


def find_glossaries(
    passages: Sequence[Passage], blocks: Sequence[Placed], name: Optional[str]
) -> Iterator[tuple[int, Proposal]]:
    """Each with the number of its passage. A file may be called a glossary by its `name`."""
    return _Finder(passages, blocks, bool(_GLOSSARY.search(PurePath(name or "").name))).proposals()


class _Finder:
    def __init__(
        self, passages: Sequence[Passage], blocks: Sequence[Placed], is_glossary: bool
    ) -> None:
        self._passages, self._placed = passages, blocks
        self._blocks = [placed.block for placed in blocks]
        self._pairs = [pair for pair in find_pairs(blocks) if not self._is_title(pair)]
        self._titles = list(_titles(self._blocks, is_glossary)) if self._pairs else []

    def proposals(self) -> Iterator[tuple[int, Proposal]]:
        chosen = {
            pair.head: (pair, said) for run in self._runs() for pair, said in self._judge(run)
        }
        for pair, said in chosen.values():
            if proposal := self._proposal(pair, self._end(pair, chosen), _SCORE[said]):
                yield self._placed[pair.head].passage, proposal

    def _text(self, pair: Pair, place: Range) -> str:
        return self._passages[self._placed[pair.head].passage].text[slice(*place)]

    def _name(self, pair: Pair) -> str:
        return self._text(pair, pair.names[0])

    def _is_title(self, pair: Pair) -> bool:
        name = self._name(pair)
        is_named = _GLOSSARY.search(name) or _HINT.fullmatch(name) or _LETTER.fullmatch(name)
        return pair.form in (HEADING, LONE_LINE) and bool(is_named) and name.lower() != "dictionary"

    def _is_section(self, pair: Pair) -> bool:
        title = self._blocks[pair.head].text
        return pair.form in (HEADING, LONE_LINE) and bool(_SECTION.match(title))

    def _runs(self) -> Iterator[list[Pair]]:
        runs: dict[object, list[Pair]] = {}
        for pair in self._pairs:
            block = self._blocks[pair.head]
            key = pair.form, block.depth, block.level
            if key in runs and not self._goes_on(runs[key][-1], pair):
                yield runs.pop(key)
            runs.setdefault(key, []).append(pair)
        yield from runs.values()

    def _goes_on(self, last: Pair, pair: Pair) -> bool:
        own, strangers = self._blocks[pair.head], 0
        for block in map(self._blocks.__getitem__, range(last.body + 1, pair.head)):
            if _LETTER.fullmatch(block.text):
                continue
            if pair.form == HEADING:
                if 0 < block.level < own.level:
                    return False
            elif block.level or block.depth < own.depth or (pair.form == ROW and block.kind != ROW):
                return False
            elif block.depth == own.depth and block.kind not in (ROW, TERM):
                strangers += block.kind != ITEM or own.kind == ITEM
                if strangers > (_MOST_BETWEEN if pair.form == LONE_LINE else 1):
                    return False
        return True

    def _said_of(self, run: Sequence[Pair]) -> int:
        first = run[0]
        if 2 * sum(pair.is_declared for pair in run) > len(run):
            return _NAMED
        nearest, outer = self._titles[first.head]
        said = outer if first.form == HEADING else nearest
        for block in self._blocks[max(first.head - 2, 0) : first.head]:
            is_title = not block.level and is_lone_title(block.text)
            if is_title or block.text.endswith(":") or block is self._blocks[0]:
                said = max(said, min(_says(block.text[-200:]), _NAMED if is_title else _HINTED))
            if first.form == ROW and _DECLARES.search(block.text[-200:]):
                said = _NAMED
        names = [self._name(pair).casefold() for pair in run]
        in_order = sum(before < after for before, after in pairwise(names))
        is_sorted = len(run) >= _FEWEST_SORTED and in_order >= _SORTED_SHARE * (len(run) - 1)
        # Nothing says where a section of plain text ends, so its titles are never taken on trust.
        return min(max(said, _HINTED * is_sorted), _HINTED if first.form == LONE_LINE else _NAMED)

    def _judge(self, run: list[Pair]) -> Iterator[tuple[Pair, int]]:
        form, said = run[0].form, self._said_of(run)
        above = self._blocks[run[0].head - 1].text if run[0].head else ""
        if said == _UNNAMED and wording.are_parameters(above, list(map(self._name, run))):
            run = [pair for pair in run if pair.is_declared]
        run = list(self._entries(run, said))
        if form == TERM and said != _NAMED:
            # A definition list says what it is, but is used for a page's dates and names too.
            wordy = [pair for pair in run if self._fits(pair, said) or not self._is_value(pair)]
            yield from ((pair, _HINTED) for pair in wordy if 2 * len(wordy) > len(run))
            return
        fits = [self._fits(pair, said) for pair in run]
        is_local = form == LONE_LINE or (form == HEADING and said == _UNNAMED)
        for part in _dense_parts(fits) if is_local else [range(len(run))]:
            count = sum(fits[number] for number in part)
            is_long = count >= _FEWEST_TITLES[said] if is_local else len(part) >= _FEWEST[said]
            is_glossary = is_long and count >= _SHARE[said] * len(part)
            if form == LONE_LINE and not self._names_kinds([run[n] for n in part if fits[n]]):
                is_glossary = False
            for number in part:
                pair = run[number]
                # The model has a better eye for a whole sentence under a mere line.
                is_sure = form != LONE_LINE or fits[number]
                is_term = fits[number] or not self._heads_group(pair)
                if pair.is_declared or (is_glossary and is_sure and is_term):
                    yield pair, said

    def _names_kinds(self, pairs: Sequence[Pair]) -> bool:
        """A manual's fields are nearly all like "The name of the column"."""
        definite = sum(self._text(pair, pair.description).startswith("The ") for pair in pairs)
        return definite <= _MOST_DEFINITE * len(pairs)

    def _entries(self, run: Sequence[Pair], said: int) -> Iterator[Pair]:
        """Less "Note" and its like, unless the glossary shows that it is a term like the others."""
        names = [self._name(pair) for pair in run]
        counts, folded = Counter(names), [name.casefold() for name in names]
        for number, (pair, name) in enumerate(zip(run, names, strict=True)):
            around = folded[max(number - 2, 0) : number + 3]
            is_in_place = len(around) == 5 and around == sorted(set(around))
            description = self._text(pair, pair.description)
            is_sure = said == _NAMED or _MEANS.match(description)
            if _FORMULA.match(description):
                continue
            if pair.is_declared or (said == _NAMED and (pair.form in (TERM, ROW) or is_in_place)):
                yield pair
            elif wording.is_aside(name) or counts[name] > 2:
                continue
            elif is_sure or not (
                wording.is_field(name) or wording.is_code_or_order(name) or self._is_section(pair)
            ):
                yield pair

    def _is_value(self, pair: Pair) -> bool:
        return wording.is_value(self._text(pair, pair.description))

    def _fits(self, pair: Pair, said: int) -> bool:
        name, description = self._name(pair), self._text(pair, pair.description)
        description = description[after_marker(description) :]
        return bool(
            wording.is_bare_definition(description)
            or _MEANS.match(description)
            or wording.spells_out(description.rstrip(".;"), name)
            or (said and wording.pointed_to(description))
            or (said and pair.form != LONE_LINE and wording.restates(description, name))
        )

    def _heads_group(self, pair: Pair) -> bool:
        """Whether it is a heading with terms of its own under it."""
        if pair.form != HEADING:
            return False
        level = self._blocks[pair.head].level
        below = map(self._blocks.__getitem__, range(pair.body, len(self._blocks)))
        after = next((block for block in below if block.level), None)
        return bool(after and after.level > level and not _is_label(after.text))

    def _end(self, pair: Pair, chosen: dict[int, tuple[Pair, int]]) -> int:
        """The description is its first paragraph, with the list that this leads on to."""
        passage, body = self._placed[pair.body]
        end = pair.description[1]
        if pair.form == ROW:
            return end
        if pair.form == LONE_LINE and not pair.is_declared:
            first, *others = segment(body.text).sentences
            if others:
                return body.start + first.end
        for number in range(pair.body + 1, len(self._blocks)):
            own, block = self._placed[number]
            if own != passage or number in chosen or block.depth < body.depth:
                break
            if block.kind == body.kind and _is_closed(self._blocks[number - 1], block):
                break
            end = block.end
        return end

    def _proposal(self, pair: Pair, end: int, score: float) -> Optional[Proposal]:
        text, start = self._passages[self._placed[pair.head].passage].text, pair.description[0]
        start += len("• ") * (text.startswith("• ", start) and end == pair.description[1])
        if lead_in := _MEANS.match(text, start, end):
            start = lead_in.end()
        if not (definition := trimmed(text, start, end)):
            return None
        term, *aliases = (name for place in pair.names for name in _names(text, *place))
        is_short = not aliases and wording.spells_out(
            text[slice(*definition.place)], text[slice(*term)]
        )
        return Proposal(
            Span(labels.TERM, *term),
            definition,
            tuple(Span(labels.ALIAS, *alias) for alias in aliases),
            score,
            MARKUP,
            importance=score,
            kind=ABBREVIATION_KIND if is_short else TERM_KIND,
        )


def _is_closed(above: Block, block: Block) -> bool:
    """Whether a block of the same kind begins something new."""
    if block.kind == ITEM:
        return above.kind == ITEM and above.depth == block.depth and not above.text.endswith(":")
    # A colon before a new sentence led on to code or a figure, which is not there.
    return ends_sentence(above.text) or (above.text[-1] in ":;" and not block.text[0].islower())


def _is_label(name: str) -> bool:
    return wording.is_aside(name) or wording.is_field(name)


def _says(title: str) -> int:
    return _NAMED if _GLOSSARY.search(title) else _HINTED if _HINT.search(title) else _UNNAMED


def _titles(blocks: Sequence[Block], is_glossary: bool) -> Iterator[tuple[int, int]]:
    """For each block, what the nearest heading above it says, and the most that any outer says."""
    whole = nearest = _NAMED if is_glossary else _UNNAMED
    outer: list[tuple[int, int]] = []
    for number, block in enumerate(blocks):
        while block.level and outer and outer[-1][0] >= block.level:
            outer.pop()
        yield nearest, max([whole, *(said for _, said in outer)])
        if block.kind == HEADING and not _LETTER.fullmatch(block.text):
            # A guessed heading's reach is a guess too.
            nearest = _says(block.text) if block.level else min(_says(block.text), _HINTED)
            if block.level:
                outer.append((block.level, nearest))
            if not number:
                whole = max(whole, min(nearest, _HINTED))


def _dense_parts(fits: Sequence[bool]) -> Iterator[range]:
    numbers = [number for number, fit in enumerate(fits) if fit]
    start = 0
    for count, (number, after) in enumerate(pairwise([*numbers, len(fits) + _MISSES]), 1):
        if after - number > _MISSES:
            yield range(numbers[start], number + 1)
            start = count


def _names(text: str, start: int, end: int) -> list[Range]:
    """ "Write-ahead log (WAL)" is two names. "Client (process)" is also plain "Client"."""
    if not (match := _BRACKETED.fullmatch(text, start, end)):
        return [(start, end)]
    outside, inside = match.span(1), match.span(2)
    outside = outside[0] + (text[start] in '"“‘'), outside[1]
    if wording.spells_out(match[1], match[2]) or match[2].isupper() or text[inside[0] - 1] == " ":
        return [outside, inside]
    if wording.spells_out(match[2], match[1]):
        return [inside, outside]
    return [(start, end), outside]
