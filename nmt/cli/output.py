"""Results go to standard output, and all else to standard error."""

import sys
import time

import regex


def shown(text: str) -> str:
    """One line, with nothing that a terminal would obey."""
    return regex.sub(r"\p{Cc}", " ", text)


def note(message: str) -> None:
    print(shown(message), file=sys.stderr, flush=True)


class Ticker:
    """Notes of progress, no more often than a person would read them."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._last = -float("inf")

    def note(self, message: str, always: bool = False) -> None:
        if always or time.monotonic() > self._last + self._seconds:
            self._last = time.monotonic()
            note(message)
