"""Beam search over a step function. It knows nothing of the network."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from nmt.pieces import END, START

# step(parents, units) continues row `parents[i]` of its last call with `units[i]`, and returns
# log-probabilities (rows, units) and attention (rows, source). At first, a row is a sentence.
Step = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


class Hypothesis(NamedTuple):
    units: tuple[int, ...] = ()
    attention: tuple[np.ndarray, ...] = ()  # the row that each unit was written with
    log_probability: float = 0.0

    @property
    def score(self) -> float:
        """Per unit, or the shortest translation would always win."""
        return self.log_probability / len(self.units)


def beam_search(step: Step, limits: Sequence[int], width: int) -> list[Hypothesis]:
    """The best hypothesis for each sentence, of at most `limits` units. Width 1 is greedy.

    A hypothesis that ends keeps its place, so the beam narrows until all have ended.
    """
    ended: list[list[Hypothesis]] = [[] for _ in limits]
    beams = {sentence: [Hypothesis()] for sentence in range(len(limits))}
    parents, units = list(beams), [START] * len(beams)
    while beams:
        log_probabilities, attention = step(np.array(parents), np.array(units))
        parents, units, first = [], [], 0
        going: dict[int, list[Hypothesis]] = {}
        for sentence, beam in beams.items():
            so_far = np.array([[hypothesis.log_probability] for hypothesis in beam], np.float32)
            totals = so_far + log_probabilities[first : first + len(beam)]
            for row, unit in _best(totals, width - len(ended[sentence])):
                longer = Hypothesis(
                    (*beam[row].units, unit),
                    (*beam[row].attention, attention[first + row]),
                    float(totals[row, unit]),
                )
                if unit == END or len(longer.units) >= limits[sentence]:
                    ended[sentence].append(longer)
                else:
                    going.setdefault(sentence, []).append(longer)
                    parents.append(first + row)
                    units.append(unit)
            first += len(beam)
        beams = going
    return [max(found, key=lambda h: (h.units[-1] == END, h.score)) for found in ended]


def _best(totals: np.ndarray, count: int) -> list[tuple[int, int]]:
    flat = totals.ravel()
    top = np.argpartition(flat, -min(count, flat.size))[-count:]
    return [divmod(int(index), totals.shape[1]) for index in top if flat[index] > -np.inf]
