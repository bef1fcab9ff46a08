"""Widgets that keep what a user chose, through a change of language, page or options.

Streamlit forgets a widget that has no key when its label or options change, and any widget that a
run does not draw. When the server has lost a tab's session, they keep what the browser holds.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from nmt.ui.shared import visit
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _

_Option = TypeVar("_Option")


def choice(
    widget: Callable[..., Any],
    label: str,
    key: str,
    options: Sequence[_Option],
    default: _Option,
    **settings: Any,
) -> _Option:
    """Draw a choice widget. If its last value is no longer an option, it takes the default."""
    if not _only_in_browser(key):
        # Set on every run, so that the browser is told the option's label in the present language.
        last = st.session_state.get(key, default)
        st.session_state[key] = last if last in options else default
    chosen: _Option = widget(label, options, key=key, persist_state="session", **settings)
    return chosen if chosen in options else default


def value(widget: Callable[..., Any], label: str, key: str, default: Any, **settings: Any) -> Any:
    if not _only_in_browser(key):
        st.session_state[key] = st.session_state.get(key, default)
    return widget(label, key=key, persist_state="session", **settings)


def _only_in_browser(key: str) -> bool:
    return key not in st.session_state and visit.left_in(key) is not None


def tabs(labels: list[str], key: str) -> Sequence[Any]:
    """Draw tabs, and keep the open tab's index in `st.session_state[key]`."""
    own = f"{key}-label"
    first = labels.index(left) if (left := visit.left_in(own)) in labels else 0
    st.session_state[own] = labels[st.session_state.setdefault(key, first)]
    # After a quick click, the browser can answer with a label of the language before.
    numbers = st.session_state.setdefault(f"{key}-numbers", {})
    numbers.update({label: number for number, label in enumerate(labels)})

    def note() -> None:
        st.session_state[key] = numbers[st.session_state[own]]

    return st.tabs(labels, key=own, on_change=note)


def expander(label: str, key: str) -> Any:
    """A new label makes a new, closed expander, so its state is kept beside it."""
    own = f"{key}-open"

    def note() -> None:
        st.session_state[own] = st.session_state[key]

    st.session_state[key] = st.session_state.setdefault(own, bool(visit.left_in(key)))
    return st.expander(label, key=key, on_change=note)


class Upload(NamedTuple):
    id: str
    name: str
    data: bytes


def upload(label: str, key: str) -> Upload | None:
    """A file cannot be put back into the uploader, so a line below it names the kept one."""
    held = f"{key}-held"

    def note() -> None:
        file = st.session_state[key]
        st.session_state[held] = file and Upload(file.file_id, file.name, file.getvalue())

    in_widget = st.file_uploader(label, key=key, on_change=note)
    file: Upload | None = st.session_state.get(held)
    if file and not in_widget:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(literal(_("Your file: {name}", name=file.name)), width="content")
            st.button(_("Remove"), key=f"{key}-remove", on_click=st.session_state.pop, args=(held,))
    return file
