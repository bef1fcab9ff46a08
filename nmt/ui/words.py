"""The pages' words, in this tab's language: `words.START` is from `words_en` or `words_zh`."""

from types import ModuleType
from typing import TYPE_CHECKING

import streamlit as st

from nmt.ui import messages_zh, words_en, words_zh

NAMES = {"en": "EN", "zh": "中文"}  # each in its own language


def browser_language() -> str:
    return "zh" if (st.context.locale or "").lower().startswith("zh") else "en"


def current() -> ModuleType:
    return words_zh if st.session_state.get("lang") == "zh" else words_en


def message(english: str) -> str:
    """One of the library's messages."""
    return messages_zh.translate(english) if current() is words_zh else english


if TYPE_CHECKING:
    from nmt.ui.words_en import *  # noqa: F403
else:

    def __getattr__(name):
        return getattr(current() if name.isupper() else object(), name)
