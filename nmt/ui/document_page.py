"""The Document page: translate a long text, correct it, and retrain on the corrections."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

import streamlit as st

from nmt.corpus import Pair
from nmt.documents.rows import Row
from nmt.runs import corrections, jobs
from nmt.storage import checkpoint, store
from nmt.training.run import Run
from nmt.ui import (
    access,
    document_input,
    document_table,
    downloads,
    models,
    reading,
    run_status,
    saved,
)
from nmt.ui.document_input import Opened
from nmt.ui.document_table import CORRECTION
from nmt.ui.lab import panel
from nmt.ui.lab.study import Study
from nmt.ui.parts import errors_shown, literal
from nmt.ui.words import _, language, shown
from nmt.views.translation import Sentence


def show() -> None:
    if (work := saved.load()) is None:
        return
    run = _run(work)
    name, parent = _models(run)
    config, beam = checkpoint.read_config(store.find(name)), st.session_state["beam"]
    if not (opened := document_input.document(work, config.languages)):
        return
    pairs: Sequence[Pair] = ()
    with errors_shown():  # a mistake in the glossary hides nothing else
        given = document_input.glossary(work, config.languages)
        for note in models.glossary(name, given).notes[:10]:
            st.warning(literal(shown(note)))
        pairs = given
    fixed = {k.removeprefix(CORRECTION): v for k, v in work.items() if k.startswith(CORRECTION)}
    sentences = opened.layout.sentences
    rows = models.document_rows(name, pairs, sentences, beam, fixed)
    old = models.document_rows(parent, pairs, sentences, beam, fixed) if parent else rows
    before = {a.number: a.english for a, b in zip(old, rows, strict=True) if a.english != b.english}

    with st.container(horizontal=True, vertical_alignment="center"):
        reading.tally(
            [r.result for r in rows if isinstance(r.result, Sentence) and not r.correction]
        )
        _downloads(opened, rows, config.languages)
        if access.may_change():
            _retrain_button(name, opened.name, rows, pairs)
    if run:
        _retraining(run, len(before) if parent else None)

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
    document_table.show(rows, before, study)


def _run(work: Mapping[str, str]) -> Run | None:
    """The last retraining on this page, unless it has been deleted."""
    name = work.get("run") if access.may_change() else None
    return Run(store.folder_of(name)) if name and name in store.names() else None


def _models(run: Run | None) -> tuple[str, str | None]:
    """The model that translates, and the one that it is compared with."""
    parent = run.plan.parent if run and run.plan.parent in store.names() else None
    if run and run.status().phase == "finished":
        return run.name, parent
    return parent or store.active(), None


def _downloads(opened: Opened, rows: list[Row], languages: str) -> None:
    menu = st.popover(_("Download"), key="document-download", on_change="rerun")
    if not menu.open:
        return
    from nmt.documents import bilingual  # openpyxl is slow to load

    path, tongue = PurePath(opened.name), language()
    stem = f"{path.stem}.{languages.partition('-')[2]}"
    with menu:
        downloads.file(
            _("The translation as {kind}", kind=path.suffix.lower()),
            lambda: opened.document.write(opened.layout.filled(row.english for row in rows)),
            stem + path.suffix,
            "document",
        )
        for kind, data in {
            ".xlsx": lambda: bilingual.workbook(rows, languages, tongue),
            ".tmx": lambda: bilingual.memory(rows, languages),
        }.items():
            downloads.file(_("Both languages as {kind}", kind=kind), data, stem + kind, "document")


def _retrain_button(model: str, name: str, rows: list[Row], pairs: Sequence[Pair]) -> None:
    corrected = list(dict.fromkeys(Pair(r.source, r.correction) for r in rows if r.correction))
    if left_out := sum(not corrections.fits(pair) for pair in corrected):
        st.caption(_("Corrections that are too long to train on: {count:,}", count=left_out))
    if st.button(
        _("Retrain on my corrections"),
        key="document-retrain",
        disabled=not (corrected or pairs) or bool(jobs.running()),
        help=_("Trains a copy of the model on the corrected rows and the glossary."),
    ):
        with errors_shown(), st.spinner(_("Starting the run…")):
            run = corrections.retrain(model, name, corrected, models.glossary(model, pairs).terms)
            saved.put("run", run.name)
            st.rerun()


def _retraining(run: Run, changed: int | None) -> None:
    with st.container(border=True, key="retraining"):
        if run.status().phase != "finished":
            run_status.show(run, "document")
        else:
            st.markdown(literal(_("This page now translates with {name}.", name=run.name)))
        if changed is not None:
            st.markdown(_("Uncorrected sentences that changed: {count:,}", count=changed))
        if jobs.running() != run.name and store.active() != run.name:
            back = _("Go back to {name}", name=store.active())
            st.button(literal(back), key="document-leave", on_click=saved.put, args=("run", ""))
