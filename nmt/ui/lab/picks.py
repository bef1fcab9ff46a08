"""The picked step, forced word and source word, through a change of model or beam.

The address holds them as numbers, and the same number can mean another word to another model.
"""

from typing import NamedTuple

import streamlit as st

from nmt.lab.steps import Step
from nmt.ui.lab.controls import named
from nmt.ui.lab.study import Study
from nmt.ui.shared import link, models
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _


class _Picks(NamedTuple):
    text: str
    source: list[str]
    before: list[str]  # what the steps before the picked one wrote
    forced: str | None
    to: int | None  # the source word that gets the attention


def remember(study: Study, steps: list[Step]) -> None:
    """Record the words that the picked numbers stand for. Call it after their widgets."""
    state = st.session_state
    step, choice = state["step"], state.get("choice")
    state["picks"] = _Picks(
        study.text,
        study.sentence.source,
        [one.written.label for one in steps[:step]],
        next((one.label for n, one in enumerate(steps[step].choices) if n == choice), None),
        state.get("to"),
    )


def renew(study: Study) -> None:
    """If the translation changed, renumber or drop each pick. Call it before their widgets."""
    state = st.session_state
    last: _Picks | None = state.get("picks")
    subject = models.version(study.model), study.glossary, study.text, study.sentence.text
    changed = link.forget_with(subject, "step", "choice", "to", "picks")
    if not (changed and last and last.text == study.text):
        return
    steps, step = study.lab.steps(), len(last.before)
    offered = []
    if step < len(steps) and last.before == [one.written.label for one in steps[:step]]:
        state["step"] = step
        offered = [choice.label for choice in steps[step].choices]
        if last.source == study.sentence.source:
            state["to"] = last.to
    if last.forced in offered:
        state["choice"] = offered.index(last.forced)
    elif last.forced:
        note = _(
            "“{word}” is no longer forced, because {model} does not offer it at that place.",
            word=named(last.forced),
            model=study.model,
        )
        st.info(literal(note))
