"""The shipped model's scores, and JoeyNMT's beside them."""

import re
from collections import Counter
from statistics import fmean

from peer import data_and_peer

from nmt import Translator
from nmt.corpus import Pair, hsk_corpus, read_corpus
from nmt.evaluation.pointing import pointing_accuracy, read_links
from nmt.evaluation.scores import Output, score, translate_pairs
from nmt.storage import store
from nmt.text.language import ENGLISH

_RARE = 5  # times in the training file, at most


def _words(sentence: str) -> list[str]:
    return re.findall("[a-z]+", sentence.lower())


def _report(name: str, outputs: list[Output], pairs: list[Pair], counts: Counter[str]) -> None:
    scores = score(outputs, pairs, ENGLISH)
    recall = fmean(
        word in _words(output.text)
        for output, pair in zip(outputs, pairs, strict=True)
        for word in _words(pair.target)
        if counts[word] <= _RARE
    )
    print(f"{name}: BLEU {scores.bleu:.1f}, chrF {scores.chrf:.1f}, rare-word recall {recall:.1%}")


def _trust(outputs: list[Output], pairs: list[Pair]) -> None:
    order = sorted(range(len(pairs)), key=lambda index: outputs[index].confidence)
    thirds = order[: len(order) // 3], order[-(len(order) // 3) :]
    least, most = (
        score([outputs[i] for i in t], [pairs[i] for i in t], ENGLISH).chrf for t in thirds
    )
    print(f"  chrF of the most trusted third {most:.1f}, and of the least trusted {least:.1f}")


def main() -> None:
    data, peer = data_and_peer(__doc__)
    train, dev, test = (read_corpus(data / f"{n}.tsv").pairs for n in ("train", "dev", "test"))
    counts = Counter(word for pair in train for word in _words(pair.target))
    translator = Translator.load(store.SHIPPED)
    sets = {"test.tsv": test, "dev.tsv": dev, "HSK": hsk_corpus().pairs}
    sets |= {name: read_corpus(data / name).pairs for name in ("flores-test.tsv", "native-dev.tsv")}
    for name, pairs in sets.items():
        outputs = translate_pairs(translator, pairs)
        _report(name, outputs, pairs, counts)
        _trust(outputs, pairs)
        if peer:
            theirs = peer.translate([pair.source for pair in pairs])
            _report("  JoeyNMT", list(map(Output, theirs)), pairs, counts)
    links = read_links(data / "alignments.tsv")
    print(f"Pointing accuracy {pointing_accuracy(translator, links):.1f}%")


if __name__ == "__main__":
    main()
