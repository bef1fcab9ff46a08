"""Whether what a folder holds can be a model. Each fault is a ValueError with a `Message`."""

import math
import sys
from contextlib import suppress
from typing import Any

import numpy as np

from nmt.config import ARCHITECTURES, ModelConfig
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.languages import check_languages

MISFIT = Message("its weights do not fit its configuration, so may be another model's")
_WIDEST_UNUSED = 4096  # attention units, which not every network has weights for
_MOST_LAYERS = 24


def checked_config(stored: dict[str, Any]) -> ModelConfig:
    stored = dict(stored)
    if (name := stored.pop("architecture")) not in ARCHITECTURES:
        raise _unsound("architecture", name)
    config, defaults = ARCHITECTURES[name](**stored), ARCHITECTURES[name]()
    for key, value in stored.items():
        if not _is_sound(key, value, getattr(defaults, key)):
            raise _unsound(key, value)
    return config


def _unsound(key: str, value: Any) -> ValueError:
    return ValueError(Message("{key} cannot be {value}", key=key, value=repr(value)[:40]))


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
        return min(1, default) <= value <= (_MOST_LAYERS if key.endswith("layers") else math.inf)
    if type(value) is dict:
        least = 0 if key == "penalties" else -sys.float_info.max
        return all(type(w) is float and least <= w < math.inf for w in value.values())
    return key != "cell" or value in ("gru", "lstm")


def check_weights(weights: dict[str, np.ndarray], config: ModelConfig) -> None:
    """Refuse weights that do not fit, before a network of a wrong size takes all the memory."""
    if not all(a.dtype.kind == "f" and np.isfinite(a).all() for a in weights.values()):
        raise ValueError(Message("some of its weights are not numbers"))
    sizes = {size for array in weights.values() for size in array.shape}
    wide = {n for key, n in config.shape.items() if key.endswith("units") and n > _WIDEST_UNUSED}
    if not config.sizes | wide <= sizes:
        raise ValueError(MISFIT)
