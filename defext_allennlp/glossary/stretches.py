"""A text is read a stretch at a time, which bounds the memory and lets workers share it."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.language import keep_english
from defext_allennlp.documents.paragraphs import guess_headings
from defext_allennlp.documents.passages import Passage, split_passages
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.proposers.markup import Markup, find_markup

logger = logging.getLogger(__name__)

STRETCH_CHARACTERS = 50_000


class Stretch(NamedTuple):
    # Without its text, so that a stretch is cheap to send to another process.
    source: Source
    passages: list[Passage]
    # Each passage's. It is found before the text is cut, since a glossary may run over a cut.
    markup: list[Markup]

    @property
    def end(self) -> int:
        return self.passages[-1].anchors[-1][1]


def split_stretches(
    source: Source, on_error: Callable[[InputError], None] = logger.warning
) -> Iterator[Stretch]:
    """The passages that are in English. A source with none but foreign ones goes to `on_error`."""
    english, language = keep_english(list(split_passages(source)))
    name = f"{source.name}: " if source.name else ""
    if language and english:
        logger.warning("%sskipped passages in %r, since only English is read.", name, language)
    elif language:
        on_error(InputError(f"{name}the language seems to be {language!r}. Only English is read."))

    headings = guess_headings(source.text) if source.headings is None else source.headings
    source = replace(source, text="", headings=headings, blocks=None, file_text="")
    stretch, size = Stretch(source, [], []), 0
    for passage, markup in zip(english, find_markup(english, source.name), strict=True):
        if size >= STRETCH_CHARACTERS:
            yield stretch
            stretch, size = Stretch(source, [], []), 0
        stretch.passages.append(passage)
        stretch.markup.append(markup)
        size += len(passage.text)
    if stretch.passages:
        yield stretch
