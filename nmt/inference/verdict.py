"""Whether a translation kept its sentence's meaning: the evidence, the cautions and the verdict."""

import math
from typing import NamedTuple

from nmt.config import ModelConfig
from nmt.directions.direction import Findings, Measure
from nmt.inference.reader import Input
from nmt.inference.search import Hypothesis
from nmt.locale import Message, listed
from nmt.text.pieces import END
from nmt.text.vocabulary import Vocabulary

BIAS = "bias"  # among a configuration's `evidence_weights`
_LONG = 20  # words; dev BLEU is over 35 on short sentences, and under 14 beyond this
_NAMED = 8  # terms at most, in a caution


class Judgement(NamedTuple):
    confidence: float
    evidence: dict[str, Measure]
    trust: float  # from 0 to 1
    cautions: list[str]
    verdict: str


def judge(
    given: Input, best: Hypothesis, findings: Findings, config: ModelConfig, vocabulary: Vocabulary
) -> Judgement:
    """A translation that is known to have lost something is never "good"."""
    mean = min(0.0, best.log_probability / len(best.tokens))
    length = math.log(len(given.words) + 1)
    evidence = {"surprise": Measure(-mean), "length": Measure(length), **findings.measures}
    trust = (
        weighed(evidence, config.evidence_weights) if config.evidence_weights else math.exp(mean)
    )
    losses = findings.cautions
    if unused := _unused_terms(given, best, vocabulary)[:_NAMED]:
        language, words = vocabulary.target.name, listed(unused)
        losses = [*losses, Message("The {language} lacks {words}.", language=language, words=words)]
    verdict = ""
    if config.fair_from is not None and config.good_from is not None:
        good = trust > config.good_from and not losses and best.tokens[-1] == END
        verdict = "good" if good else "fair" if trust > config.fair_from else "poor"
    cautions = [*_of_length(given, best, config), *losses]
    return Judgement(math.exp(mean), evidence, trust, cautions, verdict)


def names_a_loss(caution: str) -> bool:
    """Whether a caution names words, and is not one about the sentence's length."""
    return isinstance(caution, Message) and "{words}" in caution.id


def weighed(evidence: dict[str, Measure], weights: dict[str, float]) -> float:
    """The logistic regression's probability."""
    odds = sum(weights.get(name, 0) * measure.value for name, measure in evidence.items())
    return (1 + math.tanh((weights.get(BIAS, 0) + odds) / 2)) / 2


def _of_length(given: Input, best: Hypothesis, config: ModelConfig) -> list[str]:
    cautions: list[str] = []
    if len(given.words) > (longest := min(2 * config.usual_words, _LONG)):
        cautions.append(
            Message(
                "This sentence has {count} words, and the model often errs beyond {usual}. "
                "Shorter sentences come out better.",
                count=len(given.words),
                usual=longest,
            )
        )
    if best.tokens[-1] != END:
        cautions.append(Message("The model did not end this translation, so it was stopped."))
    return cautions


def _unused_terms(given: Input, best: Hypothesis, vocabulary: Vocabulary) -> list[str]:
    """The glossary's terms in the sentence whose translation was not written."""
    glossary, offered = vocabulary.glossary, given.source.offered
    return [
        word.typed
        for word in given.words
        if any(offered[part] not in best.tokens for part in glossary.get(word.text, "").split())
    ]
