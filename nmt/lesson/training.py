"""Train the lesson's models alike: on the same pairs, equally often, with one seed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nmt.corpus import Corpus, Pair, without
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.runs import jobs
from nmt.storage import store
from nmt.text.chinese import Chinese
from nmt.training.data.long_pairs import easiest
from nmt.training.plan import Request
from nmt.training.run import Run

_SHAPES = {
    "bahdanau": ("bahdanau", True),
    "no-attention": ("bahdanau", False),
    "luong": ("luong", True),
    "transformer": ("transformer", True),
}
_OF_EACH_LENGTH = 900  # long pairs
_HELD_OUT_EVERY = 18


class Data(NamedTuple):
    train: Corpus
    held_out: list[Pair]  # long pairs


def choose(short: Corpus, long: Sequence[Pair], test: list[Pair]) -> Data:
    groups = easiest(long, short.pairs, Chinese(), _OF_EACH_LENGTH)
    held_out = without([p for group in groups for p in group[::_HELD_OUT_EVERY]], short.pairs)
    pairs = without([*short.pairs, *(p for group in groups for p in group)], [*test, *held_out])
    return Data(Corpus(Message("{name} and long pairs", name=short.name), pairs, []), held_out)


def train(corpus: Corpus, dev: list[Pair], watch: Callable[[Run], jobs.Watch]) -> dict[str, Run]:
    """Train each model. A run that exists is resumed or, if it has finished, taken as it is."""
    runs = {}
    for kind, (architecture, attention) in _SHAPES.items():
        name = f"lesson-{kind}"
        if not (folder := store.folder_of(name)).exists():
            request = Request(
                preset="lesson", architecture=architecture, attention=attention, exclude_hsk=True
            )
            jobs.train(name, request, corpus, dev, watch)
        elif Run(folder).status().phase != "finished":
            jobs.resume(name, watch)
        runs[kind] = Run(folder)
        if runs[kind].status().phase != "finished":
            raise NmtError("The run {name} was stopped. The same command resumes it.", name=name)
    return runs
