"""Shows a `Figure`. Its frames, its equations and its files need no rerun."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from nmt.locale import listed
from nmt.ui.shared import browser
from nmt.ui.shared.words import _
from nmt.views.figures.data import Figure


def show(figure: Figure, key: str, models: Sequence[str], subject: object) -> None:
    """Show a figure. It stays on the reader's frame until `subject` or `models` change."""
    browser.mount("figure", f"figure-{key}", data=_data(figure, key, models, subject))


def show_at(
    figure: Figure,
    key: str,
    models: Sequence[str],
    subject: object,
    layer: int,
    on_move: Callable[[int], None],
) -> None:
    """Show a figure at `layer`, and call `on_move` when the reader goes to another layer."""
    state, own = st.session_state, f"place-in-{key}"
    place = state.get(own)
    # The player is sent nothing when it caused the change itself, since it may be further by now.
    if not place or (place["subject"], place["layer"]) != ((models, subject), layer):
        opening = max(n for n, frame in enumerate(figure.frames) if frame.layer == layer)
        place = {"subject": (models, subject), "layer": layer, "opening": opening}
        state[own] = place = place | {"since": time.time()}
    data = _data(figure._replace(opening=place["opening"]), key, models, place["since"])
    layers = [frame.layer for frame in figure.frames]

    def moved() -> None:
        told = state[f"figure-{key}"].get("moved")
        # A player of the sentence before may still have been running.
        if told in [[data["subject"], number] for number in layers] and state[own] is place:
            place["layer"] = told[1]
            on_move(told[1])

    browser.mount("figure", f"figure-{key}", data=data | {"tells": True}, on_moved_change=moved)


def _data(figure: Figure, key: str, models: Sequence[str], subject: object) -> dict[str, Any]:
    labels = {
        "play": _("Play"),
        "pause": _("Pause"),
        "back": _("Step back"),
        "step": _("Step forward"),
        "slider": _("Position"),
        "full": _("Full screen"),
        "png": _("Picture as PNG"),
        "svg": _("Picture as SVG"),
        "hint": _("Click a part to see its equation. On a row's name, the arrow keys do the same."),
        "model": _("Model: {name}", name=listed(models)),
    }
    return figure._asdict() | {
        "frames": [frame._asdict() for frame in figure.frames],
        "labels": labels,
        "name": key,
        "subject": str((models, subject)),
        "room": browser.room(),
    }
