"""The question that is asked where two tabs changed the same thing."""

import streamlit as st

from nmt.documents import edits
from nmt.documents.edits import Conflict
from nmt.ui.document import saved
from nmt.ui.shared import once
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _

_AT_ONCE = 5
_SHORT = 300  # characters that need no scrolling


def show(work: edits.Work) -> None:
    with once.container("conflicts"):
        for conflict in edits.conflicts(work)[:_AT_ONCE]:
            with st.container(border=True, gap="xsmall"):
                st.warning(literal(_question(conflict.key)))
                for value in (conflict.current, *conflict.others):
                    _option(work, conflict, value)


def _question(key: str) -> str:
    if key == edits.TEXT:
        return _("Two tabs changed the text. Which one do you want to keep?")
    return _(
        "Two tabs changed the translation of “{source}”. Which one do you want to keep?",
        source=key.removeprefix(edits.CORRECTION).removeprefix(edits.TERM),
    )


def _option(work: edits.Work, conflict: Conflict, value: str) -> None:
    key, question = conflict.key, edits.CONFLICT + conflict.key
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            _("Keep the later one") if value == conflict.current else _("Keep the earlier one"),
            key=f"keep-{hash((key, conflict.current, value, work[question]))}",
            on_click=saved.edit,
            args=((key, conflict.current, value), (question, work[question], "")),
        )
        with st.container(height=120 if len(value) > _SHORT else "content"):
            st.text(value or _("(deleted)"))
