"""The Document page: translate a long text, correct it, and retrain on the corrections."""

from collections.abc import Sequence
from pathlib import PurePath

import streamlit as st

from nmt.config import ModelConfig
from nmt.corpus import Pair
from nmt.documents import edits
from nmt.documents.rows import Row
from nmt.results import Sentence
from nmt.storage import checkpoint, store
from nmt.ui.document import conflicts, corrections, glossary, retrain, saved, source, table
from nmt.ui.document.saved import Saved
from nmt.ui.document.source import Opened
from nmt.ui.lab import panel
from nmt.ui.lab.study import Study
from nmt.ui.shared import access, downloads, models, once, reading, tab_model
from nmt.ui.shared.parts import errors_shown, literal
from nmt.ui.shared.words import _, language


def show() -> None:
    if (state := saved.load()) is None:
        return
    name = tab_model.name()
    config, opened = checkpoint.read_config(store.find(name)), None
    # Each part has its own container, so that a box keeps the focus when a note comes above it.
    conflicts.show(state.work)
    with st.container(), errors_shown():  # a document that cannot be read hides nothing else
        opened = source.document(state, config.languages)
    with st.container(gap="xsmall"):
        pairs = glossary.show(state, name, config.languages)
        corrections.show(state.work)
    if opened:
        _translation(state, opened, name, config, pairs)


def _translation(
    state: Saved, opened: Opened, name: str, config: ModelConfig, pairs: Sequence[Pair]
) -> None:
    run, beam = retrain.last_run(state.work), st.session_state["beam"]
    parent = retrain.parent(run, name)
    sentences, fixed = opened.layout.sentences, edits.corrections(state.work)
    with st.container():
        rows = models.document_rows(name, pairs, sentences, beam, fixed)
        old = models.document_rows(parent, pairs, sentences, beam, fixed) if parent else rows
    before = {a.number: a.english for a, b in zip(old, rows, strict=True) if a.english != b.english}

    with once.container("document", horizontal=True, vertical_alignment="center"):
        _downloads(opened, rows, config.languages)
        if access.may_change():
            retrain.button(state.work, name, config.languages, pairs)
    with st.container():
        if run:
            retrain.panel(run, len(before) if parent else None)
    with st.container(horizontal=True, vertical_alignment="center", key="document-model"):
        st.markdown(literal(_("Translated by {name}", name=name)), width="content")
        reading.tally(
            [r.result for r in rows if isinstance(r.result, Sentence) and not r.correction]
        )

    def study(row: Row) -> None:
        if isinstance(row.result, Sentence):
            with st.container(border=True):
                if row.correction:
                    st.caption(_("The model's own translation, without your correction:"))
                reading.pair(row.result, "row")
                reading.details(row.result, "row")
                one = Study(name, config, row.source, beam, row.result, row.number, tuple(pairs))
                panel.show([one], first_page=False)

    st.caption(_("To correct a translation, edit it and press Enter. To undo that, empty it."))
    table.show(state, rows, before, study)


def _downloads(opened: Opened, rows: list[Row], languages: str) -> None:
    menu = st.popover(_("Download"), key="document-download", on_change="rerun")
    if not menu.open:
        return
    from nmt.documents import bilingual  # openpyxl is slow to load

    path, locale = PurePath(opened.name), language()
    stem = f"{path.stem}.{languages.partition('-')[2]}"
    with menu:
        downloads.file(
            _("The translation as {kind}", kind=path.suffix.lower()),
            lambda: opened.document.write(opened.layout.filled(row.english for row in rows)),
            stem + path.suffix,
            "document",
        )
        for kind, data in {
            ".xlsx": lambda: bilingual.workbook(rows, languages, locale),
            ".tmx": lambda: bilingual.memory(rows, languages),
        }.items():
            downloads.file(_("Both languages as {kind}", kind=kind), data, stem + kind, "document")
