"""What the lesson's pictures ask of a lab, beyond what its users do."""

import numpy as np

from nmt.inference.core import Core, Decoded
from nmt.lab.heads import heads_in, without_positions
from nmt.lab.lab import Lab
from nmt.views.figures.data import Flow, TransformerFlow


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


def transformer_flow(core: Core, decoded: Decoded) -> TransformerFlow:
    """The same for a Transformer."""
    source, best = decoded.given.source, decoded.best
    batch, steps = core.encoded([source]), list(core.traces([source], best.tokens))
    encoded = {name: rows[0] for name, rows in batch.items()}
    return TransformerFlow(
        decoded.sentence,
        encoded["inputs"] - without_positions(core).encoded([source])["inputs"][0],
        encoded["encoder_stream"],
        np.stack([step["decoder_stream"][0] for step in steps], 1),
        encoded["encoder_queries"],
        encoded["encoder_keys"],
        encoded["encoder_values"],
        heads_in(batch, steps),
        [core.vocabulary.pieces.label(token, source.copies) for token in best.tokens],
        np.exp(best.steps).tolist(),
    )
