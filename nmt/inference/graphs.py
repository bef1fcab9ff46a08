"""A network's exported graphs, and where they are kept.

They depend on the network's shape and code, and not on its weights, so models of one shape share
them. They are never taken from a model's folder, since a graph is a kind of program.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
import threading
import zlib
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from nmt.config import ModelConfig
from nmt.errors import NmtError
from nmt.paths import bundled, cache_folder, child_environment, replacing

SHIPPED = bundled("checkpoints") / "graphs"
_CODE = "model/**/*.py", "inference/live.py", "inference/export.py"
_EXPORTING = threading.Lock()  # each export takes a gigabyte


class Graphs(NamedTuple):
    graphs: dict[str, bytes]  # "start" and "step", in ONNX
    initializers: dict[str, list[str]]  # the weights that each is loaded with
    shapes: dict[str, list[int | None]]  # of all the weights; None stands for any size

    def save(self, path: Path) -> None:
        weights = json.dumps({"initializers": self.initializers, "shapes": self.shapes})
        files = {f"{name}.onnx": graph for name, graph in self.graphs.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file, ZipFile(file, "w") as archive:
            for name, content in (files | {"weights.json": weights.encode()}).items():
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)

    @classmethod
    def load(cls, path: Path) -> "Graphs":
        with ZipFile(path) as archive:  # its checksums show any damage
            weights = json.loads(archive.read("weights.json"))
            return cls({n: archive.read(f"{n}.onnx") for n in ("start", "step")}, **weights)


def graphs_for(config: ModelConfig) -> Graphs:
    """The shipped or cached graphs of a network. If there are none, it exports and caches them."""
    cached = cache_folder() / file_name(config)
    if found := _stored(SHIPPED / cached.name) or _stored(cached):
        return found
    with _EXPORTING:
        if not (found := _stored(cached)):
            found = exported(config)
            with suppress(OSError):  # with no cache, the next start is slow too, but works
                found.save(cached)
        return found


def exported(config: ModelConfig) -> Graphs:
    """Export in a process of its own, so that this one stays free of TensorFlow."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graphs.zip"
        done = subprocess.run(
            [sys.executable, "-P", "-m", "nmt.inference.export", json.dumps(asdict(config)), path],
            env=child_environment() | {"CUDA_VISIBLE_DEVICES": "-1"},  # no cuDNN in the graph
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2][:200] or str(done.returncode)
            raise NmtError("The model's graphs could not be exported: {cause}", cause=cause)
        return Graphs.load(path)


def file_name(config: ModelConfig) -> str:
    """The name of a network's graphs. It changes with the code, so stale ones are never found."""
    digest = hashlib.sha256(json.dumps([config.shape, _code()], sort_keys=True).encode())
    return f"{config.architecture}-{digest.hexdigest()[:16]}.zip"


@cache
def _code() -> list[str]:
    package = Path(__file__).parents[1]
    return sorted(path.read_text("utf-8") for pattern in _CODE for path in package.glob(pattern))


def _stored(path: Path) -> Graphs | None:
    with suppress(OSError, ValueError, KeyError, EOFError, RuntimeError, BadZipFile, zlib.error):
        return Graphs.load(path)
    return None
