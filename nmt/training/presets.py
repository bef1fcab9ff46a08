"""The named sizes and recipes, and what each architecture makes of them."""

from dataclasses import replace

from nmt.config import ARCHITECTURES, GLOSSED, ModelConfig, Recipe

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
    # A large corpus is seen only a few times, and is varied enough to need few made pairs.
    "wide": (
        ModelConfig(words=20000, pieces=6000, dropout=0.1, encoder_layers=2),
        Recipe(
            epochs=4,
            learning_rate=4e-3,
            batch_units=10_000,
            shards=4,
            softmax_stride=8,
            zigzag=True,
            word_dropout=0.1,
            swapped=0.12,
            joined=0.06,
            frames=0.03,
            checks=10,
        ),
    ),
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
    unstopped=0.06,
    keep_old=0.6,
    fewest_pairs=1500,
    checks=5,
)

# With no dictionary to lean on, the papers' networks need more steps, so they are smaller.
_FOR_THE_PAPERS = {
    "full": (
        ModelConfig(pieces=3000, embedding=160, decoder_units=256, dropout=0.2),
        Recipe(epochs=32, learning_rate=5e-3, weight_decay=0.08, batch_units=2000),
    ),
    # Smaller still, so that three models and the snapshots of one can be shipped.
    "lesson": (
        ModelConfig(pieces=3000, embedding=128, decoder_units=256, dropout=0.15),
        Recipe(epochs=7, learning_rate=5e-3, weight_decay=0.08, batch_units=2000, checks=12),
    ),
}


def preset(name: str, architecture: str) -> tuple[ModelConfig, Recipe]:
    own = {} if ARCHITECTURES[architecture].extended else _FOR_THE_PAPERS
    config, recipe = (PRESETS | own)[name]
    return replace(config, architecture=architecture), recipe


def fitted_config(config: ModelConfig) -> ModelConfig:
    """A preset's shape, as its architecture takes it."""
    if ARCHITECTURES[config.architecture].extended:
        possible = config.attention and config.languages == GLOSSED  # it points by attention
        return replace(config, dictionary=config.dictionary and possible)
    # A dot product needs annotations as wide as the decoder's state. Both papers' networks get
    # them, so that they differ in their attention alone.
    units = config.decoder_units // 2
    return replace(config, dictionary=False, encoder_units=units, encoder_layers=1)


def grown_config(parent: ModelConfig, wanted: ModelConfig) -> ModelConfig:
    """The parent's widths, with a preset's vocabulary sizes and any further encoder layers."""
    layers = max(parent.encoder_layers, fitted_config(wanted).encoder_layers)
    sized = replace(parent, words=wanted.words, characters=wanted.characters, pieces=wanted.pieces)
    return replace(sized, encoder_layers=layers, usual_words=0)


def fitted_recipe(recipe: Recipe, architecture: str) -> Recipe:
    """The papers' networks learn from the given pairs and their cross-entropy alone."""
    if ARCHITECTURES[architecture].extended:
        return recipe
    recipe = replace(recipe, swapped=0, joined=0, dictionary_pairs=0, frames=0)
    return replace(recipe, label_smoothing=0, guidance=0, word_dropout=0)
