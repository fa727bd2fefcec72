"""The XML parts of a Word file."""

import posixpath
from typing import Any, Optional
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED

from lxml import etree

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.zipped import open_zip

Element = Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

# Parsed, a part takes up to twenty times its size in memory.
MAX_PART_BYTES = 100_000_000

# "Strict Open XML" has the same elements under other names.
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W,
    b"http://purl.oclc.org/ooxml/officeDocument/math": M,
}


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = open_zip(data)
        self._members = {member.filename.lower(): member for member in self._archive.infolist()}
        main = self._relations("").get("officeDocument", "word/document.xml")
        self._paths = self._relations(main)
        self.body = self._parse(main).find(W + "body")
        if self.body is None:
            raise InputError("it is damaged, or is not a Word document.")

    def part(self, kind: str) -> Element:
        """The "styles", "numbering", "footnotes" or "endnotes", which are empty if missing."""
        return self._parse(self._paths.get(kind, f"word/{kind}.xml"))

    def _relations(self, path: str) -> dict[str, str]:
        folder, name = posixpath.split(path)
        return {
            posixpath.basename(relation.get("Type", "")): posixpath.normpath(
                posixpath.join(folder, unquote(relation.get("Target", "")))
            ).lstrip("/")
            for relation in self._parse(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def _parse(self, path: str) -> Element:
        if not (member := self._members.get(path.lower())):
            return etree.Element("missing")
        if member.file_size > MAX_PART_BYTES:
            raise InputError(f"its text unpacks to more than {MAX_PART_BYTES:,} bytes.")
        # Only these are unpacked bit by bit, and so stop at the size that the archive states.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError("it is packed in a way that the format forbids.")
        with self._archive.open(member) as file:
            xml = file.read(member.file_size)
        for strict, usual in _STRICT.items():
            xml = xml.replace(strict, usual[1:-1].encode())
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(xml, parser)
        except etree.XMLSyntaxError as error:
            cause = "is nested too deeply" if "depth" in error.msg else "is damaged"
            raise InputError(f"its part {path} {cause}.") from None
        if root.getroottree().docinfo.doctype:
            raise InputError(f"its part {path} has a DTD, which the format forbids.")
        return root


def value(parent: Optional[Element], name: str) -> Optional[str]:
    """Of a property such as <w:name w:val="…"/>. It is "" where the property has no value."""
    child = None if parent is None else parent.find(W + name)
    return None if child is None else child.get(W + "val", "")


def integer(text: Optional[str], default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


def is_on(setting: Optional[str]) -> bool:
    return setting not in (None, "0", "false", "off")
