"""Sentences to try, for those who type no Chinese."""

import random
from collections.abc import Callable, Sequence

import streamlit as st

from nmt.text.language import Language
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _

_LEVELS = range(1, 7)


def open_with(source: Language, first: Callable[[], str]) -> None:
    """Fills the box on the first visit, and when the page takes another language."""
    if st.session_state.get("source") != source.code:
        st.session_state.update(source=source.code, text=first())


def show(examples: Sequence[str]) -> None:
    if not examples:
        return
    names = {level: _("HSK {level}", level=level) for level in _LEVELS}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.pills(
            _("Examples"), examples, key="example", on_change=_take, label_visibility="collapsed"
        )
        st.menu_button(
            _("New example"),
            _LEVELS,
            key="level",
            on_click=_draw,
            format_func=names.__getitem__,
            size="small",
        )


def reference(text: str) -> None:
    chinese, english = st.session_state.get("reference", ("", ""))
    if text == chinese:
        st.caption(
            literal(_("Reference translation, from the HSK sentences: {text}", text=english))
        )


def _take() -> None:
    st.session_state["text"] = st.session_state["example"] or st.session_state["text"]
    st.session_state["example"] = None


def _draw() -> None:
    others = [
        pair for pair in _graded()[st.session_state["level"]] if pair[0] != st.session_state["text"]
    ]
    st.session_state["reference"] = random.choice(others)
    st.session_state["text"] = st.session_state["reference"][0]


@st.cache_resource(show_spinner=False)
def _graded() -> dict[int, list[tuple[str, str]]]:
    from hsk_sentences_audio import load_sentences

    rows = load_sentences()
    return {
        level: [(r["chinese"], r["translation"]["en"]) for r in rows if r["hsk_level"] == level]
        for level in _LEVELS
    }
