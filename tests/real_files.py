"""Small files in the real formats."""

import ctypes
import zipfile
from html import escape

import pypdfium2
from pypdfium2 import raw

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def write_zip(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def write_docx(path, paragraphs):
    """Each paragraph is a style and its text, in which | parts the runs."""
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>'
        + "".join(
            f'<w:r><w:t xml:space="preserve">{escape(r)}</w:t></w:r>' for r in text.split("|")
        )
        + "</w:p>"
        for style, text in paragraphs
    )
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{style}"><w:name w:val="{style}"/></w:style>'
        for style in dict(paragraphs)
    )
    return write_zip(
        path,
        {
            "word/document.xml": f"<w:document {_WORD}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {_WORD}>{styles}</w:styles>",
        },
    )


def write_epub(path, chapters, extra=None):
    """The files lie in the reverse of their reading order."""
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{n}" href="part%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in reversed(numbers)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    for n in reversed(numbers):
        members[f"book/part {n}.xhtml"] = (
            '<?xml version="1.0" encoding="UTF-8"?><html xmlns="http://www.w3.org/1999/xhtml">'
            f"<head><title/></head><body>{chapters[n]}</body></html>"
        )
    return write_zip(path, members | (extra or {}))


def write_pdf(path, pages):
    """Each page lists its lines: the height on the page, the text, and perhaps a font."""
    document = pypdfium2.PdfDocument.new()
    for lines in pages:
        page = document.new_page(400, 600)
        for height, text, *font in lines:
            line = raw.FPDFPageObj_NewTextObj(document, (*font, b"Helvetica")[0], 10)
            encoded = ctypes.create_string_buffer(f"{text}\0".encode("utf-16le"))
            raw.FPDFText_SetText(line, ctypes.cast(encoded, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(line, 1, 0, 0, 1, 40, height)
            raw.FPDFPage_InsertObject(page, line)
        page.gen_content()
    document.save(path)
    return path
