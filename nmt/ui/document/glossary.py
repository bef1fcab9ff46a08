"""The Document page's glossary: its box, a file to add to it, and the lines that are not used."""

from collections.abc import Sequence

import streamlit as st

from nmt.corpus import Corpus, Pair
from nmt.documents import edits, term_lines
from nmt.ui.document import box, saved
from nmt.ui.document.saved import Saved
from nmt.ui.shared import access, file_choices, kept, models, once
from nmt.ui.shared.parts import errors_shown, literal
from nmt.ui.shared.words import _, shown

_MOST_NOTES = 10


def show(state: Saved, model: str, languages: str) -> list[Pair]:
    """Returns the terms to translate with: none, if the model cannot take them."""
    text = state.work.get(edits.GLOSSARY, "")
    with kept.expander(_("Glossary"), "glossary-box"):
        label = _("A term on each line, as in 模型 = model")
        box.lines(state, edits.GLOSSARY, label, height=96)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(_("Apply the glossary"), key="glossary-apply")  # leaving the box sends it
            in_use = st.empty()
        if access.may_change():
            with errors_shown():
                _add_file(text, languages)
    given = term_lines.parse(text)
    notes = [
        _("Line {line} of the glossary is skipped: {reason}", line=line, reason=reason)
        for line, reason in given.skipped
    ]
    with st.container(key="glossary-notes"), errors_shown():
        if given.pairs:
            glossary = models.glossary(model, given.pairs)
            in_use.caption(_("Terms in use: {count:,}", count=len(glossary.terms)))
            notes += map(shown, glossary.notes)
        _warn(notes)
        return given.pairs
    return []


def _warn(notes: Sequence[str]) -> None:
    for note in notes[:_MOST_NOTES]:
        st.warning(literal(note))
    if len(notes) > _MOST_NOTES:
        st.caption(_("More lines that are not used: {count:,}", count=len(notes) - _MOST_NOTES))


def _add_file(text: str, languages: str) -> None:
    key = f"glossary-file-{st.session_state.get('glossary-files', 0)}"
    if not (file := kept.upload(_("Or add a file of such lines, or of pairs"), key)):
        return
    corpus = _read(file, languages)
    _warn([_("Line {line} is skipped: {reason}", line=n, reason=why) for n, why in corpus.skipped])
    st.text(term_lines.as_text(corpus.pairs[:3]))
    once.container("glossary-add").button(
        _("Add these {count:,} terms", count=len(corpus.pairs)),
        key=f"{key}-add",
        on_click=_add,
        args=(text, corpus.pairs),
    )


def _read(file: kept.Upload, languages: str) -> Corpus:
    return (
        _typed_terms(file.id, file, languages) or file_choices.read(file, languages, "glossary")[0]
    )


@st.cache_resource(max_entries=3, ttl=3600, show_spinner=False)
def _typed_terms(identity: str, _file: kept.Upload, languages: str) -> Corpus | None:
    return term_lines.read(_file.data, _file.name, languages, None)


def _add(text: str, pairs: Sequence[Pair]) -> None:
    saved.edit((edits.GLOSSARY, text, f"{text}\n{term_lines.as_text(pairs)}".strip()))
    st.session_state["glossary-files"] = st.session_state.get("glossary-files", 0) + 1
