"""LaTeX. Macros are followed as far as they are simple, and TeX is never run."""

import re
from collections.abc import Iterator
from typing import Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.included import Folder
from defext_allennlp.documents.readers.latex.document import Reading
from defext_allennlp.documents.readers.latex.expansion import Expander
from defext_allennlp.documents.readers.latex.glossaries import Entries
from defext_allennlp.documents.readers.latex.numbering import Labels
from defext_allennlp.documents.readers.latex.tokens import tokenize
from defext_allennlp.documents.readers.text import decode_whole
from defext_allennlp.documents.source import Source

_DECLARED = re.compile(
    rb"^[ \t]*\\usepackage\[(latin\d|ansinew|cp125\d|applemac)\]\{inputenc\}", re.M
)
_ENCODINGS = {"ansinew": "cp1252", "applemac": "macintosh", "latin9": "iso-8859-15"}


def read_latex(
    name: str, data: bytes, encoding: Optional[str], folder: Optional[Folder] = None
) -> Iterator[Source]:
    try:
        text = decode_whole(data, encoding)
    except InputError:
        # Only now, since a declaration often outlives its file's conversion to UTF-8.
        if encoding or not (declared := _DECLARED.search(data)):
            raise
        encoding = _ENCODINGS.get(declared[1].decode(), declared[1].decode())
        text = decode_whole(data, encoding)
    tokens, folder = tokenize(text, count_lines=True), folder or Folder()
    labels: Labels = {}
    entries: Entries = {}
    # As with LaTeX itself, a reference to what comes later takes a second reading.
    for _ in range(2):
        reading = Reading(Expander(tokens, folder, encoding), labels, entries)
        builder = reading.read()
        if not reading.referred_ahead:
            break
    yield builder.source(name)
