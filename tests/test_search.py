from itertools import product

import numpy as np
import pytest

from nmt.directions.direction import Rules
from nmt.inference.search import LENGTH_POWER, Task, beam_search, reranked
from nmt.text.pieces import END, START

TOKENS, LIMIT = (END, 4, 5), 4


def distribution(seed, prefix):
    """A made-up model in which every prefix has its own probabilities."""
    probabilities = np.zeros(6)
    probabilities[list(TOKENS)] = np.random.default_rng([seed, *prefix]).dirichlet([1, 2, 2])
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def stepper(seeds):
    rows = [(seed, ()) for seed in seeds]

    def step(parents, tokens):
        rows[:] = [(rows[p][0], (*rows[p][1], u)) for p, u in zip(parents, tokens, strict=True)]
        attention = np.array([[sum(prefix)] for _, prefix in rows])
        return np.array([distribution(*row) for row in rows]), attention

    return step


def search(seed, width, limit=LIMIT, **task):
    return beam_search(stepper([seed]), [Task(limit, **task)], width)[0]


@pytest.mark.parametrize("seed", range(10))
def test_a_wide_beam_is_exhaustive_search(seed):
    def score(tokens):
        steps = [distribution(seed, (START, *tokens[:i]))[u] for i, u in enumerate(tokens)]
        return sum(steps) / len(tokens) ** LENGTH_POWER

    every = [(*body, END) for length in range(LIMIT) for body in product((4, 5), repeat=length)]
    best = search(seed, 100).ended[0]
    assert best.tokens == max(every, key=score)
    assert [row[0] for row in best.attention] == list(np.cumsum([START, *best.tokens[:-1]]))


@pytest.mark.parametrize("seed", range(10))
def test_a_beam_of_one_is_greedy(seed):
    tokens = []
    while END not in tokens and len(tokens) < LIMIT:
        tokens.append(int(distribution(seed, (START, *tokens)).argmax()))
    assert search(seed, 1).ended[0].tokens == tuple(tokens)


def test_sentences_in_a_batch_do_not_mix():
    together = beam_search(stepper(range(8)), [Task(6)] * 8, 3)
    assert [f.ended[0].tokens for f in together] == [
        search(s, 3, 6).ended[0].tokens for s in range(8)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_an_opening_is_kept_and_a_barred_token_does_not_follow_it(seed):
    ended = search(seed, 3, 6, prefix=(5, 5), barred=[4]).ended
    assert len(ended) == 3 and all(h.tokens[:2] == (5, 5) and h.tokens[2] != 4 for h in ended)
    assert ended[0].steps[1] == pytest.approx(distribution(seed, (START, 5))[5])


def test_every_branch_that_was_in_the_beam_is_kept():
    asked, step = set(), stepper([3])
    rows = [()]

    def watched(parents, tokens):
        rows[:] = [(*rows[p], u) for p, u in zip(parents, tokens, strict=True)]
        asked.update(row[1:] for row in rows)
        return step(parents, tokens)

    [(ended, lost)] = beam_search(watched, [Task(8)], 3)
    kept = {h.tokens[:n] for h in ended for n in range(len(h.tokens))}
    assert lost and asked == kept | {h.tokens[:n] for h in lost for n in range(len(h.tokens) + 1)}


@pytest.mark.parametrize("phrase", [(4,), (4, 5), (4, 5, 6, 7)])
def test_a_phrase_does_not_loop_unless_it_may(phrase):
    def looping(parents, tokens):
        probabilities = np.full((1, 8), 0.001)
        probabilities[0, END] = 0.01
        probabilities[0, phrase[len(calls) % len(phrase)]] = 0.9
        calls.append(tokens)
        return np.log(probabilities), np.ones((1, 1))

    for may_repeat, tokens in (True, (phrase * 12)[:12]), (False, None):
        calls = []
        [(ended, _)] = beam_search(looping, [Task(12, rules=Rules(may_repeat))], 1)
        assert ended[0].tokens == (tokens or (*(phrase * 2)[: max(2, 2 * len(phrase) - 1)], END))


def test_digits_may_repeat_where_words_may_not():
    def zeros(parents, tokens):
        return np.log([[1e-9, 1e-9, 1e-9, 1e-9, 0.9, 0.1]]), np.ones((1, 1))

    [(ended, _)] = beam_search(zeros, [Task(6, rules=Rules(False, {4}))], 1)
    assert ended[0].tokens == (4,) * 6


@pytest.mark.parametrize("seed", range(5))
def test_a_refused_continuation_gives_way_to_the_next_best(seed):
    best = search(seed, 1, rules=Rules(allow=lambda tokens, steps: 4 not in tokens)).ended[0]
    for place, token in enumerate(best.tokens):
        step = distribution(seed, (START, *best.tokens[:place]))
        assert token == max((END, 5), key=step.__getitem__)
        assert best.steps[place] == pytest.approx(step[token])


def test_a_check_that_refuses_everything_still_leaves_a_translation():
    refused = search(1, 3, rules=Rules(allow=lambda tokens, steps: False))
    assert [h.tokens for h in refused.ended] == [h.tokens for h in search(1, 3).ended]


@pytest.mark.parametrize("seed", range(10))
def test_penalties_are_asked_for_only_where_they_can_change_the_winner(seed):
    found, asked = search(seed, 5, 6), []

    def penalty(hypothesis):
        asked.append(hypothesis)
        return 0.3 * hypothesis.tokens.count(4)

    def by_hand(h):
        return h.tokens[-1] == END, h.score - 0.3 * h.tokens.count(4)

    order = [h.tokens for h in sorted(found.ended, key=by_hand, reverse=True)]
    assert [h.tokens for h in reranked(found, penalty, every=True).ended] == order
    asked.clear()
    assert reranked(found, penalty).ended[0].tokens == order[0]
    assert len(asked) == 1 or 4 in found.ended[0].tokens
