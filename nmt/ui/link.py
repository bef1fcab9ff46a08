"""Widgets whose values stand in the URL, so that a link opens the same view.

Streamlit's own binding writes an option's label there, and labels change with the language.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from nmt.config import MAX_PAGE_CHARACTERS

_Option = TypeVar("_Option")


@contextmanager
def kept() -> Iterator[None]:
    """Around all that a page draws."""
    st.session_state.setdefault("opened-with", st.query_params.to_dict())
    shown = st.session_state["in-link"] = {}
    yield
    if shown != st.query_params.to_dict():
        st.query_params.from_dict(shown)


def take(key: str) -> str | None:
    """What the link that opened this tab said of `key`. It is given once."""
    value: str | None = st.session_state.get("opened-with", {}).pop(key, None)
    return value


def put(key: str, value: object, default: object = None) -> None:
    # A longer text is refused anyway, and would make an address that no server opens.
    if value != default and len(str(value)) <= MAX_PAGE_CHARACTERS:
        st.session_state.setdefault("in-link", {})[key] = str(value)


def forget(*keys: str) -> None:
    for key in keys:
        st.session_state.pop(key, None)
        take(key)


def text(label: str, key: str, default: str = "", **settings: Any) -> str:
    linked = take(key)
    st.session_state[key] = st.session_state.get(key, default) if linked is None else linked
    value: str = st.text_input(
        label, key=key, autocomplete="off", persist_state="session", **settings
    )
    put(key, value, default)
    return value


def settle(key: str, options: Sequence[_Option], default: _Option) -> None:
    """The link's value, or else the last one. One that is no option gives way to the default."""
    wanted = take(key) or str(st.session_state.get(key))
    st.session_state[key] = next((o for o in options if str(o) == wanted), default)


def choice(
    widget: Callable[..., Any],
    label: str,
    key: str,
    options: Sequence[_Option],
    default: _Option,
    **settings: Any,
) -> _Option:
    settle(key, options, default)
    value: _Option = widget(label, options, key=key, persist_state="session", **settings)
    put(key, value, default)
    return value
