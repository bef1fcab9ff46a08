"""`nmt corpus`, and the reading of a corpus for the other commands."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from nmt.cli.output import Ticker, note, shown
from nmt.corpus import Corpus, open_corpus
from nmt.corpus.audit import audit
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages, check_languages
from nmt.text.vocabulary import Vocabulary

_LISTED = 20  # skipped rows, in a note


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("corpus", help="audit a file of sentence pairs")
    parser.add_argument("file", metavar="FILE", help="a file of pairs, hsk, or tatoeba")
    parser.add_argument("--pairs", action="store_true", help="print each pair as source<TAB>target")
    parser.add_argument("--languages", default="zh-en", metavar="en-fr", help="default: zh-en")
    parser.set_defaults(run=_corpus)


def load_corpus(name: str, languages: str, note_skipped: bool = True) -> Corpus:
    ticker = Ticker(1)

    def progress(done: int, total: int | None) -> None:
        of = f" of {total / 1e6:.1f}" if total else ""
        ticker.note(f"Downloaded {done / 1e6:.1f}{of} MB", always=done == total)

    corpus = open_corpus(name, languages, progress)
    if note_skipped:
        for line, reason in corpus.skipped[:_LISTED]:
            note(f"Skipped line {line} of {corpus.name}: {reason}")
        if len(corpus.skipped) > _LISTED:
            note(f"Skipped {len(corpus.skipped) - _LISTED:,} more. `nmt corpus` lists them all.")
    return corpus


def audit_lines(corpus: Corpus, languages: str, model: str | None) -> Iterator[str]:
    """`model` is the one to which words may be new."""
    vocabulary: Vocabulary | None = None
    if model and checkpoint.read_config(store.find(model)).languages == languages:
        vocabulary = checkpoint.read_vocabulary(store.find(model))
    found = audit(corpus, Languages.of(languages).source, vocabulary)
    yield f"{corpus.name}: {len(corpus.pairs):,} pairs read"
    yield f"Skipped rows: {len(corpus.skipped):,}"
    yield f"Duplicates: {found.duplicates:,}"
    if found.new_share is not None:
        examples = f", such as {' '.join(found.new_words)}" if found.new_words else ""
        yield f"Words new to the model {model}: {found.new_share:.1%}{examples}"
    yield f"Source length in {found.length_unit}:"
    for label, count in found.lengths.items():
        yield f"  {label:>5} {count:>9,} {'#' * round(40 * count / max(found.lengths.values()))}"
    yield "Preview:"
    for source, target in corpus.pairs[:5]:
        yield f"  {source}  ->  {target}"


def _corpus(options: Namespace) -> None:
    languages = check_languages(options.languages)
    corpus = load_corpus(options.file, languages, note_skipped=options.pairs)
    if options.pairs:
        for pair in corpus.pairs:
            print(*pair, sep="\t")
        return
    for text in audit_lines(corpus, languages, store.active()):
        print(shown(text))
    for line, reason in corpus.skipped:
        print(f"Skipped line {line}: {reason}")
