"""Word's paragraphs and tables as blocks."""

import re
from collections.abc import Iterator
from itertools import dropwhile, groupby
from typing import Optional

from defext_allennlp.documents.blocks import BOLD, CODE, HEADING, ITEM, PARAGRAPH, ROW, TERM
from defext_allennlp.documents.builder import Builder
from defext_allennlp.documents.lists import marker_at
from defext_allennlp.documents.notation import BULLET
from defext_allennlp.documents.paragraphs import ends_sentence, leads_on, looks_like_heading
from defext_allennlp.documents.prose import prose_of
from defext_allennlp.documents.readers.docx.numbering import Number, Numbering
from defext_allennlp.documents.readers.docx.package import (
    Element,
    Package,
    W,
    integer,
    is_on,
    value,
)
from defext_allennlp.documents.readers.docx.runs import Run, RunReader
from defext_allennlp.documents.readers.docx.styles import Properties, Styles

_UNREAD_STYLE = re.compile(
    r"(toc|contents|index) ?(\d|heading)|table of (figures|authorities)|bibliography.*"
    r"|header|footer"
)
_CODE_STYLE = re.compile(r"(source )?code( block)?|html preformatted|preformatted text")
_TERM_STYLES = ("definition term", "list heading", "glossary term")
_LISTINGS = ("Table of Contents", "Bibliographies")
_PART = f"{W}sdtPr/{W}docPartObj"
_WRAPPERS = {W + name for name in "sdt sdtContent customXml smartTag ins moveTo".split()}
_CLAUSE = re.compile(r"[“\"]|\b(?:means?|shall|must|will)\b")
_LONGEST_HEADING = 20
_DEEPEST = 20


class Body:
    def __init__(self, package: Package) -> None:
        self.builder = Builder()
        self._styles = Styles(package.part("styles"))
        self._numbering = Numbering(package.part("numbering"), self._styles)
        self._runs = RunReader(self._styles, package.body)
        self._notes = {
            (kind, note.get(W + "id")): note
            for kind in ("footnote", "endnote")
            for note in package.part(kind + "s")
        }
        # The items that are open, outermost first.
        self._items: list[Number] = []
        # The end of the last paragraph, and whether that was an equation.
        self._above, self._was_equation = "", False
        self._add(package.body, is_main=True)
        self._add_asides(with_notes=True)

    def _add(self, parent: Element, *, is_main: bool = False) -> None:
        """`is_main` is for the text that is not in a table, a text box or a note."""
        outer, self._items, self._above = self._items, [], ""
        for kind, children in groupby(_children(parent, "p", "tbl"), self._kind):
            if kind == ROW:
                for table in children:
                    self._add_table(table)
            elif kind == CODE:
                lines = (self._runs.read(own, self._styles.of_paragraph(own)) for own in children)
                text = "\n".join("".join(run.text for run in runs) for runs in lines)
                self.builder.add_plain(prose_of(text))
            else:
                self._add_paragraphs(children, is_main)
            self._above = ""
        self._items = outer

    def _kind(self, child: Element) -> str:
        if child.tag == W + "tbl":
            return ROW
        style = self._styles.of_style(value(child.find(W + "pPr"), "pStyle") or "", "pPr")
        return CODE if _CODE_STYLE.fullmatch(style["name"]) else PARAGRAPH

    def _add_paragraphs(self, paragraphs: Iterator[Element], is_main: bool) -> None:
        runs: list[Run] = []
        for paragraph in paragraphs:
            style = self._styles.of_paragraph(paragraph)
            level = _heading_level(style)
            if is_main and not runs:
                is_heading = level > 0 and not _is_clause("".join(paragraph.itertext(W + "t")))
                if is_heading or (ends_sentence(self._above) and "numId" not in style):
                    self._add_asides(with_notes=is_heading)
            runs += self._runs.read(paragraph, style)
            end = self._styles.of_run(paragraph.find(W + "pPr"), style)
            # A paragraph whose end is deleted goes on in the next. So does a drop capital.
            if "del" in end or "moveFrom" in end or style.get("framePr", "none") != "none":
                continue
            number = self._numbering.count(style)
            if is_on(end.get("vanish")) and not (number or level):
                continue
            if not _UNREAD_STYLE.fullmatch(style["name"]):
                self._add_paragraph(runs, style, number, is_main)
            runs = []
        self._add_paragraph(runs, {}, None, is_main)

    def _add_paragraph(
        self, runs: list[Run], style: Properties, number: Optional[Number], is_main: bool
    ) -> None:
        text = "".join(run.text for run in runs).strip()
        label = number.label if number else ""
        level = _heading_level(style)
        if not text and not (level and label):
            return
        if _is_clause(text):
            level = 0
        elif not level and is_main and label != BULLET and style.get("name") not in _TERM_STYLES:
            level = _bold_level(runs, text)
        is_equation = all(CODE in run.labels for run in runs if run.text.strip()) and "=" in text
        goes_on = is_equation or (self._was_equation and text[:1].islower())
        if goes_on and self._above and not (ends_sentence(self._above) or label or level):
            self.builder.add(" ")
        else:
            if level:
                self._items = []
                self.builder.begin(HEADING, level=level)
                runs = [Run(label + " "), *(run._replace(labels=_unbold(run)) for run in runs)]
            elif is_main and not label and _is_pair(text):
                self._add_pair(runs)
                return
            else:
                self._begin(text, style, number)
        self._add_runs(runs, is_split=not level)
        self._above, self._was_equation = "" if level else text, is_equation

    def _begin(self, text: str, style: Properties, number: Optional[Number]) -> None:
        place = number or Number("", "", 0, 0)
        place = place._replace(indent=integer(style.get("ind"), place.indent))
        kind = ITEM if place.label or marker_at(text) else PARAGRAPH
        if style.get("name") in _TERM_STYLES:
            kind, place = TERM, Number("", TERM, 0, place.indent)
        elif style.get("name") in ("definition", "list contents"):
            place = place._replace(indent=place.indent + 1)
        while self._items and not _holds(self._items[-1], place, kind):
            self._items.pop()
        self.builder.begin(kind, marker=place.label, depth=len(self._items))
        if kind != PARAGRAPH and len(self._items) < _DEEPEST:
            self._items.append(place)

    def _add_runs(self, runs: list[Run], *, is_split: bool) -> None:
        """A line break after a sentence begins a block, as it does for the eye."""
        tail, is_broken = "", False
        for run in runs:
            for index, line in enumerate(run.text.split("\n")):
                is_broken = is_broken or index > 0
                if is_broken and line.strip():
                    is_item = marker_at(line.lstrip())
                    if is_split and (is_item or ends_sentence(tail) or BOLD in run.labels):
                        self.builder.begin(ITEM if is_item else PARAGRAPH, depth=len(self._items))
                    else:
                        self.builder.wrap()
                    is_broken = False
                self.builder.add(line, *run.labels)
                tail = (tail + line).rstrip()[-8:]

    def _add_pair(self, runs: list[Run]) -> None:
        runs = list(dropwhile(lambda run: not run.text.strip(), runs))
        runs[0] = runs[0]._replace(text=runs[0].text.lstrip())
        index = next(index for index, run in enumerate(runs) if "\t" in run.text)
        run = runs[index]
        left, right = (run._replace(text=text) for text in run.text.split("\t", 1))
        with self.builder.row():
            for cell in ([*runs[:index], left], [right, *runs[index + 1 :]]):
                with self.builder.cell():
                    self._add_runs(cell, is_split=False)
        self._above = ""

    def _add_table(self, table: Element) -> None:
        for row in _children(table, "tr"):
            settings = row.find(W + "trPr")
            if value(settings, "del") is not None:
                continue
            with self.builder.row(is_header=is_on(value(settings, "tblHeader"))):
                for cell in _children(row, "tc"):
                    if value(cell.find(W + "tcPr"), "cellDel") is None:
                        with self.builder.cell():
                            self._add(cell)

    def _add_asides(self, *, with_notes: bool) -> None:
        """Text boxes wait for the end of a sentence, and notes for the end of their section."""
        while self._runs.text_boxes or (with_notes and self._runs.notes):
            asides, self._runs.text_boxes = self._runs.text_boxes, []
            if with_notes:
                asides += [self._notes.pop(key, ()) for key in self._runs.notes]
                self._runs.notes = []
            for aside in asides:
                self._add(aside)


def _children(parent: Element, *names: str) -> Iterator[Element]:
    for child in parent:
        if child.tag.removeprefix(W) in names:
            yield child
        elif child.tag in _WRAPPERS and value(child.find(_PART), "docPartGallery") not in _LISTINGS:
            yield from _children(child, *names)


def _holds(item: Number, place: Number, kind: str) -> bool:
    if item.list_id == TERM:
        return kind != TERM and (kind == ITEM or place.indent > item.indent)
    if kind == PARAGRAPH:
        return 0 < item.indent <= place.indent
    if item.list_id and item.list_id == place.list_id:
        return item.level < place.level
    return item.indent < place.indent


def _heading_level(style: Properties) -> int:
    if named := re.fullmatch(r"heading ?([1-9])|title", style.get("name", "")):
        return int(named[1] or 1)
    level = integer(style.get("outlineLvl"), 9) + 1
    return level if 1 <= level <= 9 else 0


def _is_clause(text: str) -> bool:
    """Contracts number whole sentences with the styles of headings."""
    words = len(text.split())
    is_sentence = ends_sentence(text) and not text.endswith("?") or leads_on(text)
    return words > _LONGEST_HEADING or (is_sentence and (words > 6 or bool(_CLAUSE.search(text))))


def _bold_level(runs: list[Run], text: str) -> int:
    """A short line in bold is a heading, below those that have a style, and ranked by size."""
    shown = [run for run in runs if run.text.strip()]
    if not (looks_like_heading(text) and all(BOLD in run.labels for run in shown)):
        return 0
    return 7 if shown[0].size >= 32 else 8 if shown[0].size >= 26 else 9


def _unbold(run: Run) -> tuple[str, ...]:
    return tuple(label for label in run.labels if label != BOLD)


def _is_pair(text: str) -> bool:
    """A few words, a tab and their description: a table without the table."""
    left, *right = re.split(r"\t+", text, maxsplit=2)
    is_number = marker_at(left + " ") or re.search(r"^\d|\d\W*$", left)
    return len(right) == 1 and len(left.split()) <= 6 and not (is_number or ends_sentence(left))
