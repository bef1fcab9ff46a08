"""What several parts of the lab show."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from nmt.lab.steps import Step
from nmt.results import Sentence
from nmt.ui.shared import link
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _
from nmt.views.figures import labels as figure_labels


def named(label: str) -> str:
    return figure_labels.named(label, _)


def pick(title: str, key: str, labels: Sequence[str], default: int | None, **settings: Any) -> Any:
    """The index of the label that the user picks. They are numbered, since words can repeat."""
    numbered = [f":gray[{n}] {literal(named(label))}" for n, label in enumerate(labels, 1)]
    return link.choice(
        st.pills,
        title,
        key,
        range(len(labels)),
        default,
        format_func=numbered.__getitem__,
        required=default is not None,
        **settings,
    )


def pick_step(steps: list[Step]) -> int:
    labels = [step.written.label for step in steps]
    return int(pick(_("Step"), "step", labels, 0, on_change=link.forget, args=("choice",)))


def move_step(step: int) -> None:
    """Pick the step that the diagram's player has reached, and add no history entry."""
    link.forget("choice")
    st.session_state["step"] = step
    link.in_place()


def source_words(sentence: Sentence) -> list[str]:
    return list(map(named, sentence.source))


def vector(values: np.ndarray, shown: int = 4) -> str:
    return "[" + ", ".join(f"{value:.2f}" for value in values[:shown]) + ", …]"
