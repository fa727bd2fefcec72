"""brat's standoff format: a `.txt` file, and its annotations in the `.ann` file beside it."""

import re
from pathlib import Path

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.annotations import AnnotatedText, Region, to_documents
from defext_allennlp.corpora.files import Repairs, find_files, read_lines, read_text
from defext_allennlp.corpora.offsets import Selection

_SPAN = re.compile(r"(T\S+)\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s(.*))?")
_RELATION = re.compile(r"R\S+\s+\S+ \S+?:(\S+) \S+?:(\S+)")
_OTHER = re.compile(r"(?:[EAMN]\d\S*|#\S*|\*)\s.*")


def read_brat(path: Path) -> list[Document]:
    """One document for each pair of files. `path` is a folder, or either file of a pair."""
    repairs = Repairs()
    texts = [_read_files(file, repairs) for file in find_files(path, "*.ann")]
    return to_documents(path, texts, repairs)


def _read_files(path: Path, repairs: Repairs) -> AnnotatedText:
    file = path.with_suffix(".ann") if path.suffix == ".txt" else path
    regions, links = [], []
    for number, line in enumerate(map(str.strip, read_lines(file)), 1):
        if span := _SPAN.fullmatch(line):
            name, label, offsets, quote = span.groups()
            places = [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]
            regions.append(Region(name, label, Selection(places, quote)))
        elif relation := _RELATION.fullmatch(line):
            links.append((relation[1], relation[2]))
        elif _OTHER.fullmatch(line):
            repairs["events, attributes, notes and the like, left out"] += 1
        elif line:
            raise InputError(
                f"{file}, line {number}: expected an annotation such as 'T1<tab>Term 2 6<tab>kiln'"
            )
    return AnnotatedText(str(file), file.stem, read_text(file.with_suffix(".txt")), regions, links)
