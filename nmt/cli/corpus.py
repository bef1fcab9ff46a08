"""`nmt corpus`, and the reading of a corpus for the other commands."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nmt.cli.output import Ticker, note, shown
from nmt.corpus import Choices, Corpus, files, open_corpus
from nmt.corpus.audit import audit, how_read
from nmt.documents import term_lines
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages, check_languages
from nmt.text.vocabulary import Vocabulary

_LISTED = 20  # skipped rows, in a note


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("corpus", help="audit a file of sentence pairs")
    parser.add_argument("file", metavar="FILE", help="a file of pairs, hsk, or tatoeba")
    parser.add_argument("--pairs", action="store_true", help="print each pair as source<TAB>target")
    parser.add_argument("--languages", default="zh-en", metavar="en-fr", help="default: zh-en")
    add_choices(parser)
    parser.set_defaults(run=_corpus)


def add_choices(parser: ArgumentParser) -> None:
    """For each command that reads a file of pairs."""
    add = parser.add_argument_group("how to read a file of pairs").add_argument
    add("--encoding", metavar="NAME", help="such as utf-8, gb18030 or big5")
    add(
        "--columns",
        type=_two_columns,
        metavar="SOURCE,TARGET",
        help="each by its heading, its key or its number from 1",
    )
    add("--sheet", metavar="NAME", help="of a workbook")


def _two_columns(text: str) -> tuple[str, str]:
    match [column.strip() for column in text.replace("，", ",").split(",")]:
        case [source, target] if source and target:
            return source, target
    raise ArgumentTypeError("give two columns with a comma between them, such as 1,3")


def load_corpus(name: str, languages: str, options: Namespace, note_skipped: bool = True) -> Corpus:
    ticker = Ticker(1)

    def progress(done: int, total: int | None) -> None:
        of = f" of {total / 1e6:.1f}" if total else ""
        ticker.note(f"Downloaded {done / 1e6:.1f}{of} MB", always=done == total)

    choices = Choices(*(getattr(options, field, None) for field in Choices._fields))
    corpus = open_corpus(name, languages, choices, progress)
    if note_skipped:
        _note_skipped(corpus, " `nmt corpus` lists them all.")
    return corpus


def load_terms(name: str, languages: str, options: Namespace) -> Corpus:
    """A glossary: lines such as `猫 = cat`, or any file of pairs."""
    path = Path(name).expanduser()
    if path.is_file() and not (options.columns or options.sheet):
        data = files.read_bytes(path)
        if terms := term_lines.read(data, path.name, languages, options.encoding):
            _note_skipped(terms)
            return terms
    return load_corpus(name, languages, options)


def _note_skipped(corpus: Corpus, advice: str = "") -> None:
    for line, reason in corpus.skipped[:_LISTED]:
        note(f"Skipped line {line} of {corpus.name}: {reason}")
    if len(corpus.skipped) > _LISTED:
        note(f"Skipped {len(corpus.skipped) - _LISTED:,} more.{advice}")


def audit_lines(corpus: Corpus, languages: str, model: str | None) -> Iterator[str]:
    """`model` is the one to which words may be new."""
    vocabulary: Vocabulary | None = None
    if model and checkpoint.read_config(store.find(model)).languages == languages:
        vocabulary = checkpoint.read_vocabulary(store.find(model))
    found = audit(corpus, Languages.of(languages).source, vocabulary)
    yield f"{corpus.name}: {len(corpus.pairs):,} pairs read"
    yield from how_read(corpus)
    yield f"Skipped rows: {len(corpus.skipped):,}"
    yield f"Duplicates: {found.duplicates:,}"
    if found.new_share is not None:
        examples = f", such as {' '.join(found.new_words)}" if found.new_words else ""
        yield f"Words new to the model {model}: {found.new_share:.1%}{examples}"
    yield f"Source length in {found.length_unit}:"
    for label, count in found.lengths.items():
        yield f"  {label:>5} {count:>9,} {'#' * round(40 * count / max(found.lengths.values()))}"
    if found.refusal:
        yield f"{found.refusal} With --dev, none need be held out."
    yield "Preview:"
    for source, target in corpus.pairs[:5]:
        yield f"  {source}  ->  {target}"


def _corpus(options: Namespace) -> None:
    languages = check_languages(options.languages)
    corpus = load_corpus(options.file, languages, options, note_skipped=options.pairs)
    if options.pairs:
        for pair in corpus.pairs:
            print(*pair, sep="\t")
        return
    for text in audit_lines(corpus, languages, store.active()):
        print(shown(text))
    for line, reason in corpus.skipped:
        print(f"Skipped line {line}: {reason}")
