"""Vary the pairs each epoch, to teach what a corpus of short everyday sentences rarely shows."""

import random
from collections.abc import Sequence

from nmt.config import Recipe
from nmt.text.language import Chunk
from nmt.training.data.examples import Example
from nmt.training.data.links import NO_LINK
from nmt.training.data.swaps import Swapper

_STOPS = {"。", ".", "?", "!", "？", "！"}
_JOINABLE, _SHORTEST = 25, 4  # words at most
_EMOJI = "😀👍❤🎉🐱★"


class Augmenter:
    """Swaps linked words for rare ones, and joins short pairs into long ones."""

    def __init__(
        self, examples: Sequence[Example], swapper: Swapper | None, recipe: Recipe
    ) -> None:
        """Without a `swapper` it only joins: the rest needs a dictionary to be learned."""
        self._examples = list(map(swapper.with_written_names, examples)) if swapper else examples
        self._recipe, self._swapper = recipe, swapper
        self._slots = [swapper.slots(e) if swapper else [] for e in self._examples]

    def epoch(self, rng: random.Random) -> list[Example]:
        recipe, swapper = self._recipe, self._swapper
        swappable = sum(map(bool, self._slots)) / len(self._slots)
        examples = [
            swapper.swap(example, slots, rng)
            if swapper and slots and rng.random() * swappable < recipe.swapped
            else example
            for example, slots in zip(self._examples, self._slots, strict=True)
        ]
        rng.shuffle(examples)
        joinable: list[Example] = []
        rest: list[Example] = []
        for example in examples:
            ends = example.source[-1] in _STOPS and example.target[-1].text in _STOPS
            short = len(example.source) <= _JOINABLE
            (joinable if ends and short and rng.random() < recipe.joined else rest).append(example)
        while joinable:
            size = min(len(joinable), rng.choice((2, 2, 3, 4)))
            commas = bool(swapper) and rng.random() < 0.6  # these add English words
            rest.append(_join([joinable.pop() for _ in range(size)], commas, rng))
        if not swapper:
            return rest
        count = round(recipe.dictionary_pairs * len(examples))
        return [_vary_ending(e, recipe.unstopped, rng) for e in rest] + [
            swapper.lone_word(rng) for _ in range(count)
        ]


def _join(examples: list[Example], commas: bool, rng: random.Random) -> Example:
    source: list[str] = []
    target: list[Chunk] = []
    links: list[int] = []
    for example in examples:
        if commas and target and target[-1].text == ".":
            source[-1], target[-1], links[-1] = ",", Chunk(",", spaced=False), len(source) - 1
            if example is examples[-1] and example.target[-1].text == "." and rng.random() < 0.6:
                target.append(Chunk("and"))
                links.append(len(source) - 1)
        links += [link if link == NO_LINK else link + len(source) for link in example.links]
        source += example.source
        target += example.target
    return Example(source, target, links)


def _vary_ending(example: Example, unstopped: float, rng: random.Random) -> Example:
    """Sometimes drop the full stop or add an emoji, as people do when they type."""
    source, target, links = example
    chance = rng.random()
    if chance < unstopped * (1 + (len(source) <= _SHORTEST)) and source[1:][-1:] in (
        ["。"],
        ["."],
        ["?"],
    ):
        example = Example(source[:-1], target, links)  # the mark's link now meets the end marker
    if chance < 0.003 or chance > 0.996:
        emoji = rng.choice(_EMOJI)
        source = example.source
        return Example([*source, emoji], [*target, Chunk(emoji)], [*links, len(source)])
    return example
