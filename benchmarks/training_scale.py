"""Time to start and to resume, and peak memory, by the corpus's size. Not for Windows."""

import argparse
import math
import os
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from measure import NMT, read_pairs, write_pairs

from nmt.errors import NmtError
from nmt.training.run import Run

_STEPS = 25  # trained each time, to see the memory of training


def steps_done(folder: Path) -> int:
    with suppress(NmtError):  # there is no run yet
        return Run(folder).status().steps
    return 0


def measure(folder: Path, *flags: str) -> str:
    before, start, first, peak = steps_done(folder), time.perf_counter(), 0.0, 0
    settings = os.environ | {"NMT_HOME": str(folder.parent)}
    with psutil.Popen([*NMT, "train", *flags], env=settings, stderr=subprocess.DEVNULL) as process:
        while (done := steps_done(folder) - before) < _STEPS:
            if process.poll() is not None:
                raise SystemExit(f"nmt train {' '.join(flags)} failed.")
            first = first or (time.perf_counter() - start) * bool(done)
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.5)
        process.send_signal(signal.SIGINT)
    return f"first step after {first:3.0f} s, {peak / 1e9:.1f} GB at most"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="files of pairs")
    parser.add_argument(
        "--times", type=float, nargs="+", default=[0.25, 1, 4], help="sizes, where the files' is 1"
    )
    options = parser.parse_args()
    pairs = read_pairs(options.files)
    for times in options.times:
        sample, copies = pairs[:: math.ceil(1 / times)], math.ceil(times)
        with tempfile.TemporaryDirectory() as home:
            folder, flags = Path(home) / "run", ["--preset", "wide", "--name", "run"]
            for copy in range(copies):
                write_pairs(sample, file := Path(home) / f"{copy}.tsv", f" {copy}" if copy else "")
                flags += "--corpus", str(file)
            print(f"{copies * len(sample):,} pairs, new:", measure(folder, *flags), flush=True)
            print("  resumed:", measure(folder, "--resume", "run"), flush=True)


if __name__ == "__main__":
    main()
