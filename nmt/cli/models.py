"""`nmt models`."""

from argparse import Namespace
from typing import Any

from nmt.cli.corpus import add_choices, load_corpus
from nmt.cli.output import note, shown
from nmt.evaluation.comparison import compare, shared_languages
from nmt.inference.translator import Translator
from nmt.runs import catalogue
from nmt.storage import store


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("models", help="list, activate, delete and compare models")
    parser.set_defaults(run=_list)
    actions = parser.add_subparsers(metavar="ACTION")
    for action, run, text in (
        ("use", _use, "make a model active"),
        ("delete", _delete, "delete a model or a run"),
    ):
        one = actions.add_parser(action, help=text)
        one.add_argument("name", metavar="NAME")
        one.set_defaults(run=run)
    two = actions.add_parser("compare", help="score two models on one file of pairs")
    for argument in ("A", "B", "FILE"):
        two.add_argument(argument.lower(), metavar=argument)
    add_choices(two)
    two.set_defaults(run=_compare)


def _list(_: Namespace) -> None:
    listings = catalogue.listings()
    width = max(len(listing.name) for listing in listings)
    for listing in listings:
        mark = "*" if listing.name == store.active() else " "
        print(shown(f"{mark} {listing.name:{width}}  {listing.state:11}  {listing.summary}"))


def _use(options: Namespace) -> None:
    catalogue.use(options.name)
    note(f"The active model is {store.active()}.")


def _delete(options: Namespace) -> None:
    catalogue.delete(options.name)
    note(f"Deleted {options.name}. The active model is {store.active()}.")


def _compare(options: Namespace) -> None:
    names = options.a, options.b
    corpus = load_corpus(options.file, shared_languages(*names), options)
    result = compare(Translator.load(options.a), Translator.load(options.b), corpus.pairs)
    for letter, name, scores in zip("AB", names, result.scores, strict=True):
        print(f"{letter} {name}: BLEU {scores.bleu:.1f}, chrF {scores.chrf:.1f}")
        print(
            "  BLEU by length:",
            ", ".join(f"{k} words {v:.1f}" for k, v in scores.bleu_by_length.items()),
        )
    print(f"Paired bootstrap: BLEU p = {result.p_bleu:.3f}, chrF p = {result.p_chrf:.3f}")
    print(result.signature)
    print(f"Changed: {result.changed} of {len(corpus.pairs)} sentences")
    for change in result.changes:
        print(f"\n{shown(change.source)}\n  reference: {shown(change.reference)}")
        print(f"  A: {change.a}\n  B: {change.b}\n  chrF {change.gain:+.0f}")
