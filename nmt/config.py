"""A model's shape, the recipes that train it, and the limits on input."""

from dataclasses import dataclass
from typing import NamedTuple

from nmt.locale import Message, listed

TITLE = "Zhuyi 注意"
DEFAULT_BEAM = 5
MAX_BEAM = 20
MAX_WORDS = 200  # in one sentence
MAX_LAB_WORDS = 60  # occlusion runs the model once for each
MAX_HTML_SENTENCES = 200  # more would stall the browser
MAX_PAGE_CHARACTERS = 5000
MAX_DOCUMENT_CHARACTERS = 1_000_000
MAX_VISITOR_CHARACTERS = 100_000  # of a document on a shared server
MAX_DOCUMENT_TAGS = 2_000_000  # of HTML or XML
MAX_DOCUMENT_PAGES = 5000  # of a PDF
MAX_NESTING = 100  # levels of lists, quotations or formatting
MAX_TERMS = 5000  # in a glossary
MAX_TRAINING_WORDS = 100  # on either side of a pair
MAX_CORPUS_BYTES = 200 * 10**6  # unpacked
MAX_CORPUS_PAIRS = 2_000_000
VERDICT_CHRF = 40, 60  # that "fair" and "good" translations reach, on average
SNAPSHOT_BYTES = 150 * 10**6  # for one run
CLASSROOM = "NMT_CLASSROOM"  # set to 1, it makes a visitor of everyone
GLOSSED = "zh-en"  # the languages for which there is a dictionary
LOOPBACK = "localhost", "127.0.0.1", "::1"
OPEN_TRAINING = "NMT_ALLOW_TRAINING"  # set to 1, it gives visitors the rights of the owner


class Architecture(NamedTuple):
    title: str
    extended: bool  # whether it has a dictionary, guided attention and made pairs


# `nmt.model.architectures` has their networks.
ARCHITECTURES = {
    "pointer": Architecture("Pointer", extended=True),
    "bahdanau": Architecture("Bahdanau", extended=False),
    "luong": Architecture("Luong", extended=False),
}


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
    architecture: str = "pointer"
    encoder_layers: int = 1  # the papers' networks have one

    def verdict(self, confidence: float) -> str:
        if self.fair_from is None or self.good_from is None:
            return ""
        return ("poor", "fair", "good")[
            (confidence > self.fair_from) + (confidence > self.good_from)
        ]

    @property
    def chinese(self) -> bool:
        """For programs that use Zhuyi. Its own code asks a `Language` what it needs to know."""
        return self.languages.startswith("zh-")

    @property
    def summary(self) -> str:
        architecture = ARCHITECTURES[self.architecture]
        parts = [self.languages, self.cell.upper()]
        if not architecture.extended:
            parts.insert(1, architecture.title)
        if not self.attention:
            parts.append(Message("no attention"))
        elif architecture.extended and self.languages == GLOSSED and not self.dictionary:
            parts.append(Message("no dictionary"))
        return listed(parts)


@dataclass(frozen=True)
class Recipe:
    """How to train. Rates of augmentation are shares of the pairs, drawn anew each epoch."""

    epochs: int | None
    learning_rate: float
    minutes: float | None = None  # the run ends with `epochs` or `minutes`, whichever is first
    warmup: int = 50  # steps
    decay: float = 0.7  # share of the run, at its end
    weight_decay: float = 0.05
    batch_units: int = 3000  # target tokens in one step, padding included
    label_smoothing: float = 0.1
    guidance: float = 0.4  # weight of the loss between attention and word links
    word_dropout: float = 0.15
    swapped: float = 0.15
    joined: float = 0.18
    dictionary_pairs: float = 0.03
    frames: float = 0.025  # made-up pairs with dates, prices and names; drawn once
    unstopped: float = 0.2  # lose the source's full stop; twice as many of the shortest do
    # For each corpus, how often a pair comes in an epoch; and the same for the run's last part.
    weights: tuple[float, ...] = ()
    final_weights: tuple[float, ...] = ()
    keep_old: float = 0.0  # share of the starting weights in the result, against forgetting
    fewest_pairs: int = 0  # a smaller corpus is filled up to this, against forgetting
    checks: int = 20  # of the dev score
    seed: int = 1
    softmax_stride: int = 1  # of the pieces that a batch lacks, one in so many is scored
    shards: int = 2  # batches that one device makes of a step; more take less memory
    zigzag: bool = False  # an order of the pairs that leaves less padding in long batches
    refit: bool = False  # learn the vocabularies and the dictionary anew, though there is a parent

    def rate(self, step: int, progress: float) -> float:
        return self.learning_rate * min((step + 1) / self.warmup, 1, (1 - progress) / self.decay)
