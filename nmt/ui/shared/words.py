"""The pages' words, in this tab's language."""

from collections.abc import Mapping
from typing import Any, TypeVar

import streamlit as st

from nmt.locale import Message, say

_Key = TypeVar("_Key")


def browser_language() -> str:
    return "zh" if (st.context.locale or "").lower().startswith("zh") else "en"


def language() -> str:
    return str(st.session_state.get("lang", "en"))


def _(text: str, /, **arguments: Any) -> str:
    """gettext: the message with this id, and its blanks filled. Never pass it a user's text."""
    message = text if isinstance(text, Message) else Message(text)
    return shown(Message(message.id, **message.arguments, **arguments))


def shown(text: str) -> str:
    """What the library said, if that is a `Message`. Any other text stays as it is."""
    return str(say(text, language()))


def each(labels: Mapping[_Key, str]) -> dict[_Key, str]:
    """For a `format_func`, which Streamlit may call where the tab's language is not known."""
    return {key: shown(label) for key, label in labels.items()}
