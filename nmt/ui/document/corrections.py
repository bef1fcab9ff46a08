"""Every stored correction, whichever document it came from: search, delete and download."""

import math

import streamlit as st

from nmt.corpus import Pair
from nmt.documents import edits
from nmt.text.characters import normalise
from nmt.ui.document import saved
from nmt.ui.shared import downloads, kept, once
from nmt.ui.shared.words import _, language

_ROWS = 20  # on a page
_SELECTED, _DELETED = "corrections-selected", "corrections-deleted"


def show(work: edits.Work) -> None:
    pairs = [Pair(*item) for item in reversed(edits.corrections(work).items())]
    box = kept.expander(_("Stored corrections ({count:,})", count=len(pairs)), "corrections")
    if not box.open:
        return
    with box:
        label = _("Search in both languages")
        wanted = _folded(kept.value(st.text_input, label, "corrections-search", "").strip())
        found = [pair for pair in pairs if any(wanted in _folded(side) for side in pair)]
        _buttons(pairs, found)
        if not found:
            st.caption(_("No correction matches.") if pairs else _("No correction is stored."))
        _rows(found)


def _folded(text: str) -> str:
    return normalise(text)[0].casefold()


def _selected() -> set[Pair]:
    selected: set[Pair] = st.session_state.setdefault(_SELECTED, set())
    return selected


def _buttons(pairs: list[Pair], found: list[Pair]) -> None:
    """Only what the search shows is deleted, and only as it was shown."""
    chosen, locale = [pair for pair in found if pair in _selected()], language()

    def workbook() -> bytes:
        from nmt.documents import bilingual  # openpyxl is slow to load

        return bilingual.corrections(pairs, locale)

    with once.container("corrections", horizontal=True):
        if pairs:
            downloads.file(_("All corrections as .xlsx"), workbook, "corrections.xlsx", "document")
        everything = bool(found) and chosen == found
        st.button(
            _("Select none") if everything else _("Select all {count:,}", count=len(found)),
            key="corrections-none" if everything else "corrections-all",
            disabled=not found,
            on_click=_selected().clear if everything else lambda: _selected().update(found),
        )
        st.button(
            _("Delete the selected"), key="corrections-delete", on_click=_delete, args=(found,)
        )
        if deleted := st.session_state.get(_DELETED):
            label = _("Restore the {count:,} deleted", count=len(deleted))
            st.button(label, key="corrections-restore", on_click=_restore)


def _rows(found: list[Pair]) -> None:
    pages, rows = math.ceil(len(found) / _ROWS), st.container(key="stored-corrections", gap=None)
    page = st.pagination(pages, key=f"corrections-page-{pages}") if pages > 1 else 1
    for pair in found[(page - 1) * _ROWS : page * _ROWS]:
        key = f"select-{hash(pair)}"
        st.session_state[key] = pair in _selected()
        with rows.container(horizontal=True, wrap=False):
            st.checkbox(
                _("Select this correction"),
                key=key,
                label_visibility="collapsed",
                on_change=_select,
                args=(pair, key),
            )
            st.text(pair.source, width="stretch")
            st.text(pair.target, width="stretch")


def _select(pair: Pair, key: str) -> None:
    (_selected().add if st.session_state[key] else _selected().discard)(pair)


def _delete(found: list[Pair]) -> None:
    if chosen := [pair for pair in found if pair in _selected()]:
        st.session_state[_DELETED] = chosen
        _selected().difference_update(chosen)
        saved.edit(*((edits.CORRECTION + source, english, "") for source, english in chosen))


def _restore() -> None:
    deleted = reversed(st.session_state.pop(_DELETED, []))
    saved.edit(*((edits.CORRECTION + source, "", english) for source, english in deleted))
