"""A document's sentences as a table whose English can be edited.

Not `st.data_editor`, whose cells do not wrap and whose CSV has formulas.
"""

import math
from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from nmt.documents.rows import Row
from nmt.errors import NmtError, message_of
from nmt.inference.decoding import LACKS
from nmt.locale import Message
from nmt.text.characters import tidy
from nmt.ui import link, reading, saved
from nmt.ui.parts import literal
from nmt.ui.words import _, each, shown

CORRECTION = "correction "  # before a sentence, the key of its correction
_ROWS = 20  # on a page
_ORDERS = {
    "text": Message("In order"),
    "doubt": Message("Most doubtful first"),
    "changed": Message("Changed by retraining"),
}


def show(rows: Sequence[Row], before: Mapping[int, str], opened: Callable[[Row], None]) -> None:
    """`before` has what retraining changed, by row. `opened` draws below the open row."""
    order = link.choice(
        st.segmented_control,
        _("Sentences"),
        "order",
        [name for name in _ORDERS if before or name != "changed"],
        "text",
        format_func=each(_ORDERS).get,
        required=True,
        label_visibility="collapsed",
    )
    link.forget_with(hash(tuple(row.source for row in rows)), "row", "page")
    link.forget_with(order, "page")
    chosen = link.settle("row", range(len(rows) + 1), 0)
    if order == "doubt":
        rows = sorted(rows, key=lambda row: row.trust)
    elif order == "changed":
        rows = [row for row in rows if row.number in before]
    pages = math.ceil(len(rows) / _ROWS)
    page = link.settle("page", range(1, pages + 1), 1)
    for row in rows[(page - 1) * _ROWS : page * _ROWS]:
        with st.container(key=f"row-{row.number}", gap="xsmall"):
            _row(row, before.get(row.number), row.number == chosen)
            if row.number == chosen:
                opened(row)
    if pages > 1:
        key = f"pages-{page}"  # Streamlit warns if a pagination's value is set, so it is made anew
        st.pagination(
            pages,
            default=page,
            key=key,
            on_change=lambda: st.session_state.update(page=st.session_state[key]),
        )


def _row(row: Row, before: str | None, is_open: bool) -> None:
    source, english, verdict = st.columns([4, 5, 2], gap="xsmall")
    source.text(f"{row.number}. {row.source}")
    widget, key = f"english-{row.number}", CORRECTION + row.source
    saved.show_in(widget, key, row.english)
    english.text_area(
        _("Translation of sentence {number}", number=row.number),
        key=widget,
        height="content",
        label_visibility="collapsed",
        on_change=lambda: saved.put(key, tidy(st.session_state[widget])),
    )
    if before:
        english.caption(literal(_("Before retraining: {text}", text=before)))
    side = verdict.container(horizontal=True, vertical_alignment="center", gap="xxsmall")
    if isinstance(row.result, NmtError):
        english.caption(literal(shown(message_of(row.result))))
        side.markdown(f":{'blue' if row.correction else 'red'}-badge[{shown(row.label)}]")
        return
    if row.label:
        colour = "blue" if row.correction else reading.COLOURS[row.result.verdict]
        side.markdown(f":{colour}-badge[{shown(row.label)}]", width="content")
    for caution in row.result.cautions:  # that of length would stand below half the rows
        if isinstance(caution, Message) and caution.id == LACKS.id and not row.correction:
            english.caption(literal(shown(caution)))
    side.button(
        _("Close") if is_open else _("Heatmap"),
        key=f"open-{row.number}",
        type="tertiary",
        icon=":material/expand_less:" if is_open else ":material/expand_more:",
        on_click=st.session_state.update,
        kwargs={"row": 0 if is_open else row.number},
    )
