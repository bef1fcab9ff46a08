"""The Training page: a new run, and the runs so far."""

import streamlit as st

from nmt.config import check_languages
from nmt.runs import jobs
from nmt.storage import store
from nmt.training.plan import Request
from nmt.training.presets import PRESETS
from nmt.ui import data_panel, models, run_panel, words
from nmt.ui.parts import errors_shown


def show() -> None:
    if st.session_state.pop("started", False) or ("tab" not in st.session_state and jobs.running()):
        st.session_state["tab"] = words.RUNS
    new, runs = st.tabs([words.NEW_RUN, words.RUNS], key="tab", on_change="rerun")
    with new, errors_shown():  # drawn even when hidden, or the upload would be dropped
        _new_run()
    if runs.open:
        with runs, errors_shown():
            run_panel.show()


def _new_run() -> None:
    st.subheader(words.STEP_MODEL, anchor=False)
    request = _request()
    languages = request.config().languages
    st.subheader(words.STEP_PAIRS, anchor=False)
    sources = ["hsk", "upload", "tatoeba"] if languages == "zh-en" else ["upload"]
    source = st.radio(
        words.PAIRS_FROM,
        sources,
        format_func=words.SOURCES.get,
        horizontal=True,
        label_visibility="collapsed",
    )
    loaded = data_panel.load(source, languages, "train")
    if loaded:
        data_panel.show_audit(loaded, languages, request.parent())
    if st.button(words.START, type="primary", disabled=not loaded) and loaded:
        with st.spinner(words.STARTING):
            st.session_state["run"] = jobs.start(request, loaded.corpus).name
        st.session_state["started"] = True
        st.rerun()


def _request() -> Request:
    left, middle, right = st.columns(3)
    starts = [*models.usable_names(), ""]
    start = left.selectbox(
        words.START_FROM,
        starts,
        index=starts.index(store.active()) if store.active() in starts else 0,
        format_func=models.labeller(),
    )
    minutes = middle.number_input(
        words.MINUTES, 0.1, value=None, step=1.0, placeholder=words.MINUTES_EMPTY
    )
    name = right.text_input(words.NAME, placeholder=words.NAME_EMPTY).strip() or None
    if start:
        return Request(name, start, minutes=minutes)
    left, middle, right = st.columns(3)
    preset = left.selectbox(words.PRESET, PRESETS, format_func=words.PRESETS.__getitem__)
    languages = check_languages(
        middle.text_input(words.LANGUAGES, "zh-en", help=words.LANGUAGES_HELP)
    )
    cell = right.radio(words.CELL, ("gru", "lstm"), format_func=str.upper, horizontal=True)
    with st.container(horizontal=True):
        attention = st.toggle(words.ATTENTION, True)
        possible = attention and languages == "zh-en"
        dictionary = st.toggle(words.DICTIONARY, possible, disabled=not possible)
    return Request(
        name,
        None,
        preset,
        minutes,
        languages=languages,
        cell=cell,
        dictionary=dictionary,
        attention=attention,
    )
