"""Each architecture's named sizes and recipes."""

from dataclasses import replace
from typing import Any

from nmt.config import (
    BahdanauConfig,
    LuongConfig,
    ModelConfig,
    PointerConfig,
    Recipe,
    RecurrentConfig,
    TransformerConfig,
)

Presets = dict[str, tuple[ModelConfig, Recipe]]

_POINTER: Presets = {
    "quick": (
        PointerConfig(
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
    "full": (
        PointerConfig(),
        Recipe(epochs=32, learning_rate=4e-3, weight_decay=0.08, swapped=0.3),
    ),
    # A large corpus is seen only a few times, and is varied enough to need few made pairs.
    "wide": (
        PointerConfig(words=20000, pieces=6000, dropout=0.1, encoder_layers=2),
        Recipe(
            epochs=4,
            learning_rate=4e-3,
            batch_units=10_000,
            shards=4,
            softmax_stride=8,
            word_dropout=0.1,
            swapped=0.12,
            joined=0.06,
            frames=0.03,
            checks=10,
        ),
    ),
    "large": (
        PointerConfig(encoder_units=1024, decoder_units=1024, attention_units=1024),
        Recipe(epochs=32, learning_rate=2e-3, warmup=200, batch_units=6000),
    ),
}
RETRAIN = Recipe(
    epochs=4,
    learning_rate=1e-3,
    warmup=5,
    batch_units=1500,
    unstopped=0.06,
    keep_old=0.6,
    fewest_pairs=1500,
    checks=5,
)


def _of_a_paper(kind: type[RecurrentConfig]) -> Presets:
    """The presets of a paper's network, which is smaller since it needs more steps."""

    def sized(units: int, pieces: int, embedding: int, dropout: float, **more: Any) -> ModelConfig:
        # A dot product needs annotations as wide as the decoder's state. Both papers' networks
        # get them, so that they differ in their attention alone.
        config = kind(pieces=pieces, embedding=embedding, dropout=dropout, decoder_units=units)
        return replace(config, encoder_units=units // 2, **more)

    recipe = Recipe(epochs=32, learning_rate=5e-3, weight_decay=0.08, batch_units=2000)
    return {
        "quick": (sized(192, 2000, 128, 0.15, attention_units=64), _POINTER["quick"][1]),
        "full": (sized(256, 3000, 160, 0.2), recipe),
        "wide": (sized(384, 6000, 256, 0.1, words=20000), _POINTER["wide"][1]),
        "large": (sized(1024, 4000, 256, 0.3, attention_units=1024), _POINTER["large"][1]),
        # Smaller still, so that several models and the snapshots of one can be shipped.
        "lesson": (sized(256, 3000, 128, 0.15), replace(recipe, epochs=7, checks=12)),
    }


def _of_the_transformer() -> Presets:
    """The Transformer's presets. It needs a lower rate than a GRU, and a longer warm-up."""

    def sized(name: str, width: int, layers: int, heads: int = 4) -> tuple[ModelConfig, Recipe]:
        like, recipe = _of_a_paper(BahdanauConfig)[name]
        config = TransformerConfig(
            words=like.words,
            pieces=like.pieces,
            embedding=width,
            dropout=like.dropout,
            layers=layers,
            heads=heads,
            feed_forward_units=4 * width,
        )
        return config, replace(
            recipe, learning_rate=0.6 * recipe.learning_rate, warmup=2 * recipe.warmup
        )

    sizes = {
        "quick": (96, 2),
        "full": (160, 3),
        "wide": (256, 3),
        "large": (512, 6, 8),
        "lesson": (128, 3),
    }
    return {name: sized(name, *size) for name, size in sizes.items()}


PRESETS = {
    "pointer": _POINTER,
    "bahdanau": _of_a_paper(BahdanauConfig),
    "luong": _of_a_paper(LuongConfig),
    "transformer": _of_the_transformer(),
}
NAMES = list(_POINTER)  # those that every architecture has


def grown_config(parent: ModelConfig, wanted: ModelConfig) -> ModelConfig:
    """The parent's widths, with a preset's vocabulary sizes and any further encoder layers."""
    if isinstance(parent, PointerConfig) and isinstance(wanted, PointerConfig):
        parent = replace(parent, encoder_layers=max(parent.encoder_layers, wanted.encoder_layers))
    sized = replace(parent, words=wanted.words, characters=wanted.characters, pieces=wanted.pieces)
    return replace(sized, usual_words=0)


def plain_recipe(recipe: Recipe) -> Recipe:
    """The recipe without made pairs or further losses, as the papers' networks are trained."""
    recipe = replace(recipe, swapped=0, joined=0, dictionary_pairs=0, frames=0)
    return replace(recipe, label_smoothing=0, guidance=0, word_dropout=0)
