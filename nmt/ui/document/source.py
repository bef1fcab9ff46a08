"""The document that the Document page is given: a pasted text or a file."""

from typing import NamedTuple

import streamlit as st

from nmt.config import MAX_DOCUMENT_CHARACTERS
from nmt.documents import desk, edits
from nmt.documents.document import Document, check_length, plain
from nmt.documents.layout import Layout
from nmt.documents.reader import read_document
from nmt.errors import NmtError, message_of
from nmt.locale import Message
from nmt.text.languages import Languages
from nmt.ui.document import box, saved
from nmt.ui.document.saved import Saved
from nmt.ui.shared import access, file_choices, once
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _


class Opened(NamedTuple):
    name: str
    document: Document
    layout: Layout


def document(state: Saved, languages: str) -> Opened | None:
    """A file stands in front of the pasted text, which is kept behind it."""
    if access.may_change() and (name := state.work.get("file")):
        return _uploaded(name, state.work.get("encoding", ""), languages)
    label = _("Paste a text of up to {limit:,} characters", limit=MAX_DOCUMENT_CHARACTERS)
    box.lines(state, edits.TEXT, label, height=112)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(_("Translate"), type="primary")  # leaving the box is what sends its text
        if access.may_change():
            # A used uploader is never drawn again, or the browser could send its file once more.
            key = f"upload-{st.session_state.get('document-uploads', 0)}"
            st.container(key="document-file").file_uploader(
                _("Or open a .txt, .md, .docx or .srt file"), key=key, on_change=_open, args=(key,)
            )
    if not (text := state.work.get(edits.TEXT, "")).strip():
        return None
    check_length(len(text), Message("This text"))
    return _pasted(text, languages)


def _uploaded(name: str, encoding: str, languages: str) -> Opened:
    with once.container("file", horizontal=True, vertical_alignment="center"):
        st.markdown(literal(_("Your file: {name}", name=name)), width="content")
        st.button(_("Close the file"), on_click=saved.edit, args=(("file", name, ""),))
    changed = desk.file().stat().st_mtime_ns
    if not name.lower().endswith(".docx"):
        key = f"document-encoding-{changed}-{encoding}"  # an older choice is never sent again
        file_choices.encoding(
            key, encoding, lambda: saved.edit(("encoding", encoding, st.session_state[key]))
        )
    return _file(name, changed, languages, encoding or None)


def _open(key: str) -> None:
    state = st.session_state
    if file := state[key]:
        try:
            access.check()
            desk.put_file(file.name, file.getvalue())
        except (NmtError, OSError) as error:
            state["error"] = message_of(error)
        state["document-uploads"] = state.get("document-uploads", 0) + 1


@st.cache_resource(max_entries=2, ttl="1h", show_spinner=False)
def _file(name: str, changed: int, languages: str, encoding: str | None) -> Opened:
    found = read_document(desk.file().read_bytes(), name, Languages.of(languages), encoding)
    return Opened(name, found, Layout(found.paragraphs, languages))


@st.cache_resource(max_entries=32, ttl="1h", show_spinner=False)
def _pasted(text: str, languages: str) -> Opened:
    found = plain(text)
    return Opened("text.txt", found, Layout(found.paragraphs, languages))
