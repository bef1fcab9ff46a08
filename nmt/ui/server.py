"""Streamlit's server. It loads the model while the browser loads the page."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path

import streamlit as st
from streamlit.web import cli
from streamlit.web.server import server_util

from nmt.errors import NmtError

_IMPORTING = threading.Lock()  # or a page could meet a module that is half loaded


def serve(script: Path, flags: list[str]) -> None:
    """Streamlit reads the `.streamlit/` beside the script, from whatever folder it is started."""
    cli.main(["run", str(script), *flags], prog_name="streamlit")


@asynccontextmanager
async def starting(app: st.App) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up, daemon=True).start()
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an `st.App`
        named, bound = map(st.get_option, ("browser.serverAddress", "server.address"))
        host = server_util.get_display_address(bound) if bound and named == "localhost" else named
        url = server_util.get_url(host)
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    yield


def show() -> None:
    with _IMPORTING:
        from nmt.ui.app import main
    main()


def _warm_up() -> None:
    with _IMPORTING:
        import_module("nmt.ui.app")
        from nmt.ui.translate.page import warm_up
    with suppress(NmtError, OSError):  # the page will tell of it
        warm_up()
