"""Beam search over a step function. It knows nothing of the network."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, tee
from typing import NamedTuple

import numpy as np

from nmt.directions.direction import Rules
from nmt.text.pieces import END, START

# advance(parents, tokens) continues row `parents[i]` of its last call with `tokens[i]`, and returns
# log-probabilities (rows, tokens) and attention (rows, source). At first, a row is a sentence.
Advance = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]

LENGTH_POWER = 1.2  # chosen on dev pairs; at 1, translations come out too short
_LONGEST_LOOP = 12  # tokens
_RESERVES = 100  # continuations that are tried, when a check refuses one of the best
_LEAST = -100.0  # for a forced token whose probability is too small for float32


class Hypothesis(NamedTuple):
    tokens: tuple[int, ...] = ()
    attention: tuple[np.ndarray, ...] = ()  # the row that each token was written with
    steps: tuple[float, ...] = ()  # each token's log-probability
    log_probability: float = 0.0
    penalty: float = 0.0  # for what a finished translation is found to lack

    @property
    def score(self) -> float:
        """Divided by the length, or the shortest translation would always win."""
        return float(self.log_probability / len(self.tokens) ** LENGTH_POWER) - self.penalty

    def then(self, token: int, attention: np.ndarray, step: float) -> "Hypothesis":
        step = max(step, _LEAST)
        return Hypothesis(
            (*self.tokens, token),
            (*self.attention, attention),
            (*self.steps, step),
            self.log_probability + step,
        )


class Task(NamedTuple):
    """What to search for in one sentence."""

    limit: int  # tokens at most
    prefix: Sequence[int] = ()  # tokens that it must begin with
    barred: Sequence[int] = ()  # tokens that may not follow the prefix
    rules: Rules = Rules()


class Found(NamedTuple):
    ended: list[Hypothesis]  # the best first
    lost: list[Hypothesis]  # each was in the beam, and none of its continuations was


def beam_search(advance: Advance, tasks: Sequence[Task], width: int) -> list[Found]:
    """Width 1 is greedy. A hypothesis that ends keeps its place, so the beam narrows."""
    found = [Found([], []) for _ in tasks]
    beams = {sentence: [Hypothesis()] for sentence in range(len(tasks))}
    parents, tokens = list(beams), [START] * len(beams)
    while beams:
        log_probabilities, attention = advance(np.array(parents), np.array(tokens))
        parents, tokens, first = [], [], 0
        going: dict[int, list[Hypothesis]] = {}
        for sentence, beam in beams.items():
            task, (ended, lost) = tasks[sentence], found[sentence]
            own = log_probabilities[first : first + len(beam)]
            chosen = _choose(beam, own, task, width - len(ended))
            for row, token in chosen:
                longer = beam[row].then(token, attention[first + row], float(own[row, token]))
                if token == END or len(longer.tokens) >= task.limit:
                    ended.append(longer)
                else:
                    going.setdefault(sentence, []).append(longer)
                    parents.append(first + row)
                    tokens.append(token)
            continued = {row for row, _ in chosen}
            lost += [hypothesis for row, hypothesis in enumerate(beam) if row not in continued]
            first += len(beam)
        beams = going
    for ended, _ in found:
        ended.sort(key=_rank, reverse=True)
    return found


def reranked(found: Found, penalty: Callable[[Hypothesis], float], every: bool = False) -> Found:
    """With penalties, which are never negative. Unless `every`, only those that can win get one."""
    ended: list[Hypothesis] = []
    for each in found.ended:
        if every or not ended or _rank(each) > max(map(_rank, ended)):
            ended.append(each._replace(penalty=penalty(each)))
    ended.sort(key=_rank, reverse=True)
    return found._replace(ended=ended + found.ended[len(ended) :])


def _rank(hypothesis: Hypothesis) -> tuple[bool, float]:
    return hypothesis.tokens[-1] == END, hypothesis.score


def _choose(
    beam: list[Hypothesis], log_probabilities: np.ndarray, task: Task, count: int
) -> list[tuple[int, int]]:
    """The best continuations, as (row, token)."""
    written = len(beam[0].tokens)
    if written < len(task.prefix):
        return [(0, task.prefix[written])]
    totals = np.array([[h.log_probability] for h in beam], np.float32) + log_probabilities
    if written == len(task.prefix):
        totals[:, list(task.barred)] = -np.inf
    may_repeat, digits, allow = task.rules
    if not may_repeat:
        for row, hypothesis in enumerate(beam):
            for token in _looping(hypothesis.tokens):
                if token not in digits:
                    totals[row, token] = -np.inf

    def allowed(choice: tuple[int, int]) -> bool:
        before, step = beam[choice[0]], log_probabilities[choice]
        return not allow or allow((*before.tokens, choice[1]), (*before.steps, step))

    tried, best = tee(islice(_ranked(totals), count + _RESERVES))
    return list(islice(filter(allowed, tried), count)) or list(islice(best, count))


def _ranked(totals: np.ndarray) -> Iterator[tuple[int, int]]:
    """The best first; it uses `totals` up. For so few, argmax is far faster than argpartition."""
    while totals[choice := divmod(int(totals.argmax()), totals.shape[1])] > -np.inf:
        yield choice
        totals[choice] = -np.inf


def _looping(tokens: tuple[int, ...]) -> list[int]:
    """The tokens that would say a phrase twice in a row, or one token three times."""
    return [
        tokens[-size]
        for size in range(2, min(_LONGEST_LOOP, (len(tokens) + 1) // 2) + 1)
        if tokens[1 - size :] == tokens[1 - 2 * size : -size]
    ] + [token for token in tokens[-2:-1] if token == tokens[-1]]
