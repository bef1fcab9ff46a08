"""Loaded models, shared by every tab, and the buttons that act on a model."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from nmt.config import MAX_PAGE_CHARACTERS
from nmt.errors import NmtError, message_of
from nmt.inference.translator import Translator
from nmt.lab.lab import Lab
from nmt.locale import Message
from nmt.runs import catalogue
from nmt.storage import store
from nmt.ui import access
from nmt.ui.parts import literal
from nmt.ui.words import _
from nmt.views.translation import Translation

Version = tuple[str, int]


def version(name: str) -> Version:
    """A cache key that changes with the files, since a name can come to mean other weights."""
    folder = store.find(name)
    return str(folder), folder.stat().st_mtime_ns


def translator(model: Version) -> Translator:
    with st.spinner(_("Loading the model. The first time takes a few seconds.")):
        return _translator(model)


@st.cache_resource(max_entries=3, show_spinner=False)  # its own spinner has one language
def _translator(model: Version) -> Translator:
    return Translator.load(Path(model[0]))


def check_length(text: str) -> str:
    if len(text) > MAX_PAGE_CHARACTERS:
        raise NmtError(
            "This text has {count:,} characters, and the limit is {limit:,}. Shorten it.",
            count=len(text),
            limit=MAX_PAGE_CHARACTERS,
        )
    return text


def translate(name: str, text: str, beam: int) -> Translation:
    check_length(text)
    model = version(name)
    loaded = translator(model)
    with st.spinner(_("Translating…")):
        return _translate(model, loaded, text, beam)


@st.cache_data(max_entries=64, show_spinner=False)
def _translate(model: Version, _translator: Translator, text: str, beam: int) -> Translation:
    return _translator.translate(text, beam)


def lab(name: str, sentence: str, beam: int) -> Lab:
    model = version(name)
    return _lab(model, translator(model), sentence, beam)


@st.cache_resource(max_entries=64, ttl="10m", show_spinner=False)  # each holds on to its model
def _lab(model: Version, _translator: Translator, sentence: str, beam: int) -> Lab:
    return Lab(_translator, sentence, beam)


def usable_names() -> list[str]:
    return [listing.name for listing in catalogue.listings() if listing.usable]


def labeller() -> Callable[[str], str]:
    """For a `format_func`, which Streamlit may call where the tab's language is not known."""
    special = {store.SHIPPED: _("{name} (shipped)", name=store.SHIPPED), "": _("Scratch")}
    return lambda name: special.get(name, name)


def act(action: Callable[[str], object], name: str, notice: str = "") -> None:
    """For a widget's callback, which cannot draw: the app shows the outcome at its next run."""
    try:
        access.check()
        action(name)
        st.session_state["notice"] = notice
    except (NmtError, OSError) as error:
        st.session_state["error"] = message_of(error)


def use_button(name: str, text: str, key: str, primary: bool = False) -> None:
    st.button(
        literal(text),
        key=key,
        type="primary" if primary else "secondary",
        disabled=store.active() == name,
        on_click=act,
        args=(catalogue.use, name),
    )


def delete_button(name: str, key: str) -> None:
    """Its key has the name, so that it closes and never passes on to the next model."""
    if name != store.SHIPPED:
        with st.popover(_("Delete…"), key=f"{key}-{name}-menu", on_change="rerun"):
            st.button(
                literal(_("Delete {name} for good", name=name)),
                key=f"{key}-{name}",
                on_click=act,
                args=(catalogue.delete, name, Message("Deleted {name}.", name=name)),
            )
