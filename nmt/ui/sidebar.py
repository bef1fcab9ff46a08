"""The language, the model, the beam, and Retrain."""

from typing import Any

import streamlit as st

from nmt.config import DEFAULT_BEAM, MAX_BEAM, TITLE
from nmt.corpus import open_corpus
from nmt.locale import NAMES
from nmt.runs import jobs
from nmt.storage import store
from nmt.training.plan import Request
from nmt.ui.shared import access, link, models, once, run_status, tab_model, words
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _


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
    owner = access.may_change()
    with once.container("model", gap="xxsmall"):
        _model(owner)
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
    once.guard()


def _model(owner: bool) -> None:
    """The one place that always says which model this tab translates with."""
    name, active = tab_model.name(), store.active()
    if owner:
        st.session_state["model"] = name  # another tab or the command may have changed it
        st.selectbox(
            _("Model"),
            dict.fromkeys([*models.usable_names(), active]),
            key="model",
            format_func=models.labeller(),
            on_change=_choose,
        )
    else:  # a visitor's widgets are not drawn at all: a browser can send a value for a disabled one
        st.text(f"{_('Model')}: {models.labeller()(name)}")
    if name == active:
        st.caption(_("Translate and Document use this model."))
    else:
        st.caption(_("Translate and Document use this model, in this tab only."))
        back = literal(_("Go back to {name}", name=active))
        st.button(back, key="leave-lesson", on_click=tab_model.follow, args=(active,))


def _choose() -> None:
    if (name := st.session_state["model"]) in store.LESSONS:
        tab_model.follow(name)
    else:
        models.act(models.use, name)


def _retrain() -> None:
    with once.container("retrain"):
        if st.button(_("Retrain"), key="retrain", width="stretch", disabled=bool(jobs.running())):
            with run_status.starting():
                request = Request(start=tab_model.name())
                run = jobs.start(request, open_corpus("hsk", request.config().languages))
                st.session_state["run"] = run.name
    if latest := jobs.latest():
        st.markdown(f"**{literal(latest.name)}**")
        run_status.show(latest, "sidebar")
    else:  # beside a run's scores, this would push its buttons off a laptop's screen
        st.caption(_("Trains a copy of this model on the HSK sentences, in a few minutes."))


def _slider(label: str, options: range, **settings: Any) -> Any:
    return st.slider(label, options[0], options[-1], **settings)
