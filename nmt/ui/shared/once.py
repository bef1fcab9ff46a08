"""Buttons that take a double click for one click."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nmt.ui.shared import browser


def guard() -> None:
    """Once on every page."""
    with st.container(key="unseen-once"):
        browser.mount("once", "once", data=None)


def container(key: str, **settings: Any) -> DeltaGenerator:
    """The buttons in it ignore the second click of a double click."""
    return st.container(key=f"once-{key}", **settings)
