"""Train JoeyNMT, then time our way to its best dev BLEU. It takes an hour."""

import argparse
import os
import subprocess
import time
from pathlib import Path

from measure import NMT, command, megabytes, ratio
from peer import Peer

from nmt.corpus import hsk_corpus, read_corpus, without
from nmt.training.run import Run

_SHARE = 0.25  # of the peer's time, for our schedule to fit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with the files of docs/figures.md")
    parser.add_argument("python", type=Path, help="the Python that has JoeyNMT")
    parser.add_argument("folder", type=Path, help="for both sides' models")
    parser.add_argument("--epochs", type=int, default=6, help="JoeyNMT's (default: %(default)s)")
    options = parser.parse_args()
    files = options.data / "train.tsv", options.data / "dev.tsv"
    train, dev = (read_corpus(file).pairs for file in files)
    train = without(train, hsk_corpus().pairs + dev)  # the shipped model's pairs

    curve = Peer(options.python, options.folder).train(train, dev, options.epochs)
    needed, best = max(curve, key=lambda point: point[1])
    print(f"JoeyNMT's best greedy dev BLEU is {best}, after {needed / 60:.1f} minutes", flush=True)

    name = f"race-{int(time.time())}"
    flags = [f"--corpus={files[0]}", f"--dev={files[1]}", "--preset=full", "--exclude-hsk"]
    flags += [f"--name={name}", f"--minutes={needed / 60 * _SHARE:.1f}"]
    environment = os.environ | {"NMT_HOME": str(options.folder)}
    memory = []
    with subprocess.Popen(
        [*NMT, "train", *flags], env=environment, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            memory.append(megabytes(process.pid))
            time.sleep(1)
    peaks = [max(memory[len(memory) * n // 5 : len(memory) * (n + 1) // 5]) for n in range(5)]
    print("Our peak memory in each fifth of the run, in MB:", *map(round, peaks))
    checks = Run(options.folder / name).status().checks
    points = (f"{check['bleu']} at {check['seconds']:.0f} s," for check in checks)
    print("Our greedy BLEU on a sample of dev:", *points)
    evaluate = [*NMT, "evaluate", f"--model={options.folder / name}"]
    print("At the end, greedy, on all of dev:", command([*evaluate, str(files[1]), "--beam=1"]))
    print("At the end, on test:", command([*evaluate, str(options.data / "test.tsv")]))
    if reached := [check["seconds"] for check in checks if check["bleu"] >= best]:
        ratio(f"Training to BLEU {best}", reached[0], "JoeyNMT", needed)
    else:
        print(f"We did not reach BLEU {best}.")


if __name__ == "__main__":
    main()
