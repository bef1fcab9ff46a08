"""A run's progress or its scores, with the buttons that go with them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

import streamlit as st

from nmt.locale import Message
from nmt.runs import catalogue, jobs
from nmt.storage import store
from nmt.training.run import Run, Status
from nmt.ui.shared import models, once, tab_model
from nmt.ui.shared.parts import errors_shown, literal, table
from nmt.ui.shared.words import _, shown

_PHASES = {
    "preparing": Message("Preparing the data: {progress:.0%}"),
    "training": Message("Training: {progress:.0%}"),
    "scoring": Message("Scoring: {progress:.0%}"),
    "stopped": Message("Stopped: {progress:.0%}"),
    "failed": Message("Failed: {progress:.0%}"),
    "interrupted": Message("Interrupted: {progress:.0%}"),
}
_FORGETTING = 2.0  # BLEU; a smaller fall on so few sentences is noise
SCORE_COLUMNS = {
    "before": Message("Before"),
    "after": Message("After"),
}
_SCORE_SETS = {
    "held_out": Message("{pairs} held-out pairs"),
    "general": Message("{pairs} general sentences"),
}


@contextmanager
def starting() -> Iterator[None]:
    """Around the start of a run by a button that is disabled while one trains.

    If a click gets through all the same, the page just shows the run that came first.
    """
    with errors_shown():
        with st.spinner(_("Starting the run…")), suppress(jobs.BusyError):
            yield
        st.rerun()


def show(run: Run, key: str, more: Callable[[Status], None] = lambda status: None) -> None:
    """`more` draws below it, as often as the status changes."""
    status = jobs.status_of(run)
    if status.going:
        _live(run, key, more)
        return
    if status.phase == "finished":
        _scores(status)
    else:
        _progress(status)
    if status.error:
        st.error(literal(shown(status.error)))
    with once.container(f"{key}-buttons", horizontal=True):
        _buttons(run, status, key)
    if status.phase == "finished":  # below the buttons, which must fit a laptop's sidebar
        _cautions(status)
    more(status)


@st.fragment(run_every=1.5)
def _live(run: Run, key: str, more: Callable[[Status], None]) -> None:
    with errors_shown():
        status = jobs.status_of(run)
        if not status.going:
            st.rerun()
        _progress(status)
        stopping = run.stop_request.exists()
        text = _("Stopping…") if stopping else _("Stop")
        once.container(f"{key}-stop").button(
            text, key=f"{key}-stop", disabled=stopping, on_click=jobs.stop, args=(run,)
        )
        more(status)


def _progress(status: Status) -> None:
    text = _(_PHASES[status.phase], progress=status.progress)
    if status.seconds_left is not None:
        minutes, seconds = divmod(round(status.seconds_left), 60)
        text += _(", {minutes}:{seconds:02} left", minutes=minutes, seconds=seconds)
    st.progress(status.progress, literal(text))


def _scores(status: Status) -> None:
    rows = [
        [
            f"{title}, {_(_SCORE_SETS[name], pairs=moments['after']['pairs'])}",
            *(f"{m[score]:.1f}" for m in moments.values()),
        ]
        for name, moments in status.scores.items()
        for score, title in (("bleu", "BLEU"), ("chrf", "chrF"))
        if name == "held_out" or score == "bleu"
    ]
    table(["", *(_(SCORE_COLUMNS[moment]) for moment in status.scores["held_out"])], rows)


def worth_a_chart(series: Mapping[str, Mapping[str, float]]) -> bool:
    """Whether scores by length have two lengths to compare, and a bar that can be seen."""
    return any(len(scores) > 1 and any(scores.values()) for scores in series.values())


def _cautions(status: Status) -> None:
    if status.scores["held_out"]["after"]["pairs"] < 100:
        st.caption(_("With so few held-out pairs, a few points either way are chance."))
    if general := status.scores.get("general"):
        fall = general["before"]["bleu"] - general["after"]["bleu"]
        if fall > _FORGETTING:
            st.warning(
                _(
                    "BLEU on the general sentences fell by {fall:.1f}: the model has forgotten "
                    "some things.",
                    fall=fall,
                )
            )


def _buttons(run: Run, status: Status, key: str) -> None:
    back = catalogue.way_back(run.name) if tab_model.name() == run.name else None
    if status.phase != "finished":
        st.button(
            _("Resume"), key=f"{key}-resume", type="primary", on_click=_resume, args=(run.name,)
        )
    if back:
        models.use_button(back, _("Go back to {name}", name=back), f"{key}-back")
    elif store.has_model(run.name):
        primary = status.phase == "finished"
        models.use_button(run.name, _("Use the new model"), f"{key}-use", primary=primary)


def _resume(name: str) -> None:
    """A run never changes the active model, so another takes its place first."""
    if jobs.running() == name:  # an earlier click has resumed it
        return
    if store.active() != name:
        models.act(jobs.restart, name)
        return
    back = catalogue.way_back(name)

    def step_aside(name: str) -> None:
        jobs.check_free()
        catalogue.use(back)
        jobs.restart(name)

    models.act(
        step_aside, name, Message("{other} is in use while {name} trains.", other=back, name=name)
    )
