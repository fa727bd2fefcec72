"""Data paths: a file, a folder, or a named split such as `deft:dev` or `wcl:test:3`."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from defext_allennlp.core.document import Document
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.brat import read_brat
from defext_allennlp.corpora.conll import read_conll
from defext_allennlp.corpora.deft import read_deft
from defext_allennlp.corpora.doccano import read_doccano
from defext_allennlp.corpora.downloads import fetch
from defext_allennlp.corpora.folds import assign_folds
from defext_allennlp.corpora.jsonl import read_jsonl
from defext_allennlp.corpora.label_studio import read_label_studio
from defext_allennlp.corpora.recognition import choose_format, naming_the_right_reader
from defext_allennlp.corpora.sentence_csv import read_sentence_csv
from defext_allennlp.corpora.sources import SOURCES
from defext_allennlp.corpora.w00 import read_w00
from defext_allennlp.corpora.wcl import read_wcl

Formats = Mapping[str, Callable[[Path], list[Document]]]

FORMATS: Formats = {
    "deft": read_deft,
    "wcl": read_wcl,
    "w00": read_w00,
    "jsonl": read_jsonl,
    "conll": read_conll,
    "doccano": read_doccano,
    "label_studio": read_label_studio,
    "brat": read_brat,
    "csv": read_sentence_csv,
}
FOLDS = 10

_SAMPLE = Path(__file__).parent / "sample"
_DEFT_FOLDERS = {
    "train": "data/deft_files/train",
    "dev": "data/deft_files/dev",
    "test": "data/test_files/labeled/subtask_3",
}
_NAMED_SPLIT = re.compile(
    r"(deft|sample):(train|dev|test)|(wcl|w00):(all|(train|dev|test)(:[0-9])?)"
)


def read_documents(data: str, default_format: str, formats: Formats = FORMATS) -> list[Document]:
    """A named split and most files say their own format, so any model can be run on them."""
    path = Path(data).expanduser()
    if _NAMED_SPLIT.fullmatch(data):
        documents = _read_split(formats, *data.split(":"))
    elif path.exists():
        chosen = choose_format(path, default_format)
        with naming_the_right_reader(path, chosen):
            documents = formats[chosen](path)
    else:
        raise InputError(
            f"'{data}' is not a file, a folder or a named split. The named splits are deft:, wcl:, "
            "w00: or sample: and then train, dev or test. WCL and W00 also have 'all', and folds "
            "from 0 to 9, as in wcl:test:3."
        )
    if not any(document.sentences for document in documents):
        raise InputError(f"{data} holds no sentences.")
    return documents


def _read_split(formats: Formats, corpus: str, split: str, fold: str = "0") -> list[Document]:
    if corpus == "sample":
        return read_jsonl(_SAMPLE / f"{split}.jsonl")
    folder = fetch(SOURCES[corpus])
    if corpus == "deft":
        return formats[corpus](folder / _DEFT_FOLDERS[split])
    documents = formats[corpus](folder)
    if split == "all":
        return documents
    # Settings such as WCL's `restore_term` change the text, and must not change the folds.
    plain = documents if formats[corpus] is FORMATS[corpus] else FORMATS[corpus](folder)
    held_out = {int(fold): "test", (int(fold) + 1) % FOLDS: "dev"}
    folds = zip(documents, assign_folds(plain, FOLDS), strict=True)
    return [document for document, own in folds if held_out.get(own, "train") == split]
