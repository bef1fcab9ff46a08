"""The scores that the lesson quotes. They are measured once, and stored beside its models."""

import hashlib
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nmt.corpus import Pair
from nmt.evaluation.pointing import Linked, pointing_accuracy
from nmt.evaluation.scores import evaluate
from nmt.inference.translator import Translator
from nmt.lesson import roles
from nmt.lesson.roles import Role
from nmt.lesson.snapshots import Snapshots
from nmt.storage import checkpoint, store
from nmt.storage.checkpoint import LESSON, WEIGHTS

_LENGTHS = {"1–5": 5, "6–10": 10, "11–15": 15, "16–20": 20, "21–30": 30}  # in source words
_HEAD_SENTENCES = 1000
_SCORING = "/W_a/", "/U_a/", "/v_a/"


class Measured(NamedTuple):
    sha256: str  # of the weights that were measured
    weights: int
    scoring_weights: int  # of the papers' networks
    bleu: float
    chrf: float
    pointing: float | None  # None without attention
    bleu_by_length: dict[str, float]


class Growth(NamedTuple):
    steps: int
    bleu: float
    pointing: float


class Measurements(NamedTuple):
    models: dict[str, Measured]  # the lesson's, and the shipped one
    pairs_by_length: dict[str, int]
    snapshots: list[Growth]
    heads: list[Role]  # of the Transformer
    head_sentences: int  # that those were measured on


def stored() -> Measurements:
    folder = store.folder_of(store.BAHDANAU).parent
    with checkpoint.reading(folder):
        content = checkpoint.read_versioned(folder / LESSON)
        return Measurements(
            {name: Measured(**one) for name, one in content["models"].items()},
            content["pairs_by_length"],
            [Growth(**one) for one in content["snapshots"]],
            [Role(*one) for one in content["heads"]],
            content["head_sentences"],
        )


def digest(folder: Path) -> str:
    return hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()


def measure(folder: Path, test: list[Pair], long: list[Pair], links: list[Linked]) -> None:
    """Score the lesson in `folder`. The `long` pairs count only in the scores by length."""
    folders = {name: folder / store.folder_of(name).name for name in store.LESSONS}
    groups = _by_length([*test, *long], folders[store.BAHDANAU])
    models = {
        name: _model(own, test, groups if name in store.LESSONS else {}, links)._asdict()
        for name, own in (folders | {store.SHIPPED: store.folder_of(store.SHIPPED)}).items()
    }
    snapshots = [
        Growth(steps, evaluate(translator, test).bleu, _pointing(translator, links))._asdict()
        for steps, translator in Snapshots(folders[store.BAHDANAU]).each()
    ]
    sizes = {label: len(pairs) for label, pairs in groups.items()}
    content: dict[str, Any] = {"models": models, "pairs_by_length": sizes, "snapshots": snapshots}
    core, some = Translator.load(folders[store.TRANSFORMER]).core, test[:_HEAD_SENTENCES]
    content |= {"heads": roles.measure(core, some), "head_sentences": len(some)}
    checkpoint.write_versioned(folder / LESSON, content)


def _by_length(pairs: Sequence[Pair], model: Path) -> dict[str, list[Pair]]:
    vocabulary, limits = checkpoint.read_vocabulary(model), list(_LENGTHS.values())
    groups: list[list[Pair]] = [[] for _ in range(len(limits) + 1)]
    for pair in pairs:
        groups[bisect_left(limits, len(vocabulary.split(pair.source)))].append(pair)
    return {label: group for label, group in zip(_LENGTHS, groups, strict=False) if group}


def _model(
    folder: Path, test: list[Pair], groups: dict[str, list[Pair]], links: list[Linked]
) -> Measured:
    translator, weights = Translator.load(folder), checkpoint.read_weights(folder / WEIGHTS)
    scores = evaluate(translator, test)
    return Measured(
        digest(folder),
        sum(array.size for array in weights.values()),
        sum(a.size for name, a in weights.items() if any(part in name for part in _SCORING)),
        scores.bleu,
        scores.chrf,
        _pointing(translator, links) if checkpoint.read_config(folder).attention else None,
        {label: evaluate(translator, pairs).bleu for label, pairs in groups.items()},
    )


def _pointing(translator: Translator, links: list[Linked]) -> float:
    return round(pointing_accuracy(translator, links), 1)
