"""What a run writes as it goes: its model, its snapshots, and the state to resume from."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from nmt.config import SNAPSHOT_BYTES, ModelConfig
from nmt.paths import replacing
from nmt.storage import checkpoint
from nmt.storage.checkpoint import Weights
from nmt.training.learner import Learner
from nmt.training.run import Run, Status

_NPZ_OVERHEAD = 10**5  # bytes, at most


def save_model(run: Run, status: Status, config: ModelConfig, weights: Weights) -> None:
    record = {
        "parent": run.plan.parent,
        "data": run.plan.data,
        "recipe": asdict(run.plan.recipe),
        "device": status.device,
        "steps": status.steps,
        "seconds": round(status.seconds),
        "dev_bleu": [check["bleu"] for check in status.checks],
        "terms": status.terms,
        "scores": status.scores,
    }
    checkpoint.save(run.folder, config, weights, record)


def save_snapshot(run: Run, check: int, weights: Weights) -> str | None:
    """Keep these weights for the replay, if they are among those that the budget allows."""
    size = 2 * sum(array.size for array in weights.values()) + _NPZ_OVERHEAD  # as float16
    if check not in np.linspace(0, run.plan.recipe.checks, SNAPSHOT_BYTES // size).round():
        return None
    checkpoint.write_weights(run.snapshots / f"{check}.npz", weights)
    return f"{check}.npz"


def save_state(run: Run, status: Status, learner: Learner) -> None:
    arrays: dict[str, Any] = learner.state()
    with replacing(run.state) as file:
        np.savez(file, status=json.dumps(status.stored()), **arrays)


def restore_state(run: Run, learner: Learner) -> Status:
    arrays = checkpoint.read_weights(run.state)
    with checkpoint.reading(run.folder):
        learner.restore(arrays)
        return Status.from_stored(json.loads(str(arrays["status"])))
