"""How often a word shows its right pinyin, and first the sense that it has in its sentence."""

import argparse
import re
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from nmt import Translator
from nmt.results import Sentence
from nmt.storage import store


class Case(NamedTuple):
    half: str
    marked: str  # the sentence, with the word in brackets
    pinyin: str  # alternatives are parted by |
    sense: str  # a pattern

    @property
    def text(self) -> str:
        return re.sub(r"[][]", "", self.marked)


def cases() -> list[Case]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return [Case(*line.split("\t")) for line in lines if not line.startswith("#")]


def shown(case: Case, sentence: Sentence) -> tuple[str, str, str]:
    """The word that holds the marked place, however the sentence was split, with its gloss."""
    ends = accumulate(map(len, sentence.source))
    place = next(place for place, end in enumerate(ends) if end > case.marked.index("["))
    return sentence.source[place], sentence.pinyin[place], sentence.meanings[place]


def is_right(case: Case, sentence: Sentence) -> bool:
    """Only the words before the first semicolon count."""
    _, pinyin, meaning = shown(case, sentence)
    first = re.split(r"; (?![^()]*\))| \(or \S+:", meaning)[0]
    read = any(option in pinyin for option in case.pinyin.split("|"))
    return read and bool(re.search(case.sense, first, re.IGNORECASE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=store.SHIPPED)
    translator = Translator.load(parser.parse_args().model)
    for half in ("tuning", "held"):
        own = {c: translator.translate(c.text).sentences[0] for c in cases() if c.half == half}
        wrong = [case for case, sentence in own.items() if not is_right(case, sentence)]
        print(f"The {half} half: {len(own) - len(wrong)} of {len(own)} right")
        for case in wrong if half == "tuning" else ():
            print(" ", case.marked, *shown(case, own[case]))


if __name__ == "__main__":
    main()
