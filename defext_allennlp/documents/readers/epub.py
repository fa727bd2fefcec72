"""EPUB books, whose chapters are HTML."""

import posixpath
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any, Optional
from urllib.parse import unquote

from lxml import etree

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.readers.html import decode_page, from_xhtml
from defext_allennlp.documents.readers.html_blocks import add_page
from defext_allennlp.documents.readers.zipped import open_zip
from defext_allennlp.documents.source import Source


def read_epub(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    book = open_zip(data)
    package_path = _xml(book, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = _xml(book, package_path)
    items = {item.get("id"): item for item in package.iterfind(".//{*}manifest/{*}item")}
    spine = (items[link.get("idref")] for link in package.iterfind(".//{*}spine/{*}itemref"))
    chapters = [
        _beside(package_path, item.get("href"))
        for item in spine
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    ]
    if "META-INF/encryption.xml" in book.namelist():
        locked = _xml(book, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in locked}.intersection(chapters):
            raise InputError("it is encrypted (DRM).")
    builder, members = Builder(), set(book.namelist())
    for path in dict.fromkeys(chapters):
        page = from_xhtml(decode_page(book.read(path)))
        add_page(builder, page, partial(_style_sheet, book, members, path))
    yield builder.source(name)


def _beside(path: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(path, "..", unquote(link)))


def _style_sheet(book: zipfile.ZipFile, members: set[str], chapter: str, link: str) -> str:
    path = _beside(chapter, link)
    return book.read(path).decode(errors="replace") if path in members else ""


def _xml(book: zipfile.ZipFile, path: str) -> Any:
    return etree.fromstring(book.read(path), etree.XMLParser(resolve_entities=False))
