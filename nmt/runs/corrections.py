"""Retrain on a document's corrections and its glossary."""

from collections.abc import Mapping, Sequence

from nmt.config import MAX_TRAINING_WORDS, MAX_WORDS
from nmt.corpus import Corpus, Pair, general_pairs
from nmt.corpus.sources import BUILT_IN_LANGUAGES
from nmt.errors import NmtError
from nmt.runs import jobs
from nmt.training.plan import Request
from nmt.training.run import Run

# General sentences stand in for held-out pairs, so that every correction is learned. They are too
# few to choose the weights or to move the verdicts.
_CHECKED = 14


def fits(pair: Pair) -> bool:
    """Whether it is short enough to train on."""
    return len(pair.source) <= MAX_WORDS and pair.target.count(" ") < MAX_TRAINING_WORDS


def retrain(model: str, name: str, corrections: Sequence[Pair], terms: Mapping[str, str]) -> Run:
    """`name` is the document's. The terms enter the new model's dictionary."""
    pairs = list(filter(fits, (*corrections, *map(Pair._make, terms.items()))))
    if not pairs:
        raise NmtError("Correct a sentence or add a term first.")
    request = Request(start=model)
    languages = request.config().languages
    dev = general_pairs(languages)[:_CHECKED] if languages in BUILT_IN_LANGUAGES else None
    return jobs.start(request, Corpus(name, pairs, []), dev, terms)
