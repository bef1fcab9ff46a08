"""A document's sentences as a table whose English can be edited.

Not `st.data_editor`, whose cells do not wrap and whose CSV has formulas.
"""

import math
from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from nmt.documents import drafts, edits
from nmt.documents.job import Job
from nmt.documents.rows import WAITING, Row
from nmt.errors import NmtError, message_of
from nmt.inference.verdict import names_a_loss
from nmt.locale import Message, listed
from nmt.text.markup.segments import Segment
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


def show(saved: Saved, job: Job, old: Job | None, opened: Callable[[Row], None]) -> None:
    """`old` is by the model from before a retraining. `opened` draws below the open row.

    The rows in view are translated at once, wherever the rest has got to.
    """
    fixed, count = edits.corrections(saved.work), len(job.segments)
    order = link.choice(
        st.segmented_control,
        _("Sentences"),
        "order",
        [name for name in _ORDERS if name != "changed" or old],
        "text",
        format_func=each(_ORDERS).get,
        required=True,
        label_visibility="collapsed",
    )
    link.forget_with(hash(tuple(segment.source for segment in job.segments[:_ROWS])), "row", "page")
    link.forget_with(order, "page")
    chosen = link.settle("row", range(count + 1), 0)
    numbers: Sequence[int] = range(1, count + 1)
    if order == "doubt":
        _translate(job, old, numbers[:_ROWS])
        rows = (row for row in job.rows(fixed) if row.result is not WAITING)
        numbers = [row.number for row in sorted(rows, key=lambda row: row.trust)]
    elif order == "changed":
        numbers = list(changed(job, old, fixed))
    pages = max(math.ceil(len(numbers) / _ROWS), 1)
    page = link.settle("page", range(1, pages + 1), 1)
    if not (numbers := numbers[(page - 1) * _ROWS : page * _ROWS]):
        st.caption(_("No sentence has changed."))
        return
    _translate(job, old, numbers)
    before = changed(job, old, fixed, numbers)
    for row in job.rows(fixed, numbers):
        with st.container(key=f"row-{row.number}", gap="xsmall"):
            notes = _notes(row, job.segments[row.number - 1], before.get(row.number))
            _row(saved, row, notes, row.number == chosen)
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


def changed(
    job: Job, old: Job | None, fixed: Mapping[str, str], numbers: Sequence[int] = ()
) -> dict[int, str]:
    """The English from before a retraining, for each row in which it differs."""
    pairs = zip(old.rows(fixed, numbers), job.rows(fixed, numbers), strict=True) if old else ()
    return {
        a.number: a.english
        for a, b in pairs
        if a.english != b.english and WAITING not in (a.result, b.result)
    }


def _translate(job: Job, old: Job | None, numbers: Sequence[int]) -> None:
    for own in filter(None, (job, old)):
        own.translate(numbers)


def _row(saved: Saved, row: Row, notes: list[str], is_open: bool) -> None:
    pair, verdict = st.columns([9, 2], gap="xsmall")
    with pair:
        own = row._replace(correction="").english
        box.sentence(saved, row.number, row.source, own, notes)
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


def _notes(row: Row, segment: Segment, before: str | None) -> list[str]:
    notes = [_("Before retraining: {text}", text=before)] if before else []
    if isinstance(row.result, NmtError):
        notes.append(shown(message_of(row.result)))
    elif not row.correction:  # the caution of length would stand below half the rows
        cautions = row.result.cautions
        notes += [shown(c) for c in cautions if names_a_loss(c)]
    if row.correction and (atoms := drafts.lacking(segment, row.correction)):
        notes.append(_("The download also has {words}.", words=listed(atoms)))
    return notes
