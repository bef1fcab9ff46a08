"""The Training page: a new run, and the runs so far."""

import streamlit as st

from nmt.config import ARCHITECTURES, GLOSSED
from nmt.corpus.sources import BUILT_IN_LANGUAGES
from nmt.locale import Message
from nmt.runs import jobs
from nmt.storage import store
from nmt.text.languages import check_languages
from nmt.training.plan import Request
from nmt.training.presets import PRESETS
from nmt.ui import data_panel, models, run_panel
from nmt.ui.parts import errors_shown
from nmt.ui.words import _, each

_ARCHITECTURES = {
    "pointer": Message("Pointer: the shipped network"),
    "bahdanau": Message("Bahdanau: the paper's own"),
    "luong": Message("Luong: dot-product attention"),
}
_PRESETS = {
    "quick": Message("quick: a small model, 3 minutes"),
    "full": Message("full: the shipped recipe"),
    "large": Message("large: the tutorial's sizes, for a GPU"),
}


def show() -> None:
    if st.session_state.pop("started", False) or ("tab" not in st.session_state and jobs.running()):
        st.session_state["tab"] = _("Runs")
    new, runs = st.tabs([_("New run"), _("Runs")], key="tab", on_change="rerun")
    with new, errors_shown():  # drawn even when hidden, or the upload would be dropped
        _new_run()
    if runs.open:
        with runs, errors_shown():
            run_panel.show()


def _new_run() -> None:
    st.subheader(_("1. The model"), anchor=False)
    request = _request()
    languages = request.config().languages
    st.subheader(_("2. The sentence pairs"), anchor=False)
    sources = ["hsk", "upload", "tatoeba"] if languages in BUILT_IN_LANGUAGES else ["upload"]
    source = st.radio(
        _("Pairs from"),
        sources,
        format_func=each(data_panel.SOURCES).get,
        horizontal=True,
        label_visibility="collapsed",
    )
    loaded = data_panel.load(source, languages, "train")
    if loaded:
        data_panel.show_audit(loaded, languages, request.parent())
    if st.button(_("Start training"), type="primary", disabled=not loaded) and loaded:
        with st.spinner(_("Starting the run…")):
            st.session_state["run"] = jobs.start(request, loaded.corpus).name
        st.session_state["started"] = True
        st.rerun()


def _request() -> Request:
    left, middle, right = st.columns(3)
    starts = [*models.usable_names(), ""]
    start = left.selectbox(
        _("Start from"),
        starts,
        index=starts.index(store.active()) if store.active() in starts else 0,
        format_func=models.labeller(),
    )
    minutes = middle.number_input(
        _("Time budget in minutes"), 0.1, value=None, step=1.0, placeholder=_("as the recipe needs")
    )
    name = right.text_input(_("Name"), placeholder=_("from the date and time")).strip() or None
    if start:
        return Request(name, start, minutes=minutes)
    architecture = st.radio(
        _("Architecture"), ARCHITECTURES, format_func=each(_ARCHITECTURES).get, horizontal=True
    )
    left, middle, right = st.columns(3)
    preset = left.selectbox(_("Preset"), PRESETS, format_func=each(_PRESETS).__getitem__)
    languages = check_languages(
        middle.text_input(
            _("Languages"), "zh-en", help=_("Source and target, such as zh-en or en-fr.")
        )
    )
    cell = right.radio(_("Cell"), ("gru", "lstm"), format_func=str.upper, horizontal=True)
    with st.container(horizontal=True):
        attention = st.toggle(_("Attention"), True)
        possible = ARCHITECTURES[architecture].extended and attention and languages == GLOSSED
        dictionary = st.toggle(_("Dictionary"), possible, disabled=not possible)
    return Request(
        name,
        None,
        preset,
        minutes,
        languages=languages,
        cell=cell,
        dictionary=dictionary,
        attention=attention,
        architecture=architecture,
    )
