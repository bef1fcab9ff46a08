"""The Document page: translate a long text, correct it, and retrain on the corrections."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import streamlit as st

from nmt.config import ModelConfig
from nmt.corpus import Pair
from nmt.documents import edits
from nmt.documents.job import Job
from nmt.documents.rows import Row
from nmt.errors import NmtError
from nmt.results import Sentence
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages
from nmt.ui.document import (
    conflicts,
    corrections,
    files,
    glossary,
    progress,
    retrain,
    saved,
    source,
    table,
)
from nmt.ui.document.saved import Saved
from nmt.ui.document.source import Shown
from nmt.ui.lab import panel
from nmt.ui.lab.study import Study
from nmt.ui.shared import access, once, reading, swap, tab_model
from nmt.ui.shared.parts import errors_shown, literal
from nmt.ui.shared.words import _


def show() -> None:
    if (state := saved.load()) is None:
        return
    name = tab_model.name()
    config, document = checkpoint.read_config(store.find(name)), None
    # Each part has its own container, so that a box keeps the focus when a note comes above it.
    conflicts.show(state.work)
    with st.container(horizontal=True, vertical_alignment="center"):
        own, other = (language.name for language in Languages.of(config.languages))
        st.markdown(literal(_("{source} to {target}", source=own, target=other)), width="content")
        swap.button(config.languages)
    with st.container(), errors_shown():  # a document that cannot be read hides nothing else
        document = source.document(state, config.languages)
    with st.container(gap="xsmall"):
        pairs = glossary.show(state, name, config.languages)
        corrections.show(state.work)
    if document:
        _translation(state, document, name, config, pairs)
    else:
        progress.follow([])


def _translation(
    state: Saved, document: Shown, name: str, config: ModelConfig, pairs: Sequence[Pair]
) -> None:
    run, beam = retrain.last_run(state.work), st.session_state["beam"]
    opened, fixed = document.opened, edits.corrections(state.work)
    with st.container():
        names = filter(None, (name, retrain.parent(run, name)))
        workers = [progress.worker(opened.segments, each, beam, pairs) for each in names]
    progress.follow(workers)
    job, old = workers[0].job, workers[1].job if workers[1:] else None
    # These stand above the table, but say how far it has got, so they are filled after it.
    buttons = once.container("document", horizontal=True, vertical_alignment="center")
    retraining, bar, left = st.container(), st.container(), st.container()
    tally = st.container(horizontal=True, vertical_alignment="center", key="document-model")
    st.caption(_("To correct a translation, edit it and press Enter. To undo that, empty it."))
    with st.container():
        table.show(state, job, old, partial(_study, job, name, config, pairs))

    if document.read_all:
        with bar, st.spinner(_("Reading the rest of the file…")), suppress(NmtError):
            document.read_all()  # the next run shows a refusal
        st.rerun()
    with buttons:
        files.downloads(opened, job, fixed, config.languages)
        if access.may_change():
            retrain.button(state.work, name, config.languages, pairs)
    with retraining:
        if run:
            retrain.panel(run, len(table.changed(job, old, fixed)) if old else None)
    with left:
        files.untranslated(opened)
    with tally:
        st.markdown(literal(_("Translated by {name}", name=name)), width="content")
        rows = (row for row in job.rows(fixed) if not row.correction)
        reading.tally([row.result for row in rows if isinstance(row.result, Sentence)])
    with bar:
        progress.show(workers)


def _study(job: Job, name: str, config: ModelConfig, pairs: Sequence[Pair], row: Row) -> None:
    if not isinstance(row.result, Sentence):
        return
    draft, sentence = job.study(row.number)
    with st.container(border=True):
        if not draft.read:
            st.caption(_("A rule translates this heading, so it has no attention to show."))
            return
        if row.correction:
            st.caption(_("The model's own translation, without your correction:"))
        reading.pair(sentence, "row")
        reading.details(sentence, "row")
        if draft.read != row.source:
            st.text(_("The model read, and the lab shows: {text}", text=draft.read))
        study = Study(name, config, draft.read, job.beam, draft.sentence, row.number, tuple(pairs))
        panel.show([study], first_page=False)
