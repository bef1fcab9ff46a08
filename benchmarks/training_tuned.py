"""Target tokens a second, beside the first release's code. Both train a network of one size."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).resolve().parent.parent
_RELEASED = "66df195"
_PAIRS = 60_000  # as in one part of an epoch
_WARM_STEPS, _SECONDS = 3, 60


def train(file: str) -> None:
    """Runs the command of whichever `nmt` is on the path, and counts what its learner is given."""
    from nmt.__main__ import main as command
    from nmt.training.learner import Learner

    if os.environ["PYTHONPATH"] == str(_ROOT):  # the tuned recipe, on a network of the same size
        from nmt.training.presets import PRESETS

        PRESETS["full"] = PRESETS["full"][0], PRESETS["wide"][1]
    learn, steps = Learner.learn, []

    def counted(learner: Learner, batches: Any, rate: float) -> float:
        loss = learn(learner, batches, rate)
        steps.append((time.perf_counter(), sum((batch.target > 0).sum() for batch in batches)))
        if len(steps) > _WARM_STEPS and (took := steps[-1][0] - steps[_WARM_STEPS][0]) > _SECONDS:
            print(sum(tokens for _, tokens in steps[_WARM_STEPS + 1 :]) / took)
            raise SystemExit
        return loss

    Learner.learn = counted  # type: ignore[assignment, method-assign]
    # So long a run reaches no check of the dev score.
    command(["train", "--preset", "full", "--corpus", file, "--minutes", "6000"])


def speed(code: Path, file: Path) -> float:
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"PYTHONPATH": str(code), "NMT_HOME": home}
        worker = [sys.executable, __file__, "--train", str(file)]
        return float(subprocess.check_output(worker, env=settings, stderr=subprocess.DEVNULL))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="files of pairs")
    parser.add_argument("--train", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.train:
        train(*options.files)
        return
    from measure import read_pairs, write_pairs  # not beside the released `nmt`

    pairs = read_pairs(options.files)
    with tempfile.TemporaryDirectory() as folder:
        old, file = Path(folder), Path(folder) / "pairs.tsv"
        write_pairs(pairs[:: max(1, len(pairs) // _PAIRS)], file)
        archive = subprocess.check_output(["git", "archive", _RELEASED], cwd=_ROOT)
        subprocess.run(["tar", "x", "-C", old], input=archive, check=True)
        before, now = speed(old, file), speed(_ROOT, file)
    print(f"{now:,.0f} target tokens/s, against {before:,.0f}: {now / before:.2f} times as fast")


if __name__ == "__main__":
    main()
