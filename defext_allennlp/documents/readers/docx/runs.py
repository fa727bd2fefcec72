"""The text of a paragraph, as Word shows it with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.blocks import BOLD, CODE, DEFINED, ITALIC
from defext_allennlp.documents.notation import is_note_mark, subscript, superscript
from defext_allennlp.documents.readers.docx.equations import linear
from defext_allennlp.documents.readers.docx.package import Element, M, W, integer, is_on, value
from defext_allennlp.documents.readers.docx.styles import Properties, Styles
from defext_allennlp.documents.readers.typography import as_private, from_symbol_font

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_OLE_OBJECT = "{urn:schemas-microsoft-com:office:office}OLEObject"
_NOTES = (W + "footnoteReference", W + "endnoteReference")
_UNREAD = {W + name for name in "del moveFrom pPr rPr sdtPr sdtEndPr rt".split()}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = {"superscript": superscript, "subscript": subscript}
_STYLE_LABELS = {"html definition": DEFINED, "definition": DEFINED} | dict.fromkeys(
    ("verbatim char", "html code", "source text", "code char"), CODE
)
_LISTING_FIELD = re.compile(r"\s*(TOC|TOA|INDEX|BIBLIOGRAPHY|ADDIN \S*(BIBL|REFLIST)\S*)\b", re.I)
_POINTING_FIELD = re.compile(r"\s*(NOTEREF|REF|CITATION|ADDIN|HYPERLINK)\b", re.I)
# These fields store no result: Word draws it from the instruction.
_DRAWN_FIELD = re.compile(r"\s*(?:MACROBUTTON\s+\S+|EQ)\s(.*)", re.I | re.S)
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{2,3})\s+\\f\s+"?(\w+)', re.I)
_DEEPEST_FIELD = 50
_LONGEST_INSTRUCTION = 500


class Run(NamedTuple):
    text: str
    labels: tuple[str, ...] = ()
    script: str = ""
    # In half points.
    size: int = 0


@dataclass
class _Field:
    instruction: str = ""
    has_result: bool = False
    # Whether its result so far has any text on the line.
    has_words: bool = False
    choice: str = ""


class RunReader:
    """Reads paragraphs in their order, because a field may span several."""

    def __init__(self, styles: Styles, body: Element) -> None:
        # What the paragraphs so far hold or point to, until the caller takes it.
        self.text_boxes: list[Element] = []
        self.notes: list[tuple[str, str]] = []
        self._styles = styles
        self._fields: list[_Field] = []
        self._unclosed = _unclosed_fields(body)

    def read(self, paragraph: Element, properties: Properties) -> list[Run]:
        runs: list[Run] = []
        for script, group in groupby(self._within(paragraph, properties), lambda run: run.script):
            if not script:
                runs += group
                continue
            parts = list(group)
            text, before = "".join(run.text for run in parts), "".join(r.text for r in runs[-8:])
            is_mark = script == "superscript" and is_note_mark(before[-40:], text)
            shifted = " " * text[-1:].isspace() if is_mark else _SCRIPTS[script](text)
            runs.append(parts[0]._replace(text=shifted))
        return runs

    def _within(self, parent: Element, paragraph: Properties) -> Iterator[Run]:
        for child in parent:
            if child.tag == W + "r":
                yield from (run for run in self._run(child, paragraph) if run.text)
            elif child.tag in (M + "oMath", M + "oMathPara"):
                yield Run(linear(child), (CODE,))
            elif child.tag == W + "fldSimple" or child.get(W + "anchor"):
                self._fields.append(_Field(child.get(W + "instr", "HYPERLINK"), len(child) > 0))
                yield from self._within(child, paragraph)
                if drawn := self._end_field(child):
                    yield Run(drawn)
            elif child.tag == _COMPATIBILITY + "AlternateContent":
                yield from self._within(child[:1], paragraph)
            elif child.tag not in _UNREAD:
                yield from self._within(child, paragraph)

    def _run(self, run: Element, paragraph: Properties) -> Iterator[Run]:
        style = self._styles.of_run(run, paragraph)
        labels = [label for label, name in ((BOLD, "b"), (ITALIC, "i")) if is_on(style.get(name))]
        labels += filter(None, [_STYLE_LABELS.get(style["name"])])
        is_shown = not any(is_on(style.get(name)) for name in ("vanish", "strike", "dstrike"))
        for child in run:
            text = self._field_part(child)
            if not is_shown or self._is_in_unread_field():
                continue
            if child.tag in _NOTES:
                kind = child.tag.removeprefix(W).removesuffix("Reference")
                self.notes.append((kind, child.get(W + "id")))
                is_shown = not is_on(child.get(W + "customMarkFollows"))
            elif child.tag == W + "ruby":
                yield from self._within(child, paragraph)
            elif text := text or self._text(child, style.get("rFonts", "")):
                script = _script(style, text)
                if script == "superscript" and self._is_pointer(style):
                    continue
                for field in self._fields:
                    field.has_words = True
                yield Run(text, tuple(labels), script, integer(style.get("sz")))

    def _is_pointer(self, style: Properties) -> bool:
        """Whether raised text points to a note. A power within the words of a link does not."""
        return style["name"].endswith("note reference") or any(
            _POINTING_FIELD.match(field.instruction) and not field.has_words
            for field in self._fields
        )

    def _text(self, child: Element, font: str) -> str:
        name = child.tag.removeprefix(W)
        if name == "t":
            text = child.text or ""
            return from_symbol_font(as_private(text) if font == "Symbol" else text, font)
        if name == "sym":
            code = child.get(W + "char", "")
            text = chr(int(code, 16)) if re.fullmatch(r"(?i)[0-9a-cef]?[\da-f]{2,3}", code) else ""
            font = child.get(W + "font", "")
            return from_symbol_font(as_private(text) if font == "Symbol" else text, font)
        if name != "rPr" and len(child):
            self.text_boxes += _text_boxes(child)
            programs = (embedded.get("ProgID", "") for embedded in child.iter(_OLE_OBJECT))
            if any(program.startswith("Equation") for program in programs):
                return "[equation]"
        return _CHARACTERS.get(name, "")

    def _field_part(self, child: Element) -> str:
        """Follows the fields that begin and end here, and gives what one draws by itself."""
        kind = child.get(W + "fldCharType")
        if kind == "begin" and child not in self._unclosed:
            if len(self._fields) >= _DEEPEST_FIELD:
                raise InputError("its fields are nested too deeply.")
            self._fields.append(_Field(choice=_choice(child)))
        elif self._fields and child.tag == W + "instrText":
            field = self._fields[-1]
            field.instruction = (field.instruction + (child.text or ""))[:_LONGEST_INSTRUCTION]
        elif self._fields and kind == "separate":
            self._fields[-1].has_result = True
        elif self._fields and kind == "end":
            return self._end_field(child)
        return ""

    def _end_field(self, end: Element) -> str:
        field = self._fields.pop() if self._fields else _Field()
        if field.has_words:
            return ""
        if symbol := _SYMBOL_FIELD.match(field.instruction):
            return from_symbol_font(as_private(chr(int(symbol[1]))), symbol[2])
        if drawn := _DRAWN_FIELD.match(field.instruction):
            return drawn[1].strip()
        number = end.find(W + "numberingChange")  # LISTNUM keeps its number here.
        return field.choice if number is None else number.get(W + "original", "")

    def _is_in_unread_field(self) -> bool:
        return any(not f.has_result or _LISTING_FIELD.match(f.instruction) for f in self._fields)


def _script(style: Properties, text: str) -> str:
    if (script := style.get("vertAlign", "")) in _SCRIPTS:
        return script
    # Some raise a power by hand. A long run is shifted only to line it up.
    shift = integer(style.get("position")) if len(text) <= 3 and text.strip() else 0
    return "superscript" if shift >= 5 else "subscript" if shift <= -5 else ""


def _choice(begin: Element) -> str:
    """What a form's drop-down list shows."""
    choices = begin.find(f"{W}ffData/{W}ddList")
    entries = [] if choices is None else choices.findall(W + "listEntry")
    index = integer(value(choices, "result"))
    return "".join(entry.get(W + "val", "") for entry in entries[index : index + 1])


def _text_boxes(drawing: Element) -> Iterator[Element]:
    # Word writes each box twice, the second time for older programs.
    for child in drawing[:1] if drawing.tag == _COMPATIBILITY + "AlternateContent" else drawing:
        if child.tag == W + "txbxContent":
            yield child
        else:
            yield from _text_boxes(child)


def _unclosed_fields(body: Element) -> set[Element]:
    """Each of these would swallow the rest of the document."""
    begun = []
    for sign in body.iter(W + "fldChar"):
        if sign.get(W + "fldCharType") == "begin":
            begun.append(sign)
        elif sign.get(W + "fldCharType") == "end" and begun:
            begun.pop()
    return set(begun)
