"""The lines of a PDF page, from the places of its characters."""

import unicodedata
from collections.abc import Iterator
from ctypes import c_double
from dataclasses import dataclass
from itertools import groupby
from statistics import median
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from nmt.text.markup.paragraph import Atom, Kind, Run, script, shown

_MARGIN = 0.12  # of a page's height, in which a running head may stand
# Fonts give some characters as the radicals that look the same. Unicode maps only the others.
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻨⻩⻬⻮⻰",
    "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟麦黄齐齿龙",
)


class _Character(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float  # of its baseline
    size: float


@dataclass(eq=False, slots=True)
class Line:
    parts: list[str | Atom]  # an atom's markup is its position and its own characters
    text: str
    page: int
    left: float
    right: float
    bottom: float
    size: float
    in_margin: bool


def read(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    _, foot, _, top = page.get_bbox()
    lines = []
    _widen_blank_glyphs(page)
    for characters in _rows(page.get_textpage()):
        solid = [character for character in characters if not character.text.isspace()]
        size, bottom = median(c.size for c in solid), median(c.bottom for c in solid)
        parts = list(_parts(characters[: characters.index(solid[-1]) + 1], size, bottom))
        in_margin = not _MARGIN < (bottom - foot) / max(top - foot, 1) < 1 - _MARGIN
        text = shown(map(Run, parts))
        lines.append(
            Line(parts, text, number, solid[0].left, solid[-1].right, bottom, size, in_margin)
        )
    return lines


def _widen_blank_glyphs(page: pypdfium2.PdfPage) -> None:
    """PDFium skips text that has no width, as a glyph has that this machine's fonts lack."""
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        left, _, right, _ = text.get_bounds()
        if right == left:
            raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_SetStrokeWidth(text, 1)
            text.transform(pypdfium2.PdfMatrix())  # makes it measure its bounds again


def _rows(text: pypdfium2.PdfTextPage) -> Iterator[list[_Character]]:
    row: list[_Character] = []
    last, high, is_guessed = None, "", False
    box, matrix, x, y = raw.FS_RECTF(), raw.FS_MATRIX(), c_double(), c_double()
    handle = text.raw
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        own = chr(code) if code < 0x110000 else "\ufffd"
        if 0xD800 <= code < 0xDC00:
            high = own
            continue
        if 0xDC00 <= code < 0xE000:
            own = (high + own).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        elif 0x2E80 <= code < 0x2FE0 or 0xFB00 <= code < 0xFB07:  # radicals and ligatures
            own = unicodedata.normalize("NFKC", own).translate(_RADICALS)
        elif code == 2:  # a hyphen at the end of a line
            own = "-"
        elif code < 32 or own.isspace():
            if code >= 32 and last:
                row.append(last._replace(text=" "))
                is_guessed = raw.FPDFText_IsGenerated(handle, index) == 1
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        size = raw.FPDFText_GetFontSize(handle, index) * abs(complex(matrix.c, matrix.d))
        new = _Character(own, box.left, box.right, y.value, max(abs(size), 1))
        if last:
            height, gap = max(last.size, new.size), new.left - last.right
            if abs(new.bottom - last.bottom) > 0.7 * height or gap < -3 * height:
                yield row
                row = []
            elif gap > 2 * height:  # between a table's cells
                row[len(row) - (row[-1].text == " ") :] = [last._replace(text="\t")]
            elif row[-1].text == " " and is_guessed and not (last.text + own).isascii():
                row.pop()  # a justified line spreads its characters
        row.append(last := new)
    if row:
        yield row


def _parts(characters: list[_Character], size: float, bottom: float) -> Iterator[str | Atom]:
    def position(character: _Character) -> str:
        rise = (character.bottom - bottom) / size
        if character.text == "\t":
            return "tab"
        if character.size > 0.85 * size or abs(rise) < 0.08 or not "!" <= character.text <= "~":
            return ""
        return "superscript" if rise > 0 else "subscript"

    for kind, own in groupby(characters, position):
        text = "".join(character.text for character in own)
        if kind == "tab":
            yield Atom(Kind.STOP, "\t")
        elif kind:
            yield Atom(Kind.SCRIPT, script(text, kind == "superscript"), (kind, text))
        else:
            yield text
