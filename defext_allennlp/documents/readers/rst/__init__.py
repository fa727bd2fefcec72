"""reStructuredText, as docutils and Sphinx read it."""

from collections.abc import Iterator
from typing import Optional

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.included import Folder
from defext_allennlp.documents.readers.rst.directives import Directives
from defext_allennlp.documents.readers.rst.parsing import parse
from defext_allennlp.documents.readers.rst.tree import Walker
from defext_allennlp.documents.readers.text import decode_whole
from defext_allennlp.documents.source import Source


def read_rst(
    name: str, data: bytes, encoding: Optional[str], folder: Optional[Folder] = None
) -> Iterator[Source]:
    text = decode_whole(data, encoding)
    try:
        document = parse(text, Directives(folder or Folder(), encoding))
        walker = Walker(document, len(text))
        walker.walk(document.children)
    except RecursionError:
        raise InputError("it is nested too deeply.") from None
    yield walker.builder.source(name)
