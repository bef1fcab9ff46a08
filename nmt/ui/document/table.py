"""A document's sentences as a table whose English can be edited.

Not `st.data_editor`, whose cells do not wrap and whose CSV has formulas.
"""

import math
from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from nmt.documents import edits
from nmt.documents.rows import Row
from nmt.errors import NmtError, message_of
from nmt.inference.verdict import names_a_loss
from nmt.locale import Message
from nmt.ui.document import box
from nmt.ui.document.saved import Saved
from nmt.ui.shared import link, reading
from nmt.ui.shared.words import _, each, shown

_ROWS = 20  # on a page
_ORDERS = {
    "text": Message("In order"),
    "doubt": Message("Most doubtful first"),
    "changed": Message("Changed by retraining"),
}


def show(
    saved: Saved, rows: Sequence[Row], before: Mapping[int, str], opened: Callable[[Row], None]
) -> None:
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
            _row(saved, row, before.get(row.number), row.number == chosen)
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


def _row(saved: Saved, row: Row, before: str | None, is_open: bool) -> None:
    pair, verdict = st.columns([9, 2], gap="xsmall")
    with pair:
        own = row._replace(correction="").english
        box.sentence(saved, row.number, row.source, own, _notes(row, before))
    side = verdict.container(horizontal=True, vertical_alignment="center", gap="xxsmall")
    label, colour = shown(row.label), "red"
    if edits.CORRECTION + row.source in saved.unsaved:
        label = _("Not saved")
    elif row.correction:
        colour = "blue"
    elif label and not isinstance(row.result, NmtError):
        colour = reading.COLOURS[row.result.verdict]
    if label:
        side.markdown(f":{colour}-badge[{label}]", width="content")
    if isinstance(row.result, NmtError):
        return
    side.button(
        _("Close") if is_open else _("Heatmap"),
        key=f"open-{row.number}",
        type="tertiary",
        icon=":material/expand_less:" if is_open else ":material/expand_more:",
        on_click=st.session_state.update,
        kwargs={"row": 0 if is_open else row.number},
    )


def _notes(row: Row, before: str | None) -> list[str]:
    notes = [_("Before retraining: {text}", text=before)] if before else []
    if isinstance(row.result, NmtError):
        notes.append(shown(message_of(row.result)))
    elif not row.correction:  # the caution of length would stand below half the rows
        cautions = row.result.cautions
        notes += [shown(c) for c in cautions if names_a_loss(c)]
    return notes
