"""A model's shape, the recipes that train it, and the limits on input."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any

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
LOOPBACK = "localhost", "127.0.0.1", "::1"
OPEN_TRAINING = "NMT_ALLOW_TRAINING"  # set to 1, it gives visitors the rights of the owner


@dataclass(frozen=True, kw_only=True)
class ModelConfig:
    """What every architecture's configuration has. It is saved with the weights."""

    architecture: str = field(default="", init=False)
    languages: str = "zh-en"
    # The three vocabulary sizes are upper bounds until a corpus has filled them.
    words: int = 8000
    characters: int = 4000
    pieces: int = 4000
    embedding: int = 256
    dropout: float = 0.3
    usual_words: int = 0  # 99 in 100 training sentences were no longer
    # The least trust for each verdict, set on held-out pairs.
    fair_from: float | None = None
    good_from: float | None = None
    # A logistic regression from the evidence to the trust. With none, trust is the confidence.
    evidence_weights: dict[str, float] = field(default_factory=dict, hash=False)
    # What each measure of that evidence takes from a finished translation's score in the beam.
    penalties: dict[str, float] = field(default_factory=dict, hash=False)

    # An architecture that offers a choice makes these its fields.
    attention = True
    dictionary = False
    cell = ""
    guided = False  # whether its attention is trained towards word links

    @property
    def shape(self) -> dict[str, Any]:
        """All that the network's graphs depend on."""
        common = {each.name for each in fields(ModelConfig)} - {
            "architecture",
            "pieces",
            "embedding",
        }
        return {key: value for key, value in asdict(self).items() if key not in common}

    @property
    def switches(self) -> int:
        """How many parts of the network the lab can switch off."""
        return 0

    @property
    def sizes(self) -> set[int]:
        """Each is the length of an axis of some weight."""
        return {self.words, self.pieces, self.embedding}

    @property
    def summary(self) -> str:
        return listed([self.languages, *self._traits()])

    def _traits(self) -> list[str]:
        return [self.architecture.title()]


@dataclass(frozen=True, kw_only=True)
class RecurrentConfig(ModelConfig):
    cell: str = "gru"
    attention: bool = True
    encoder_units: int = 256  # in each direction
    decoder_units: int = 384
    attention_units: int = 128

    @property
    def sizes(self) -> set[int]:
        return super().sizes | {self.encoder_units, self.decoder_units}

    def _traits(self) -> list[str]:
        lacking = [] if self.attention else [Message("no attention")]
        return [*super()._traits(), self.cell.upper(), *lacking]


@dataclass(frozen=True, kw_only=True)
class PointerConfig(RecurrentConfig):
    architecture: str = field(default="pointer", init=False)
    dictionary: bool = True
    encoder_layers: int = 1
    guided = True

    def _traits(self) -> list[str]:
        lacking = [Message("no dictionary")] if self.attention and not self.dictionary else []
        return [*super()._traits()[1:], *lacking]  # the main architecture goes without saying


@dataclass(frozen=True, kw_only=True)
class BahdanauConfig(RecurrentConfig):
    architecture: str = field(default="bahdanau", init=False)


@dataclass(frozen=True, kw_only=True)
class LuongConfig(RecurrentConfig):
    architecture: str = field(default="luong", init=False)


@dataclass(frozen=True, kw_only=True)
class TransformerConfig(ModelConfig):
    """Its `embedding` is the width of the whole model."""

    architecture: str = field(default="transformer", init=False)
    layers: int = 3  # of the encoder, and of the decoder
    heads: int = 4
    feed_forward_units: int = 1024

    def __post_init__(self) -> None:
        if self.heads < 1 or self.embedding % self.heads or self.embedding % 2:
            raise ValueError(Message("{key} cannot be {value}", key="heads", value=self.heads))

    @property
    def switches(self) -> int:
        """The source's positions, then each head of the encoder, decoder and cross-attention."""
        return 1 + 3 * self.layers * self.heads

    @property
    def shown_layer(self) -> int:
        """The last but one aligns words best (Garg et al. 2019), so the heatmap is of its heads."""
        return max(0, self.layers - 2)


# `nmt.model.architectures` has their networks, and `nmt.training.presets` their sizes and recipes.
ARCHITECTURES: dict[str, type[ModelConfig]] = {
    kind.architecture: kind
    for kind in (PointerConfig, BahdanauConfig, LuongConfig, TransformerConfig)
}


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
    refit: bool = False  # learn the vocabularies and the dictionary anew, though there is a parent

    def rate(self, step: int, progress: float) -> float:
        return self.learning_rate * min((step + 1) / self.warmup, 1, (1 - progress) / self.decay)
