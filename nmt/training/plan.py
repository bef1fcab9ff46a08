"""From what a user asks for to a run that is ready to start."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np

from nmt.config import ModelConfig, PointerConfig, Recipe, RecurrentConfig
from nmt.corpus import Corpus, Pair, Split, hold_out, hsk_corpus, without
from nmt.corpus.sources import oriented
from nmt.directions import direction_of
from nmt.errors import NmtError
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages, check_languages
from nmt.training.cluster import is_chief
from nmt.training.presets import PRESETS, RETRAIN, grown_config, plain_recipe
from nmt.training.run import Plan, Run

_HEAVIEST = 100
_LEAST_BATCH, _MOST_BATCH = 200, 100_000
_BROAD_PAIRS, _GENTLEST = 3000, 0.3
_FURTHER_RATE = 0.7  # of the preset's, so that a further stage undoes less of the one before


@dataclass(frozen=True)
class Request:
    """The flags of `nmt train`, and the form on the page. The default is Retrain."""

    name: str | None = None
    start: str | None = None
    preset: str | None = None
    minutes: float | None = None
    seed: int = 1
    languages: str | None = None
    cell: str | None = None
    dictionary: bool = True
    attention: bool = True
    exclude_hsk: bool = False
    architecture: str | None = None
    weights: tuple[float, ...] = ()
    final_weights: tuple[float, ...] = ()
    refit: bool = False
    simplified: bool = False
    batch: int | None = None

    @property
    def shapes(self) -> bool:
        named = self.architecture or self.languages or self.cell
        return bool(named or not self.dictionary or not self.attention)

    def parent(self) -> str | None:
        """The model to go on from. Asking for a preset or a shape means a new one."""
        if self.start and self.shapes:
            raise NmtError(
                "A run that goes on from a model keeps its architecture, languages, cell, "
                "dictionary and attention. Start from scratch to choose them."
            )
        return self.start or (None if self.preset or self.shapes else store.active())

    def config(self) -> ModelConfig:
        if self.refit and not (self.start and self.preset):
            raise NmtError("--refit goes with --from and --preset.")
        if parent := self.parent():
            config = checkpoint.read_config(store.find(parent))
            return grown_config(config, self._preset()[0]) if self.refit else config
        config, languages = self._preset()[0], check_languages(self.languages or "zh-en")
        if isinstance(config, RecurrentConfig):
            config = replace(config, cell=self.cell or "gru", attention=self.attention)
        elif self.cell or not self.attention:
            raise NmtError("A Transformer has no recurrent cell, and cannot do without attention.")
        if isinstance(config, PointerConfig):  # it points into the dictionary by attention
            possible = self.attention and direction_of(languages).has_dictionary
            config = replace(config, dictionary=self.dictionary and possible)
        return replace(config, languages=languages)

    def recipe(self) -> Recipe:
        if self.minutes is not None and not 0 < self.minutes < float("inf"):
            raise NmtError(
                "The minutes must be more than 0, not {minutes:g}.", minutes=self.minutes
            )
        if not 0 <= self.seed < 2**31:
            raise NmtError("The seed must be from 0 to {limit}.", limit=2**31 - 1)
        if self.batch is not None and not _LEAST_BATCH <= self.batch <= _MOST_BATCH:
            raise NmtError(
                "A batch must have from {least} to {most:,} tokens.",
                least=_LEAST_BATCH,
                most=_MOST_BATCH,
            )
        if self.parent() and not self.preset:
            # More time would only make it forget, so here the clock can but shorten the run.
            recipe = replace(RETRAIN, minutes=self.minutes, seed=self.seed)
        else:
            recipe = replace(self._preset()[1], seed=self.seed, refit=self.refit)
            recipe = replace(recipe, minutes=self.minutes, epochs=None) if self.minutes else recipe
        if self.batch:
            shards = max(2, round(recipe.shards * self.batch / recipe.batch_units))
            recipe = replace(recipe, batch_units=self.batch, shards=shards)
        return recipe

    def check_weights(self, corpora: int) -> None:
        for weights in filter(None, (self.weights, self.final_weights)):
            fitting = len(weights) == corpora and all(0 <= w <= _HEAVIEST for w in weights)
            if not fitting or not any(weights):
                raise NmtError(
                    "Give one weight for each corpus, {count} in all. Each is from 0 to {limit}, "
                    "and one must be above 0.",
                    count=corpora,
                    limit=_HEAVIEST,
                )

    def _preset(self) -> tuple[ModelConfig, Recipe]:
        parent = self.start and checkpoint.read_config(store.find(self.start)).architecture
        return PRESETS[parent or self.architecture or "pointer"][self.preset or "full"]

    def new_name(self) -> str:
        if self.name is None:
            kind = "retrain" if self.parent() else self.preset or "full"
            return f"{kind}-{datetime.now():%m%d-%H%M%S}"
        if store.folder_of(self.name).exists() and is_chief():
            raise NmtError(
                "The name {name} is taken. Choose another, or resume that run.", name=self.name
            )
        return self.name


def create_run(
    request: Request, folder: Path, corpus: Corpus, dev: list[Pair] | None = None
) -> Run:
    """Write all that the run needs into its folder."""
    config, parent = request.config(), request.parent()
    if request.simplified:
        convert = Languages.of(config.languages).target.simplified
        corpus = corpus._replace(pairs=[Pair(s, convert(t)) for s, t in corpus.pairs])
        dev = dev and [Pair(s, convert(t)) for s, t in dev]
    pairs = list(dict.fromkeys(corpus.pairs))
    if request.exclude_hsk:
        pairs = without(pairs, oriented(hsk_corpus().pairs, config.languages.partition("-")[0]))
    split = Split(without(pairs, dev), dev, dev) if dev else hold_out(pairs)
    if not split.train:
        raise NmtError("No pairs are left to train on: each shares a sentence with a held-out one.")
    split, sizes = _by_file(split, corpus)
    recipe = request.recipe() if config.guided else plain_recipe(request.recipe())
    recipe = replace(recipe, weights=request.weights, final_weights=request.final_weights)
    if recipe.keep_old:
        # The fewer the pairs, the narrower they are, and the more a large step forgets.
        share = min(1, max(_GENTLEST, len(split.train) / _BROAD_PAIRS))
        recipe = replace(recipe, learning_rate=share * recipe.learning_rate)
    digest = hashlib.sha256(json.dumps(split.train).encode()).hexdigest()
    data = {
        "name": corpus.name,
        "pairs": len(split.train),
        "pairs_by_file": sizes,
        "dev_pairs": len(split.dev),
        "held_out_pairs": len(split.held_out),
        "sha256": digest,
    }
    start = store.find(parent) if parent else None
    if start and not recipe.keep_old and (stages := _stages(start, digest)):
        data["earlier_stages"] = stages
    if recipe.refit or "earlier_stages" in data:
        recipe = replace(recipe, learning_rate=_FURTHER_RATE * recipe.learning_rate)
    return Run.create(
        folder, Plan(config, recipe, parent and Path(parent).name, data), split, start
    )


def _stages(model: Path, digest: str) -> list[dict[str, Any]]:
    """The runs that made this model, if they were on the very pairs that have this digest."""
    record = checkpoint.read_versioned(model / checkpoint.DESCRIPTION).get("record", {})
    data = record.get("data", {})
    if data.get("sha256") != digest:
        return []
    last = {key: record.get(key) for key in ("steps", "seconds", "recipe")}
    return [*data.get("earlier_stages", []), last]


def _by_file(split: Split, corpus: Corpus) -> tuple[Split, list[int]]:
    """The training pairs in the order of their files, and how many each gave.

    A pair that is in several counts for the first.
    """
    if not corpus.sizes:
        return split, [len(split.train)]
    files = np.repeat(np.arange(len(corpus.sizes)), corpus.sizes).tolist()
    file_of = dict(zip(reversed(corpus.pairs), reversed(files), strict=True))
    counts = Counter(map(file_of.get, split.train))
    train = sorted(split.train, key=file_of.__getitem__)
    return split._replace(train=train), [counts[file] for file in range(len(corpus.sizes))]
