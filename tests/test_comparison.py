"""A comparison claims no more than its pairs show."""

from types import SimpleNamespace

import pytest

from nmt.corpus import Pair
from nmt.evaluation import comparison
from nmt.evaluation.scores import Output
from nmt.text.language import ENGLISH

RIGHT = "the old cat sleeps on the warm sofa"


@pytest.mark.parametrize(
    ("first", "second", "least", "most"),
    [
        ([RIGHT] * 30, [RIGHT] * 30, 1, 1),
        ([f"{RIGHT} x"] * 30, [f"{RIGHT} y"] * 30, 1, 1),  # equal scores from different texts
        (["a dog"], [RIGHT], 1, 1),
        (["a dog"] * 3, [RIGHT] * 3, 0.25, 0.25),
        (["a dog"] * 30, [RIGHT] * 30, 0, 0.001),
    ],
)
def test_p(monkeypatch, first, second, least, most):
    monkeypatch.setattr(comparison, "target_of", lambda _: ENGLISH)
    monkeypatch.setattr(comparison, "translate_pairs", lambda m, _: list(map(Output, m.texts)))
    pairs = [Pair(f"猫{n}", RIGHT) for n in range(len(first))]
    result = comparison.compare(SimpleNamespace(texts=first), SimpleNamespace(texts=second), pairs)
    assert least <= result.p_bleu <= most and least <= result.p_chrf <= most
