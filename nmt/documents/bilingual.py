"""Both languages in one file: a workbook, or a translation memory."""

import io
from collections.abc import Iterable, Sequence

import regex
from lxml import etree
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font

from nmt.corpus import Pair
from nmt.documents.rows import Row
from nmt.errors import NmtError
from nmt.locale import Message, say
from nmt.text.languages import Languages

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = regex.compile("[\ufffe\uffff]")
_WIDTHS = {"A": 50, "B": 70, "C": 22}


def workbook(rows: Iterable[Row], languages: str, locale: str = "en") -> bytes:
    """Its headings and verdicts are in the language `locale`."""
    header = [*(side.name for side in Languages.of(languages)), Message("Verdict")]
    return _workbook([header, *((row.source, row.english, row.label) for row in rows)], locale)


def corrections(pairs: Iterable[Pair], locale: str = "en") -> bytes:
    """A workbook that is also a file of pairs to train on."""
    return _workbook([(Message("Source"), Message("Translation")), *pairs], locale)


def _workbook(table: Iterable[Sequence[str]], locale: str) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(table, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, _NOT_XML.sub("", say(text, locale)))
            cell.data_type, cell.quotePrefix = "s", text.startswith(tuple("=+-@"))  # no formula
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            cell.font = Font(bold=number == 1)
    for letter, width in _WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    sheet.freeze_panes = "A2"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True  # so that both languages print together
    book.save(file := io.BytesIO())
    return file.getvalue()


def memory(rows: Iterable[Row], languages: str) -> bytes:
    """TMX 1.4, of the sentences that have a translation."""
    codes = languages.split("-")
    root = etree.Element("tmx", version="1.4")
    header = {"creationtool": "Zhuyi", "creationtoolversion": "1", "o-tmf": "Zhuyi"}
    header |= {"segtype": "sentence", "adminlang": "en", "datatype": "plaintext"}
    etree.SubElement(root, "header", header, srclang=codes[0])
    body = etree.SubElement(root, "body")
    for row in rows:
        if isinstance(row.result, NmtError) and not row.correction:
            continue
        unit = etree.SubElement(body, "tu")
        for code, text in zip(codes, (row.source, row.english), strict=True):
            variant = etree.SubElement(unit, "tuv", {_LANG: code})
            etree.SubElement(variant, "seg").text = _NOT_XML.sub("", text)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
