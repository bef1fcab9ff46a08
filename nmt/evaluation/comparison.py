"""Two models on the same pairs."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sacrebleu import CHRF
from sacrebleu.significance import PairedTest

from nmt.corpus import Pair
from nmt.errors import NmtError
from nmt.evaluation.scores import Scores, bleu_for, score, target_of, translate_pairs
from nmt.inference.translator import Translator
from nmt.storage import checkpoint, store

_CHANGES = 10
_MOST_PAIRS = 10_000  # the bootstrap holds 1,000 resamples of every pair's counts


class Change(NamedTuple):
    source: str
    reference: str
    a: str
    b: str
    gain: float  # sentence chrF of b, less that of a


@dataclass(frozen=True)
class Comparison:
    scores: tuple[Scores, Scores]
    p_bleu: float  # the chance of so large a difference, if the models were equally good
    p_chrf: float
    signature: str
    changed: int
    changes: list[Change]  # the largest, for better or worse


def shared_languages(a: str, b: str) -> str:
    first, second = (checkpoint.read_config(store.find(name)).languages for name in (a, b))
    if first != second:
        raise NmtError(
            "{a} translates {first} and {b} translates {second}, so they cannot be compared.",
            a=a,
            first=first,
            b=b,
            second=second,
        )
    return first


def _p_value(a: Any, b: Any, *, changed: int) -> float:
    """The paired bootstrap's p, but no smaller than so few changed pairs can justify.

    sacreBLEU counts only the resamples with a strictly greater difference. So it gives its least p
    for equal scores, or with too few pairs to vary. By chance alone, all n changed pairs favour the
    same model once in 2 ** (n - 1) times.
    """
    return 1.0 if math.isclose(a.score, b.score) else float(max(b.p_value, 0.5 ** (changed - 1)))


def compare(a: Translator, b: Translator, pairs: Sequence[Pair]) -> Comparison:
    if len(pairs) > _MOST_PAIRS:
        raise NmtError(
            "A comparison takes {limit:,} pairs at most, not {count:,}.",
            limit=_MOST_PAIRS,
            count=len(pairs),
        )
    outputs = [translate_pairs(model, pairs) for model in (a, b)]
    first, second = ([output.text for output in own] for own in outputs)
    language = target_of(a)
    references = [pair.target for pair in pairs]
    logging.getLogger("sacrebleu").setLevel(logging.ERROR)
    metrics = {
        "BLEU": bleu_for(language, references=[references]),
        "chrF": CHRF(references=[references]),
    }
    results: Any
    signatures, results = PairedTest([("a", first), ("b", second)], metrics, None, "bs")()
    chrf = CHRF()
    changes = [
        Change(
            *pair,
            x,
            y,
            chrf.sentence_score(y, [pair.target]).score
            - chrf.sentence_score(x, [pair.target]).score,
        )
        for pair, x, y in zip(pairs, first, second, strict=True)
        if x != y
    ]
    changed = len(set(changes))
    p_bleu, p_chrf = (_p_value(*results[name], changed=changed) for name in signatures)
    largest = sorted(dict.fromkeys(changes), key=lambda change: -abs(change.gain))[:_CHANGES]
    scores = score(outputs[0], pairs, language), score(outputs[1], pairs, language)
    return Comparison(scores, p_bleu, p_chrf, str(signatures["BLEU"]), len(changes), largest)
