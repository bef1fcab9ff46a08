"""The Document page's work: the owner's on disk, and a visitor's in that visitor's browser."""

import json
from contextlib import suppress

import streamlit as st

from nmt.documents import desk
from nmt.errors import NmtError, message_of
from nmt.ui import access, browser
from nmt.ui.words import _


def load() -> dict[str, str] | None:
    """None until a visitor's browser has answered."""
    if access.may_change():
        return desk.load()
    state = st.session_state
    changes = state.setdefault("saved-changes", {})
    told = state.get("saved") or {}
    if told.get("refused"):
        state["saved-refused"] = True
    if told.get("kept") and "saved-kept" not in state:
        state["saved-kept"] = {}
        with suppress(ValueError, AttributeError):
            state["saved-kept"] = {key: str(text) for key, text in json.loads(told["kept"]).items()}
    asking, refused = "saved-kept" not in state, "saved-refused" in state
    with st.container(key="unseen-saved"):
        browser.mount(
            "saved",
            "saved",
            data={"asking": asking, "refused": refused, "changes": changes},
            on_kept_change=lambda: None,
            on_refused_change=lambda: None,
        )
    if refused:
        st.warning(_("This browser stores nothing, so a reload loses your work. Download it."))
    return None if asking else {k: v for k, v in (state["saved-kept"] | changes).items() if v}


def put(key: str, value: str) -> None:
    """For a widget's callback. An empty value removes the key."""
    if not access.may_change():
        st.session_state.setdefault("saved-changes", {})[key] = value
        return
    try:
        desk.put(key, value)
        st.session_state.get("unsaved", {}).pop(key, None)
    except (NmtError, OSError) as error:
        st.session_state["error"] = message_of(error)
        st.session_state.setdefault("unsaved", {})[key] = value


def show_in(widget: str, key: str, value: str) -> None:
    """Only if it differs: any value that the server sends wipes out what is being typed."""
    value = st.session_state.get("unsaved", {}).get(key, value)
    if st.session_state.get(widget) != value:
        st.session_state[widget] = value
