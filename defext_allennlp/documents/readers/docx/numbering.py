"""Word's automatic numbers, which the file holds only as rules for counting."""

import re
from typing import NamedTuple, Optional

from defext_allennlp.documents.notation import BULLET, numeral
from defext_allennlp.documents.readers.docx.package import Element, W, integer, is_on, value
from defext_allennlp.documents.readers.docx.styles import Properties, Styles, own_properties

_LEVELS = 9
_LONGEST_LABEL = 100
_STYLES = {
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
}
_WORDS = {
    "cardinalText": "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen "
    "Fourteen Fifteen Sixteen Seventeen Eighteen Nineteen Twenty".split(),
    "ordinalText": "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh "
    "Twelfth Thirteenth Fourteenth Fifteenth Sixteenth Seventeenth Eighteenth Nineteenth "
    "Twentieth".split(),
}


class Number(NamedTuple):
    # As printed. It is empty for a paragraph that only goes on with an item.
    label: str
    list_id: str
    level: int
    indent: int


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        rules = {r.get(W + "abstractNumId"): r for r in root.iterfind(W + "abstractNum")}
        uses = {use.get(W + "numId"): use for use in root.iterfind(W + "num")}
        levels = {key: _by_level(rule, "lvl") for key, rule in rules.items()}
        links = {key: value(rule, "numStyleLink") for key, rule in rules.items()}
        # Uses of one rule count on from each other, unless they restart.
        self._lists: dict[str, tuple[str, dict[int, Properties]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = {}
        for use_id, use in uses.items():
            key = value(use, "abstractNumId") or ""
            if link := links.get(key):
                linked = uses.get(styles.of_style(link, "pPr").get("numId"))
                key = value(linked, "abstractNumId") or key
            own = dict(levels.get(key, {}))
            for override in use.iterfind(W + "lvlOverride"):
                own |= _by_level(override, "lvl")
                if start := value(override, "startOverride"):
                    self._restarts[use_id, integer(override.get(W + "ilvl"))] = integer(start)
            self._lists[use_id] = key, own

    def count(self, paragraph: Properties) -> Optional[Number]:
        """The number of the next paragraph, if it has one."""
        use_id = paragraph.get("numId", "")
        key, levels = self._lists.get(use_id, ("", {}))
        linked = (n for n, rule in levels.items() if rule.get("pStyle") == paragraph["pStyle"])
        level = integer(paragraph.get("ilvl"), next(linked, 0))
        if level not in levels:
            return None
        rule, counts = levels[level], self._counts.setdefault(key, {})
        for above in levels.keys() & range(level):
            counts.setdefault(above, integer(levels[above].get("start")))
        following = counts[level] + 1 if level in counts else integer(rule.get("start"))
        counts[level] = self._restarts.pop((use_id, level), following)
        for below in levels.keys() & range(level + 1, _LEVELS):
            if level < integer(levels[below].get("lvlRestart"), below):
                counts.pop(below, None)

        def written(place: re.Match[str]) -> str:
            index = int(place[1]) - 1
            style = "" if is_on(rule.get("isLgl")) else levels.get(index, {}).get("numFmt", "")
            return _written(counts.get(index, 1), style)

        label = rule.get("lvlText", "")[:_LONGEST_LABEL].strip()
        if label and rule.get("numFmt") == "bullet":
            label = BULLET
        label = " ".join(re.sub(r"%([1-9])", written, label).split())
        return Number(label, key, level, integer(rule.get("ind")))


def _by_level(parent: Element, name: str) -> dict[int, Properties]:
    return {
        integer(level.get(W + "ilvl")) % _LEVELS: own_properties(level)
        | own_properties(level.find(W + "pPr"))
        for level in parent.iterfind(W + name)
    }


def _written(number: int, style: str) -> str:
    if style == "none":
        return ""
    if 0 < number <= len(words := _WORDS.get(style, [])):
        return words[number - 1]
    if style == "ordinal":
        is_teen = number % 100 in (11, 12, 13)
        return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(0 if is_teen else number % 10, "th")
    if style.endswith("Letter") and 26 < number <= 780:  # After "z" Word has "aa", then "bb".
        rounds, letter = divmod(number - 1, 26)
        return _written(letter + 1, style) * (rounds + 1)
    return numeral(number, _STYLES.get(style, "1"))
