"""How to read an uploaded file: its encoding, its sheet and its two columns."""

from collections.abc import Callable

import streamlit as st

from nmt.corpus import Choices, Corpus
from nmt.corpus.columns import labels
from nmt.corpus.headings import find_header
from nmt.corpus.pairs import Table
from nmt.corpus.reader import corpus_of
from nmt.corpus.tables import read_table, sheet_titles
from nmt.errors import NmtError
from nmt.text.languages import Languages
from nmt.ui.shared import kept
from nmt.ui.shared.words import _

_ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GBK/GB18030",
    "cp950": "Big5",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
}
# Hashing a file's bytes would take seconds, so its id stands for it.
_cached = st.cache_resource(max_entries=3, ttl=3600, show_spinner=False)


def encoding(key: str, chosen: str, on_change: Callable[[], None]) -> None:
    """For a file that is no table. An empty choice is the automatic one."""
    options = {"": _("Automatic")} | _ENCODINGS
    st.session_state[key] = chosen if chosen in options else ""
    st.selectbox(
        _("Encoding"),
        list(options),
        key=key,
        format_func=options.__getitem__,
        on_change=on_change,
        width=200,
    )


def read(file: kept.Upload, languages: str, key: str) -> tuple[Corpus, str]:
    """The pairs, and a cache key for them. The choices are drawn before any error is raised."""
    row = st.container(horizontal=True)

    def ask(title: str, part: str, options: dict[str, str]) -> str | None:
        options = {"": _("Automatic")} | options
        own = f"{key}-{part}-{file.id}"  # another file starts afresh
        return (
            kept.choice(row.selectbox, title, own, list(options), "", format_func=options.get)
            or None
        )

    with st.spinner(_("Reading the pairs…")):
        if sheets := _sheets(file.id, file):
            choices = Choices(sheet=ask(_("Sheet"), "sheet", {title: title for title in sheets}))
        else:
            choices = Choices(encoding=ask(_("Encoding"), "encoding", _ENCODINGS))
        table = _table(file.id, file, languages, choices)
        named = (
            labels(table.rows, find_header(table.rows, Languages.of(languages)))
            if table.rows
            else []
        )
        columns = {str(number): label for number, label in enumerate(named, 1)}
        source, target = (
            ask(_("Source column"), "source", columns),
            ask(_("Target column"), "target", columns),
        )
        if bool(source) != bool(target):
            raise NmtError("Choose both columns, or neither.")
        choices = choices._replace(columns=(source, target) if source and target else None)
        identity = f"{file.id} {languages} {choices}"
        return _corpus(identity, table, file.name, languages, choices), identity


@_cached
def _sheets(identity: str, _file: kept.Upload) -> list[str]:
    return sheet_titles(_file.data, _file.name)


@_cached
def _table(identity: str, _file: kept.Upload, languages: str, choices: Choices) -> Table:
    return read_table(_file.data, _file.name, Languages.of(languages), choices)


@_cached
def _corpus(identity: str, _table: Table, name: str, languages: str, choices: Choices) -> Corpus:
    return corpus_of(_table, name, Languages.of(languages), choices.columns)
