"""The model that a tab translates with, on every page, and that its sidebar names.

It is the active model, unless the tab has chosen a shipped one, as any visitor may.
"""

from typing import Any

import streamlit as st

from nmt.storage import store
from nmt.ui.shared import kept, link
from nmt.ui.shared.words import _

_KEY, _IN_LAB, _ACTIVE = "lesson", "lab-lesson", ""


def name() -> str:
    """The first call in a run, which is the sidebar's, must come before any chooser."""
    return link.settle(_KEY, _options(), _ACTIVE) or store.active()


def follow(model: str) -> None:
    """For a callback: use a shipped model in this tab, or else the active model."""
    st.session_state[_KEY] = model if model in _options() else _ACTIVE


def in_address() -> dict[str, str]:
    """What a link needs to open with this tab's model."""
    return {_KEY: own} if (own := st.session_state.get(_KEY)) else {}


def chooser() -> None:
    link.choice(st.segmented_control, _("Model for this tab"), _KEY, _shown(), _ACTIVE, **_look())


def chooser_in_lab() -> None:
    """The same choice, where the first chooser has scrolled out of view."""
    state = st.session_state
    state[_IN_LAB] = state[_KEY]
    kept.choice(
        st.segmented_control,
        _("Model for this tab"),
        _IN_LAB,
        _shown(),
        _ACTIVE,
        on_change=lambda: state.update({_KEY: state[_IN_LAB]}),
        **_look(),
    )


def label(model: str) -> str:
    """Markdown would take what follows the colon for a directive."""
    return model.replace(":", "\\:").replace("_", "\\_")


def _options() -> list[str]:
    active = store.active()
    return [_ACTIVE, *(model for model in store.built_in() if model != active)]


def _shown() -> list[str]:
    """The swap button chooses the others."""
    offered = _ACTIVE, st.session_state.get(_KEY), *store.LESSONS
    return [model for model in _options() if model in offered]


def _look() -> dict[str, Any]:
    active = store.active()
    return {
        "format_func": lambda model: label(model or active),
        "required": True,
        "label_visibility": "collapsed",
    }
