"""`nmt translate --file` and `--glossary`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from nmt.cli.corpus import load_terms
from nmt.cli.output import Ticker, note
from nmt.corpus import files
from nmt.documents import formats
from nmt.documents.glossary import Glossary
from nmt.documents.job import Job
from nmt.documents.opened import Opened, excerpts
from nmt.documents.rows import Row
from nmt.errors import NmtError
from nmt.inference.core import check_beam
from nmt.inference.translator import Translator
from nmt.paths import replacing
from nmt.storage import checkpoint, store

_TABLES = ".xlsx", ".tmx"


def load_glossary(options: Namespace) -> Glossary:
    """The file is read first, so that a mistake in it is told at once."""
    pairs = []
    if options.glossary:
        languages = checkpoint.read_config(store.find(options.model)).languages
        pairs = load_terms(options.glossary, languages, options).pairs
    glossary = Glossary(Translator.load(options.model), pairs)
    for remark in glossary.notes:
        note(remark)
    return glossary


def translate_file(options: Namespace) -> None:
    """The caller has checked that the output is none of the files that are read."""
    if options.text is not None or options.json or options.prefix or options.html:
        raise NmtError("--file does not go with TEXT, --json, --prefix or --html.")
    check_beam(options.beam)
    path, output, both = options.file, options.output, options.both
    suffix = _suffix(path, output, both)
    languages = checkpoint.read_config(store.find(options.model)).languages
    opened = Opened.file(files.read_bytes(path), path.name, languages, options.encoding)
    job, ticker = Job(load_glossary(options), opened.segments, options.beam), Ticker(5)
    for _ in job.batches():
        if job.done and not job.is_finished:
            ticker.note(f"{job.done:,} of {len(opened.segments):,} sentences")
    rows = job.rows({})
    if suffix in _TABLES:
        from nmt.documents import bilingual  # openpyxl is slow to load

        content = (bilingual.workbook if suffix == ".xlsx" else bilingual.memory)(rows, languages)
    else:
        content = opened.write(job, {}, suffix, both)
    if output:
        with replacing(output) as file:
            file.write(content)
    else:
        sys.stdout.write(content.decode().removesuffix("\n") + "\n")
    _report(opened, rows)


def _suffix(path: Path, output: Path | None, both: bool) -> str:
    """What to write. A name that is no format's, such as story.en, gets the document's own."""
    own = formats.of(path.name)
    if both and own.becomes:
        raise NmtError(f"--both does not go with {path.suffix}. An .xlsx file has both languages.")
    if not output:
        return ".txt"
    asked, written = output.suffix.lower(), own.written(path.name)
    if asked in (".txt", *_TABLES):
        return asked
    is_own = asked == written or (asked in own.suffixes and not own.becomes)
    if not is_own and asked and (formats.is_known(asked) or not own.has_encoding):
        choices = ", ".join(dict.fromkeys([written, ".txt", ".xlsx"]))
        raise NmtError(
            f"A {path.suffix} file cannot become {asked}. Name a {choices} or .tmx file."
        )
    return written


def _report(opened: Opened, rows: Sequence[Row]) -> None:
    for row in rows:
        for remark in [row.result] if isinstance(row.result, NmtError) else row.result.cautions:
            note(f"Sentence {row.number}: {remark}")
    if wrong := [
        r for r in rows if not isinstance(r.result, NmtError) and r.result.verdict == "poor"
    ]:
        note(f"Probably wrong: {len(wrong):,} of {len(rows):,} sentences.")
        for row in wrong:
            note(f"  {row.number}: {excerpts([row.source])}")
    if refused := [str(row.number) for row in rows if isinstance(row.result, NmtError)]:
        note(f"Not translated: sentence{'s' * bool(refused[1:])} {', '.join(refused)}.")
    for kind, texts in opened.untranslated.items():
        note(f"Not translated: {kind} ({len(texts):,}): {excerpts(texts)}")
