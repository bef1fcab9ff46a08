"""The hardware that a run trains on."""

from contextlib import suppress
from typing import Any, NamedTuple

import joblib

from nmt.errors import NmtError
from nmt.locale import Message, listed
from nmt.quiet import tf
from nmt.training.cluster import in_cluster


class Devices(NamedTuple):
    strategy: Any
    precision: str  # a Keras dtype policy
    description: str
    xla: bool  # whether it can compile for the device


def find_devices() -> Devices:
    """Every GPU that TensorFlow sees, or else the CPU; and the other machines in `TF_CONFIG`."""
    _halve_threads()
    gpus = [
        tf.config.experimental.get_device_details(g) for g in tf.config.get_visible_devices("GPU")
    ]
    # bfloat16 needs no loss scaling. GPUs before Ampere lack it, and stay with float32.
    mixed = gpus and all(gpu.get("compute_capability", (0, 0)) >= (8, 0) for gpu in gpus)
    parts = [f"GPU {gpu.get('device_name', '')}".strip() for gpu in gpus]
    parts = parts or [Message("CPU, {count} cores", count=joblib.cpu_count())]
    if in_cluster():
        try:
            strategy = tf.distribute.MultiWorkerMirroredStrategy()
        except (ValueError, tf.errors.OpError) as error:
            cause = str(error).partition("\n")[0]
            raise NmtError("Cannot join the cluster in TF_CONFIG: {cause}", cause=cause) from error
    elif len(local := tf.config.list_logical_devices("GPU" if gpus else "CPU")) > 1:
        strategy = tf.distribute.MirroredStrategy(local)
    else:
        strategy = tf.distribute.get_strategy()
    if strategy.num_replicas_in_sync > 1:
        parts.append(Message("{count} replicas", count=strategy.num_replicas_in_sync))
    if mixed:
        parts.append(Message("mixed precision"))
    xla = all("compute_capability" in gpu for gpu in gpus)  # CUDA's; tensorflow-metal has no XLA
    return Devices(strategy, "mixed_bfloat16" if mixed else "float32", listed(parts), xla)


def _halve_threads() -> None:
    """Give each operation half of the cores, since training runs two batches side by side.

    It does nothing if the calling program has set the threads or already used TensorFlow.
    """
    if not tf.config.threading.get_intra_op_parallelism_threads():
        with suppress(RuntimeError):
            tf.config.threading.set_intra_op_parallelism_threads(max(1, joblib.cpu_count() // 2))
