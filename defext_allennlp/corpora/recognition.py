"""Which format labelled data is in, from the names and the contents of its files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.conll import TAG
from defext_allennlp.corpora.deft_sentences import LABELLED_ROW
from defext_allennlp.corpora.files import find_files, is_named, read_json, read_lines
from defext_allennlp.corpora.sentence_csv import find_header


class Format(NamedTuple):
    description: str
    reader: str
    # A file of such a name, with contents to match, is read in this format whatever the reader.
    names: tuple[str, ...]


_JSON = ("*.jsonl", "*.json")
_FORMATS = {
    "deft": Format("a DEFT file", "deft", ("*.deft",)),
    "wcl": Format("a WCL file", "wcl", ("wiki_good.txt", "wiki_bad.txt")),
    "w00": Format("a W00 file", "w00", ("*.word", "*.tag", "*.meta")),
    "brat": Format("brat's annotations", "brat", ("*.ann",)),
    "conll": Format("CoNLL columns", "conll", ("*.conll", "*.bio", "*.iob")),
    "jsonl": Format("records", "definition_jsonl", _JSON),
    "doccano": Format("a doccano export", "doccano", _JSON),
    "label_studio": Format("a Label Studio export", "label_studio", _JSON),
    "csv": Format("a CSV file of sentences", "sentence_csv", ("*.csv", "*.tsv")),
    "marked": Format("marked text for a pointer model", "marked", ()),
}
# The first row that fits decides. The tools' own fields lead, since an export also carries every
# field that was imported with the text.
_JSON_FIELDS = [
    ("label_studio", [{"annotation_id"}, {"data", "annotations"}, {"data", "completions"}]),
    ("doccano", [{"Comments"}, {"annotation_approver"}]),
    ("jsonl", [{"spans"}, {"tokens", "tags"}, {"is_definition"}, {"sentences"}]),
    ("marked", [{"pairs"}]),
    ("doccano", [{"label"}, {"labels"}, {"entities"}, {"annotations"}]),
]
_SAMPLE_SIZE = 200
_BRAT_ROW = re.compile(r"T\d+\t\S+ \d+ \d+.*")
_DEFT_ROW = re.compile(r"[^\t]+\t[^\t]+\t *-?\d+ *\t *-?\d+ *(\t.*)?")


def choose_format(path: Path, default: str) -> str:
    """The data's own format where names and contents agree on one, and else `default`."""
    if not (file := _typical_file(path, default)):
        return default
    found = _recognise(file)
    if found and is_named(file, *_FORMATS[found].names):
        return found
    # Another reader of JSON would find no labels, and no fault to report.
    if found and found != default and found in dict(_JSON_FIELDS):
        raise _wrong_format(file, found)
    if found == default or is_named(file, *_FORMATS[default].names):
        return default
    # With unlabelled or faulty contents, the name alone says whose error is the most use.
    return next((name for name, kind in _FORMATS.items() if is_named(file, *kind.names)), default)


def is_marked(data: str) -> bool:
    """Whether a data path holds marked text, which only a pointer model trains on."""
    file = _typical_file(Path(data).expanduser(), "jsonl")
    return file is not None and file.is_file() and _recognise(file) == "marked"


@contextmanager
def naming_the_right_reader(path: Path, tried: str) -> Iterator[None]:
    """A fault in data that is in another format becomes advice on how to read it."""
    try:
        yield
    except InputError:
        file = _typical_file(path, tried)
        if file and (found := _recognise(file)) and found != tried:
            raise _wrong_format(file, found) from None
        raise


def _wrong_format(file: Path, found: str) -> InputError:
    description, reader, names = _FORMATS[found]
    advice = f"{file} looks like {description}. Use the '{reader}' reader"
    if names and not is_named(file, *names):
        advice += f", or give it a name like {names[0]}"
    return InputError(f"{advice}.")


def _typical_file(path: Path, preferred: str) -> Optional[Path]:
    if not path.is_dir():
        return path
    for kind in (_FORMATS[preferred], *_FORMATS.values()):
        with suppress(InputError):
            return find_files(path, *kind.names)[0]
    return None


def _recognise(file: Path) -> Optional[str]:
    for name in ("wcl", "w00", "brat"):
        if is_named(file, *_FORMATS[name].names):
            return name
    try:
        return _recognise_json(file) or _recognise_rows(read_lines(file)[:_SAMPLE_SIZE])
    except InputError:
        return None


def _recognise_json(file: Path) -> Optional[str]:
    fields: set[str] = set()
    with suppress(InputError):
        for _, record in islice(read_json(file), _SAMPLE_SIZE):
            fields.update(record if isinstance(record, dict) else ())
    fitting = (name for name, signs in _JSON_FIELDS if any(sign <= fields for sign in signs))
    return next(fitting, None)


def _recognise_rows(lines: list[str]) -> Optional[str]:
    if find_header(lines):
        return "csv"
    rows = list(filter(None, lines))
    counts = {
        "brat": sum(bool(_BRAT_ROW.fullmatch(row)) for row in rows),
        "deft": sum(bool(_DEFT_ROW.fullmatch(row) or LABELLED_ROW.fullmatch(row)) for row in rows),
        "conll": sum(bool(TAG.fullmatch(row.split()[-1])) for row in rows),
    }
    return next((name for name, count in counts.items() if 2 * count > len(rows)), None)
