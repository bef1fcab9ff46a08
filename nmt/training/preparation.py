"""All that a run needs before its first step: the data, and any model that it goes on from."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nmt.config import ModelConfig, Recipe
from nmt.corpus import Pair
from nmt.inference.translator import Translator, build
from nmt.storage import checkpoint
from nmt.storage.checkpoint import Weights
from nmt.text.languages import Languages
from nmt.text.vocabulary import Vocabulary
from nmt.training.adapt.rehearsal import with_rehearsal
from nmt.training.adapt.terms import find_terms, harmless
from nmt.training.data.examples import Examples, make_examples, split_pairs
from nmt.training.data.feed import Feed
from nmt.training.data.glossing import GLOSSING
from nmt.training.run import Plan, Run


class Parent(NamedTuple):
    translator: Translator
    weights: Weights
    vocabulary: Vocabulary


class Prepared(NamedTuple):
    config: ModelConfig  # with the vocabularies' sizes
    dev: list[Pair]
    held_out: list[Pair]
    feed: Feed
    parent: Parent | None
    terms: dict[str, str]


def prepare(run: Run) -> Prepared:
    """Make and store a new run's vocabularies, terms and examples, or read a resumed run's."""
    config, split, vocabulary = run.plan.config, run.pairs(), run.vocabulary()
    parent, inherited, terms = None, None, run.status().terms
    if run.plan.parent:
        model = checkpoint.load(run.start)
        with checkpoint.reading(run.start):  # finds damaged weights before any work is done
            parent = Parent(build(model), model.weights, model.vocabulary)
    if parent and not run.plan.recipe.refit:
        # A further stage on the same pairs has no new terms to find.
        finds = config.dictionary and parent.translator.core.direction.finds_terms
        if finds and not vocabulary and "earlier_stages" not in run.plan.data:
            found = find_terms(split.train, parent.translator, model.vocabulary)
            found = harmless(found, split.dev + split.held_out, parent.translator, model.vocabulary)
            terms = found | terms  # those of a user's glossary are there already
            run.report(replace(run.status(), terms=terms))
        inherited = vocabulary or model.vocabulary.with_terms(terms)
    if vocabulary and run.examples.exists():
        with checkpoint.reading(run.folder):
            examples = Examples.load(run.examples)
    else:
        pairs = split.train
        if parent and inherited:
            pairs = with_rehearsal(split, parent.translator, inherited, run.plan.recipe)
        files = _files(pairs, split.train, run.plan)
        made, examples = read_pairs(pairs, config, run.plan.recipe, inherited, vocabulary, files)
        if not vocabulary:
            made.save(run.folder)
        examples.save(run.examples)
        vocabulary = made
    usual = config.usual_words or int(np.percentile(examples.sources.lengths, 99))
    config = replace(vocabulary.sized(config), usual_words=usual)
    feed = Feed(examples, vocabulary, run.plan.recipe)
    return Prepared(config, split.dev, split.held_out, feed, parent, terms)


def read_pairs(
    pairs: Sequence[Pair],
    config: ModelConfig,
    recipe: Recipe,
    parent: Vocabulary | None = None,
    stored: Vocabulary | None = None,
    files: Sequence[int] = (),
) -> tuple[Vocabulary, Examples]:
    """Learn the vocabularies from the pairs, or add their new words to the `parent`'s.

    A format 1 run has them `stored`: made anew by another version, their order could differ.
    """
    known = stored or parent
    languages = known.languages if known else Languages.of(config.languages)
    glossing = GLOSSING[config.languages] if config.dictionary else None
    if glossing:
        count, rng = round(recipe.frames * len(pairs)), random.Random(recipe.seed)
        pairs = [*pairs, *glossing.frames(count, languages, pairs, rng)]
    if glossing and not known:
        languages = glossing.fitted(languages, pairs)
    sources, targets = split_pairs(pairs, languages)
    vocabulary = stored or (
        parent.extended(sources)
        if parent
        else Vocabulary.learn(languages, sources, targets, config)
    )
    linked = bool(recipe.guidance or recipe.swapped)
    examples = make_examples(sources, targets, vocabulary, linked, files)
    if glossing and not known:  # a parent has learned to rely on its own order
        entries = glossing.ranked(examples, languages)
        vocabulary = vocabulary.with_source(languages.source.with_entries(entries))
    return vocabulary, examples


def _files(pairs: Sequence[Pair], train: list[Pair], plan: Plan) -> list[int]:
    """The number of each pair's corpus, or -1 for a rehearsed pair."""
    sizes = plan.data.get("pairs_by_file", [len(train)])
    numbers: list[int] = np.repeat(np.arange(len(sizes)), sizes).tolist()
    if pairs is train:
        return numbers
    file_of = dict(zip(train, numbers, strict=True))
    return [file_of.get(pair, -1) for pair in pairs]
