"""Beam search over a step function. It knows nothing of the network."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from nmt.pieces import END, START

# step(parents, units) continues row `parents[i]` of its last call with `units[i]`, and returns
# log-probabilities (rows, units) and attention (rows, source). At first, a row is a sentence.
Step = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]

LENGTH_POWER = 1.2  # chosen on dev pairs; at 1, translations come out too short
_LONGEST_LOOP = 6  # units
_LEAST = -100.0  # for a forced unit whose probability is too small for float32


class Hypothesis(NamedTuple):
    units: tuple[int, ...] = ()
    attention: tuple[np.ndarray, ...] = ()  # the row that each unit was written with
    steps: tuple[float, ...] = ()  # each unit's log-probability
    log_probability: float = 0.0

    @property
    def score(self) -> float:
        """Divided by the length, or the shortest translation would always win."""
        return float(self.log_probability / len(self.units) ** LENGTH_POWER)

    def then(self, unit: int, attention: np.ndarray, step: float) -> "Hypothesis":
        step = max(step, _LEAST)
        return Hypothesis(
            (*self.units, unit),
            (*self.attention, attention),
            (*self.steps, step),
            self.log_probability + step,
        )


class Task(NamedTuple):
    """What to search for in one sentence."""

    limit: int  # units at most
    opening: Sequence[int] = ()  # units that it must begin with
    barred: Sequence[int] = ()  # units that may not follow the opening
    may_repeat: bool = True  # whether a phrase may come twice in a row


class Found(NamedTuple):
    ended: list[Hypothesis]  # the best first
    lost: list[Hypothesis]  # each was in the beam, and none of its continuations was


def beam_search(step: Step, tasks: Sequence[Task], width: int) -> list[Found]:
    """Width 1 is greedy. A hypothesis that ends keeps its place, so the beam narrows."""
    found = [Found([], []) for _ in tasks]
    beams = {sentence: [Hypothesis()] for sentence in range(len(tasks))}
    parents, units = list(beams), [START] * len(beams)
    while beams:
        log_probabilities, attention = step(np.array(parents), np.array(units))
        parents, units, first = [], [], 0
        going: dict[int, list[Hypothesis]] = {}
        for sentence, beam in beams.items():
            task, (ended, lost) = tasks[sentence], found[sentence]
            own = log_probabilities[first : first + len(beam)]
            chosen = _choose(beam, own, task, width - len(ended))
            for row, unit in chosen:
                longer = beam[row].then(unit, attention[first + row], float(own[row, unit]))
                if unit == END or len(longer.units) >= task.limit:
                    ended.append(longer)
                else:
                    going.setdefault(sentence, []).append(longer)
                    parents.append(first + row)
                    units.append(unit)
            continued = {row for row, _ in chosen}
            lost += [hypothesis for row, hypothesis in enumerate(beam) if row not in continued]
            first += len(beam)
        beams = going
    for ended, _ in found:
        ended.sort(key=lambda h: (h.units[-1] == END, h.score), reverse=True)
    return found


def _choose(
    beam: list[Hypothesis], log_probabilities: np.ndarray, task: Task, count: int
) -> list[tuple[int, int]]:
    """The best continuations, as (row, unit)."""
    written = len(beam[0].units)
    if written < len(task.opening):
        return [(0, task.opening[written])]
    totals = np.array([[h.log_probability] for h in beam], np.float32) + log_probabilities
    if written == len(task.opening):
        totals[:, list(task.barred)] = -np.inf
    if not task.may_repeat:
        for row, hypothesis in enumerate(beam):
            for unit in _looping(hypothesis.units):
                totals[row, unit] = -np.inf
    flat = totals.ravel()
    top = np.argpartition(flat, -min(count, flat.size))[-count:]
    return [divmod(int(index), totals.shape[1]) for index in top if flat[index] > -np.inf]


def _looping(units: tuple[int, ...]) -> list[int]:
    """The units that would say a phrase twice in a row, or one unit three times."""
    return [
        units[-size]
        for size in range(2, min(_LONGEST_LOOP, (len(units) + 1) // 2) + 1)
        if units[1 - size :] == units[1 - 2 * size : -size]
    ] + [unit for unit in units[-2:-1] if unit == units[-1]]
