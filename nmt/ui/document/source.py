"""The document that the Document page is given: a pasted text or a file."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from nmt.config import MAX_DOCUMENT_CHARACTERS, MAX_VISITOR_CHARACTERS
from nmt.documents import desk, edits, formats
from nmt.documents.opened import Opened
from nmt.errors import NmtError, message_of
from nmt.locale import listed
from nmt.ui.document import box, saved
from nmt.ui.document.saved import Saved
from nmt.ui.shared import access, file_choices, once
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _

_QUICK = 100_000  # bytes of a file that is read in a moment
_GLANCED = 20  # sentences

_File = tuple[str, int, str, str | None]  # its name, when it was stored, the languages, an encoding


class Shown(NamedTuple):
    opened: Opened
    read_all: Callable[[], object] | None = None  # if `opened` is only a glance at a long file


def document(state: Saved, languages: str) -> Shown | None:
    """A file stands in front of the pasted text, which is kept behind it."""
    if (owner := access.may_change()) and (name := state.work.get("file")):
        return _uploaded(name, state.work.get("encoding", ""), languages)
    limit = MAX_DOCUMENT_CHARACTERS if owner else MAX_VISITOR_CHARACTERS
    box.lines(state, edits.TEXT, _("Paste a text of up to {limit:,} characters", limit=limit), 112)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(_("Translate"), type="primary")  # leaving the box is what sends its text
        if owner:
            # A used uploader is never drawn again, or the browser could send its file once more.
            key = f"upload-{st.session_state.get('document-uploads', 0)}"
            label = _("Or open a file: {suffixes}", suffixes=listed(formats.SUFFIXES))
            st.container(key="document-file").file_uploader(
                label, key=key, on_change=_open, args=(key,)
            )
    text = state.work.get(edits.TEXT, "")
    return Shown(_pasted(text, languages, limit)) if text.strip() else None


def _uploaded(name: str, encoding: str, languages: str) -> Shown:
    with once.container("file", horizontal=True, vertical_alignment="center"):
        st.markdown(literal(_("Your file: {name}", name=name)), width="content")
        st.button(_("Close the file"), on_click=saved.edit, args=(("file", name, ""),))
    stored = desk.file().stat()
    if formats.of(name).has_encoding:
        key = f"document-encoding-{stored.st_mtime_ns}-{encoding}"  # an old choice is never resent
        file_choices.encoding(
            key, encoding, lambda: saved.edit(("encoding", encoding, st.session_state[key]))
        )
    file = name, stored.st_mtime_ns, languages, encoding or None
    if stored.st_size > _QUICK and not _tries(file):
        with suppress(NmtError):  # the whole file may have what its beginning lacks
            return Shown(_glance(file), lambda: _whole(file))
    return Shown(_whole(file))


def _open(key: str) -> None:
    state = st.session_state
    if file := state[key]:
        try:
            access.check()
            desk.put_file(file.name, file.getvalue())
        except (NmtError, OSError) as error:
            state["error"] = message_of(error)
        state["document-uploads"] = state.get("document-uploads", 0) + 1


@st.cache_resource(max_entries=2, show_spinner=False)
def _tries(file: _File) -> list[bool]:
    """Empty until the whole file has been read, or refused."""
    return []


@st.cache_resource(max_entries=2, show_spinner=False)
def _glance(file: _File) -> Opened:
    name, languages, encoding = file[0], *file[2:]
    opened = Opened.file(desk.file().read_bytes(), name, languages, encoding, is_glance=True)
    del opened.segments[_GLANCED:]
    return opened


@st.cache_resource(max_entries=2, show_spinner=False)
def _whole(file: _File) -> Opened:
    name, languages, encoding = file[0], *file[2:]
    try:
        return Opened.file(desk.file().read_bytes(), name, languages, encoding)
    finally:
        _tries(file).append(True)


@st.cache_resource(max_entries=32, ttl=7200, show_spinner=False)
def _pasted(text: str, languages: str, limit: int) -> Opened:
    return Opened.text(text, languages, limit)
