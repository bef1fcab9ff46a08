"""`nmt translate --file` and `--glossary`."""

import sys
from argparse import Namespace
from pathlib import Path

from nmt.cli.corpus import load_corpus
from nmt.cli.output import Ticker, note
from nmt.corpus import files
from nmt.documents.glossary import Glossary
from nmt.documents.layout import Layout
from nmt.documents.reader import SUFFIXES, read_document
from nmt.documents.rows import translate_rows
from nmt.errors import NmtError
from nmt.inference.translator import Translator
from nmt.paths import replacing
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages

_BOTH_LANGUAGES = ".xlsx", ".tmx"


def load_glossary(options: Namespace) -> Glossary:
    """The file is read first, so that a mistake in it is told at once."""
    pairs = []
    if options.glossary:
        languages = checkpoint.read_config(store.find(options.model)).languages
        pairs = load_corpus(options.glossary, languages, options).pairs
    glossary = Glossary(Translator.load(options.model), pairs)
    for remark in glossary.notes:
        note(remark)
    return glossary


def translate_file(options: Namespace) -> None:
    if options.text is not None or options.json or options.prefix or options.html:
        raise NmtError("--file does not go with TEXT, --json, --prefix or --html.")
    path, output = options.file, options.output
    languages = checkpoint.read_config(store.find(options.model)).languages
    data = files.read_bytes(path)
    document = read_document(data, path.name, Languages.of(languages), options.encoding)
    layout = Layout(document.paragraphs, languages)
    kind = _kind(output, path) if output else ".txt"
    ticker = Ticker(5)

    def progress(done: int, total: int) -> None:
        if done:
            ticker.note(f"{done:,} of {total:,} sentences")

    rows = translate_rows(
        load_glossary(options), layout.sentences, options.beam, {}, None, progress
    )
    for row in rows:
        for remark in [row.result] if isinstance(row.result, NmtError) else row.result.cautions:
            note(f"Sentence {row.number}: {remark}")
    paragraphs = layout.filled(row.english for row in rows)
    if kind in _BOTH_LANGUAGES:
        from nmt.documents import bilingual  # openpyxl is slow to load

        content = (bilingual.workbook if kind == ".xlsx" else bilingual.memory)(rows, languages)
    elif kind != ".txt" or document.is_text:
        content = document.write(paragraphs)
    else:
        content = "".join(f"{paragraph}\n" for paragraph in paragraphs).encode()
    if output:
        with replacing(output) as file:
            file.write(content)
    else:
        sys.stdout.write(content.decode().removesuffix("\n") + "\n")


def check_writable(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise NmtError(f"Cannot write {path}. Name a file in a folder that exists.")


def _kind(output: Path, source: Path) -> str:
    check_writable(output)
    if output.exists() and output.samefile(source):
        raise NmtError(f"--output would overwrite {source}. Name another file.")
    own, asked = source.suffix.lower(), output.suffix.lower()
    if asked in (own, ".txt", *_BOTH_LANGUAGES):
        return asked
    if asked in SUFFIXES:
        raise NmtError(f"A {own} file cannot become {asked}. Name a {own}, .xlsx or .tmx file.")
    return own
