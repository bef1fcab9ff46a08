"""What the lesson's pictures ask of a lab, beyond what its users do."""

import math

import numpy as np

from nmt.lab.lab import Lab
from nmt.results import Sentence
from nmt.views.figures.data import Flow


def flow(lab: Lab) -> Flow:
    """All that the network computed, for a picture of it."""
    encoded, found = lab.core.encoded([lab.decoded.given.source]), lab.steps()
    forward, backward = np.split(encoded["states"][0], 2, axis=-1)
    return Flow(
        lab.sentence,
        encoded["inputs"][0],
        forward,
        backward,
        encoded["annotations"][0],
        np.array([step.scores for step in found]),
        np.array([step.attention for step in found]),
        np.array([step.context for step in found]),
        np.array([encoded["first_state"][0], *(step.state for step in found)]),
        [step.written.label for step in found],
        [step.written.probability for step in found],
    )


def embeddings(lab: Lab, words: list[str]) -> np.ndarray:
    """The embeddings of words that the model knows."""
    return lab.core.engine.word_embeddings()[[lab.core.vocabulary.words[word] for word in words]]


def forced_with_ending(lab: Lab, translation: str) -> tuple[Sentence, float]:
    """What `Lab.force` gives, and the probability of the step that ends it."""
    sentence, given = lab.force(translation), lab.decoded.given
    forced = lab.core.force(given, lab.core.spell(translation, given))
    return sentence, math.exp(forced.best.steps[-1])
