"""Time and peak memory of reading a corpus, by its size. Linux only."""

import gzip
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nmt.config import MAX_CORPUS_BYTES, MAX_CORPUS_PAIRS
from nmt.corpus import hsk_corpus

AUDIT = ["-m", "nmt", "corpus"]
SPLIT = [
    "-c",
    "import sys, nmt.corpus as c; c.hold_out(c.open_corpus(sys.argv[1], 'zh-en').pairs)",
]


def measure(label: str, command: list[str], file: Path) -> None:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, *command, file], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    seconds, outcome = time.perf_counter() - start, "refused" if status else "read"
    print(f"{label:36} {outcome:8} {seconds:5.1f} s {usage.ru_maxrss / 1024:6.0f} MB")


def main() -> None:
    pairs, rng = hsk_corpus().pairs, random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "pairs"
        for count in (50_000, 500_000):
            # Two sentences to a row, so that nearly all rows differ. Written as they are made,
            # since a child process inherits this one's peak memory.
            with file.open("w", encoding="utf-8") as rows:
                for a, b in (rng.sample(pairs, 2) for _ in range(count)):
                    rows.write(f"{a.source}{b.source}\t{a.target} {b.target}\n")
            size = f"{count:,} pairs ({file.stat().st_size / 1e6:.0f} MB)"
            measure(f"{size}, audit", AUDIT, file)
            measure(f"{size}, split", SPLIT, file)
        file.write_text("猫\tCat\n" * (MAX_CORPUS_PAIRS + 1000), encoding="utf-8")
        measure("too many pairs", AUDIT, file)
        file.write_bytes(gzip.compress(b"a" * (MAX_CORPUS_BYTES // 10)) * 50)
        measure("five times the size limit, gzipped", AUDIT, file)


if __name__ == "__main__":
    main()
