"""The frame around every page."""

import ctypes
import gc
import platform
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import streamlit as st

from nmt.config import TITLE
from nmt.locale import NAMES
from nmt.ui import sidebar
from nmt.ui.shared import access, browser, link, words
from nmt.ui.shared.parts import errors_shown, literal
from nmt.ui.shared.words import _, shown

gc.set_threshold(100_000)  # as the command does, and for its reason
if platform.libc_ver()[0] == "glibc":
    # Each tab's thread would keep the memory that it has freed, and a class has many.
    _M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from malloc.h
    ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)


def _page(name: str) -> Callable[[], None]:
    """The page's function. It is imported when first shown, so the first page comes sooner."""

    def show() -> None:
        import_module(f"nmt.ui.{name}.page").show()

    return show


def main() -> None:
    with link.followed():
        link.settle("lang", list(NAMES), words.browser_language())
        st.set_page_config(page_title=TITLE, page_icon="🀄", layout="wide")
        st.html(Path(__file__).with_name("style.css"))
        browse = _("Choose a file")
        st.html(f'<style>:root {{ --nmt-browse: "{browse}" }}</style>')
        browser.frame()
        pages = [
            st.Page(_page("translate"), title=_("Translate"), default=True),
            st.Page(_page("learn"), title=_("Learn"), url_path="learn"),
            st.Page(_page("document"), title=_("Document"), url_path="document"),
        ]
        if access.may_change():  # a page that is not listed cannot be run
            pages.append(st.Page(_page("training"), title=_("Training"), url_path="training"))
            pages.append(st.Page(_page("compare"), title=_("Compare"), url_path="compare"))
        page = st.navigation(pages, position="top")
        link.on_page(page.url_path)
        with st.sidebar, errors_shown():
            sidebar.show()
        above = st.container()  # holds its place, so that the page below is not drawn anew
        if error := st.session_state.pop("error", None):
            above.error(literal(shown(error)))
        if notice := st.session_state.pop("notice", None):
            above.success(literal(shown(notice)))
        with errors_shown():
            page.run()
