"""Pairs a second over an epoch of the `full` preset, beside the tutorial's design."""

import argparse

from measure import in_turns, own_process, seconds

from nmt.corpus import open_corpus
from nmt.training.presets import PRESETS


def ours(file: str) -> float:
    from nmt.training.data.feed import Feed, Place
    from nmt.training.devices import find_devices
    from nmt.training.learner import Learner
    from nmt.training.preparation import read_pairs

    pairs = open_corpus(file, "zh-en").pairs
    config, recipe = PRESETS["pointer"]["full"]
    devices = find_devices()
    vocabulary, examples = read_pairs(pairs, config, recipe)
    feed = Feed(examples, vocabulary, recipe)
    learner = Learner(vocabulary.sized(config), recipe, devices)
    learner.learn(feed.batches(Place(), 0, learner.shards), 0)  # compiles

    def epoch() -> None:
        for place in (Place(1, part) for part in range(feed.parts)):
            for step in range(feed.steps(place, learner.shards)):
                learner.learn(feed.batches(place, step, learner.shards), recipe.rate(step, 0))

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
