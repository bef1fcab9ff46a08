"""Getting sentence pairs, and their audit."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from nmt.corpus import Corpus, general_pairs, hsk_corpus, parse_corpus, sources
from nmt.corpus.audit import Audit, audit
from nmt.storage import checkpoint, store
from nmt.ui import models, words
from nmt.ui.parts import chart, literal, table
from nmt.views import plots

_LISTED = 50  # skipped rows


class Loaded(NamedTuple):
    corpus: Corpus
    identity: str  # a cache key, since hashing the pairs would take seconds


def load(source: str, languages: str, key: str) -> Loaded | None:
    """The source's pairs, or None while the user has yet to upload or download them."""
    if source == "hsk":
        return _read(source, hsk_corpus)
    if source == "general":
        return _read(source, lambda: Corpus(words.SOURCES[source], general_pairs(), []))
    if source == "upload":
        st.html(f'<style>:root {{ --nmt-browse: "{words.BROWSE}" }}</style>')
        if not (file := st.file_uploader(words.UPLOAD, key=f"{key}-upload")):
            return None
        return _read(
            f"{file.file_id} {languages}",
            lambda: parse_corpus(file.getvalue(), file.name, languages),
        )
    if not sources.tatoeba_file().exists():
        if not st.button(words.DOWNLOAD):
            return None
        _download()
    return _read(source, sources.tatoeba_corpus)


def show_audit(loaded: Loaded, languages: str, parent: str | None) -> None:
    corpus = loaded.corpus
    with st.spinner(words.READING):
        found = _audit(
            loaded.identity, corpus, languages, models.version(parent) if parent else None
        )
    with st.container(horizontal=True):
        st.metric(words.PAIRS_READ, f"{len(corpus.pairs):,}")
        st.metric(words.SKIPPED, f"{len(corpus.skipped):,}")
        st.metric(words.DUPLICATES, f"{found.duplicates:,}")
        if found.new_share is not None:
            about = words.NEW_WORDS_HELP.format(examples=literal(" ".join(found.new_words)))
            st.metric(words.NEW_WORDS, f"{found.new_share:.1%}", help=about)
    left, right = st.columns(2)
    with left:
        table(words.PREVIEW_COLUMNS, corpus.pairs[:6])
    with right:
        unit = words.LENGTH_IN[found.length_unit]
        chart(plots.bars({words.PAIRS: found.lengths}, unit, words.PAIRS), "lengths", unit)
    show_skipped(corpus, _LISTED)
    st.caption(words.HELD_OUT_ABOUT)


def show_skipped(corpus: Corpus, most: int) -> None:
    if corpus.skipped:
        rows = [(line, words.message(reason)) for line, reason in corpus.skipped[:most]]
        table(words.SKIPPED_COLUMNS, rows)
    if len(corpus.skipped) > most:
        st.caption(words.MORE_SKIPPED.format(count=len(corpus.skipped) - most))


def _download() -> None:
    bar = st.progress(0.0)

    def progress(done: int, total: int | None) -> None:
        bar.progress(
            min(1.0, done / total) if total else 0.0, words.DOWNLOADED.format(done=done / 1e6)
        )

    try:
        sources.tatoeba_corpus(progress)
    finally:
        bar.empty()


def _read(identity: str, read: Callable[[], Corpus]) -> Loaded:
    with st.spinner(words.READING):
        return _cached(identity, read)


@st.cache_resource(max_entries=3, ttl="1h", show_spinner=False)
def _cached(identity: str, _read: Callable[[], Corpus]) -> Loaded:
    return Loaded(_read(), identity)


@st.cache_data(max_entries=8, show_spinner=False)
def _audit(identity: str, _corpus: Corpus, languages: str, model: models.Version | None) -> Audit:
    vocabulary = checkpoint.read_vocabulary(store.find(model[0])) if model else None
    return audit(_corpus, languages.startswith("zh-"), vocabulary)
