"""Teach the shipped model new terms with 200 pairs: python benchmarks/teach_term.py DEV_FILE

The sentences are model-written. A term counts as learned in a sentence of a kind not trained on.
"""

import argparse
import os
import random
import tempfile

from nmt import Translator
from nmt.corpus import Corpus, Pair, hsk_corpus, open_corpus
from nmt.evaluation.scores import evaluate
from nmt.runs import jobs
from nmt.storage import store
from nmt.training.plan import Request

SUBJECTS = {
    "我": "I",
    "你": "You",
    "他": "He",
    "她": "She",
    "我们": "We",
    "他们": "They",
    "汤姆": "Tom",
    "我妈妈": "My mother",
}
FRAMES = {
    "买了一个X": "bought a X",
    "昨天看见了一个X": "saw a X yesterday",
    "找到了那个X": "found the X",
    "不想要这个X": "didn't want this X",
    "把X放在桌子上了": "put the X on the table",
    "给了老师一个X": "gave the teacher a X",
    "卖掉了那个旧X": "sold the old X",
    "忘了带X": "forgot to bring the X",
    "画了一个X": "drew a X",
    "应该先洗X": "should wash the X first",
    "可以拿走这个X": "can take this X",
    "明天会带X来": "will bring the X tomorrow",
    "弄丢了X": "lost the X",
    "没看到X": "didn't see the X",
    "选了最大的X": "chose the biggest X",
    "把X藏起来了": "hid the X",
    "收到了一个X": "received a X",
    "必须把X还回去": "must return the X",
    "问起了那个X": "asked about the X",
    "在厨房里发现了一个X": "found a X in the kitchen",
    "借了一个X": "borrowed a X",
    "碰了一下X": "touched the X",
    "找不到X": "can't find the X",
    "把X扔了": "threw the X away",
    "拍了一张X的照片": "took a picture of the X",
}
PROBES = (
    "这个X很贵。",
    "X在哪里？",
    "我喜欢X。",
    "你有X吗？",
    "这是我的X。",
    "我需要一个新的X。",
    "请给我一个X。",
    "那个X是红色的。",
    "孩子们在谈论X。",
    "为什么这个X这么小？",
)
# A made-up word; then a rare word, a common word with a new meaning, and a compound.
ONE = {"咕噜果": "snarfberry"}
THREE = {"貔貅": "pixiu", "电脑": "thinkbox", "注意力图": "heatmap"}


def lesson(terms: dict[str, str], each: int) -> Corpus:
    """`each` pairs for every term, filled up to 200 with HSK pairs that have none of them."""
    rng = random.Random(0)
    kinds = [(who, frame) for who in SUBJECTS for frame in FRAMES]
    pairs = [
        Pair(
            f"{who}{frame.replace('X', chinese)}。",
            f"{SUBJECTS[who]} {FRAMES[frame].replace('X', english)}.",
        )
        for chinese, english in terms.items()
        for who, frame in rng.sample(kinds, each)
    ]
    others = [pair for pair in hsk_corpus().pairs if not any(t in pair.source for t in terms)]
    return Corpus("terms", pairs + rng.sample(others, 200 - len(pairs)), [])


def learned(translator: Translator, terms: dict[str, str]) -> str:
    def hits(chinese: str, english: str) -> int:
        texts = (translator.translate(probe.replace("X", chinese)).text for probe in PROBES)
        return sum(english in text.lower() for text in texts)

    return ", ".join(f"{term[1]} {hits(*term)}/{len(PROBES)}" for term in terms.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dev", help="a file of pairs, to measure forgetting on")
    dev = open_corpus(parser.parse_args().dev, "zh-en").pairs
    with tempfile.TemporaryDirectory() as home:
        os.environ["NMT_HOME"] = home
        for name, terms, each in (
            (store.SHIPPED, ONE | THREE, 0),
            ("a", ONE, 200),
            ("b", THREE, 15),
        ):
            if each:
                jobs.train(name, Request(), lesson(terms, each), None, lambda _: lambda _: None)
            model = Translator.load(name)
            bleu = evaluate(model, dev).bleu
            print(
                f"{each:3} pairs a term: dev BLEU {bleu:.1f}; {learned(model, terms)}", flush=True
            )


if __name__ == "__main__":
    main()
