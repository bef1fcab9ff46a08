"""What a translation is: plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sentence:
    """One translated sentence.

    `attention[t][s]` is the weight of `target[t]` on `source[s]`, and each row sums to 1. It is
    empty for a model without attention. `source` holds the words as typed, then the end marker;
    `pinyin` and `meanings` run beside it.
    """

    text: str
    source: list[str]
    target: list[str]
    attention: list[list[float]]
    pinyin: list[str]
    meanings: list[str]
    cautions: list[str]


@dataclass(frozen=True)
class Translation:
    """A text, translated sentence by sentence."""

    input: str
    text: str
    sentences: list[Sentence]
