"""Loaded models, shared by every tab, and the buttons that act on a model."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import streamlit as st

from nmt.config import MAX_PAGE_CHARACTERS
from nmt.corpus import Pair
from nmt.documents.glossary import Glossary, Terms
from nmt.errors import NmtError, message_of
from nmt.inference.core import Decoded
from nmt.inference.translator import Translator
from nmt.lab.lab import Lab
from nmt.locale import Message
from nmt.results import Translation
from nmt.runs import catalogue
from nmt.storage import store
from nmt.ui.shared import access, once, tab_model
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _

Version = tuple[str, int]


def version(name: str) -> Version:
    """A cache key that changes with the files, since a name can come to mean other weights."""
    folder = store.find(name)
    return str(folder), folder.stat().st_mtime_ns


def translator(model: Version) -> Translator:
    with st.spinner(_("Loading the model. The first time takes a few seconds.")):
        return cached_translator(model)


@st.cache_resource(max_entries=8, show_spinner=False)  # its own spinner has one language
def cached_translator(model: Version) -> Translator:
    return Translator.load(Path(model[0]))


def check_length(text: str) -> str:
    if len(text) > MAX_PAGE_CHARACTERS:
        raise NmtError(
            "This text has {count:,} characters, and the limit here is {limit:,}. The Document "
            "page takes more.",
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


@st.cache_resource(max_entries=64, show_spinner=False)
def _translate(model: Version, _translator: Translator, text: str, beam: int) -> Translation:
    return _translator.translate(text, beam)


def decoded(name: str, sentences: Sequence[str], beam: int) -> list[Decoded | NmtError]:
    model = version(name)
    loaded = translator(model)
    with st.spinner(_("Translating…")):
        return _decoded(model, loaded, tuple(sentences), beam)


def translate_quietly(name: str, sentences: Sequence[str], beam: int) -> list[str]:
    """With no spinner, as a callback needs. A sentence that is refused stays as it is."""
    model = version(name)
    results = _decoded(model, cached_translator(model), tuple(sentences), beam)
    pairs = zip(sentences, results, strict=True)
    return [own.sentence.text if isinstance(own, Decoded) else text for text, own in pairs]


@st.cache_resource(max_entries=64, show_spinner=False)
def _decoded(
    model: Version, _translator: Translator, sentences: tuple[str, ...], beam: int
) -> list[Decoded | NmtError]:
    return _translator.core.translate(sentences, beam)


def glossary(name: str, terms: Sequence[Pair]) -> Glossary:
    model = version(name)
    loaded = translator(model)
    return _glossary(model, loaded, json.dumps(terms)) if terms else Glossary(loaded)


@st.cache_resource(max_entries=4, ttl=3600, show_spinner=False)  # each has its own segmenter
def _glossary(model: Version, _translator: Translator, terms: str) -> Glossary:
    return Glossary(_translator, list(map(Pair._make, json.loads(terms))))


def lab(name: str, sentence: str, beam: int, terms: Sequence[Pair] = ()) -> Lab:
    loaded = glossary(name, terms)
    return _lab(version(name), loaded.translator, sentence, beam, loaded.within(sentence))


@st.cache_resource(max_entries=64, ttl=600, show_spinner=False)  # each holds on to its model
def _lab(model: Version, _translator: Translator, sentence: str, beam: int, terms: Terms) -> Lab:
    return Lab(_translator, sentence, beam)


def usable_names() -> list[str]:
    return [listing.name for listing in catalogue.listings() if listing.usable]


def labeller() -> Callable[[str], str]:
    """For a `format_func`, which Streamlit may call where the tab's language is not known."""
    shipped = filter(store.is_built_in, (store.SHIPPED, store.REVERSE))
    special = {name: _("{name} (shipped)", name=name) for name in shipped} | {"": _("Scratch")}
    return lambda name: special.get(name, name)


def act(action: Callable[[str], object], name: str, notice: str = "") -> None:
    """For a widget's callback, which cannot draw: the app shows the outcome at its next run."""
    try:
        access.check()
        action(name)
        st.session_state["notice"] = notice
    except (NmtError, OSError) as error:
        st.session_state["error"] = message_of(error)


def use(name: str) -> None:
    """Make it the active model, and the one that this tab translates with."""
    catalogue.use(name)
    tab_model.follow(name)


def use_button(name: str, text: str, key: str, primary: bool = False) -> None:
    st.button(
        literal(text),
        key=key,
        type="primary" if primary else "secondary",
        disabled=store.active() == name == tab_model.name(),
        on_click=act,
        args=(use, name),
    )


def delete_button(name: str, key: str) -> None:
    """Its key has the name, so that it closes and never passes on to the next model."""
    if not store.is_built_in(name):
        with st.popover(_("Delete…"), key=f"{key}-{name}-menu", on_change="rerun"):
            once.container(f"{key}-{name}").button(
                literal(_("Delete {name} for good", name=name)),
                key=f"{key}-{name}",
                on_click=act,
                args=(_delete, name, Message("Deleted {name}.", name=name)),
            )


def _delete(name: str) -> None:
    try:
        catalogue.delete(name)
    except (NmtError, OSError):
        if name in store.names():  # if not, another click or tab has done it
            raise
