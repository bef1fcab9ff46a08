"""`nmt lessons`: train, pack and measure the four models of the Learn page."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from nmt.cli.corpus import load_corpus
from nmt.cli.output import note
from nmt.cli.train import watch_run
from nmt.evaluation.pointing import read_links
from nmt.lesson import LANGUAGES, measurements, packing, training
from nmt.paths import check_output
from nmt.storage.checkpoint import DESCRIPTION, LESSON, WEIGHTS
from nmt.text.vocabulary import FILES


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("lessons", help="make the four models of the Learn page")
    add = parser.add_argument
    file: dict[str, Any] = {"required": True, "metavar": "FILE"}
    add("--corpus", **file, help="short pairs, which are all trained on")
    add("--long", **file, action="append", help="pairs to pick long ones from; give it again")
    add("--dev", **file, help="pairs to score by during training")
    add("--test", **file, help="pairs for the scores that the page quotes")
    add("--links", **file, type=Path, help="source words<TAB>target words<TAB>links such as 0-1")
    add("--output", required=True, type=Path, metavar="FOLDER", help="such as checkpoints/lesson")
    add("--measure-only", action="store_true", help="score the models that the folder has")
    parser.set_defaults(run=_lessons)


def _lessons(options: Namespace) -> None:
    _check_outputs(options)
    links = read_links(options.links)
    short, dev, test, *long = (
        load_corpus(file, LANGUAGES, options)
        for file in (options.corpus, options.dev, options.test, *options.long)
    )
    data = training.choose(short, [pair for one in long for pair in one.pairs], test.pairs)
    if not options.measure_only:
        options.output.mkdir(parents=True, exist_ok=True)  # a bad folder is told before the wait
        packing.pack(training.train(data.train, dev.pairs, watch_run), options.output)
    note("Scoring the models and the snapshots.")
    measurements.measure(options.output, test.pairs, data.held_out, links)
    note(f"The lesson is in {options.output}.")


def _check_outputs(options: Namespace) -> None:
    """The lesson's files that the folder already has are about to be replaced."""
    names = options.corpus, options.dev, options.test, options.links, *options.long
    trained = *FILES, f"*/{DESCRIPTION}", f"*/{WEIGHTS}", f"{packing.SNAPSHOTS}/*.npz"
    for pattern in (LESSON, *(() if options.measure_only else trained)):
        for path in options.output.glob(pattern):
            check_output(path, *(Path(name).expanduser() for name in names))
