"""How training fits and teaches the dictionary, for each direction that has one."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from nmt.corpus import Pair
from nmt.corpus.sources import oriented
from nmt.text.dictionary import Entry
from nmt.text.language import Language
from nmt.text.languages import Languages
from nmt.training.data import counts, reversal, senses
from nmt.training.data.english_swaps import EnglishSwapper
from nmt.training.data.examples import Examples
from nmt.training.data.frames import frame_pairs
from nmt.training.data.swaps import Swapper


class Glossing(NamedTuple):
    frames: Callable[[int, Languages, Sequence[Pair], random.Random], list[Pair]]
    fitted: Callable[[Languages, Sequence[Pair]], Languages]  # before the pairs are split
    ranked: Callable[[Examples, Languages], dict[str, Entry]]  # once their words are linked
    swapper: Callable[[Language], Swapper]


def _counted(languages: Languages, pairs: Sequence[Pair]) -> Languages:
    source = languages.source
    return languages._replace(
        source=source.with_dictionary(counts.fitted(source.dictionary, pairs))
    )


def _english_frames(
    count: int, languages: Languages, pairs: Sequence[Pair], rng: random.Random
) -> list[Pair]:
    """Only those that keep the English's figures, which a model should copy and not respell."""
    made = frame_pairs(count, languages.target.dictionary, oriented(list(pairs), "en"), rng)
    return [
        pair
        for pair in oriented(made, "en")
        if all(digits in pair.target for digits in regex.findall("[0-9]+", pair.source))
    ]


GLOSSING = {
    "zh-en": Glossing(
        lambda count, sides, pairs, rng: frame_pairs(count, sides.source.dictionary, pairs, rng),
        _counted,
        lambda examples, sides: senses.ranked_entries(examples, sides.source.dictionary),
        lambda source: Swapper(source.dictionary),
    ),
    "en-zh": Glossing(
        _english_frames, reversal.reversed_languages, reversal.ranked_entries, EnglishSwapper
    ),
}
