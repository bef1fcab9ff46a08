"""A long document's speed, and what retraining on corrections gains."""

import argparse
import os
import tempfile
import time
from functools import partial
from itertools import accumulate
from pathlib import Path

from measure import NMT, command, in_turns, ratio

from nmt import Translator
from nmt.config import MAX_VISITOR_CHARACTERS
from nmt.corpus import Pair, read_corpus
from nmt.evaluation.scores import evaluate
from nmt.runs import corrections, jobs
from nmt.storage import store

_SAMPLE = 200  # pairs, of which the first half are corrections


def speed(pairs: list[Pair], model: str, folder: Path) -> None:
    ends = accumulate(len(pair.source) + 1 for pair in pairs)
    lines = [p.source for p, end in zip(pairs, ends, strict=True) if end <= MAX_VISITOR_CHARACTERS]
    (file := folder / "document.txt").write_text("\n".join(lines), encoding="utf-8")
    translate = [*NMT, "translate", "--model", model]
    ours, theirs = in_turns(
        partial(command, [*translate, "--file", str(file)]),
        partial(command, translate, lines),
        rounds=1,
    )
    ratio(f"A document of {len(lines):,} lines", ours, "standard input", theirs)


def gain(pairs: list[Pair], model: str) -> None:
    corrected, rest = pairs[: _SAMPLE // 2], pairs[_SAMPLE // 2 : _SAMPLE]
    start = time.perf_counter()
    run = corrections.retrain(model, "sample", corrected, {})
    while jobs.running():
        time.sleep(1)
    seconds = time.perf_counter() - start
    before, after = (evaluate(Translator.load(name), rest).chrf for name in (model, run.name))
    print(f"chrF on the second half: {before:.1f}, then {after:.1f}, after {seconds:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "gain"])
    parser.add_argument("file", type=Path, help="pairs; for the gain, none that the model knows")
    parser.add_argument("--model", default=store.SHIPPED)
    options = parser.parse_args()
    pairs, model = read_corpus(options.file).pairs, str(store.find(options.model))
    with tempfile.TemporaryDirectory() as home:
        os.environ["NMT_HOME"] = home
        if options.what == "speed":
            speed(pairs, model, Path(home))
        else:
            gain(pairs, model)


if __name__ == "__main__":
    main()
