"""Hold pairs out, so that no sentence of theirs is trained on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nmt.corpus.pairs import Pair
from nmt.errors import NmtError
from nmt.text.characters import plain, simplify

_FEWEST_GROUPS = 10
_LARGEST_HELD_GROUP = 20  # pairs
_MOST_HELD = 400  # groups


class Split(NamedTuple):
    train: list[Pair]
    dev: list[Pair]  # chooses among a run's weights
    held_out: list[Pair]  # gives the run's scores


def sentence_key(sentence: str) -> str:
    """Equal for sentences that differ only in script, case, spacing or punctuation."""
    text = sentence if sentence.isascii() else simplify(plain(sentence))
    return "".join(filter(str.isalnum, text.lower()))


def without(pairs: Sequence[Pair], others: Sequence[Pair]) -> list[Pair]:
    """The pairs that share no sentence with the others."""
    taken = {sentence_key(sentence) for pair in others for sentence in pair}
    return [pair for pair in pairs if taken.isdisjoint(map(sentence_key, pair))]


def hold_out(pairs: Sequence[Pair]) -> Split:
    """A tenth is held out, a twentieth is dev. The same pairs, in any order, split alike."""
    from sklearn.model_selection import GroupShuffleSplit  # slow to load

    pairs = sorted(set(pairs))
    groups, rest = _holdable(pairs)
    count = len(set(groups[rest]))
    held = []
    for size in (min(_MOST_HELD, count // 10), min(_MOST_HELD, max(1, count // 20))):
        splitter = GroupShuffleSplit(n_splits=1, test_size=size, random_state=0)
        kept, taken = next(splitter.split(rest, groups=groups[rest]))
        held.append(rest[taken])
        rest = rest[kept]
    train = np.setdiff1d(np.arange(len(pairs)), np.concatenate(held))
    return Split(*([pairs[index] for index in part] for part in (train, held[1], held[0])))


def check_enough(pairs: Sequence[Pair]) -> None:
    """Raises what `hold_out` would, so that an audit can tell of it."""
    _holdable(sorted(set(pairs)))


def _holdable(pairs: Sequence[Pair]) -> tuple[np.ndarray, np.ndarray]:
    """Each pair's group, and the places of the pairs whose group is small enough to hold out."""
    groups = _groups(pairs)
    rest = np.flatnonzero(np.bincount(groups)[groups] <= _LARGEST_HELD_GROUP)
    if (count := len(set(groups[rest]))) < _FEWEST_GROUPS:
        raise NmtError(
            "Training needs {fewest} pairs or more with no sentence in common, so that some can be "
            "held out. These have {count}.",
            fewest=_FEWEST_GROUPS,
            count=count,
        )
    return groups, rest


def _groups(pairs: Sequence[Pair]) -> np.ndarray:
    """A label for each pair. Pairs that a chain of shared sentences joins have the same."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    nodes: dict[str, int] = {}
    ends = np.array(
        [[nodes.setdefault(sentence_key(s), len(nodes)) for s in pair] for pair in pairs]
    )
    graph = coo_array((np.ones(len(pairs)), ends.T), shape=(len(nodes), len(nodes)))
    return np.asarray(connected_components(graph, directed=False)[1][ends[:, 0]])
