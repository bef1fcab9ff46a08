"""The language, the model, the beam, and Retrain."""

from typing import Any

import streamlit as st

from nmt.config import DEFAULT_BEAM, MAX_BEAM, TITLE
from nmt.corpus import open_corpus
from nmt.locale import NAMES
from nmt.runs import catalogue, jobs
from nmt.storage import store
from nmt.training.plan import Request
from nmt.ui import access, link, models, run_status, words
from nmt.ui.parts import errors_shown, literal
from nmt.ui.words import _


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(TITLE, anchor=False)
        link.choice(
            st.segmented_control,
            _("Language"),
            "lang",
            list(NAMES),
            words.browser_language(),
            format_func=NAMES.get,
            required=True,
            label_visibility="collapsed",
        )
    # A visitor's widgets are not drawn at all: a browser can send a value for a disabled one.
    if owner := access.may_change():
        _choose_model()
    else:
        st.text(f"{_('Model')}: {models.labeller()(store.active())}")
    link.choice(
        _slider,
        _("Beam width"),
        "beam",
        range(1, MAX_BEAM + 1),
        DEFAULT_BEAM,
        help=_("How many translations the search keeps in play. 1 is greedy."),
    )
    if owner:
        _retrain()
    else:
        st.caption(_(access.VISITOR))


def _choose_model() -> None:
    st.session_state["model"] = store.active()  # another tab or the command may have changed it
    # The lesson's models are chosen on the page, for one tab.
    names = [name for name in models.usable_names() if name not in store.LESSONS]
    st.selectbox(
        _("Model"),
        dict.fromkeys([*names, store.active()]),
        key="model",
        format_func=models.labeller(),
        on_change=lambda: models.act(catalogue.use, st.session_state["model"]),
    )


def _retrain() -> None:
    if st.button(_("Retrain"), key="retrain", width="stretch", disabled=bool(jobs.running())):
        with errors_shown(), st.spinner(_("Starting the run…")):
            request = Request()
            run = jobs.start(request, open_corpus("hsk", request.config().languages))
            st.session_state["run"] = run.name
            st.rerun()
    if latest := jobs.latest():
        st.markdown(f"**{literal(latest.name)}**")
        run_status.show(latest, "sidebar")
    else:  # beside a run's scores, this would push its buttons off a laptop's screen
        st.caption(_("Trains a copy of this model on the HSK sentences, in about two minutes."))


def _slider(label: str, options: range, **settings: Any) -> Any:
    return st.slider(label, options[0], options[-1], **settings)
