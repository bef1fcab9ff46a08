"""A Transformer's attention heads: their weights, and the switches that silence them."""

from collections.abc import Iterable, Sequence

import numpy as np

from nmt.config import ModelConfig, TransformerConfig
from nmt.errors import NmtError
from nmt.inference.core import Core, Decoded
from nmt.inference.engine import Arrays
from nmt.views.captions import NO_HEADS
from nmt.views.figures.data import Head, Heads


def head_weights(core: Core, decoded: Decoded) -> Heads:
    transformer(core.config)
    sources = [decoded.given.source]
    return heads_in(core.encoded(sources), list(core.traces(sources, decoded.best.tokens)))


def heads_in(encoded: Arrays, steps: Sequence[Arrays]) -> Heads:
    """From one sentence's traces."""
    own = [step["decoder_heads"][0] for step in steps]
    padded = [np.pad(row, [(0, 0), (0, 0), (0, len(own) - row.shape[-1])]) for row in own]
    cross = [step["cross_heads"][0] for step in steps]
    return Heads(encoded["encoder_heads"][0], np.stack(padded, 2), np.stack(cross, 2))


def silenced(core: Core, heads: Iterable[Head]) -> Core:
    """The same model, in which these heads add nothing to their layer's output."""
    config, known = transformer(core.config), every_head(core.config)
    switches = core.switches.copy()
    for head in heads:
        if not isinstance(head, tuple | list) or tuple(head) not in known:
            raise NmtError(
                "There is no head {head}. Give a list of (part, layer, head), with the part "
                "encoder, decoder or cross, a layer from 0 to {layers} and a head from 0 to "
                "{heads}.",
                head=repr(head)[:40],
                layers=config.layers - 1,
                heads=config.heads - 1,
            )
        switches[1 + known.index((head[0], head[1], head[2]))] = 0
    return core.with_switches(switches)


def without_positions(core: Core) -> Core:
    """The same model, whose encoder is not told where the words stand."""
    return core.with_switches(core.switches * (np.arange(transformer(core.config).switches) > 0))


def every_head(config: ModelConfig) -> list[Head]:
    layers, heads = transformer(config).layers, transformer(config).heads
    return [(part, n, h) for part in Heads._fields for n in range(layers) for h in range(heads)]


def transformer(config: ModelConfig) -> TransformerConfig:
    if not isinstance(config, TransformerConfig):
        raise NmtError(NO_HEADS)
    return config
