"""What several parts of the lab show."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import streamlit as st

from nmt.config import ModelConfig
from nmt.lab.heads import every_head, transformer
from nmt.lab.steps import Step
from nmt.results import Sentence
from nmt.ui.shared import link
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _
from nmt.views.figures import labels as figure_labels
from nmt.views.figures.data import Head
from nmt.views.figures.heads import PARTS, head_title

_TEMPERATURES = 0.1, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 5.0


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


def number(title: str, key: str, count: int, default: int) -> int:
    """One of a few things that the page counts from 1."""
    return link.choice(
        st.segmented_control,
        title,
        key,
        range(count),
        default,
        format_func=lambda n: str(n + 1),
        required=True,
    )


def layer(config: ModelConfig) -> int:
    """One of a Transformer's layers. The default is that of its heatmap."""
    own = transformer(config)
    return number(_("Layer"), "shown-layer", own.layers, own.shown_layer)


def temperature(key: str, default: float) -> float:
    return link.choice(
        st.select_slider, _("Temperature"), key, _TEMPERATURES, default, format_func="{:g}".format
    )


def silenced_heads(config: ModelConfig, groups: Mapping[str, Sequence[Head]]) -> list[Head]:
    """The heads that the user picks. A button picks each of the named `groups`."""
    heads = {"{}-{}-{}".format(*head): head for head in every_head(config)}
    titles = {key: head_title(head, _) for key, head in heads.items()}
    chosen = link.choices(
        _("Heads to silence"),
        "silenced",
        list(heads),
        format_func=titles.get,
        placeholder=_("Choose heads"),
        select_all=False,
    )
    parts = {_(name): [h for h in heads.values() if h[0] == part] for part, name in PARTS.items()}
    with st.container(horizontal=True):
        for name, own in {**groups, **parts, _("None"): []}.items():
            picked = {"silenced": [key for key, head in heads.items() if head in own]}
            st.button(name, on_click=st.session_state.update, kwargs=picked)
    return [heads[key] for key in chosen]


def source_words(sentence: Sentence) -> list[str]:
    return list(map(named, sentence.source))


def vector(values: np.ndarray, shown: int = 4) -> str:
    return "[" + ", ".join(f"{value:.2f}" for value in values[:shown]) + ", …]"
