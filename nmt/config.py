"""A model's shape, the recipes that train it, and the limits on input."""

import re
from dataclasses import dataclass

from nmt.errors import NmtError

DEFAULT_BEAM = 5
MAX_BEAM = 20
MAX_WORDS = 200  # in one sentence
MAX_LAB_WORDS = 60  # occlusion runs the model once for each
MAX_HTML_SENTENCES = 200  # more would stall the browser
MAX_PAGE_CHARACTERS = 5000
MAX_TRAINING_WORDS = 100  # on either side of a pair
MAX_CORPUS_BYTES = 200 * 10**6  # unpacked
MAX_CORPUS_PAIRS = 2_000_000
VERDICT_CHRF = 40, 60  # that "fair" and "good" translations reach, on average
SNAPSHOT_BYTES = 150 * 10**6  # for one run
LOOPBACK = "localhost", "127.0.0.1", "::1"
OPEN_TRAINING = "NMT_ALLOW_TRAINING"  # set to 1, it gives visitors the rights of the owner
_UNSPACED = {"zh", "ja", "th", "km", "lo", "my", "bo"}


def check_languages(languages: str) -> str:
    languages = languages.strip().lower()
    if not re.fullmatch(r"([a-z]{2,3})-(?!\1$)[a-z]{2,3}", languages):
        raise NmtError(f"Give two language codes such as en-fr, not {languages[:40]!r}.")
    source, target = languages.split("-")
    if target in _UNSPACED or source in _UNSPACED - {"zh"}:
        raise NmtError(
            f"Zhuyi cannot learn {languages}. The source must be Chinese or written with spaces, "
            "and the target written with spaces."
        )
    return languages


@dataclass(frozen=True)
class ModelConfig:
    """The network's shape, saved with its weights."""

    languages: str = "zh-en"
    cell: str = "gru"
    attention: bool = True
    dictionary: bool = True
    # The three vocabulary sizes are upper bounds until a corpus has filled them.
    words: int = 8000
    characters: int = 4000
    pieces: int = 4000
    embedding: int = 256
    encoder_units: int = 256  # in each direction
    decoder_units: int = 384
    attention_units: int = 128
    dropout: float = 0.3
    usual_words: int = 0  # 99 in 100 training sentences were no longer
    # The least confidence for each verdict, set on held-out pairs.
    fair_from: float | None = None
    good_from: float | None = None

    def verdict(self, confidence: float) -> str:
        if self.fair_from is None or self.good_from is None:
            return ""
        return ("poor", "fair", "good")[
            (confidence > self.fair_from) + (confidence > self.good_from)
        ]

    @property
    def chinese(self) -> bool:
        """Whether the source is Chinese, and so needs jieba and has pinyin."""
        return self.languages.startswith("zh-")

    @property
    def summary(self) -> str:
        lacks = "no dictionary" if self.languages == "zh-en" and not self.dictionary else ""
        parts = self.languages, self.cell.upper(), lacks if self.attention else "no attention"
        return ", ".join(filter(None, parts))


@dataclass(frozen=True)
class Recipe:
    """How to train. Rates of augmentation are shares of the pairs, drawn anew each epoch."""

    epochs: int | None
    learning_rate: float
    minutes: float | None = None  # the run ends with `epochs` or `minutes`, whichever is first
    warmup: int = 50  # steps
    decay: float = 0.7  # share of the run, at its end
    weight_decay: float = 0.05
    batch_units: int = 3000  # target units in one step, padding included
    label_smoothing: float = 0.1
    guidance: float = 0.4  # weight of the loss between attention and word links
    word_dropout: float = 0.15
    swapped: float = 0.15
    joined: float = 0.18
    dictionary_pairs: float = 0.03
    frames: float = 0.025  # made-up pairs with dates, prices and names; drawn once
    keep_old: float = 0.0  # share of the starting weights in the result, against forgetting
    fewest_pairs: int = 0  # a smaller corpus is filled up to this, against forgetting
    checks: int = 20  # of the dev score
    seed: int = 1

    def rate(self, step: int, progress: float) -> float:
        return self.learning_rate * min((step + 1) / self.warmup, 1, (1 - progress) / self.decay)


PRESETS = {
    "quick": (
        ModelConfig(
            pieces=2000,
            embedding=128,
            encoder_units=128,
            decoder_units=192,
            attention_units=64,
            dropout=0.15,
        ),
        Recipe(
            epochs=None, minutes=2.5, learning_rate=5e-3, warmup=30, batch_units=1500, checks=12
        ),
    ),
    "full": (ModelConfig(), Recipe(epochs=32, learning_rate=4e-3, weight_decay=0.08, swapped=0.3)),
    "large": (
        ModelConfig(encoder_units=1024, decoder_units=1024, attention_units=1024),
        Recipe(epochs=32, learning_rate=2e-3, warmup=200, batch_units=6000),
    ),
}
RETRAIN = Recipe(
    epochs=4,
    learning_rate=1e-3,
    warmup=5,
    batch_units=1500,
    keep_old=0.6,
    fewest_pairs=1500,
    checks=5,
)
