"""`nmt train`."""

from argparse import SUPPRESS, ArgumentTypeError, Namespace
from dataclasses import fields
from typing import Any

from nmt.cli.corpus import add_choices, audit_lines, load_corpus
from nmt.cli.output import Ticker, note
from nmt.config import ARCHITECTURES
from nmt.corpus.sources import combined
from nmt.errors import NmtError
from nmt.runs import jobs
from nmt.training.plan import Request
from nmt.training.presets import NAMES
from nmt.training.run import Run, Status

_SETS = {"held_out": "Held-out pairs", "general": "General sentences"}


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "train",
        help="train a model",
        description="With no flags, go on training a copy of the active model on the HSK "
        "sentences. --preset and the flags of the model's shape start from scratch.",
        argument_default=SUPPRESS,
    )
    add = parser.add_argument
    add(
        "--corpus",
        action="append",
        metavar="FILE",
        help="a file of pairs, hsk (the default), or tatoeba; give it again for another",
    )
    weights: dict[str, Any] = {"type": _numbers, "metavar": "2,1,0.5"}
    add("--weights", **weights, help="for each corpus, how often its pairs come in an epoch")
    add("--final-weights", **weights, help="the same, for the last fifth of the run")
    add("--dev", metavar="FILE", help="pairs to score by (default: some are held out)")
    add("--preset", choices=NAMES, help="the model's size and the schedule")
    add("--minutes", type=float, metavar="M", help="fit the schedule to this time")
    add("--batch", type=int, metavar="N", help="target tokens in a step (default: the preset's)")
    add("--from", dest="start", metavar="NAME", help="go on from a copy of this model")
    add(
        "--refit",
        action="store_true",
        help="with --from and --preset: fit the vocabularies and the dictionary to these pairs, "
        "and grow the encoder to the preset's depth",
    )
    add("--name", help="of the new model")
    add("--resume", metavar="NAME", help="go on with a stopped or interrupted run")
    add("--seed", type=int, metavar="N", help="default: 1")
    add("--exclude-hsk", action="store_true", help="leave out the pairs that Retrain uses")
    add("--simplified", action="store_true", help="convert Chinese targets to simplified script")
    add = parser.add_argument_group("the model's shape").add_argument
    add("--languages", metavar="en-fr", help="default: zh-en")
    add("--cell", choices=("gru", "lstm"), help="default: gru")
    add("--no-dictionary", dest="dictionary", action="store_false", help="hide the dictionary")
    add(
        "--no-attention",
        dest="attention",
        action="store_false",
        help="make the context one fixed vector; the pointer loses its dictionary too",
    )
    add(
        "--architecture",
        choices=ARCHITECTURES,
        help="pointer, the shipped network (the default), or one of the papers' own networks",
    )
    add_choices(parser)
    parser.set_defaults(run=_train)


def _numbers(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(",")))
    except ValueError:
        raise ArgumentTypeError("give numbers with commas between them, such as 2,1") from None


def _train(options: Namespace) -> None:
    given = vars(options)
    if "resume" in given:
        if set(given) != {"resume", "run"}:
            raise NmtError("--resume takes no other flag: a run keeps its own settings.")
        status = jobs.resume(options.resume, watch_run)
        name = options.resume
    else:
        request = Request(**{f.name: given[f.name] for f in fields(Request) if f.name in given})
        name, languages = request.new_name(), request.config().languages
        request.recipe()  # a bad flag is told before a long read
        request.check_weights(len(files := given.get("corpus", ["hsk"])))
        jobs.check_free()
        corpora = [load_corpus(file, languages, options) for file in files]
        dev = load_corpus(options.dev, languages, options).pairs if "dev" in given else None
        corpus = combined(corpora)
        for line in audit_lines(corpus, languages, request.parent()):
            note(line)
        status = jobs.train(name, request, corpus, dev, watch_run)
    if status.phase == "stopped":
        note(f"Stopped at {status.progress:.0%}. To go on: nmt train --resume {name}")
        return
    for key, moments in status.scores.items():
        bleu, chrf = (
            " -> ".join(f"{m[score]:.1f}" for m in moments.values()) for score in ("bleu", "chrf")
        )
        print(f"{_SETS[key]} ({moments['after']['pairs']}): BLEU {bleu}, chrF {chrf}")
    for chinese, english in status.terms.items():
        note(f"New in the model's dictionary: {chinese} = {english}")
    note(f"Finished in {status.seconds / 60:.1f} minutes. To use the model: nmt models use {name}")


def watch_run(run: Run) -> jobs.Watch:
    note(f"Run {run.name}: {run.plan.summary}")
    note("{pairs:,} pairs to train on, {held_out_pairs:,} held out".format(**run.plan.data))
    ticker, checks = Ticker(10), len(run.status().checks)

    def watch(status: Status) -> None:
        nonlocal checks
        if status.phase == "preparing":
            note(f"Device: {status.device}. Preparing the data.")
        elif status.phase == "scoring":
            note("Scoring the best weights.")
        elif status.phase == "training":
            epoch = status.epoch + bool(status.batch or status.part)
            line = f"{status.progress:4.0%}  epoch {epoch}  step {status.steps}"
            if checked := len(status.checks) > checks and status.checks[-1]["loss"] is not None:
                line += "  loss {loss:.3f}  dev BLEU {bleu:.1f}".format(**status.checks[-1])
            if status.seconds_left is not None:
                line += "  {}:{:02} left".format(*divmod(round(status.seconds_left), 60))
            ticker.note(line, always=checked)
            checks = len(status.checks)

    return watch
