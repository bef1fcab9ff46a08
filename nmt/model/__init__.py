"""The networks. Read `bahdanau.py` first: it is the paper's model, whole.

`network.py` says what every network offers, `luong.py` changes the attention, and `pointer/` is the
shipped network, whose layers are the public names below.
"""

import nmt.quiet  # noqa: F401
from nmt.config import ModelConfig
from nmt.model.pointer.attention import BahdanauAttention
from nmt.model.pointer.decoder import Decoder
from nmt.model.pointer.encoder import Encoder

__all__ = ["BahdanauAttention", "Decoder", "Encoder", "ModelConfig"]
