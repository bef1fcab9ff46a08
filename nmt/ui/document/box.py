"""The boxes in which the Document page's text, glossary and corrections are typed.

Not `st.text_area`: it reports only its value, so a browser's old value looks like an edit.
"""

from collections.abc import Sequence
from typing import Any

from nmt.documents import edits
from nmt.ui.document.saved import Saved
from nmt.ui.shared import browser
from nmt.ui.shared.words import _


def lines(saved: Saved, key: str, label: str, height: int) -> None:
    """For the text or the glossary. Leaving the box ends an edit, and so does Ctrl+Enter."""
    notes = [_("Not saved")] * (key in saved.unsaved)
    _mount(saved, f"document-{key}", key, label=label, heading=label, height=height, notes=notes)


def sentence(saved: Saved, number: int, source: str, own: str, notes: Sequence[str]) -> None:
    """A sentence beside its correction, or else beside the model's `own` translation.

    They are one element, so the browser never shows one with another row's other half.
    """
    _mount(
        saved,
        f"english-{number}",
        edits.CORRECTION + source,
        label=_("Translation of sentence {number}", number=number),
        heading=f"{number}. {source}",
        own=own,
        notes=list(notes),
    )


def _mount(saved: Saved, widget: str, key: str, **look: Any) -> None:
    data = {"key": key, "stored": saved.work.get(key, ""), "report": saved.report}
    browser.mount("box", widget, data | look)
