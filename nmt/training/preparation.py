"""All that a run needs before its first step: the data, and any model that it goes on from."""

from typing import NamedTuple

from nmt.corpus import Split
from nmt.inference.translator import Translator, build
from nmt.storage import checkpoint
from nmt.storage.checkpoint import Weights
from nmt.training.adapt.rehearsal import lesson
from nmt.training.adapt.terms import find_terms, harmless
from nmt.training.data.feed import Feed
from nmt.training.run import Run


class Parent(NamedTuple):
    translator: Translator
    weights: Weights


class Prepared(NamedTuple):
    pairs: Split
    feed: Feed
    parent: Parent | None
    terms: dict[str, str]  # found just now; a resumed run has its own in its status


def prepare(run: Run) -> Prepared:
    """A new run's vocabularies are stored here. A resumed run reads them."""
    config, recipe = run.plan.config, run.plan.recipe
    split, stored = run.pairs(), run.vocabulary()
    pairs, parent, inherited, terms = split.train, None, None, {}
    if run.plan.parent:
        model = checkpoint.load(run.start)
        with checkpoint.reading(run.start):  # finds damaged weights before any work is done
            parent = Parent(build(model), model.weights)
        if config.dictionary and not stored:
            terms = find_terms(pairs, parent.translator, model.vocabulary)
            terms = harmless(terms, split.dev + split.held_out, parent.translator, model.vocabulary)
        inherited = model.vocabulary.with_terms(terms)
        pairs = lesson(split, parent.translator, stored or inherited, recipe)
    feed = Feed(pairs, config, recipe, inherited, stored)
    if not stored:
        feed.vocabulary.save(run.folder)
    return Prepared(split, feed, parent, terms)
