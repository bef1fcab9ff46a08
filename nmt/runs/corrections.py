"""Retrain on the Document page's corrections and glossary."""

from collections.abc import Mapping, Sequence

from nmt.config import MAX_TRAINING_WORDS, MAX_WORDS
from nmt.corpus import Corpus, Pair, general_pairs, without
from nmt.corpus.sources import BUILT_IN_LANGUAGES
from nmt.errors import NmtError
from nmt.runs import jobs
from nmt.text.languages import Languages
from nmt.training.plan import Request
from nmt.training.run import Run

# General sentences stand in for held-out pairs, so that every correction is learned. They are too
# few to choose the weights or to move the verdicts.
_CHECKED = 14


def fits(pair: Pair, languages: str) -> bool:
    """Whether a model of these languages can train on it."""
    sides = Languages.of(languages)
    return sides.source.reads(pair.source) and all(
        side.length(text) <= (MAX_TRAINING_WORDS if side.spaced else MAX_WORDS)
        for side, text in zip(sides, pair, strict=True)
    )


def retrain(model: str, name: str, corrections: Sequence[Pair], terms: Mapping[str, str]) -> Run:
    """`name` is that of the run's corpus. The terms enter the new model's dictionary."""
    request = Request(start=model)
    languages = request.config().languages
    pairs = [p for p in (*corrections, *map(Pair._make, terms.items())) if fits(p, languages)]
    if not pairs:
        raise NmtError("Correct a sentence or add a term first.")
    dev = None
    if languages in BUILT_IN_LANGUAGES:  # a run leaves out any pair that is among these
        dev = without(general_pairs(languages), pairs)[:_CHECKED]
    return jobs.start(request, Corpus(name, pairs, []), dev, terms)
