"""The Document page's work: the owner's on disk, and a visitor's in that visitor's browser.

Nothing is read from a widget's value. The browser reports each edit with its key and the value that
it started from, and goes on reporting it until it is stored; see saved.js. A visitor's report also
holds the stored work, and the answer says how to change it.
"""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

import streamlit as st

from nmt.documents import desk, edits
from nmt.documents.edits import Edit
from nmt.errors import NmtError, message_of
from nmt.locale import Message
from nmt.ui.shared import access, browser
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _


class Saved(NamedTuple):
    work: edits.Work  # with every edit, stored or not
    unsaved: frozenset[str]  # the keys whose edits could not be stored
    report: int  # the number of the browser's report that it answers


class _Report(NamedTuple):
    number: int = 0
    edits: tuple[Edit, ...] = ()
    stored: str = "{}"
    refused: bool = False


@dataclass
class _Clicks:
    """The edits that this tab's buttons made."""

    author: str = field(default_factory=lambda: secrets.token_hex(6))
    numbers: Iterator[int] = field(default_factory=lambda: count(1))
    edits: list[Edit] = field(default_factory=list)
    retries: int = 0


def load() -> Saved | None:
    """Store what the browser has reported. None until a visitor's browser has done so."""
    owner = access.may_change()
    with st.container(key="unseen-saved"):
        told = browser.mount("saved", "saved", {"inBrowser": not owner}, on_report_change=_received)
        report, clicks = _read(told.get("report")), _clicks()
        stored = desk.load() if owner else _parsed(report.stored)
        new = edits.pending(stored, [*report.edits, *clicks.edits])
        work, failure, changes = edits.applied(stored, new), "", None
        if not owner:
            changes = {
                k: work.get(k, "") for k in {**stored, **work} if work.get(k) != stored.get(k)
            }
            failure = Message("This browser stores nothing, or is full") if report.refused else ""
        elif new:
            try:
                work = stored = desk.apply(new)
            except (NmtError, OSError) as error:
                failure = message_of(error)
        clicks.edits = edits.pending(stored, clicks.edits)
        last = edits.last_applied(stored if owner else work)
        applied = {edit.author: last.get(edit.author, 0) for edit in report.edits}
        answer = {"report": report.number, "changes": changes, "applied": applied}
        browser.mount("saved", "saved-answer", {"answer": answer, "retries": clicks.retries})
    with st.container(key="save-failure"):  # holds its place, or the boxes would lose the focus
        if failure:
            _failure(failure)
    if not (owner or report.number):
        return None
    return Saved(work, frozenset(edit.key for edit in new if failure), report.number)


def edit(*changes: tuple[str, str, str]) -> None:
    """For a button's callback. Each change is a key, the value that was shown, and the new one."""
    clicks = _clicks()
    clicks.edits += [Edit(clicks.author, next(clicks.numbers), *change) for change in changes]
    _store(clicks.edits)


def _received() -> None:
    _store(list(_read(st.session_state["saved"].get("report")).edits))


def _store(changes: list[Edit]) -> None:
    """At once, since a change of page can follow. `load` tries again, and shows any failure."""
    if access.may_change():
        with suppress(NmtError, OSError):
            if edits.pending(desk.load(), changes):
                desk.apply(changes)


def _failure(cause: str) -> None:
    def retry() -> None:
        _clicks().retries += 1

    text = _("{cause}. Your last changes are not saved, but a download has them.", cause=cause)
    st.error(literal(text))
    st.button(_("Save again"), key="save-again", on_click=retry)


def _clicks() -> _Clicks:
    clicks: _Clicks = st.session_state.setdefault("saved-clicks", _Clicks())
    return clicks


def _read(report: Any) -> _Report:
    """A browser may edit only what is typed. Anything but a report counts as none."""
    try:
        made = [
            Edit(str(author), int(number), *map(_text, texts))
            for author, number, *texts in report["edits"]
        ]
        return _Report(
            int(report["number"]),
            tuple(edit for edit in made if edits.is_typed(edit.key)),
            str(report.get("stored")),
            bool(report.get("refused")),
        )
    except (TypeError, ValueError, KeyError):
        return _Report()


def _parsed(stored: str) -> dict[str, str]:
    try:
        return {_text(key): _text(text) for key, text in json.loads(stored).items() if text}
    except (ValueError, AttributeError):
        return {}


def _text(value: object) -> str:
    """JavaScript's strings can hold half of a surrogate pair, which UTF-8 cannot."""
    return str(value).encode(errors="replace").decode()
