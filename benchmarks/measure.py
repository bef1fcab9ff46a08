"""What the benchmarks share."""

import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable
from multiprocessing.pool import Pool
from pathlib import Path
from statistics import median
from unittest.mock import patch

import psutil

from nmt.corpus import Pair, open_corpus

NMT = [sys.executable, "-m", "nmt"]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(*works: Callable[[], object], rounds: int) -> list[float]:
    """Each work's median seconds. They take turns, since a shared machine's speed drifts."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def own_process() -> Pool:
    """For the tutorial's design, which our half of the threads and no oneDNN would slow."""
    with patch.dict(os.environ, TF_ENABLE_ONEDNN_OPTS="1"):
        return multiprocessing.get_context("spawn").Pool(1)


def command(arguments: list[str], lines: list[str] | None = None) -> str:
    text = "".join(f"{line}\n" for line in lines or [])
    done = subprocess.run(arguments, input=text, capture_output=True, encoding="utf-8", check=True)
    return done.stdout


def read_pairs(files: list[str]) -> list[Pair]:
    return [pair for file in files for pair in open_corpus(file, "zh-en").pairs]


def write_pairs(pairs: list[Pair], file: Path, mark: str = "") -> None:
    """A `mark` ends both sides, to make a copy's pairs differ."""
    file.write_text("".join(f"{a}{mark}\t{b}{mark}\n" for a, b in pairs), encoding="utf-8")


def megabytes(process: int) -> float:
    """Resident memory."""
    return float(psutil.Process(process).memory_info().rss / 1e6)


def processor_seconds(process: int) -> float:
    times = psutil.Process(process).cpu_times()
    return float(times.user + times.system)


def ratio(work: str, ours: float, other: str, theirs: float) -> None:
    print(
        f"{work}: {ours:.3g} s, against {theirs:.3g} s for {other}. Ratio {ours / theirs:.3f}",
        flush=True,
    )
