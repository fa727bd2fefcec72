"""The running heads and footers of plain text whose pages end in form feeds, as an RFC's do."""

import re
from collections import defaultdict
from collections.abc import Iterator

from defext_allennlp.documents.paragraphs import Range, ends_sentence, leads_on

_PAGE = re.compile(r"[^\f]+")
_LONGEST = 200
# "Article 4" may well open each page.
_NUMBERED_TITLE = re.compile(r"(?!(?i:page) )[A-Za-z]+ \d+")


def between_running_lines(text: str) -> Iterator[Range]:
    """The parts of the text that are left without them."""
    pages = [page.span() for page in _PAGE.finditer(text)] if "\f" in text else []
    alike: defaultdict[str, list[Range]] = defaultdict(list)
    for page in pages:
        for start, end in _outer_lines(text, *page):
            line = " ".join(text[start:end].split())
            if not (ends_sentence(line) or leads_on(line) or _NUMBERED_TITLE.fullmatch(line)):
                alike[re.sub(r"\d+", "0", line)].append((start, end))
    # Left and right pages may differ.
    fewest, done = max(2, len(pages) / 3), 0
    for start, end in sorted(line for own in alike.values() if len(own) >= fewest for line in own):
        yield done, start
        done = end
    yield done, len(text)


def _outer_lines(text: str, start: int, end: int) -> Iterator[Range]:
    """A page's first and last line, where a blank one sets it off."""
    page = text[start:end]
    lines = page.strip().splitlines()
    if len(lines) < 3:
        return
    first, last = end - len(page.lstrip()), start + len(page.rstrip())
    if not lines[1].strip() and len(lines[0]) <= _LONGEST:
        yield first, first + len(lines[0])
    if not lines[-2].strip() and len(lines[-1]) <= _LONGEST:
        yield last - len(lines[-1]), last
