"""Going through many files, with a progress bar, past those that cannot be read."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Optional

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from defext_allennlp.core.errors import InputError
from defext_allennlp.sources.files import list_files, read_sources
from defext_allennlp.sources.source import Source

logger = logging.getLogger(__name__)


class Reading:
    def __init__(
        self, paths: Sequence[Path], *, file_format: Optional[str], encoding: Optional[str]
    ) -> None:
        self.failures = self.sources = 0
        self.files = list_files(paths, self._report)
        self._file_format, self._encoding = file_format, encoding

    def _report(self, error: InputError) -> None:
        self.failures += 1
        logger.error("error: %s", error)

    def __iter__(self) -> Iterator[tuple[Source, Callable[[int], None]]]:
        """Each source, and a function to tell how many of its characters are done."""
        sizes = [max(file.stat().st_size, 1) if os.path.isfile(file) else 1 for file in self.files]
        style = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
        bar = tqdm(total=sum(sizes), bar_format=style, delay=1, disable=None, leave=False)
        with bar, logging_redirect_tqdm():
            for file, size in zip(self.files, sizes, strict=True):
                sources = self._read(file)
                per_character = size / max(sum(len(source.text) for source in sources), 1)
                for source in sources:

                    def advance(
                        done: int, start: float = bar.n, step: float = per_character
                    ) -> None:
                        bar.update(min(start + done * step, sum(sizes)) - bar.n)

                    self.sources += 1
                    yield source, advance
                    advance(len(source.text))

    def _read(self, file: Path) -> list[Source]:
        sources = []
        try:
            for source in read_sources(
                file, file_format=self._file_format, encoding=self._encoding
            ):
                sources.append(source)  # Those before a fault are kept.
        except InputError as error:
            self._report(error)
        return sources
