"""A Transformer's attention heads: their weights, and the switches that silence them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from nmt.config import TransformerConfig
from nmt.errors import NmtError
from nmt.inference.core import Core, Decoded

PARTS = "encoder", "decoder", "cross"


class Heads(NamedTuple):
    """Each is (layers, heads, queries, keys). The decoder has a query for each step."""

    encoder: np.ndarray  # source words on source words, with the end marker
    decoder: np.ndarray  # steps on the start token and the tokens written before
    cross: np.ndarray  # steps on source words


def head_weights(core: Core, decoded: Decoded) -> Heads:
    _config(core)
    sources = [decoded.given.source]
    steps = list(core.traces(sources, decoded.best.tokens))
    own = [step["decoder_heads"][0] for step in steps]
    padded = [np.pad(row, [(0, 0), (0, 0), (0, len(own) - row.shape[-1])]) for row in own]
    cross = [step["cross_heads"][0] for step in steps]
    return Heads(core.encoded(sources)["encoder_heads"][0], np.stack(padded, 2), np.stack(cross, 2))


def silenced(core: Core, heads: Iterable[tuple[str, int, int]]) -> Core:
    """The same model, in which these heads add nothing to their layer's output."""
    config = _config(core)
    known = [(p, n, h) for p in PARTS for n in range(config.layers) for h in range(config.heads)]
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


def _config(core: Core) -> TransformerConfig:
    if not isinstance(core.config, TransformerConfig):
        raise NmtError("Only a Transformer has heads, and this model is a recurrent network.")
    return core.config
