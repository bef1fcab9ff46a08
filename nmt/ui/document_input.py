"""What the Document page is given: a text or a file, and a glossary."""

from collections.abc import Mapping
from typing import NamedTuple

import streamlit as st

from nmt.config import MAX_DOCUMENT_CHARACTERS
from nmt.corpus import Pair
from nmt.documents import desk
from nmt.documents.document import Document, check_length, plain
from nmt.documents.glossary import as_typed, typed_pairs
from nmt.documents.layout import Layout
from nmt.documents.reader import read_document
from nmt.errors import NmtError, message_of
from nmt.locale import Message
from nmt.text.languages import Languages
from nmt.ui import access, file_choices, kept, saved
from nmt.ui.parts import errors_shown, literal
from nmt.ui.words import _, shown


class Opened(NamedTuple):
    name: str
    document: Document
    layout: Layout


def document(work: Mapping[str, str], languages: str) -> Opened | None:
    """A file stands in front of the pasted text, which is kept behind it."""
    if name := work.get("file"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(literal(_("Your file: {name}", name=name)), width="content")
            st.button(_("Close the file"), on_click=saved.put, args=("file", ""))
        encoding = None
        if not name.lower().endswith(".docx"):
            encoding = file_choices.encoding("document-encoding", work.get("encoding", ""))
            if (encoding or "") != work.get("encoding", ""):
                saved.put("encoding", encoding or "")
        return _file(name, desk.file().stat().st_mtime_ns, languages, encoding)
    label = _("Paste a text of up to {limit:,} characters", limit=MAX_DOCUMENT_CHARACTERS)
    text = _box(label, "text", work, height=140)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(_("Translate"), type="primary")  # leaving the box is what sends its text
        if access.may_change():
            st.file_uploader(
                _("Or open a .txt, .md, .docx or .srt file"), key="document-file", on_change=_open
            )
    if not text.strip():
        return None
    check_length(len(text), Message("This text"))
    return _pasted(text, languages)


def glossary(work: Mapping[str, str], languages: str) -> list[Pair]:
    with kept.expander(_("Glossary"), "glossary-box"):
        label = _("A term on each line, as in 模型 = model. It takes effect at once.")
        text = _box(label, "glossary", work, height=120)
        key = f"glossary-file-{st.session_state.get('glossary-files', 0)}"
        if access.may_change() and (file := kept.upload(_("Or add a file of pairs"), key)):
            with errors_shown():
                corpus, _identity = file_choices.read(file, languages, "glossary")
                for line, reason in corpus.skipped[:10]:
                    st.warning(
                        literal(_("Line {line} is skipped: {reason}", line=line, reason=reason))
                    )
                st.text(as_typed(corpus.pairs[:3]))
                more = f"{text}\n{as_typed(corpus.pairs)}".strip()
                label = _("Add these {count:,} terms", count=len(corpus.pairs))
                st.button(label, key="glossary-add", on_click=_add, args=(more,))
    return typed_pairs(text)


def _box(label: str, key: str, work: Mapping[str, str], height: int) -> str:
    widget = f"document-{key}"
    saved.show_in(widget, key, work.get(key, ""))
    return st.text_area(
        shown(label),
        key=widget,
        height=height,
        on_change=lambda: saved.put(key, st.session_state[widget]),
    )


def _open() -> None:
    if file := st.session_state["document-file"]:
        try:
            access.check()
            desk.put_file(file.name, file.getvalue())
            st.session_state.pop("document-encoding", None)
        except (NmtError, OSError) as error:
            st.session_state["error"] = message_of(error)


def _add(glossary: str) -> None:
    saved.put("glossary", glossary)
    st.session_state["glossary-files"] = st.session_state.get("glossary-files", 0) + 1


@st.cache_resource(max_entries=2, ttl="1h", show_spinner=False)
def _file(name: str, changed: int, languages: str, encoding: str | None) -> Opened:
    found = read_document(desk.file().read_bytes(), name, Languages.of(languages), encoding)
    return Opened(name, found, Layout(found.paragraphs, languages))


@st.cache_resource(max_entries=32, ttl="1h", show_spinner=False)
def _pasted(text: str, languages: str) -> Opened:
    found = plain(text)
    return Opened("text.txt", found, Layout(found.paragraphs, languages))
