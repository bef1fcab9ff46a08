"""The finished runs become one folder, in which the models share their vocabularies."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from nmt.paths import replacing
from nmt.storage import checkpoint
from nmt.storage.checkpoint import DESCRIPTION, LESSON, WEIGHTS
from nmt.text.vocabulary import FILES
from nmt.training.run import Run

SNAPSHOTS = "snapshots"
_CHECKS = 0, 1, 2, 3, 4, 6  # whose weights are kept: attention forms early


def pack(runs: Mapping[str, Run], folder: Path) -> None:
    shown = runs["bahdanau"]
    for kind, run in runs.items():
        (folder / kind).mkdir(parents=True, exist_ok=True)
        for name in (DESCRIPTION, WEIGHTS):
            shutil.copyfile(run.folder / name, folder / kind / name)
    for name in FILES:  # the same pairs gave each run the same ones
        if (shown.folder / name).exists():
            shutil.copyfile(shown.folder / name, folder / name)
    (folder / SNAPSHOTS).mkdir(exist_ok=True)
    for old in (folder / SNAPSHOTS).glob("*.npz"):
        old.unlink()
    for number, check in enumerate(shown.status().checks[:-1]):
        if number in _CHECKS:
            weights = checkpoint.read_weights(shown.snapshots / check["snapshot"])
            rounded: dict[str, Any] = {name: _coarse(array) for name, array in weights.items()}
            with replacing(folder / SNAPSHOTS / f"{check['steps']}.npz") as file:
                np.savez_compressed(file, **rounded)
    checkpoint.write_versioned(folder / LESSON, {})


def _coarse(array: np.ndarray) -> np.ndarray:
    """Round to four significant bits, which compress to half the size."""
    mantissa, exponent = np.frexp(array.astype(np.float32))
    return np.asarray(np.ldexp(np.round(mantissa * 16) / 16, exponent), np.float16)
