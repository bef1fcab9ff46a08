"""Where a model's confidence divides poor, fair and good translations."""

from collections.abc import Sequence
from dataclasses import replace

from sacrebleu import CHRF

from nmt.config import VERDICT_CHRF, ModelConfig
from nmt.corpus import Pair
from nmt.evaluation.scores import Output

_FEWEST_TO_CALIBRATE = 15


def calibrated(
    config: ModelConfig, outputs: Sequence[Output], pairs: Sequence[Pair]
) -> ModelConfig:
    """With the confidence above which held-out pairs reach each verdict's chrF, on average.

    Too few pairs leave the thresholds as they were: the starting model's, or none.
    """
    from sklearn.isotonic import IsotonicRegression  # slow to load

    if len(pairs) < _FEWEST_TO_CALIBRATE:
        return config
    chrf, confidences = CHRF(), [output.confidence for output in outputs]
    found = [
        chrf.sentence_score(o.text, [p.target]).score for o, p in zip(outputs, pairs, strict=True)
    ]
    expected = IsotonicRegression().fit_transform(confidences, found)
    fair, good = (
        min((c for c, e in zip(confidences, expected, strict=True) if e >= least), default=1.0)
        for least in VERDICT_CHRF
    )
    return replace(config, fair_from=round(fair, 3), good_from=round(good, 3))
