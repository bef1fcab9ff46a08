"""The frame around every page."""

from pathlib import Path

import streamlit as st

from nmt.ui import compare_page, link, sidebar, training_page, translate_page, words
from nmt.ui.parts import errors_shown, literal


def main() -> None:
    st.set_page_config(page_title=words.APP, page_icon="🀄", layout="wide")
    st.html(Path(__file__).with_name("style.css"))
    pages = [
        st.Page(translate_page.show, title=words.TRANSLATE, default=True),
        st.Page(training_page.show, title=words.TRAINING, url_path="training"),
        st.Page(compare_page.show, title=words.COMPARE, url_path="compare"),
    ]
    page = st.navigation(pages, position="top")
    with link.kept():
        with st.sidebar, errors_shown():
            sidebar.show()
        if error := st.session_state.pop("error", None):
            st.error(literal(error))
        with errors_shown():
            page.run()
