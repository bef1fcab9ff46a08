"""From a run's pairs to each epoch's batches. The seed and the epoch alone decide them."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nmt.config import ModelConfig, Recipe
from nmt.corpus import Pair
from nmt.text.languages import Languages
from nmt.text.vocabulary import Vocabulary
from nmt.training.data.augment import Augmenter
from nmt.training.data.batches import Batch, group, make_batch
from nmt.training.data.examples import make_examples
from nmt.training.data.frames import frame_pairs

_FEWEST_STEPS = 10  # in an epoch: a small corpus gets small batches


class Feed:
    def __init__(
        self,
        pairs: Sequence[Pair],
        config: ModelConfig,
        recipe: Recipe,
        parent: Vocabulary | None = None,
        stored: Vocabulary | None = None,
    ) -> None:
        """It learns the vocabularies from the pairs, or adds their new words to the `parent`'s.

        A resumed run has them `stored`: made anew by another version, their order could differ.
        """
        self._recipe = recipe
        known = stored or parent
        source, target = languages = known.languages if known else Languages.of(config.languages)
        dictionary = source.dictionary if config.dictionary else None
        if dictionary:
            count = round(recipe.frames * len(pairs))
            pairs = [*pairs, *frame_pairs(count, dictionary, random.Random(recipe.seed))]
        sources = [[word.text for word in source.words(pair.source)] for pair in pairs]
        targets = [target.chunks(pair.target) for pair in pairs]
        self.vocabulary = stored or (
            parent.extended(sources)
            if parent
            else Vocabulary.learn(languages, sources, targets, config)
        )
        usual = config.usual_words or int(np.percentile(list(map(len, sources)), 99))
        self.config = replace(self.vocabulary.sized(config), usual_words=usual)
        examples = make_examples(
            sources, targets, self.vocabulary, bool(recipe.guidance or recipe.swapped)
        )
        self._augmenter = Augmenter(examples, dictionary, recipe)
        tokens = sum(len(example.target) + 1 for example in examples)
        self._step_tokens = min(recipe.batch_units, tokens // _FEWEST_STEPS)
        self._epoch = -1

    def steps(self, epoch: int, shards: int) -> int:
        if epoch != self._epoch:
            rng = random.Random(f"{self._recipe.seed} {epoch}")
            examples = self._augmenter.epoch(rng)
            self._groups = group(examples, self.vocabulary, self._step_tokens // shards, rng)
            self._seed = rng.getrandbits(30)
            self._epoch = epoch
        return -(-len(self._groups) // shards)

    def batches(self, epoch: int, step: int, shards: int) -> list[Batch]:
        self.steps(epoch, shards)
        return [
            make_batch(
                self._groups[index % len(self._groups)],  # the last step fills up from the first
                self.vocabulary,
                self._recipe.word_dropout,
                self._seed + index,
            )
            for index in range(step * shards, (step + 1) * shards)
        ]
