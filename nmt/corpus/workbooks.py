"""The sheets of an xlsx file."""

import io
import warnings
from collections.abc import Iterator
from typing import Any

from nmt.corpus.cells import MOST_COLUMNS, as_text, kept
from nmt.corpus.pairs import Row
from nmt.errors import NmtError

_LAST_ROW = 2**20  # Excel's


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK") and b"xl/workbook.xml" in data


def sheet_rows(data: bytes, name: str) -> dict[str, list[Row]]:
    """The rows of each sheet that is not blank."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {sheet.title: list(kept(_rows(sheet, name))) for sheet in book}
    except NmtError:
        raise
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise
        raise NmtError(
            "{name} is a damaged workbook. Open it in Excel and save it again.", name=name
        ) from error
    return {title: rows for title, rows in sheets.items() if rows}


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _LAST_ROW:  # openpyxl would count up to it, however far it is
            raise NmtError(
                "{name} has a row past Excel's last, {last:,}, so it is damaged.",
                name=name,
                last=_LAST_ROW,
            )
        if values:
            yield Row(number, list(map(as_text, values[:MOST_COLUMNS])))
