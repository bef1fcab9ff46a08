"""Runs our scripts in the browser, and keeps the page width that they report."""

import json
import time
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_ROOMS = 320, 560, 860  # pixels for a picture: a phone, a tablet, a laptop
_GAP = 24  # between two columns


@cache
def _source(name: str, suffix: str) -> str | None:
    ui = Path(__file__).parents[1]
    paths = sorted({*ui.glob(f"*/{name}.{suffix}"), *ui.glob(f"{name}/*.{suffix}")})
    return "\n".join(path.read_text("utf-8") for path in paths) or None


def mount(name: str, key: str, data: object, **settings: Any) -> Any:
    """Run the `render` function of `name`.js, or of the scripts in the folder `name`."""
    markup, style, script = (_source(name, suffix) for suffix in ("html", "css", "js"))
    script = f"{script}\n{_source('newest', 'js')}"
    component = st.components.v2.component(name, html=markup or "<p></p>", css=style, js=script)
    # As a list: Streamlit would load pandas to search a dictionary for tables.
    return component(key=key, data=[_since(key, data), data], **settings)


def _since(key: str, data: object) -> float:
    """When the data last changed. Equal data keeps its time, so it is not sent or drawn again."""
    seen: dict[str, tuple[int, float]] = st.session_state.setdefault("mounted", {})
    digest = hash(json.dumps(data))
    if key not in seen or seen[key][0] != digest:
        seen[key] = digest, time.time()
    return seen[key][1]


def frame() -> None:
    """Mount the script that every page needs. Only a screen below a laptop's costs a rerun."""
    data = {"rooms": _ROOMS, "assumed": room()}
    with st.container(key="unseen-frame"):
        told = mount("frame", "frame", data=data, on_room_change=lambda: None).get("room")
    if told in _ROOMS:
        st.session_state["room"] = told


def room(halved: bool = False) -> int:
    """The width for a picture, or for one of two columns. A phone has no columns."""
    width: int = st.session_state.get("room", _ROOMS[-1])
    return width // 2 - _GAP if halved and width > _ROOMS[0] else width
