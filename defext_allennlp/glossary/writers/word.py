"""A Word file. Its look is all in three named styles, so that it can be changed at once."""

from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO
from typing import BinaryIO

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt, RGBColor

from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.writers.text import one_line, place_of


def write_word(entries: Sequence[Entry], file: BinaryIO, title: str) -> None:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title, "", ""
    about.created = about.modified = datetime.now(UTC)

    add_style = document.styles.add_style
    entry_style = add_style("Glossary Entry", WD_STYLE_TYPE.PARAGRAPH)
    entry_style.base_style = document.styles["Normal"]
    layout = entry_style.paragraph_format
    layout.left_indent, layout.first_line_indent, layout.space_after = Pt(18), Pt(-18), Pt(6)
    term_style = add_style("Glossary Term", WD_STYLE_TYPE.CHARACTER)
    term_style.font.bold = True
    source_style = add_style("Glossary Source", WD_STYLE_TYPE.CHARACTER)
    source_style.font.size, source_style.font.color.rgb = Pt(9), RGBColor(0x59, 0x59, 0x59)

    document.add_heading(title, 1)
    # To add at the end takes longer with each paragraph.
    end = document.add_paragraph()
    for entry in entries:
        paragraph = end.insert_paragraph_before(style=entry_style)
        paragraph.add_run(one_line(entry.term), term_style)
        opening = f" ({one_line(', '.join(entry.aliases))}): " if entry.aliases else ": "
        for sense in entry.senses:
            paragraph.add_run(opening + one_line(sense.definition))
            if place := one_line(place_of(sense)):
                paragraph.add_run(f" [{place}]", source_style)
            opening = "\nAlso: "
    document.save(whole := BytesIO())  # A pipe cannot seek.
    file.write(whole.getvalue())
