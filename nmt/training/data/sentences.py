"""Many sentences in little memory."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import Generic, TypeVar

import numpy as np

_Word = TypeVar("_Word", bound=Hashable)


class Sentences(Generic[_Word]):
    """Each kind of word once, in `types`, and all the sentences as one row of their `ids`."""

    def __init__(self, types: list[_Word], ids: np.ndarray, lengths: np.ndarray) -> None:
        self.types, self.ids, self.lengths = types, ids, lengths
        self.starts = np.concatenate([[0], np.cumsum(lengths)])

    @classmethod
    def of(cls, sentences: Iterable[Sequence[_Word]]) -> "Sentences[_Word]":
        numbers: dict[_Word, int] = defaultdict(count().__next__)
        ids, lengths = array("i"), array("i")
        for sentence in sentences:
            ids.extend(map(numbers.__getitem__, sentence))
            lengths.append(len(sentence))
        return cls(list(numbers), np.array(ids, np.int32), np.array(lengths, np.int32))

    @classmethod
    def joined(cls, parts: Sequence["Sentences[_Word]"]) -> "Sentences[_Word]":
        types = cls.of(part.types for part in parts)
        ids = [types.ids[types.span(n)][part.ids] for n, part in enumerate(parts)]
        lengths = [part.lengths for part in parts]
        return cls(types.types, np.concatenate(ids), np.concatenate(lengths))

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, index: int) -> list[_Word]:
        return [self.types[number] for number in self.ids[self.span(index)].tolist()]

    def __iter__(self) -> Iterator[list[_Word]]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, sentence: object) -> bool:
        return any(own == sentence for own in self)

    def span(self, index: int) -> slice:
        """Where a sentence lies in `ids`."""
        return slice(self.starts[index], self.starts[index + 1])
