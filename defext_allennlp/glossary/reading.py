"""Going through many files: with a progress bar, past those that cannot be read, and resuming."""

import logging
import os
from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Optional

from tqdm import tqdm
from tqdm.contrib.logging import logging_redirect_tqdm

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.parallel import map_in_order
from defext_allennlp.documents.files import STREAMED, format_of, list_files, read_sources
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.journal import Journal, stamp
from defext_allennlp.glossary.stretches import Stretch, split_stretches
from defext_allennlp.glossary.uses import Spool

logger = logging.getLogger(__name__)

# An entry or a record, as JSON.
Item = dict[str, Any]

_WORKED, _FINISHED, _KNOWN = range(3)


class _Step(NamedTuple):
    kind: int
    stamp: Optional[str]
    # About how many bytes of all the files are done after it.
    position: float


class Reading:
    def __init__(
        self,
        paths: Sequence[Path],
        *,
        skip: Callable[[Path], bool],
        file_format: Optional[str],
        encoding: Optional[str],
        keep_sources: bool = False,
        spool: Optional[Spool] = None,
    ) -> None:
        self.failures = 0
        self._has_read = False
        self.sources: list[Source] = []
        self.files = list_files(paths, self._report, skip, encoding)
        self._file_format, self._encoding = file_format, encoding
        self._keep_sources, self._spool = keep_sources, spool

    def _report(self, error: InputError) -> None:
        self.failures += 1
        logger.error("error: %s", error)

    def results(
        self, work: Callable[[Stretch], list[Item]], workers: int, journal: Optional[Journal]
    ) -> Generator[Item, None, None]:
        """What `work` makes of each file, in order."""
        sizes = [max(file.stat().st_size, 1) if os.path.isfile(file) else 1 for file in self.files]
        style = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
        bar = tqdm(total=sum(sizes), bar_format=style, delay=1, disable=None, leave=False)
        with bar, logging_redirect_tqdm():
            for step, items in map_in_order(work, self._steps(sizes, journal), workers):
                if journal and step.stamp:
                    if step.kind == _KNOWN:
                        yield from journal.items(step.stamp)
                    elif step.kind == _FINISHED:
                        journal.finish(step.stamp)
                    else:
                        journal.add(step.stamp, items or ())
                yield from items or ()
                bar.update(step.position - bar.n)
        if self.failures and not self._has_read:
            raise InputError("Nothing could be read, so nothing was written.")

    def _steps(
        self, sizes: Sequence[int], journal: Optional[Journal]
    ) -> Iterator[tuple[_Step, Optional[Stretch]]]:
        stamps = list(map(stamp, self.files))
        known = {own for own in stamps if journal and own and journal.has(own)}
        if known:
            logger.warning("Going on from an earlier run, which finished %d files.", len(known))
        end = 0
        for file, size, own in zip(self.files, sizes, stamps, strict=True):
            start, end = end, end + size
            if own in known:
                self._has_read = True
                for _ in self._read(file) if self._keep_sources or self._spool else ():
                    pass
                yield _Step(_KNOWN, own, end), None
                continue
            failures, is_streamed = (
                self.failures,
                (self._file_format or format_of(file)) in STREAMED,
            )
            for source in self._read(file):
                bytes_each = 1 if is_streamed else size / max(len(source.text), 1)
                earlier = self.failures
                for stretch in split_stretches(source, self._report):
                    yield _Step(_WORKED, own, min(start + stretch.end * bytes_each, end)), stretch
                self._has_read |= self.failures == earlier
                start += len(source.text)
            yield _Step(_FINISHED if self.failures == failures else _WORKED, own, end), None

    def _read(self, file: Path) -> Iterator[Source]:
        """The sources before a fault are kept."""
        try:
            for source in read_sources(
                file, file_format=self._file_format, encoding=self._encoding
            ):
                self.sources += [source] * self._keep_sources
                yield self._spool.keep(source) if self._spool else source
        except InputError as error:
            self._report(error)
