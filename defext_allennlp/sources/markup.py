"""HTML, and the formats that a library turns into it."""

import posixpath
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any, Optional
from urllib.parse import unquote

from lxml import etree

from defext_allennlp.core.errors import InputError
from defext_allennlp.sources.html_text import html_to_source
from defext_allennlp.sources.plain import decode
from defext_allennlp.sources.source import Source

MAX_UNPACKED_BYTES = 1_000_000_000

_WORD_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        "p[style-name^='toc'] => nav:fresh",
        *(
            f"p[style-name='{name}'] => pre:fresh"
            for name in ("Code", "Source Code", "HTML Preformatted", "Preformatted Text")
        ),
    ]
)


def read_html(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    yield html_to_source(name, [_decode(data, encoding) if encoding else _decode_page(data)])


def _decode(data: bytes, encoding: Optional[str]) -> str:
    return "".join(decode([data], encoding))


def _decode_page(data: bytes) -> str:
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, is_html=True, user_encodings=["utf-8"]).unicode_markup or ""


def read_markdown(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    markdown = MarkdownIt("js-default", {"html": True}).use(front_matter_plugin)
    yield html_to_source(name, [markdown.use(footnote_plugin).render(_decode(data, encoding))])


def read_docx(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    import mammoth

    _open_zip(data)
    page = mammoth.convert_to_html(
        BytesIO(data),
        style_map=_WORD_STYLES,
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    yield html_to_source(name, [page.value])


def read_epub(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    book = _open_zip(data)
    package_path = _xml(book, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = _xml(book, package_path)
    items = {item.get("id"): item for item in package.iterfind(".//{*}manifest/{*}item")}
    spine = (items[link.get("idref")] for link in package.iterfind(".//{*}spine/{*}itemref"))
    chapters = [
        posixpath.normpath(posixpath.join(package_path, "..", unquote(item.get("href"))))
        for item in spine
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    ]
    if "META-INF/encryption.xml" in book.namelist():
        locked = _xml(book, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in locked}.intersection(chapters):
            raise InputError("it is encrypted (DRM).")
    yield html_to_source(name, (_decode_page(book.read(path)) for path in dict.fromkeys(chapters)))


def _open_zip(data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except zipfile.BadZipFile:
        raise InputError(
            "it is damaged, has a password, or is not of the type that its name says."
        ) from None
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
    return archive


def _xml(book: zipfile.ZipFile, path: str) -> Any:
    return etree.fromstring(book.read(path), etree.XMLParser(resolve_entities=False))
