"""Getting sentence pairs, and their audit."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from nmt.corpus import Corpus, download, general_pairs, open_corpus
from nmt.corpus.audit import Audit, audit, how_read
from nmt.locale import Message
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages
from nmt.ui.shared import file_choices, kept, models
from nmt.ui.shared.parts import chart, literal, table
from nmt.ui.shared.words import _, shown
from nmt.views import plots

_LISTED = 50  # skipped rows
_LENGTH_IN = {
    "characters": Message("Characters in the source"),
    "words": Message("Words in the source"),
}
SOURCES = {
    "hsk": Message("The HSK sentences"),
    "upload": Message("A file of mine"),
    "tatoeba": Message("Tatoeba (a download)"),
    "general": Message("The general sentences"),
}


class Loaded(NamedTuple):
    corpus: Corpus
    identity: str  # a cache key, since hashing the pairs would take seconds


def load(source: str, languages: str, key: str) -> Loaded | None:
    """The source's pairs, or None while the user has yet to upload or download them."""
    if source == "hsk":
        return _read(f"{source} {languages}", lambda: open_corpus(source, languages))
    if source == "general":
        return _read(f"{source} {languages}", lambda: Corpus(source, general_pairs(languages), []))
    if source == "upload":
        return _upload(languages, key)
    if not download.tatoeba_file().exists():
        if not st.button(_("Download Tatoeba")):
            return None
        _download()
    return _read(f"{source} {languages}", lambda: open_corpus(source, languages))


def _upload(languages: str, key: str) -> Loaded | None:
    label = _(
        "Sentence pairs: xlsx, CSV, TSV, JSON, Parquet, TMX, subtitles or an export of Anki or "
        "Pleco, plain or in a zip or gzip file"
    )
    if not (file := kept.upload(label, f"{key}-upload")):
        return None
    corpus, identity = file_choices.read(file, languages, key)
    st.caption(literal(" · ".join(map(shown, how_read(corpus)))))
    return Loaded(corpus, identity)


def show_audit(loaded: Loaded, languages: str, parent: str | None) -> bool:
    """Returns whether a run can start on these pairs."""
    corpus = loaded.corpus
    with st.spinner(_("Reading the pairs…")):
        found = _audit(
            loaded.identity, corpus, languages, models.version(parent) if parent else None
        )
    with st.container(horizontal=True):
        st.metric(_("Pairs read"), f"{len(corpus.pairs):,}")
        st.metric(_("Skipped rows"), f"{len(corpus.skipped):,}")
        st.metric(_("Duplicates"), f"{found.duplicates:,}")
        if found.new_share is not None:
            about = _(
                "The share of source words that the model has no vector of its own for. {examples}",
                examples=literal(" ".join(found.new_words)),
            )
            st.metric(_("New words"), f"{found.new_share:.1%}", help=about)
    left, right = st.columns(2)
    with left:
        table((_("Source"), _("Target")), corpus.pairs[:6])
    with right:
        unit = _(_LENGTH_IN[found.length_unit])
        chart(plots.bars({_("Pairs"): found.lengths}, unit, _("Pairs")), "lengths", unit)
    show_skipped(corpus, _LISTED)
    st.caption(_("Some pairs are held out for scoring. They share no sentence with the rest."))
    if found.refusal:
        st.error(literal(shown(found.refusal)))
    return not found.refusal


def show_skipped(corpus: Corpus, most: int) -> None:
    if corpus.skipped:
        rows = [(line, shown(reason)) for line, reason in corpus.skipped[:most]]
        table((_("Line"), _("Why it was skipped")), rows)
    if len(corpus.skipped) > most:
        st.caption(
            _(
                "And {count:,} more. The command `nmt corpus` lists them all.",
                count=len(corpus.skipped) - most,
            )
        )


def _download() -> None:
    bar = st.progress(0.0)

    def progress(done: int, total: int | None) -> None:
        bar.progress(
            min(1.0, done / total) if total else 0.0, _("Downloaded {done:.1f} MB", done=done / 1e6)
        )

    try:
        download.tatoeba_corpus(progress)
    finally:
        bar.empty()


def _read(identity: str, read: Callable[[], Corpus]) -> Loaded:
    with st.spinner(_("Reading the pairs…")):
        return _cached(identity, read)


@st.cache_resource(max_entries=3, ttl=3600, show_spinner=False)
def _cached(identity: str, _read: Callable[[], Corpus]) -> Loaded:
    return Loaded(_read(), identity)


@st.cache_data(max_entries=8, show_spinner=False)
def _audit(identity: str, _corpus: Corpus, languages: str, model: models.Version | None) -> Audit:
    vocabulary = checkpoint.read_vocabulary(store.find(model[0])) if model else None
    return audit(_corpus, Languages.of(languages).source, vocabulary)
