"""The network of each architecture. `nmt.config.ARCHITECTURES` has their configurations."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nmt.config import ModelConfig
from nmt.model.bahdanau import Bahdanau
from nmt.model.luong import Luong
from nmt.model.network import Network
from nmt.model.pointer.network import Pointer
from nmt.model.transformer import Transformer
from nmt.text.vocabulary import SourceIds

NETWORKS: dict[str, Callable[[Any], Network]] = {
    "pointer": Pointer,
    "bahdanau": Bahdanau,
    "luong": Luong,
    "transformer": Transformer,
}


def create_network(config: ModelConfig) -> Network:
    """With random weights."""
    network = NETWORKS[config.architecture](config)
    # Keras makes a layer's weights when it first runs.
    words, slots = np.ones((1, 2), np.int32), np.ones((1, 2, 1), np.int32)
    network(SourceIds(words, slots, slots, slots, slots), words)
    return network
