"""Whether what a folder holds can be a model. Each fault is a ValueError with a `Message`."""

from contextlib import suppress
from dataclasses import fields
from typing import Any

import numpy as np

from nmt.config import ARCHITECTURES, ModelConfig
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.languages import check_languages

MISFIT = Message("its weights do not fit its configuration, so may be another model's")
_WIDEST_UNUSED = 4096  # attention units, which not every network has weights for


def checked_config(stored: dict[str, Any]) -> ModelConfig:
    config = ModelConfig(**stored)
    for field in fields(config):
        if not _is_sound(field.name, getattr(config, field.name), field.default):
            value = repr(getattr(config, field.name))[:40]
            raise ValueError(Message("{key} cannot be {value}", key=field.name, value=value))
    return config


def _is_sound(key: str, value: Any, default: Any) -> bool:
    if default is None or type(default) is float:
        in_range = type(value) in (int, float) and 0 <= value <= 1
        return (value is None and default is None) or (in_range and (key, value) != ("dropout", 1))
    if type(value) is not type(default):
        return False
    if key == "languages":
        with suppress(NmtError):
            return bool(check_languages(value) == value)
        return False
    if type(value) is int:
        return value >= min(1, default)
    return value in {"cell": ("gru", "lstm"), "architecture": ARCHITECTURES}.get(key, [value])


def check_weights(weights: dict[str, np.ndarray], config: ModelConfig) -> None:
    """Before a network is built, which for a wrong size could take all the memory."""
    if not all(a.dtype.kind == "f" and np.isfinite(a).all() for a in weights.values()):
        raise ValueError(Message("some of its weights are not numbers"))
    sizes = {size for array in weights.values() for size in array.shape}
    needed = {
        config.words,
        config.pieces,
        config.embedding,
        config.encoder_units,
        config.decoder_units,
    }
    if config.attention_units > _WIDEST_UNUSED:
        needed.add(config.attention_units)
    if not needed <= sizes or config.encoder_layers > len(weights):
        raise ValueError(MISFIT)
