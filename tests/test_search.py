from itertools import product

import numpy as np
import pytest

from nmt.pieces import END, START
from nmt.search import beam_search

UNITS, LIMIT = (END, 4, 5), 4


def distribution(seed, prefix):
    """A made-up model in which every prefix has its own probabilities."""
    probabilities = np.zeros(6)
    probabilities[list(UNITS)] = np.random.default_rng([seed, *prefix]).dirichlet([1, 2, 2])
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def stepper(seeds):
    rows = [(seed, ()) for seed in seeds]

    def step(parents, units):
        rows[:] = [(rows[p][0], (*rows[p][1], u)) for p, u in zip(parents, units, strict=True)]
        attention = np.array([[sum(prefix)] for _, prefix in rows])
        return np.array([distribution(*row) for row in rows]), attention

    return step


@pytest.mark.parametrize("seed", range(10))
def test_a_wide_beam_is_exhaustive_search(seed):
    def score(units):
        return np.mean([distribution(seed, (START, *units[:i]))[u] for i, u in enumerate(units)])

    every = [(*body, END) for length in range(LIMIT) for body in product((4, 5), repeat=length)]
    [best] = beam_search(stepper([seed]), [LIMIT], 100)
    assert best.units == max(every, key=score)
    assert [row[0] for row in best.attention] == list(np.cumsum([START, *best.units[:-1]]))


@pytest.mark.parametrize("seed", range(10))
def test_a_beam_of_one_is_greedy(seed):
    units = []
    while END not in units and len(units) < LIMIT:
        units.append(int(distribution(seed, (START, *units)).argmax()))
    assert beam_search(stepper([seed]), [LIMIT], 1)[0].units == tuple(units)


def test_sentences_in_a_batch_do_not_mix():
    together = beam_search(stepper(range(8)), [6] * 8, 3)
    assert [h.units for h in together] == [
        beam_search(stepper([s]), [6], 3)[0].units for s in range(8)
    ]
