"""Long pairs that a small model can learn: those in the words of a corpus of short ones."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

import regex

from nmt.corpus import Pair
from nmt.text.language import Language

LENGTHS = range(12, 31)  # in target words
_COMMON_WORDS = 3000
_WORD = regex.compile(r"[\w']+")
_TO_COPY = regex.compile(r"[\p{Latin}\d]")  # which a model with no dictionary cannot do


def easiest(
    pairs: Sequence[Pair], short: Sequence[Pair], source: Language, count: int
) -> list[list[Pair]]:
    """For each length, the `count` single sentences whose targets have the fewest rare words."""
    counts = Counter(word for pair in short for word in _WORD.findall(pair.target.lower()))
    common = {word for word, _ in counts.most_common(_COMMON_WORDS)}

    def rare(pair: Pair) -> int:
        return sum(word not in common for word in _WORD.findall(pair.target.lower()))

    def fits(pair: Pair) -> bool:
        single = len(source.sentences(pair.source)) == 1
        return single and len(source.words(pair.source)) <= LENGTHS[-1]

    by_length = defaultdict(list)
    for pair in dict.fromkeys(pairs):
        if not _TO_COPY.search(pair.source):
            by_length[len(pair.target.split())].append(pair)
    return [list(islice(filter(fits, sorted(by_length[n], key=rare)), count)) for n in LENGTHS]
