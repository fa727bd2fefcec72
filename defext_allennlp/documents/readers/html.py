"""Web pages."""

import re
from collections.abc import Iterator
from html import escape
from typing import Optional

import webencodings

from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.readers.html_blocks import VOID_TAGS, add_page
from defext_allennlp.documents.readers.specifications import as_published
from defext_allennlp.documents.readers.text import decode_whole
from defext_allennlp.documents.source import Source

_DECLARED = re.compile(
    rb"<(?:meta\s[^>]*?charset|\?xml\s[^>]*?encoding)\s*=\s*[\"']?([\w-]+)", re.I
)
_DECLARED_WITHIN = 8192
_CDATA_OR_EMPTY_ELEMENT = re.compile(
    r"<!\[CDATA\[(?P<text>.*?)(?:\]\]>|\Z)|<(?P<tag>[A-Za-z][\w:.-]*+)(?P<rest>[^<>]*)/>", re.S
)


def read_html(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    page, builder = as_published(decode_page(data, encoding)), Builder()
    add_page(builder, from_xhtml(page) if page.startswith("<?xml") else page)
    yield builder.source(name)


def decode_page(data: bytes, encoding: Optional[str] = None) -> str:
    """A page that names its encoding is decoded as by a browser, and any other as a text file."""
    declared = None if encoding else _DECLARED.search(data, 0, _DECLARED_WITHIN)
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    own = declared and webencodings.lookup(re.sub("(?i)utf-16.*", "utf-8", declared[1].decode()))
    return webencodings.decode(data, own)[0] if own else decode_whole(data, encoding)


def from_xhtml(page: str) -> str:
    """To an HTML parser, `<title/>` never ends, and CDATA is a comment."""

    def rewritten(match: re.Match[str]) -> str:
        if match["tag"] is None:
            return escape(match["text"], quote=False)
        tag = match["tag"]
        return match[0] if tag.lower() in VOID_TAGS else f"<{tag}{match['rest']}></{tag}>"

    return _CDATA_OR_EMPTY_ELEMENT.sub(rewritten, page)
