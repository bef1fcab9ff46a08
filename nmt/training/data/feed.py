"""From a run's examples to its batches. The seed and the place in the run alone decide them."""

import math
import random
from typing import NamedTuple

import numpy as np

from nmt.config import Recipe
from nmt.text.vocabulary import Vocabulary
from nmt.training.data.augment import Augmenter
from nmt.training.data.batches import Batch, group, make_batch
from nmt.training.data.examples import Examples
from nmt.training.data.glossing import GLOSSING

_FEWEST_STEPS = 10  # in an epoch: a small corpus gets small batches
_PART = 60_000  # pairs. Only one part of an epoch is in memory as words.


class Place(NamedTuple):
    epoch: int = 0
    part: int = 0
    final: bool = False  # whether the corpora have their final weights


class Feed:
    def __init__(self, examples: Examples, vocabulary: Vocabulary, recipe: Recipe) -> None:
        self.vocabulary, self._examples, self._recipe = vocabulary, examples, recipe
        glossing = GLOSSING[vocabulary.languages.codes] if vocabulary.glossed else None
        self._swapper = glossing.swapper(vocabulary.source) if glossing else None
        tokens = len(examples.targets.ids) + len(examples)
        self._step_tokens = min(recipe.batch_units, tokens // _FEWEST_STEPS)
        self._size = max(1.0, self._weights(recipe.weights).sum())  # of an epoch, in pairs
        self.parts = math.ceil(self._size / _PART)
        self._place: Place | None = None
        self._chosen = np.array([])

    def steps(self, place: Place, shards: int) -> int:
        if place != self._place:
            self._groups = []  # frees the last part first
            if not np.array_equal(chosen := self.chosen(place), self._chosen):
                examples = [self._examples[index] for index in chosen.tolist()]
                self._augmenter = Augmenter(examples, self._swapper, self._recipe)
            rng = random.Random(f"{self._recipe.seed} {place.epoch * self.parts + place.part}")
            varied = self._augmenter.epoch(rng)
            tokens = self._step_tokens // shards
            self._groups = group(varied, self.vocabulary, tokens, rng)
            self._seed = rng.getrandbits(30)
            self._place, self._chosen = place, chosen
        return -(-len(self._groups) // shards)

    def batches(self, place: Place, step: int, shards: int) -> list[Batch]:
        self.steps(place, shards)
        return [
            make_batch(
                self._groups[index % len(self._groups)],  # the last step fills up from the first
                self.vocabulary,
                self._recipe.word_dropout,
                self._seed + index,
            )
            for index in range(step * shards, (step + 1) * shards)
        ]

    def chosen(self, place: Place) -> np.ndarray:
        """The examples of a part. One of weight 2.5 comes in an epoch two times or three."""
        recipe = self._recipe
        weights = self._weights((recipe.final_weights if place.final else ()) or recipe.weights)
        rng = np.random.default_rng([recipe.seed, place.epoch])
        order = rng.permutation(len(weights))
        total = np.cumsum(weights[order] * (self._size / weights.sum()))
        epoch = rng.permutation(np.repeat(order, np.diff(total.round(), prepend=0).astype(int)))
        return np.sort(np.array_split(epoch, self.parts)[place.part])

    def _weights(self, by_file: tuple[float, ...]) -> np.ndarray:
        """Each example's weight. Those of no file, which are numbered -1, have the weight 1."""
        files = self._examples.files
        weights = np.array([*by_file, 1.0])[files] if by_file else np.ones(len(files))
        return weights if weights.any() else weights + 1  # every weighted pair was held out
