"""Pairs a second over one epoch of the `full` preset: python benchmarks/training_speed.py FILE"""

import argparse
import time

from nmt.config import PRESETS
from nmt.corpus import open_corpus
from nmt.training.devices import find_devices
from nmt.training.feed import Feed
from nmt.training.learner import Learner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="hsk", help="a file of pairs, hsk, or tatoeba")
    pairs = open_corpus(parser.parse_args().file, "zh-en").pairs
    config, recipe = PRESETS["full"]
    devices = find_devices()
    feed = Feed(pairs, config, recipe, None)
    learner = Learner(feed.config, recipe, devices)
    learner.learn(feed.batches(0, 0, learner.shards), 0)  # compiles
    start = time.perf_counter()
    for step in range(feed.steps(1, learner.shards)):
        learner.learn(feed.batches(1, step, learner.shards), recipe.rate(step, 0))
    print(f"{len(pairs) / (time.perf_counter() - start):.0f} pairs/s on {devices.description}")


if __name__ == "__main__":
    main()
