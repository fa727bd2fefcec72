"""Which line breaks end a paragraph, and which only wrap it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from defext_allennlp.core.words import AUXILIARIES, FUNCTION_WORDS
from defext_allennlp.documents.lists import BULLETS, marker_at

Range = tuple[int, int]

# Nobody wraps lines as late as this.
_WIDEST_WRAP = 130
_LONGEST_HEADING = 12
# Only a paragraph's last characters say whether it goes on, and no heading is as long as this.
_TAIL = 500

_BREAKS = r"\n\r\f\v\x85\u2028\u2029"
_LINE = re.compile(rf"\S(?:[^{_BREAKS}]*\S)?")
_LINE_BREAK = re.compile(rf"\r\n|[{_BREAKS}]")
_RULE = re.compile(r"[-=_*~#+ ]{3,}")
_STOP = re.compile(r"[.!?…][\"'’”»)\]]*$")
_LEADS_ON = re.compile(r"(?:[:;,–—]|\b(?:and|or|means?))$")
_ANNOUNCES = re.compile(r"\b(?:the following|as follows)\b[^.]{0,50}\.$")
# A bracketed note after the last stop, as in "means the Minister of Health; (ministre)".
_CLOSING_NOTE = re.compile(r"[.;] ?\([^()]*\)$")
# "Levy: the yearly sum", "Levy – the yearly sum"
_RUN_IN_TITLE = re.compile(r"[^\s:,.;]{1,30}(?:\s[^\s:,.;]{1,30}){0,4}?(?::\s|\s[-–—=]\s|—)\s*\S")
_NOT_IN_TITLE = re.compile(r"[=<>{}|\\$;\n]|\. \(|\bmeans [a-z]")
# Best first. A sentence that opens with an article seldom leans on the one before.
_CUTS = (r"\n\r?\n", r"[.!?]\s+(?=(?:The|An?)\s)", r"[.!?]\s+", r"\n", r"\s+")


def ends_sentence(text: str) -> bool:
    return bool(_STOP.search(text[-8:]))


def leads_on(text: str) -> bool:
    """Whether it ends as the line before a list item does."""
    return bool(_LEADS_ON.search(text[-8:]))


def announces_list(text: str) -> bool:
    """As "It consists of the following." does, for all its full stop."""
    return bool(_ANNOUNCES.search(text[-80:]))


def best_cut(text: str, start: int, longest: int) -> int:
    """Where a part that begins at `start` had best end, if it is to have half of `longest`."""
    end = start + longest
    lasts = (re.compile(f"(?s).*{cut}").match(text, end - longest // 2, end) for cut in _CUTS)
    return next((last.end() for last in lasts if last), end)


def looks_like_heading(text: str) -> bool:
    words = text.split(maxsplit=_LONGEST_HEADING)
    return (
        0 < len(words) <= _LONGEST_HEADING
        and (text[0].isupper() or text[0].isdigit())
        and any(character.isalpha() for character in text)
        and not (text.endswith((".", "-")) or leads_on(text) or words[-1] in FUNCTION_WORDS)
    )


def is_lone_title(text: str) -> bool:
    """Whether a paragraph could be a heading or a glossary's headword, in any letter case."""
    return (
        len(text) < _WIDEST_WRAP
        and looks_like_heading(text.lstrip('“‘"')[:1].upper() + text[1:])
        and not (ends_sentence(text) or _NOT_IN_TITLE.search(text))
        and AUXILIARIES.isdisjoint(text.split())
    )


def is_heading(line: str) -> bool:
    return looks_like_heading(line) and "\n" not in line and AUXILIARIES.isdisjoint(line.split())


def has_run_in_title(text: str) -> bool:
    return bool(_RUN_IN_TITLE.match(text))


def guess_headings(text: str) -> list[tuple[int, str]]:
    """For plain text: each short line that stands alone above more text, with its offset."""
    headings = []
    for (start, end), _ in pairwise(find_paragraphs(text)):
        line = text[start:end]
        if is_heading(line):
            headings.append((start, " ".join(line.split())))
    return headings


def find_paragraphs(text: str) -> Iterator[Range]:
    """Half-open ranges of `text`. Each list item is a paragraph."""
    start = end = -1
    for block in _blocks(text):
        lines = [text[first:last] for first, last in block]
        width = max(map(len, lines))
        if end >= 0 and not is_interrupted(text[max(start, end - _TAIL) : end], lines[0]):
            yield start, end
            end = -1
        if end < 0:
            start = block[0][0]
        fewest = max(3, len(lines) / 4) if len(lines) > 3 else 2
        is_titled_list = sum(map(has_run_in_title, lines)) >= fewest
        hangs = [*(_hangs_over(text, *pair, width) for pair in pairwise(block)), False]
        for count, (above, below) in enumerate(pairwise(lines)):
            before, after = block[count : count + 2]
            is_first = before[0] == start
            if (
                _is_break(above, below, width, is_first=is_first)
                or (is_titled_list and _is_next_title(above, below))
                or (is_first and hangs[count])
                or (hangs[count + 1] and ends_sentence(above))
            ):
                yield start, before[1]
                start = after[0]
        end = block[-1][1]
    if end >= 0:
        yield start, end


def _blocks(text: str) -> Iterator[list[Range]]:
    """The lines between blank lines, without the space around them."""
    block: list[Range] = []
    for line in _LINE.finditer(text):
        is_rule = _RULE.fullmatch(line[0])
        if block and (is_rule or len(_LINE_BREAK.findall(text, block[-1][1], line.start())) > 1):
            yield block
            block = []
        if not is_rule:
            block.append(line.span())
    if block:
        yield block


def is_interrupted(above: str, below: str) -> bool:
    """A page break or double spacing puts a blank line inside a sentence."""
    above = above[-_TAIL:]
    if ends_sentence(above) or above.endswith((":", ";")) or marker_at(below):
        return False
    if _CLOSING_NOTE.search(above) or (has_run_in_title(above) and has_run_in_title(below)):
        return False
    if below.startswith(("means", "shall ")):
        return True
    if leads_on(above) or above[-12:].split()[-1] in FUNCTION_WORDS - {"a", "i"}:
        return True
    return below[0].islower() and not (looks_like_heading(above) and _is_capitalised(above))


def _is_next_title(above: str, below: str) -> bool:
    is_over = has_run_in_title(above) or above.endswith((".", ";", ":")) or is_heading(above)
    return is_over and has_run_in_title(below)


def _hangs_over(text: str, above: Range, below: Range, width: int) -> bool:
    """Whether a short title stands over indented text that opens a sentence."""
    if 2 * (above[1] - above[0]) >= width or not text[below[0]].isupper():
        return False
    title, before = text[slice(*above)], text[max(above[0] - 40, 0) : above[0]]
    indent = len(before) - len(before.rstrip(" \t"))
    return (
        len(text[above[1] : below[0]].lstrip(" \t").lstrip("\r\n")) > indent
        and is_lone_title(title)
        and not marker_at(title)
    )


def _is_break(above: str, below: str, width: int, *, is_first: bool) -> bool:
    if marker := marker_at(below):
        is_bullet = marker in BULLETS and marker not in "–—"
        if is_bullet or ends_sentence(above) or leads_on(above) or marker_at(above):
            return True
    if below[0].islower() and not ends_sentence(above):
        return False
    if len(above) > _WIDEST_WRAP or width > _WIDEST_WRAP:
        return ends_sentence(above) or leads_on(above) or looks_like_heading(above)
    had_room = len(above) + len(below.split(maxsplit=1)[0]) < 0.75 * width
    if ends_sentence(above):
        return had_room
    is_title = is_first and looks_like_heading(above) and _is_capitalised(above)
    return is_title and had_room and not below.startswith("(")


def _is_capitalised(line: str) -> bool:
    return not any(word.islower() and word not in FUNCTION_WORDS for word in line.split())
