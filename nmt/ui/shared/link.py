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
from nmt.ui.shared import browser, kept, visit
from nmt.ui.shared.words import language

_Option = TypeVar("_Option")
_LINE = partial(st.text_input, autocomplete="off")
_ALWAYS_GIVEN = "text"  # so a link without it is another page's, and says nothing of it


@contextmanager
def followed() -> Iterator[None]:
    """Read the URL before a page is drawn, and write it after.

    Only a change that the user made adds an entry to the browser's history.
    """
    state = st.session_state
    # Any other run's address may be out of date: a quick click has that of the view before.
    if "link-given" not in state or visit.by_history():
        forget(*state.get("link-keys", set()) - {_ALWAYS_GIVEN})
        state["link-given"] = st.query_params.to_dict()
        _arrive()
    shown = state["link-shown"] = {}
    place = st.container(key="unseen-address")
    yield
    if state.pop("link-outdated", False):
        st.rerun()
    if not state.pop("link-in-place", False) and shown != state.get("link-address"):
        st.query_params.from_dict(shown)
    state["link-address"] = shown
    with place:
        data = {"query": urlencode(shown), "arrival": state["link-arrivals"]}
        browser.mount("address", "address", data=data)


def on_page(name: str) -> None:
    """Note which page is open. On a change of page, Streamlit adds the history entry itself."""
    if st.session_state.get("link-page") != name:
        st.session_state["link-page"] = name
        _arrive()


def in_place() -> None:
    """Make this run's URL replace the present history entry, instead of adding one."""
    st.session_state["link-in-place"] = True


def _arrive() -> None:
    # A new count makes the script run again, even for the same URL as before.
    st.session_state["link-arrivals"] = st.session_state.get("link-arrivals", 0) + 1
    in_place()


def take(key: str) -> str | None:
    """The value of `key` in the URL that the user opened. Later calls return None."""
    st.session_state.setdefault("link-keys", set()).add(key)
    return told(key)


def told(key: str) -> str | None:
    """The same for a key that is no state of the view, which Back must leave alone."""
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


def forget_with(subject: object, *keys: str) -> bool:
    """Forget these keys when the user changes what they are about. A link brings its own.

    Returns whether they were forgotten.
    """
    take(name := f"subject-of-{keys[0]}")
    if changed := bool(st.session_state.setdefault(name, subject) != subject):
        st.session_state[name] = subject
        forget(*keys)
    return changed


def settle_text(key: str, default: str = "") -> str:
    """Put a text into the state and the URL: the one just typed, the link's, or the last one."""
    state, own_default = st.session_state, f"default-of-{key}"
    if key in state and state[key] == state.get(own_default):
        state[key] = default  # no one typed the old default, so it is no edit
    state[own_default] = default
    candidates = visit.left_in(key), take(key), state.get(key, default)
    value = state[key] = next(text for text in candidates if isinstance(text, str))
    put(key, value, default)
    return value


def settle(key: str, options: Sequence[_Option], default: _Option) -> _Option:
    """Put a choice into the state and the URL: the link's, the last one, or the default."""
    wanted = take(key) or str(st.session_state.get(key))
    value = st.session_state[key] = next((o for o in options if str(o) == wanted), default)
    put(key, value, default)
    return value


def text(
    label: str, key: str, default: str = "", widget: Callable[..., Any] = _LINE, **settings: Any
) -> str:
    value = settle_text(key, default)
    kept.value(widget, label, key, default, **settings)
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
    if visit.left_in(key) is not None:
        del st.session_state[key]  # the browser's choice is newer than its address
    chosen = kept.choice(widget, label, key, options, default, **settings)
    if chosen != value:  # the address, and what was drawn above, have the older one
        st.session_state["link-outdated"] = True
    return chosen


def choices(label: str, key: str, options: Sequence[str], **settings: Any) -> list[str]:
    """Any number of the options, which have no commas."""
    if (given := take(key)) is not None:
        st.session_state[key] = given.split(",")
    if key in st.session_state:
        st.session_state[key] = [
            own for own in dict.fromkeys(st.session_state[key]) if own in options
        ]
    chosen: list[str] = kept.value(st.multiselect, label, key, [], options=options, **settings)
    put(key, ",".join(chosen), "")
    return chosen
