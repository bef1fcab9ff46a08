"""Turning the direction round, between Chinese and English."""

from contextlib import suppress

import streamlit as st

from nmt.errors import NmtError
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages
from nmt.text.lines import Lines
from nmt.text.markup.segments import is_in
from nmt.ui.shared import models, once, tab_model
from nmt.ui.shared.words import _


def button(languages: str, carries_text: bool = False) -> None:
    """If it `carries_text`, the translation becomes the text in the Translate page's box."""
    if other := _opposite(languages):
        once.container("swap", width="content").button(
            _("Swap languages"),
            key="swap",
            icon=":material/swap_horiz:",
            type="tertiary",
            on_click=_turn,
            args=(other, languages, tab_model.name() if carries_text else ""),
        )


def offer(text: str, languages: str) -> bool:
    """If the text is for the other direction, say so with a button. Returns whether it did."""
    source, target = Languages.of(languages)
    if any(is_in(source, line) for line in text.splitlines()) or not is_in(target, text):
        return False
    if other := _opposite(languages):
        st.info(_("This looks like {language}.", language=target.name))
        label = _("Translate it into {language}", language=source.name)
        once.container("offer").button(
            label, key="offer", type="primary", on_click=_turn, args=(other, languages, "")
        )
    return bool(other)


def _opposite(languages: str) -> str:
    """The model of the other direction: the active one if it is such, or else a shipped one."""
    wanted = "-".join(reversed(languages.split("-")))
    for name in store.active(), store.SHIPPED, store.reverse():
        with suppress(NmtError):
            if checkpoint.read_config(store.find(name)).languages == wanted:
                return name
    return ""


def _turn(other: str, languages: str, model: str) -> None:
    """The text is read only now, since the click may have brought a new one."""
    state = st.session_state
    tab_model.follow(other)
    if model or state.get("source"):
        state["source"] = Languages.of(languages).target.code  # or an example would replace it
    if model:
        with suppress(NmtError):  # a text that cannot be translated stays
            lines = Lines(models.check_length(state["text"]).splitlines(), languages)
            done = models.translate_quietly(model, lines.sentences, state["beam"])
            state["text"] = "\n".join(lines.filled(done))
