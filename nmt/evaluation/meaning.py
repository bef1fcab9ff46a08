"""Checks of meaning: sentences, each with patterns that a right translation matches."""

import re
from pathlib import Path
from typing import NamedTuple

from nmt.corpus import Pair
from nmt.errors import NmtError

_SPELLED_OUT = {"can't|cannot": "can not", "won't": "will not", "n't": " not"}


class MeaningCheck(NamedTuple):
    pair: Pair
    needed: list[re.Pattern[str]]
    barred: re.Pattern[str] | None

    def passes(self, translation: str) -> bool:
        text = translation.replace("’", "'")
        for short, long in _SPELLED_OUT.items():
            text = re.sub(short, long, text, flags=re.I)
        barred = self.barred and self.barred.search(text)
        return not barred and all(pattern.search(text) for pattern in self.needed)


def read_checks(path: Path) -> list[MeaningCheck]:
    """The columns: reference, source, kind, needed patterns between " && ", barred pattern or -."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise NmtError("Cannot read {path} as UTF-8 text.", path=path) from error
    return [_check(line, number) for number, line in enumerate(lines, 1) if line.strip()]


def _check(line: str, number: int) -> MeaningCheck:
    try:
        reference, source, _, needed, barred = map(str.strip, line.split("\t"))
        return MeaningCheck(
            Pair(source, reference),
            [re.compile(pattern, re.I) for pattern in needed.split(" && ")],
            None if barred in ("-", "") else re.compile(barred, re.I),
        )
    except (ValueError, re.error) as error:
        raise NmtError(
            "Line {number} is no check: it needs five columns, the last two regular expressions.",
            number=number,
        ) from error
