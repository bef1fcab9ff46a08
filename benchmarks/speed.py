"""Each ratio of speed, with both sides timed in this run, and the page's memory."""

import sys
from collections.abc import Callable
from functools import partial

import page
import textbook
from measure import NMT, command, in_turns, own_process, ratio
from peer import Peer, data_and_peer

from nmt import Lab, Translator
from nmt.corpus import read_corpus
from nmt.storage import store
from nmt.views import drawings, exports

_NINE_WORDS = "我昨天在公园看见了你的老师。"
_THIRTY_WORDS = (
    "虽然今天下午下了很大的雨，但是我的老师和他的两个孩子还是"
    "坐公共汽车去了城市中心的图书馆，借了三本书。"
)


def sentence(translator: Translator) -> None:
    [result] = translator.translate(_NINE_WORDS).sentences
    ours = partial(translator.translate, _NINE_WORDS)
    with own_process() as process:
        theirs = partial(process.apply, textbook.translate, (9,))
        theirs()
        # Ten in a row, so that ours is warm after the tutorial's has filled the caches.
        ten, other = in_turns(lambda: [ours() for _ in range(10)], theirs, rounds=15)
    ratio(f"“{result.text}”, beam 5", ten / 10, "the tutorial's greedy 9 words", other)


def lab(translator: Translator) -> None:
    for text in (_NINE_WORDS, _THIRTY_WORDS):
        opened = Lab(translator, text)
        own = opened.sentence
        parts: dict[str, Callable[[], object]] = {
            "opening the lab": partial(Lab, translator, text),
            "lines": partial(drawings.lines, own, "(end)"),
            "steps": opened.steps,
            "candidates": opened.candidates,
            "tree": opened.tree,
            "journey": opened.journey,
            "neighbours": partial(opened.neighbours, "猫"),
            "choose": partial(opened.choose, 0, opened.steps()[0].choices[1].unit),
            "begin": partial(opened.begin, "Well,"),
            "force": partial(opened.force, own.text),
            "split": partial(opened.split, " ".join(own.source[:-1]).replace(" ", "", 1)),
            "move": partial(opened.move, 1, 0),
            "occlusion": opened.occlusion,
            "CSV": partial(exports.weights_csv, own, "en"),
            "HTML": partial(exports.page, [own]),
        }
        plain, *times = in_turns(partial(translator.translate, text), *parts.values(), rounds=9)
        shares = (f"{name} {time / plain:.2f}" for name, time in zip(parts, times, strict=True))
        print(f"The lab at {len(own.source) - 1} words, in plain translations of {plain:.3f} s:")
        print("  " + ", ".join(shares), flush=True)


def cold() -> None:
    ours, theirs = in_turns(
        partial(command, [*NMT, "translate", "--model", store.SHIPPED, _NINE_WORDS]),
        partial(command, [sys.executable, "-c", "import tensorflow, keras"]),
        rounds=5,
    )
    ratio("A cold `nmt translate`", ours, "importing TensorFlow and Keras", theirs)


def batch(sources: list[str], peer: Peer) -> None:
    ours, theirs = in_turns(
        partial(command, [*NMT, "translate", "--model", store.SHIPPED], sources),
        partial(peer.translate, sources),
        rounds=3,
    )
    ratio(f"{len(sources):,} sentences, beam 5, whole commands", ours, "JoeyNMT", theirs)


def main() -> None:
    data, peer = data_and_peer(__doc__)
    sources = [pair.source for pair in read_corpus(data / "test.tsv").pairs]
    translator = Translator.load(store.SHIPPED)
    sentence(translator)
    lab(translator)
    cold()
    if peer:
        batch(sources, peer)
    page.memory(list(dict.fromkeys(sources))[:1000])


if __name__ == "__main__":
    main()
