"""Work on a large corpus in several processes, since reading Chinese is pure Python."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise, repeat
from multiprocessing import get_context
from typing import TypeVar

import joblib
import numpy as np

from nmt.corpus import Pair

_PAIRS_FOR_A_WORKER, _MOST_WORKERS = 50_000, 4
_Given = TypeVar("_Given")
_Result = TypeVar("_Result")


def in_shares(
    work: Callable[[Sequence[Pair], _Given], _Result], pairs: Sequence[Pair], given: _Given
) -> Iterator[_Result]:
    """The result for each share of the pairs, in their order. Few pairs are one share."""
    workers = min(joblib.cpu_count(), _MOST_WORKERS, len(pairs) // _PAIRS_FOR_A_WORKER)
    if workers < 2:
        yield work(pairs, given)
        return
    bounds = np.linspace(0, len(pairs), 4 * workers + 1).astype(int)
    with ProcessPoolExecutor(workers, get_context("spawn")) as processes:
        shares = (pairs[first:last] for first, last in pairwise(bounds))
        yield from processes.map(work, shares, repeat(given))
