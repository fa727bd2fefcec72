"""Web pages."""

from collections.abc import Iterator
from typing import Optional

from defext_allennlp.documents.readers.html_text import html_to_source
from defext_allennlp.documents.readers.text import decode_whole
from defext_allennlp.documents.source import Source


def read_html(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    yield html_to_source(name, [decode_whole(data, encoding) if encoding else decode_page(data)])


def decode_page(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, is_html=True, user_encodings=["utf-8"]).unicode_markup or ""
