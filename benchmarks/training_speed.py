"""Pairs a second over an epoch of the `full` preset, beside the tutorial's design."""

import argparse

from measure import in_turns, own_process, seconds

from nmt.corpus import open_corpus
from nmt.training.presets import PRESETS


def ours(file: str) -> float:
    from nmt.training.data.feed import Feed
    from nmt.training.devices import find_devices
    from nmt.training.learner import Learner

    pairs = open_corpus(file, "zh-en").pairs
    config, recipe = PRESETS["full"]
    devices = find_devices()
    feed = Feed(pairs, config, recipe)
    learner = Learner(feed.config, recipe, devices)
    learner.learn(feed.batches(0, 0, learner.shards), 0)  # compiles

    def epoch() -> None:
        for step in range(feed.steps(1, learner.shards)):
            learner.learn(feed.batches(1, step, learner.shards), recipe.rate(step, 0))

    return len(pairs) / seconds(epoch)


def theirs() -> float:
    import textbook

    step = textbook.training_step()
    step()  # compiles
    return textbook.BATCH / in_turns(step, rounds=3)[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="hsk", help="a file of pairs, hsk, or tatoeba")
    file = parser.parse_args().file
    with own_process() as process:
        slow = process.apply(theirs)
    fast = ours(file)
    print(f"{fast:.0f} pairs/s, against the tutorial's {slow:.1f}: {fast / slow:.0f} times as fast")


if __name__ == "__main__":
    main()
