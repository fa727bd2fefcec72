"""The words that each page shows. All calls to PDFium are here."""

import ctypes
import math
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any, NamedTuple, Optional

import pypdfium2
from pypdfium2 import PdfMatrix, raw

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.readers.pdf.fonts import decoded, style_of
from defext_allennlp.documents.readers.pdf.lines import Font, Line, Word, find_pieces
from defext_allennlp.documents.readers.pdf.rules import Rule, Rules

MAX_PAGE_CHARACTERS = 200_000

# PDFium crashes if two threads call it at once, even for different documents.
_PDFIUM = threading.Lock()

# PDFium puts one of these for a hyphen at the end of a line, and then no line break.
_LINE_END_HYPHENS = "\x02\ufffe"
_TOKEN = re.compile(
    rf"[^ \t\r\n\xa0\0{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?|[{_LINE_END_HYPHENS}]"
)
_HYPHENS = str.maketrans(dict.fromkeys(_LINE_END_HYPHENS, "-"))
# In degrees. A scan leans a little, and a watermark a lot.
_STEEPEST_SLOPE = 12
_NARROWEST_SPACE = 0.15
_THICKEST_RULE = 2.5
_DEEPEST_FORM = 8
# With more pictures and filled shapes than this, white text is taken to lie on one.
_MOST_BACKGROUNDS = 100

# Left, bottom, right and top, in the file's own coordinates.
Box = tuple[float, float, float, float]


@dataclass
class Page:
    """Turned so that most of its text is upright."""

    pieces: list[Line]
    height: float
    # Text that runs in another direction, such as a table that is set sideways.
    turned: list[list[Line]]
    # The share of it that pictures cover.
    pictured: float


class _Style(NamedTuple):
    font: Font
    font_name: str
    size: float
    # Quarter turns to the left.
    turns: int
    is_invisible: bool
    is_white: bool
    is_running: bool


def read_pages(data: bytes) -> list[Page]:
    pages = []
    with _PDFIUM, _open(data) as document:
        for page in document:
            # The garbage collector would close these in any thread, and without the lock.
            with closing(page), closing(page.get_textpage()) as text:
                pages.append(_PageReader(page, text).read())
    return pages


def _open(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("it is encrypted. Save a copy without the password.") from None
        raise InputError("it is damaged, or is not a PDF.") from None


class _PageReader:
    def __init__(self, page: Any, text: Any) -> None:
        self._text, self._box = text.raw, page.get_bbox()
        if (count := text.count_chars()) > MAX_PAGE_CHARACTERS:
            raise InputError(f"a page has more than {MAX_PAGE_CHARACTERS:,} characters.")
        # One character at a time, so that an offset in the text is also an index for its box.
        codes = (raw.FPDFText_GetUnicode(self._text, index) for index in range(count))
        self._characters = "".join([chr(min(code, 0x10FFFF)) for code in codes])
        self._styles: dict[int, Optional[_Style]] = {0: None}
        self._fonts: dict[int, tuple[str, Font]] = {}
        self._pictures: list[Box] = []
        self._fills: list[Box] = []
        self._rules = list(_struck_by_comment(page.raw))
        self._find_shapes(page.raw, PdfMatrix(), 0)

    def read(self) -> Page:
        tokens = [token for token in self._tokens() if self._is_seen(token[0], token[2])]
        directions = defaultdict(list)
        # Some programs tag all the text as a running head.
        for token in [token for token in tokens if not token[2].is_running] or tokens:
            directions[token[2].turns].append(token)
        order = sorted(directions, key=lambda turns: -len(directions[turns])) or [0]
        pieces, *turned = (find_pieces(self._words(directions[turns], turns)) for turns in order)
        height = self._upright(self._box, order[0])[3]
        pictured = sum(map(_area, self._pictures)) / max(_area(self._box), 1)
        return Page(pieces, height, turned, pictured)

    def _is_seen(self, index: int, style: _Style) -> bool:
        """Invisible text on a picture is what OCR read in it."""
        if not (style.is_invisible or style.is_white) or self._is_on(self._pictures, index):
            return True
        return not style.is_invisible and self._is_on(self._fills, index)

    def _tokens(self) -> Iterator[tuple[int, int, _Style]]:
        """Each run of characters without a space or a change of style."""
        for token in _TOKEN.finditer(self._characters):
            start, end = token.span()
            if self._object(start) == self._object(end - 1):
                if style := self._style(start):
                    yield start, end, style
                continue
            for (style, _), run in groupby(range(start, end), self._style_and_line):
                if style:
                    indices = list(run)
                    cuts = [index for index in indices[2:-1] if self._follows_gap(index, style)]
                    for first, after in pairwise([indices[0], *cuts, indices[-1] + 1]):
                        yield first, after, style

    def _follows_gap(self, index: int, style: _Style) -> bool:
        """PDFium misses a narrow space between two strings. Letters drawn singly are no strings."""
        if self._object(index - 1) == self._object(index):
            return False
        if any(self._object(i) != self._object(i + 1) for i in (index - 2, index)):
            return False
        before, after = (self._word(i, i + 1, style) for i in (index - 1, index))
        return after.left - before.right > _NARROWEST_SPACE * style.size

    def _words(self, tokens: list[tuple[int, int, _Style]], turns: int) -> list[Word]:
        boxes = (self._upright(box, turns) for box in self._rules)
        rules = Rules(Rule(a, c, (b + d) / 2) for a, b, c, d in boxes if c - a > d - b)
        words = [self._word(*token) for token in tokens]
        strikes = rules.strikes(words)
        _, _, width, height = self._upright(self._box, turns)
        shown: list[Word] = []
        is_spaced = False
        for index, word in enumerate(words):
            if index and not word.is_spaced:  # PDFium may have broken the line here by mistake.
                word.is_spaced = word.left - words[index - 1].right > _NARROWEST_SPACE * word.size
            kept = self._unstruck(*tokens[index], strikes[index]) if index in strikes else word
            is_spaced = is_spaced or word.is_spaced
            is_on_page = word.right > 0 and word.left < width and 0 < word.baseline < height
            if kept and kept.text and is_on_page:
                # "the ~~old~~, new" keeps no space before its comma.
                kept.is_spaced = word.is_spaced or (is_spaced and kept.text[0] not in ",.;:)")
                shown.append(kept)
                is_spaced = False
            elif index in strikes and shown and abs(shown[-1].baseline - word.baseline) < 1:
                shown[-1].right = max(shown[-1].right, word.right)
        return rules.with_fractions(shown)

    def _word(self, start: int, end: int, style: _Style) -> Word:
        first, last = (self._upright(self._character_box(i), style.turns) for i in (start, end - 1))
        return Word(
            decoded(self._characters[start:end].translate(_HYPHENS), style.font_name).strip(),
            min(first[0], last[0]),
            max(first[2], last[2]),
            self._baseline(start, style.turns),
            style.size,
            style.font,
            is_spaced=self._characters[start - 1 : start] in (" ", "\t", "\xa0"),
        )

    def _unstruck(self, start: int, end: int, style: _Style, rules: list[Rule]) -> Optional[Word]:
        letters = [self._word(index, index + 1, style) for index in range(start, end)]
        text = "".join(
            letter.text
            for letter in letters
            if not any(r.left < (letter.left + letter.right) / 2 < r.right for r in rules)
        )
        return replace(self._word(start, end, style), text=text) if text else None

    def _upright(self, box: Box, turns: int) -> Box:
        """Left, top, right and bottom, from the top left corner of the turned page."""
        left, bottom, right, top = self._box
        # The distance of each side of the box from the page's side, going round from the left.
        near = (box[0] - left, top - box[3], right - box[2], box[1] - bottom)
        sizes = (box[2] - box[0], box[3] - box[1])
        x, y = near[-turns], near[1 - turns]
        return x, y, x + sizes[turns % 2], y + sizes[1 - turns % 2]

    def _character_box(self, index: int) -> Box:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._text, index, box)
        return box.left, box.bottom, box.right, box.top

    def _baseline(self, index: int, turns: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._text, index, x, y)
        return self._upright((x.value, y.value, x.value, y.value), turns)[1]

    def _is_on(self, shapes: list[Box], index: int) -> bool:
        left, bottom, right, top = self._character_box(index)
        return len(shapes) > _MOST_BACKGROUNDS or any(
            a < right and left < c and b < top and bottom < d for a, b, c, d in shapes
        )

    def _object(self, index: int) -> int:
        drawn = raw.FPDFText_GetTextObject(self._text, index)
        return ctypes.addressof(drawn.contents) if drawn else 0

    def _style_and_line(self, index: int) -> tuple[Optional[_Style], int]:
        style = self._style(index)
        return style, round(self._baseline(index, style.turns)) if style else 0

    def _style(self, index: int) -> Optional[_Style]:
        if (key := self._object(index)) not in self._styles:
            self._styles[key] = self._new_style(index)
        return self._styles[key]

    def _new_style(self, index: int) -> Optional[_Style]:
        """`None` for a slanting watermark, and for type too small to see."""
        drawn, matrix = raw.FPDFText_GetTextObject(self._text, index), raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        a, b, c, d = matrix.a, matrix.b, matrix.c, matrix.d
        width, points = math.hypot(a, b), raw.FPDFText_GetFontSize(self._text, index)
        if not 0 < width < math.inf:
            return None
        angle = math.degrees(math.atan2(b, a)) + 180 * (points < 0)
        turns, size = round(angle / 90), abs(points * (a * d - b * c)) / width
        name, font = self._font(index, drawn)
        if not name and not 3 < size < 100:  # A Type 3 font may have a scale of its own.
            _, top, _, bottom = self._upright(self._character_box(index), turns % 4)
            size = bottom - top
        if abs(angle - 90 * turns) > _STEEPEST_SLOPE or not 1 < size < math.inf:
            return None
        mode = raw.FPDFTextObj_GetTextRenderMode(drawn)
        # Without a bold or italic font, a program outlines the letters or shears them.
        is_sheared = abs(a * c + b * d) > 0.1 * width * math.hypot(c, d)
        is_outlined = mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        *colour, opacity = _fill_colour(drawn)
        return _Style(
            Font(font.is_bold or is_outlined, font.is_italic or is_sheared, font.is_monospaced),
            name,
            round(size, 1),
            turns % 4,
            is_invisible=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or not opacity,
            is_white=mode == raw.FPDF_TEXTRENDERMODE_FILL and min(colour) > 250,
            is_running=_is_tagged_running(drawn),
        )

    def _font(self, index: int, drawn: Any) -> tuple[str, Font]:
        key = ctypes.addressof(raw.FPDFTextObj_GetFont(drawn).contents)
        if key not in self._fonts:
            buffer, flags = ctypes.create_string_buffer(256), ctypes.c_int()
            raw.FPDFText_GetFontInfo(self._text, index, buffer, len(buffer), flags)
            name = re.sub(r"^[A-Z]{6}\+", "", buffer.value.decode("latin-1"))
            weight = raw.FPDFText_GetFontWeight(self._text, index)
            self._fonts[key] = name, style_of(name, flags.value, weight)
        return self._fonts[key]

    def _find_shapes(self, parent: Any, matrix: PdfMatrix, depth: int) -> None:
        count = raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects
        get = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
        for index in range(count(parent)):
            kind = raw.FPDFPageObj_GetType(shape := get(parent, index))
            if kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
                raw.FPDFPageObj_GetMatrix(shape, own := raw.FS_MATRIX())
                self._find_shapes(shape, PdfMatrix.from_raw(own).multiply(matrix), depth + 1)
            elif kind != raw.FPDF_PAGEOBJ_TEXT:
                sides = [ctypes.c_float() for _ in range(4)]
                raw.FPDFPageObj_GetBounds(shape, *sides)
                box = matrix.on_rect(*(side.value for side in sides))
                if kind == raw.FPDF_PAGEOBJ_IMAGE and _thickness(box) > _THICKEST_RULE:
                    self._pictures.append(box)
                elif _thickness(box) <= _THICKEST_RULE and math.isfinite(sum(box)):
                    self._rules.append(box)
                elif kind != raw.FPDF_PAGEOBJ_PATH or min(_fill_colour(shape)[:3]) <= 250:
                    self._fills.append(box)


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _thickness(box: Box) -> float:
    return min(box[2] - box[0], box[3] - box[1])


def _fill_colour(drawn: Any) -> list[int]:
    """Red, green, blue and opacity. A pattern counts as black."""
    channels = [ctypes.c_uint() for _ in range(4)]
    is_known = raw.FPDFPageObj_GetFillColor(drawn, *channels)
    return [channel.value for channel in channels] if is_known else [0, 0, 0, 255]


def _is_tagged_running(drawn: Any) -> bool:
    """Whether the file itself says that this is a running head, a footer or a watermark."""
    for index in range(raw.FPDFPageObj_CountMarks(drawn)):
        mark = raw.FPDFPageObj_GetMark(drawn, index)
        # Its `Type` is a name, which PDFium does not give. No other artifact has these keys.
        if any(raw.FPDFPageObjMark_GetParamValueType(mark, k) for k in (b"Attached", b"Subtype")):
            name = (ctypes.c_ushort * 16)()
            raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), ctypes.c_ulong())
            if bytes(name).startswith("Artifact".encode("utf-16le")):
                return True
    return False


def _struck_by_comment(page: Any) -> Iterator[Box]:
    """The rules of a reader's strike-out comments."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        comment = raw.FPDFPage_GetAnnot(page, index)
        is_strike = raw.FPDFAnnot_GetSubtype(comment) == raw.FPDF_ANNOT_STRIKEOUT
        for line in range(raw.FPDFAnnot_CountAttachmentPoints(comment) if is_strike else 0):
            raw.FPDFAnnot_GetAttachmentPoints(comment, line, corners := raw.FS_QUADPOINTSF())
            xs = (corners.x1, corners.x2, corners.x3, corners.x4)
            middle = (corners.y1 + corners.y2 + corners.y3 + corners.y4) / 4
            yield min(xs), middle, max(xs), middle
        raw.FPDFPage_CloseAnnot(comment)
