"""The network, to be read beside Bahdanau, Cho and Bengio (2015), arXiv:1409.0473.

Read `encoder`, `attention`, `decoder`, `output`, `network`; `coverage` is not in the paper. In the
shapes, B is the batch, S the source words, T the target steps, G a word's gloss slots, V the pieces
and E the embedding.
"""

import nmt.quiet  # noqa: F401
from nmt.config import ModelConfig
from nmt.model.attention import BahdanauAttention
from nmt.model.decoder import Decoder
from nmt.model.encoder import Encoder

__all__ = ["BahdanauAttention", "Decoder", "Encoder", "ModelConfig"]
