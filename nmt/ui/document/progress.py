"""The open document's translation, which goes on behind a progress bar."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import streamlit as st

from nmt.corpus import Pair
from nmt.documents import desk
from nmt.documents.glossary import Glossary
from nmt.documents.job import Job
from nmt.documents.memo import Memo
from nmt.documents.worker import Worker
from nmt.text.markup.segments import Segment
from nmt.ui.shared import access, models, once
from nmt.ui.shared.parts import errors_shown
from nmt.ui.shared.words import _

_WORKERS, _STOPPED = "document-workers", "document-stopped"
_VISITORS_SENTENCES = 100_000  # that the server remembers


def worker(segments: Sequence[Segment], model: str, beam: int, terms: Sequence[Pair]) -> Worker:
    """The same one for every tab that has this document. A visitor's writes nothing to disk."""
    owner = access.may_change()
    key = id(segments), models.version(model), beam, json.dumps(terms)  # the job keeps the id taken
    memo = _memo(desk.translations() if owner else None)
    return (_owners if owner else _visitors)(key, segments, models.glossary(model, terms), memo)


_Key = tuple[int, models.Version, int, str]


@st.cache_resource(max_entries=4, ttl=7200, show_spinner=False)
def _owners(key: _Key, _segments: Sequence[Segment], _glossary: Glossary, _memo: Memo) -> Worker:
    return Worker(Job(_glossary, _segments, key[2], _memo, str(key[1])))


@st.cache_resource(max_entries=32, ttl=7200, show_spinner=False)  # one for each of a class
def _visitors(key: _Key, _segments: Sequence[Segment], _glossary: Glossary, _memo: Memo) -> Worker:
    return Worker(Job(_glossary, _segments, key[2], _memo, str(key[1])))


@st.cache_resource(max_entries=2, show_spinner=False)
def _memo(path: Path | None) -> Memo:
    if path is None:
        return Memo(size=_VISITORS_SENTENCES)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    return Memo(path)


def follow(workers: Sequence[Worker]) -> None:
    """Stop those that this tab no longer shows. Another tab that does starts them again."""
    old = st.session_state.get(_WORKERS, [])
    if old != list(workers):
        st.session_state.update({_WORKERS: list(workers), _STOPPED: False})
        for each in set(old) - set(workers):
            each.stop()


def show(workers: Sequence[Worker]) -> None:
    if all(each.job.is_finished for each in workers):
        return
    if st.session_state[_STOPPED]:
        _bar(workers, stopped=True)
    else:
        _live(workers)


@st.fragment(run_every=1)
def _live(workers: Sequence[Worker]) -> None:
    if st.session_state[_STOPPED] or all(each.job.is_finished for each in workers):
        st.rerun()
    with errors_shown():
        for each in workers:
            each.go_on()
    _bar(workers, stopped=False)


def _bar(workers: Sequence[Worker], stopped: bool) -> None:
    def switch() -> None:
        st.session_state[_STOPPED] = not stopped
        for each in workers:
            each.stop()

    done, total = min(each.job.done for each in workers), len(workers[0].job.segments)
    with once.container("progress", horizontal=True, vertical_alignment="bottom", wrap=False):
        if stopped:
            text = _("Stopped at {done:,} of {total:,} sentences", done=done, total=total)
        else:
            text = _("Translating: {done:,} of {total:,} sentences", done=done, total=total)
        st.progress(done / total, text)
        label = _("Go on") if stopped else _("Stop translating")
        st.button(label, key="document-go-on" if stopped else "document-halt", on_click=switch)
