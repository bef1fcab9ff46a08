"""Scores of a run's weights: at each check on dev pairs, and at the end on held-out ones."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, NamedTuple

from nmt.config import ModelConfig
from nmt.corpus import Pair, general_pairs
from nmt.corpus.sources import BUILT_IN_LANGUAGES
from nmt.evaluation.scores import evaluate, score, translate_pairs
from nmt.evaluation.verdicts import calibrated
from nmt.inference.core import Core
from nmt.inference.live import LiveEngine
from nmt.inference.translator import Translator
from nmt.model.network import Network
from nmt.results import Translation
from nmt.storage.checkpoint import Weights
from nmt.training.preparation import Prepared

_DEV_PAIRS = 1000  # scored at each check
_DEV_PAIRS_A_MINUTE = 50
_FEWEST_TO_CHOOSE_BY = 100  # with fewer dev pairs BLEU is noise, and the last weights are kept


class Check(NamedTuple):
    bleu: float  # greedy
    sample: dict[str, Any] | None  # the sample's `Sentence`
    config: ModelConfig  # with the verdicts' thresholds for these weights


class Scorer:
    """Translates with the network that is being trained, and leaves its weights as they were."""

    def __init__(self, network: Network, prepared: Prepared, minutes: float | None) -> None:
        self._network, self._prepared = network, prepared
        core = Core(network.config, prepared.feed.vocabulary, LiveEngine(network))
        self._translator = Translator(core)
        self._language = prepared.feed.vocabulary.target
        self._dev = checked_pairs(prepared.dev, minutes)
        by_length = sorted(self._dev, key=lambda pair: (len(pair.source), pair))
        self.sample_text = by_length[len(by_length) // 2].source

    def check(self, weights: Weights) -> Check:
        with self._holding(weights):
            outputs = translate_pairs(self._translator, self._dev, beam=1)
            [sample] = self._translator.translate_all([self.sample_text], beam=1)
        return Check(
            score(outputs, self._dev, self._language).bleu,
            asdict(sample.sentences[0]) if isinstance(sample, Translation) else None,
            calibrated(self._network.config, outputs, self._dev),
        )

    def is_best(self, bleu: float, earlier: list[float]) -> bool:
        return len(self._dev) < _FEWEST_TO_CHOOSE_BY or bleu >= max(earlier, default=0)

    def final(self, weights: Weights) -> tuple[dict[str, dict[str, Any]], ModelConfig]:
        """Each set's scores, before and after, and thresholds from the held-out pairs."""
        config, parent = self._network.config, self._prepared.parent
        sets = {"held_out": self._prepared.held_out}
        if parent and config.languages in BUILT_IN_LANGUAGES:
            sets["general"] = general_pairs(config.languages)
        with self._holding(weights):
            outputs = {name: translate_pairs(self._translator, sets[name]) for name in sets}
        scores = {}
        for name, pairs in sets.items():
            before = {"before": asdict(evaluate(parent.translator, pairs))} if parent else {}
            scores[name] = before | {"after": asdict(score(outputs[name], pairs, self._language))}
        return scores, calibrated(config, outputs["held_out"], sets["held_out"])

    @contextmanager
    def _holding(self, weights: Weights) -> Iterator[None]:
        learned = self._network.arrays()
        self._network.assign(weights)
        yield
        self._network.assign(learned)


def checked_pairs(dev: list[Pair], minutes: float | None) -> list[Pair]:
    """The dev pairs for each check: few in a short run, or the checks would use up its time."""
    affordable = max(_FEWEST_TO_CHOOSE_BY, _DEV_PAIRS_A_MINUTE * (minutes or math.inf))
    return random.Random(0).sample(dev, round(min(len(dev), _DEV_PAIRS, affordable)))
