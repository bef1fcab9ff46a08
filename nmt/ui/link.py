"""Widgets whose values stand in the URL, so that a link, Back and Forward each open their view.

Streamlit's own binding writes an option's label there, and labels change with the language.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st

from nmt.config import MAX_PAGE_CHARACTERS
from nmt.ui import kept
from nmt.ui.words import language

_Option = TypeVar("_Option")
_LINE = partial(st.text_input, autocomplete="off")
_ALWAYS_GIVEN = "text"  # so a link without it is another page's, and says nothing of it


@contextmanager
def followed() -> Iterator[None]:
    """Around all that a page draws."""
    state, address = st.session_state, st.query_params.to_dict()
    drawn = state.get("link-drawn", {})
    # A quick click can arrive with the address of the view before. A change of page has none.
    clicked = any(state.get(key, value) != value for key, value in drawn.items())
    if address and address != state.get("link-address") and not clicked:
        forget(*state.get("link-keys", set()) - {_ALWAYS_GIVEN})
        state["link-given"] = dict(address)
    state["link-address"] = address
    state["link-drawn"] = {}
    shown = state["link-shown"] = {}
    yield
    if shown != address:
        st.query_params.from_dict(shown)
        state["link-address"] = shown


def take(key: str) -> str | None:
    """What the address that the user came by said of `key`. It is given once."""
    st.session_state.setdefault("link-keys", set()).add(key)
    value: str | None = st.session_state.get("link-given", {}).pop(key, None)
    return value


def put(key: str, value: object, default: object = None) -> None:
    # A longer text is refused anyway, and would make an address that no server opens.
    if value != default and len(str(value)) <= MAX_PAGE_CHARACTERS:
        st.session_state.setdefault("link-shown", {})[key] = str(value)


def address_of(page: str, text: str, **view: str) -> str:
    """A link to another view of this text, in the visitor's language."""
    return f"{page}?" + urlencode({"text": text, "lang": language(), **view})


def forget(*keys: str) -> None:
    for key in keys:
        st.session_state.pop(key, None)
        take(key)


def forget_with(subject: object, *keys: str) -> None:
    """Forget these keys when the user changes what they are about. A link brings its own."""
    take(name := f"subject-of-{keys[0]}")
    if st.session_state.setdefault(name, subject) != subject:
        st.session_state[name] = subject
        forget(*keys)


def settle_text(key: str, default: str = "") -> str:
    """The link's value, or else the last one. It goes into the address."""
    linked = take(key)
    value: str = st.session_state.get(key, default) if linked is None else linked
    st.session_state[key] = value
    put(key, value, default)
    return value


def settle(key: str, options: Sequence[_Option], default: _Option) -> _Option:
    """The same for a choice. One that is no option gives way to the default."""
    wanted = take(key) or str(st.session_state.get(key))
    value = st.session_state[key] = next((o for o in options if str(o) == wanted), default)
    put(key, value, default)
    return value


def text(
    label: str, key: str, default: str = "", widget: Callable[..., Any] = _LINE, **settings: Any
) -> str:
    value = settle_text(key, default)
    kept.value(widget, label, key, default, **settings)
    st.session_state.setdefault("link-drawn", {})[key] = value
    return value


def choice(
    widget: Callable[..., Any],
    label: str,
    key: str,
    options: Sequence[_Option],
    default: _Option,
    **settings: Any,
) -> _Option:
    value = settle(key, options, default)
    kept.choice(widget, label, key, options, default, **settings)
    st.session_state.setdefault("link-drawn", {})[key] = value
    return value
