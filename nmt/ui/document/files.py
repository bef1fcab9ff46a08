"""What comes back of a document: its downloads, and the list of what stays untranslated."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from nmt.documents.job import Job
from nmt.documents.opened import Opened, excerpts
from nmt.locale import listed
from nmt.ui.shared import downloads as saving
from nmt.ui.shared import kept
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _, language, shown


def downloads(opened: Opened, job: Job, fixed: Mapping[str, str], languages: str) -> None:
    menu = st.popover(_("Download"), key="document-download", on_change="rerun")
    if not menu.open:
        return
    from nmt.documents import bilingual  # openpyxl is slow to load

    own, locale = opened.format.written(opened.name), language()
    write = partial(opened.write, job, fixed)
    with menu:
        if not job.is_finished:
            st.warning(_("The translation is not finished. The rest stays as it is in the file."))
        for kind in [own] if opened.format.is_text else [own, ".txt"]:
            label = _("The translation as {kind}", kind=kind)
            saving.file(label, partial(write, kind), opened.stem + kind, "document")
        both = {} if opened.format.becomes else {own: partial(write, own, both=True)}
        for kind, data in {
            **both,
            ".xlsx": lambda: bilingual.workbook(job.rows(fixed), languages, locale),
            ".tmx": lambda: bilingual.memory(job.rows(fixed), languages),
        }.items():
            name = opened.stem + ".both" * (kind == own) + kind
            saving.file(_("Both languages as {kind}", kind=kind), data, name, "document")


def untranslated(opened: Opened) -> None:
    if kinds := opened.untranslated:
        label = literal(_("Not translated: {kinds}", kinds=listed(kinds)))
        with kept.expander(label, "document-untranslated"):
            for kind, texts in kinds.items():
                st.text(f"{shown(kind)} ({len(texts):,}): {excerpts(list(map(shown, texts)), 50)}")
