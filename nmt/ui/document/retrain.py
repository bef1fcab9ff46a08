"""Retraining from the Document page, on every stored correction and the glossary."""

from collections.abc import Sequence

import streamlit as st

from nmt.corpus import Pair
from nmt.documents import desk, edits
from nmt.runs import corrections, jobs
from nmt.storage import store
from nmt.training.run import Run
from nmt.ui.document import saved
from nmt.ui.shared import access, models, once, run_status
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _


def last_run(work: edits.Work) -> Run | None:
    """The last retraining on this page, unless it has been hidden or deleted."""
    name = work.get("run") if access.may_change() else None
    return Run(store.folder_of(name)) if name and name in store.names() else None


def parent(run: Run | None, model: str) -> str | None:
    """The model to compare with, when the page translates with the one that the run made."""
    if run and run.name == model and run.plan.parent in store.names():
        return run.plan.parent
    return None


def button(work: edits.Work, model: str, languages: str, terms: Sequence[Pair]) -> None:
    stored = [Pair(*item) for item in edits.corrections(work).items()]
    usable = [pair for pair in stored if corrections.fits(pair, languages)]
    if st.button(
        _("Retrain on my corrections"),
        key="document-retrain",
        disabled=not (usable or terms) or bool(jobs.running()),
        help=_(
            "Trains a copy of {name} on the glossary and on the corrections of all your "
            "documents: {count:,}.",
            name=literal(model),
            count=len(usable),
        ),
    ):
        with run_status.starting():
            entries = models.glossary(model, terms).terms
            # Straight to disk: a further click ends this script at its next call of Streamlit.
            desk.put("run", corrections.retrain(model, "corrections", usable, entries).name)
    if left_out := len(stored) - len(usable):
        text = _(
            "Corrections that are too long to train on, or in another language: {count:,}",
            count=left_out,
        )
        st.caption(text, width="content")


def panel(run: Run, changed: int | None) -> None:
    """`changed` counts the rows that differ from the parent's, once the new model is in use."""
    with st.container(border=True, key="retraining"):
        with once.container("retraining", horizontal=True, vertical_alignment="center"):
            title = _("{name}, retrained on your corrections", name=run.name)
            st.markdown(f"**{literal(title)}**")
            if jobs.running() != run.name:
                hide = ("run", run.name, "")
                st.button(_("Hide"), type="tertiary", on_click=saved.edit, args=(hide,))
        run_status.show(run, "document")
        if changed is not None:
            st.markdown(_("Uncorrected sentences that changed: {count:,}", count=changed))
