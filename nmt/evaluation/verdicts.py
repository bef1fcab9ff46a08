"""Fit how a model weighs the evidence, and the trust from which it gives each verdict.

Training fits them to the references of held-out pairs. Checks of meaning are better labels:

    python -m nmt.evaluation.verdicts MODEL CHECKS
"""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sacrebleu import CHRF

from nmt.config import DEFAULT_BEAM, VERDICT_CHRF, ModelConfig
from nmt.corpus import Pair, read_corpus
from nmt.errors import NmtError
from nmt.evaluation.meaning import read_checks
from nmt.evaluation.scores import Output, translate_pairs
from nmt.inference.translator import Translator
from nmt.inference.verdict import BIAS, names_a_loss, weighed
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages

_FEWEST_TO_CALIBRATE = 15
_FEWEST_TO_WEIGH, _FEWEST_OF_A_KIND = 200, 20  # translations; right ones and wrong ones
_REGULARISATION = 0.3  # scikit-learn's C, for measures of unit variance
# Of the translations with a verdict, the share that deserve it: the aim, and the least. Then the
# share of all translations that a verdict may be given to at the least.
_GOOD, _POOR = (0.94, 0.9, 0.3), (0.75, 0.65, 0.15)


def calibrated(
    config: ModelConfig, outputs: Sequence[Output], pairs: Sequence[Pair]
) -> ModelConfig:
    """With the trust above which held-out pairs reach each verdict's chrF, on average.

    A starting model's weights and thresholds stay, unless many pairs show that they no longer hold.
    With too few pairs to fit weights, the trust is the confidence.
    """
    from sklearn.isotonic import IsotonicRegression  # slow to load

    chrf = CHRF(char_order=Languages.of(config.languages).target.chrf_order)
    done = [(o, pair) for o, pair in zip(outputs, pairs, strict=True) if o.judgements]
    outputs = [output for output, _ in done]
    found = np.array([chrf.sentence_score(o.text, [pair.target]).score for o, pair in done])
    if len(done) < _FEWEST_TO_CALIBRATE or (
        config.evidence_weights and (len(done) < _FEWEST_TO_WEIGH or _holds(config, outputs, found))
    ):
        return config
    weights, trust = _regression(outputs, found >= np.mean(VERDICT_CHRF))
    expected = IsotonicRegression().fit_transform(trust, found)
    fair, good = (round(float(trust[expected >= n].min(initial=1)), 3) for n in VERDICT_CHRF)
    return replace(config, evidence_weights=weights, fair_from=fair, good_from=good)


def fitted(
    config: ModelConfig,
    outputs: Sequence[Output],
    kept: Sequence[bool],
    others: Sequence[tuple[Output, bool]] = (),
) -> tuple[ModelConfig, dict[str, list[bool]]]:
    """From whether each translation `kept` its meaning, which is also given by verdict.

    The `others` count for the weights, and not for the thresholds.
    """
    labelled = [pair for pair in (*zip(outputs, kept, strict=True), *others) if pair[0].judgements]
    right = np.array([own for _, own in labelled], bool)
    # A long check has more patterns to fail, whatever the model does.
    weights, trust = _regression([output for output, _ in labelled], right, but="length")
    outputs = [output for output in outputs if output.judgements]
    right, trust = right[: len(outputs)], trust[: len(outputs)]
    if not weights:
        raise NmtError(
            "A verdict needs {all} checks, of which the model passes {some} and fails {some}.",
            all=_FEWEST_TO_WEIGH,
            some=_FEWEST_OF_A_KIND,
        )
    cautions = ([c for each in output.judgements for c in each.cautions] for output in outputs)
    unflawed = trust * [not any(map(names_a_loss, own)) for own in cautions]
    good = round(_threshold(unflawed, right, *_GOOD), 3)
    fair = min(good, round(1 - _threshold(1 - trust, ~right, *_POOR), 3))
    verdicts = np.select([unflawed > good, trust > fair], ["good", "fair"], "poor")
    config = replace(config, evidence_weights=weights, fair_from=fair, good_from=good)
    return config, {name: right[verdicts == name].tolist() for name in ("good", "fair", "poor")}


def _holds(config: ModelConfig, outputs: Sequence[Output], chrf: np.ndarray) -> bool:
    """Whether both upper verdicts are given, and to translations that reach their chrF."""
    weights = config.evidence_weights
    trust = np.array([min(weighed(j.evidence, weights) for j in o.judgements) for o in outputs])
    grades = np.searchsorted([config.fair_from or 0, config.good_from or 1], trust)
    return all(
        len(own := chrf[grades == grade]) >= _FEWEST_TO_CALIBRATE and own.mean() >= least
        for grade, least in enumerate(VERDICT_CHRF, 1)
    )


def _regression(
    outputs: Sequence[Output], right: np.ndarray, but: str = ""
) -> tuple[dict[str, float], np.ndarray]:
    """The weights, and each translation's trust by weights that were fitted without it."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    weakest = [min(o.judgements, key=lambda each: each.confidence) for o in outputs]
    confidences = np.array([each.confidence for each in weakest])
    if len(right) < _FEWEST_TO_WEIGH or min(right.sum(), (~right).sum()) < _FEWEST_OF_A_KIND:
        return {}, confidences
    names = [name for name in weakest[0].evidence if name != but]
    model = LogisticRegression(C=_REGULARISATION)
    while names:
        values = np.array([[each.evidence[name].value for name in names] for each in weakest])
        spread = np.maximum(values.std(axis=0), 1e-3)
        slopes = model.fit(values / spread, right).coef_[0]
        if slopes.max() < 0:
            weights = zip([*names, BIAS], [*slopes / spread, *model.intercept_], strict=True)
            folds = StratifiedKFold(10, shuffle=True, random_state=0)
            trust = cross_val_predict(
                model, values / spread, right, cv=folds, method="predict_proba"
            )
            return {name: round(float(weight), 4) for name, weight in weights}, trust[:, 1]
        del names[slopes.argmax()]  # a sign of a mistake must never raise the trust
    return {}, confidences


def _threshold(
    scores: np.ndarray, deserved: np.ndarray, aim: float, least: float, enough: float
) -> float:
    """The lowest score above which enough translations deserve a verdict.

    A score is a probability, so one above `least` is enough in itself.
    """
    order, counts = np.argsort(-scores), np.arange(1, len(scores) + 1)
    needed = np.where(counts <= enough * len(scores), least, aim)
    return float(scores[order][np.cumsum(deserved[order]) / counts >= needed].min(initial=least))


def refit(model: str, path: Path) -> dict[str, list[bool]]:
    """Fit a stored model's verdict to a file of checks, store it, and cross-validate it."""
    folder, checks = store.find(model), read_checks(path)
    translator = Translator.load(folder)

    def labelled(beam: int) -> list[tuple[Output, bool]]:
        outputs = translate_pairs(translator, [check.pair for check in checks], beam)
        return [(o, check.passes(o.text)) for o, check in zip(outputs, checks, strict=True)]

    usual = labelled(DEFAULT_BEAM)
    outputs, kept = [output for output, _ in usual], [own for _, own in usual]
    # A wide beam avoids most of the losses that the evidence shows, which greedy search makes.
    config, verdicts = fitted(translator.core.config, outputs, kept, labelled(1))
    _store(folder, config)
    return verdicts


def recalibrate(model: str, path: Path) -> None:
    """Fit a stored model's verdict anew to a file of pairs, as training does, and store it."""
    translator = Translator.load(folder := store.find(model))
    config = replace(translator.core.config, evidence_weights={})
    pairs = read_corpus(path, config.languages).pairs
    _store(folder, calibrated(config, translate_pairs(translator, pairs), pairs))


def _store(folder: Path, config: ModelConfig) -> None:
    record = checkpoint.read_versioned(folder / checkpoint.DESCRIPTION)["record"]
    content = {"config": asdict(config), "record": record}
    checkpoint.write_versioned(folder / checkpoint.DESCRIPTION, content)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=refit.__doc__)
    parser.add_argument("model")
    parser.add_argument("checks", type=Path)
    parser.add_argument("--pairs", action="store_true", help="the file has pairs, not checks")
    arguments = parser.parse_args()
    try:
        if arguments.pairs:
            recalibrate(arguments.model, arguments.checks)
            sys.exit()
        by_verdict = refit(arguments.model, arguments.checks)
    except NmtError as error:
        sys.exit(str(error))
    total = sum(map(len, by_verdict.values()))
    for verdict, own in by_verdict.items():
        kept_share = sum(own) / max(1, len(own))
        print(f"{verdict}: share={len(own) / total:.0%} kept={kept_share:.0%}")
