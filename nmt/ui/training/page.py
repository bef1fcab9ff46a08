"""The Training page: a new run, and the runs so far."""

from dataclasses import replace

import streamlit as st

from nmt.config import ARCHITECTURES
from nmt.corpus.sources import BUILT_IN_LANGUAGES
from nmt.locale import Message
from nmt.runs import jobs
from nmt.storage import store
from nmt.training.plan import Request
from nmt.training.presets import NAMES
from nmt.ui.shared import data_panel, kept, models, once
from nmt.ui.shared.parts import errors_shown
from nmt.ui.shared.words import _, each
from nmt.ui.training import run_panel

_ARCHITECTURES = {
    "pointer": Message("Pointer: the shipped network"),
    "bahdanau": Message("Bahdanau: the paper's own"),
    "luong": Message("Luong: dot-product attention"),
    "transformer": Message("Transformer: attention alone"),
}
_PRESETS = {
    "quick": Message("quick: a small model, 3 minutes"),
    "full": Message("full: for about 50,000 pairs"),
    "wide": Message("wide: for half a million pairs, in hours"),
    "large": Message("large: the tutorial's sizes, for a GPU"),
}


def show() -> None:
    if st.session_state.pop("started", False) or ("tab" not in st.session_state and jobs.running()):
        st.session_state["tab"] = 1
    new, runs = kept.tabs([_("New run"), _("Runs")], "tab")
    with new, errors_shown():  # drawn even when hidden, so that the uploader still shows its file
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
    source = kept.choice(
        st.radio,
        _("Pairs from"),
        "train-source",
        sources,
        sources[0],
        format_func=each(data_panel.SOURCES).get,
        horizontal=True,
        label_visibility="collapsed",
    )
    loaded = data_panel.load(source, languages, "train")
    ready = loaded and data_panel.show_audit(loaded, languages, request.parent())
    place = once.container("start")
    if (
        place.button(_("Start training"), key="start", type="primary", disabled=not ready)
        and loaded
    ):
        with st.spinner(_("Starting the run…")):
            st.session_state["run"] = jobs.start(request, loaded.corpus).name
        st.session_state["started"] = True
        st.rerun()


def _request() -> Request:
    left, middle, right = st.columns(3)
    starts = [*models.usable_names(), ""]
    default = store.active() if store.active() in starts else starts[0]
    start = kept.choice(
        left.selectbox,
        _("Start from"),
        "start-from",
        starts,
        default,
        format_func=models.labeller(),
    )
    minutes = kept.value(
        middle.number_input,
        _("Time budget in minutes"),
        "minutes",
        None,
        min_value=0.1,
        value=None,
        step=1.0,
        placeholder=_("as the recipe needs"),
    )
    name = kept.value(
        right.text_input, _("Name"), "name", "", placeholder=_("from the date and time")
    )
    request = Request(name.strip() or None, start or None, minutes=minutes)
    return request if start else _shaped(request)


def _shaped(request: Request) -> Request:
    architecture = kept.choice(
        st.radio,
        _("Architecture"),
        "architecture",
        list(ARCHITECTURES),
        "pointer",
        format_func=each(_ARCHITECTURES).get,
        horizontal=True,
    )
    left, middle, right = st.columns(3)
    preset = kept.choice(
        left.selectbox,
        _("Preset"),
        "preset",
        NAMES,
        "quick",
        format_func=each(_PRESETS).get,
    )
    about = _("Source and target, such as zh-en or en-fr.")
    languages = kept.value(middle.text_input, _("Languages"), "languages", "zh-en", help=about)
    request = replace(request, preset=preset, languages=languages, architecture=architecture)
    if not ARCHITECTURES[architecture].cell:
        return request
    cell = kept.choice(
        right.radio,
        _("Cell"),
        "cell",
        ("gru", "lstm"),
        "gru",
        format_func=str.upper,
        horizontal=True,
    )
    request = replace(request, cell=cell)
    with st.container(horizontal=True):
        request = replace(
            request, attention=kept.value(st.toggle, _("Attention"), "attention", True)
        )
        if not request.config().dictionary:
            st.toggle(_("Dictionary"), disabled=True)
            return request
        return replace(
            request, dictionary=kept.value(st.toggle, _("Dictionary"), "dictionary", True)
        )
