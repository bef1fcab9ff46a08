"""Puts a sentence's atoms and spans into its translation, by following the attention.

Whatever the model wrote, every atom comes out once and every span holds something.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from nmt.locale import Message
from nmt.results import Sentence
from nmt.text.characters import tidy
from nmt.text.markup.paragraph import Atom, Kind, Role, Run, Spans, shared, shown
from nmt.text.markup.reading import Piece, Reading
from nmt.text.markup.units import Unit, best_stretch, divide

_INSIDE = 0.4  # of the most attention that any word gives a span, to be in that span
_WEAK = 0.3  # attention under which no target word stands for a source word
_PINNED = 100.0  # outweighs any attention
_FRAGMENTS = Role.HEADING, Role.WITHDRAWN  # they get no full stop that they did not have
_PARTICLES = "上中里下内了的过着"  # a mark after 书上 belongs after "the book", not after "on"
_APART = Kind.ASIDE, Kind.PICTURE


def carry(
    reading: Reading, stand_ins: Sequence[str], sentence: Sentence, typed: bool = False
) -> list[Run]:
    """`sentence` translates the reading with these `stand_ins`. A `typed` one loses no word."""
    return _Carrier(reading, stand_ins, sentence, typed).runs()


def restored(reading: Reading, stand_ins: Sequence[str], sentence: Sentence) -> Sentence:
    """The model's sentence, with the atoms in the place of their stand-ins."""
    if not (reading.pieces or reading.head or reading.tail or reading.segment.role in _FRAGMENTS):
        return sentence
    pairs = zip(stand_ins, reading.pieces, strict=True)
    texts = {word: piece.text or "▢" for word, piece in pairs if word.isalnum()}
    return replace(
        sentence,
        text=tidy(shown(carry(reading, stand_ins, sentence))),
        source=[texts.get(word, word) for word in sentence.source],
        target=[texts.get(word, word) for word in sentence.target],
        cautions=[_renamed(caution, texts) for caution in sentence.cautions],
    )


def _renamed(text: Any, texts: Mapping[str, str]) -> Any:
    if isinstance(text, Message):
        return Message(text.id, **{k: _renamed(v, texts) for k, v in text.arguments.items()})
    return texts.get(text, text)


class _Carrier:
    def __init__(
        self, reading: Reading, stand_ins: Sequence[str], sentence: Sentence, typed: bool
    ) -> None:
        self.reading, self.typed = reading, typed
        self.source, places = reading.spelled(stand_ins)
        self.places = list(zip(reading.parts, places, strict=True))
        self.stand_ins = dict(zip(reading.pieces, stand_ins, strict=True))
        words, self.share = divide(sentence, self.source, stand_ins, exact=typed)
        self.letters = np.array([c.isalnum() for c in self.source], bool)
        self.visible = np.array([not c.isspace() for c in self.source], bool)
        is_fragment = reading.segment.role in _FRAGMENTS
        if is_fragment and not typed and self.letters[self.visible][-1:].all():
            words = words[:-1] if words[1:] and words[-1].text in ".。" else words
        before, after = reading.segment.around
        self.units = [self._fixed(reading.head, before), *words, self._fixed(reading.tail, after)]

    def runs(self) -> list[Run]:
        pieces = [(part, place) for part, place in self.places if isinstance(part, Piece)]
        missing = self._match(pieces)
        for piece, place in missing:
            if piece.kind in (Kind.WORD, Kind.PICTURE):
                self._insert_word(piece, place)
        self._lay_spans((), self._covered())
        for piece, place in missing:
            if piece.kind not in (Kind.WORD, Kind.PICTURE, Kind.BREAK):
                self._insert_mark(piece, place)
        self._insert_breaks([each for each in missing if each[0].kind is Kind.BREAK])
        return _joined(self.units)

    def _fixed(self, runs: Sequence[Run], spans: Spans = ()) -> Unit:
        return Unit("", False, np.zeros(len(self.source)), spans, runs)

    # Atoms

    def _match(self, pieces: list[tuple[Piece, slice]]) -> list[tuple[Piece, slice]]:
        """Give each piece the stand-in that was written for it, and return those with none."""
        for word in set(self.stand_ins.values()) - {""}:
            own = [each for each in pieces if self.stand_ins[each[0]] == word]
            written = [unit for unit in self.units if unit.stands_for == word]
            pairs = list(zip(own, written, strict=False))
            if len(own) != len(written):
                pairs = [(each, unit) for each in own for unit in written]
                pairs.sort(key=lambda pair: -pair[1].weights[pair[0][1]].max())
            for each, unit in pairs:
                if unit.runs is None and each in pieces:
                    unit.runs = each[0].runs
                    pieces.remove(each)
                    if each[0].is_apart:
                        unit.spaced = self.units[self.units.index(unit) + 1].spaced = True
        if not self.typed:
            self.units = [u for u in self.units if u.runs is not None or not u.stands_for]
        return pieces

    def _insert_word(self, piece: Piece, place: slice) -> None:
        attention = [unit.weights[place].max(initial=0) for unit in self.units]
        best = int(np.argmax(attention))
        at = best if attention[best] > 0.5 and self.units[best].is_word else self._after(place)
        self.units.insert(at, replace(self._fixed(piece.runs), spaced=at > 1, text="x"))
        self.units[at + 1].spaced |= self.units[at + 1].is_word

    def _insert_mark(self, piece: Piece, place: slice) -> None:
        """At the nearest gap that lies in the mark's own spans and splits no other."""
        follows = piece.kind is Kind.AFTER or not self.letters[place.stop :].any()
        wanted, own = self._after(place) if follows else self._before(place), piece.runs[0].spans

        def cost(gap: int) -> tuple[int, int, float]:
            left, right = self.units[gap - 1].edge(-1), self.units[gap].edge(0)
            splits = len(shared(left, right)) - len(shared(shared(left, right), own))
            within = max(len(shared(left, own)), len(shared(right, own)))
            return splits, -within, abs(gap - wanted - (0.1 if follows else -0.1))

        self._insert(min(range(1, len(self.units)), key=cost), piece.runs, follows)

    def _insert(self, gap: int, runs: Sequence[Run], follows: bool) -> None:
        unit = self._fixed(runs)
        if not follows:
            unit.spaced, self.units[gap].spaced = self.units[gap].spaced, False
        self.units.insert(gap, unit)

    def _after(self, place: slice) -> int:
        """The gap after the translation of the source word before this place."""
        earlier = np.flatnonzero(self.visible[: place.start])
        if not earlier.size:
            return 1
        gap, end = self._standing_for(earlier[-1]).stop, len(self.units) - 1
        if earlier[1:].size and self.source[last := earlier[-1]] in _PARTICLES:
            gap = max(gap, self._standing_for(earlier[-2]).stop * int(self.share[last] == 1))
        is_weak = max(unit.weights[earlier[-1]] for unit in self.units) < _WEAK
        if is_weak and not self.letters[place.stop :].any():
            gap = 1 + max((i for i, unit in enumerate(self.units) if unit.is_word), default=0)
        while gap < end and not self.units[gap].text:  # marks keep their order
            gap += 1
        return min(max(gap, 1), end)

    def _before(self, place: slice) -> int:
        later = place.stop + int(np.argmax(self.letters[place.stop :]))
        return max(self._standing_for(later).start, 1)

    def _standing_for(self, character: int) -> range:
        """The units that translate this character's word."""
        is_letter = self.letters[character]
        weights = np.array([u.weights[character] * (u.is_word == is_letter) for u in self.units])
        if not weights.any():
            weights = np.array([unit.weights[character] for unit in self.units])
        return best_stretch(weights - _INSIDE * weights.max())

    def _insert_breaks(self, breaks: list[tuple[Piece, slice]]) -> None:
        """In order, near their share of the text, and at a comma if there is one."""
        least = 1
        for left, (piece, place) in zip(range(len(breaks), 0, -1), breaks, strict=True):
            units = self.units
            gaps = [g for g in range(least + 1, len(units) - 1) if units[g].spaced]
            if not any(unit.spaced for unit in units):  # a language without spaces
                gaps = [g for g in range(least + 1, len(units) - 1) if units[g].is_word]
            gaps = gaps[: max(len(gaps) - left + 1, 1)] or [len(units) - 1]
            sizes = np.cumsum([0, *(len(unit.text) for unit in units)])
            early = np.array([u.weights[: place.start] @ self.share[: place.start] for u in units])
            agreed = np.cumsum([0, *((2 * early - 1) * [bool(unit.text) for unit in units])])
            share = self.visible[: place.start].sum() / max(self.visible.sum(), 1)
            scores = agreed / len(units) - abs(sizes / max(sizes[-1], 1) - share)
            scores[1:] += [0.25 * (unit.text in tuple(",;:?!.，；：")) for unit in units]
            gap = max(gaps, key=scores.__getitem__)
            spans = shared(units[gap - 1].edge(-1), units[gap].edge(0))
            self._insert(gap, [run._replace(spans=spans) for run in piece.runs], follows=False)
            least = gap + 1

    # Spans

    def _covered(self) -> dict[Spans, np.ndarray]:
        """The source characters of each span that has text. One of atoms alone goes with them."""
        covered: dict[Spans, np.ndarray] = {}
        for part, place in sorted(self.places, key=lambda each: isinstance(each[0], Piece)):
            spans = part.runs[0].spans if isinstance(part, Piece) else part.spans
            for depth in range(1, len(spans) + 1):
                if isinstance(part, Run) and self.visible[place].any():
                    covered.setdefault(spans[:depth], np.zeros(len(self.source), bool))
                if spans[:depth] in covered:
                    covered[spans[:depth]][place] = True
        return covered

    def _lay_spans(self, parent: Spans, covered: dict[Spans, np.ndarray]) -> None:
        children = [spans for spans in covered if spans[:-1] == parent]
        if not children:
            return
        taken = np.any([covered[spans] for spans in children], axis=0)
        children.sort(key=lambda spans: -self._attention(covered[spans]).max())
        for spans in children:
            own = covered[spans]
            if not any(u.runs is None and u.spans == parent for u in self.units):
                self._free_a_unit(parent, own)
            attention = self._attention(own)
            scores = attention - _INSIDE * attention.max() - self._attention(taken & ~own) / 2
            has_marks = (own & self.visible & ~self.letters).any()
            has_letters = (own & self.letters).any()
            has_all, has_all_letters = own[self.visible].all(), own[self.letters].all()
            for index, unit in enumerate(self.units):
                if unit.runs is not None:
                    edge = unit.edge(-1 if index == 0 else 0)
                    scores[index] = _PINNED if edge[: len(spans)] == spans else -9 * _PINNED
                elif unit.spans != parent:
                    scores[index] = -9 * _PINNED
                elif has_all or (has_all_letters and unit.is_word):
                    scores[index] = 1
                elif unit.is_word != has_letters and not has_marks:
                    scores[index] = min(scores[index], 0) - 0.01
            chosen = [self.units[i] for i in best_stretch(scores) if self.units[i].runs is None]
            if not chosen:
                free = [i for i, u in enumerate(self.units) if u.runs is None and u.spans == parent]
                holds = any(
                    r.spans[: len(spans)] == spans for u in self.units for r in u.runs or ()
                )
                chosen = [] if holds else [self.units[max(free, key=scores.__getitem__)]]
            for unit in chosen:
                unit.spans = spans
        for spans in children:
            self._lay_spans(spans, covered)

    def _attention(self, characters: np.ndarray) -> np.ndarray:
        weights = np.array([unit.weights for unit in self.units])
        return np.asarray(weights @ (self.share * characters))

    def _free_a_unit(self, parent: Spans, wanted: np.ndarray) -> None:
        """With more spans than words, a span gives up a word, or half of one."""
        groups: dict[Spans, list[Unit]] = {}
        for unit in self.units:
            if unit.runs is None and unit.spans[: len(parent)] == parent:
                groups.setdefault(unit.spans, []).append(unit)
        group = max(groups.values(), key=lambda g: (len(g), len(g[0].text)), default=[])
        if group[1:]:
            max(group[0], group[-1], key=lambda unit: unit.weights @ wanted).spans = parent
            return
        inside = [i for i, u in enumerate(self.units) if u.edge(0)[: len(parent)] == parent]
        at = self.units.index(group[0]) if group else min(inside, default=0)
        new = Unit("\xa0", False, self.units[at].weights, parent)
        if group and (half := len(group[0].text) // 2):
            group[0].text, new.text = group[0].text[:half], group[0].text[half:]
        self.units.insert(min(at + 1, len(self.units) - 1), new)


def _joined(units: list[Unit]) -> list[Run]:
    runs: list[Run] = []
    for unit in units:
        own = [run for run in unit.runs or [Run(unit.text, unit.spans)] if run.content]
        is_tab = own and runs and "\t" in (own[0].content, runs[-1].content)
        if own and runs and unit.spaced and not is_tab:
            runs.append(Run(" ", shared(runs[-1].spans, own[0].spans)))
        runs += own
    while runs[1:] and isinstance(last := runs[-1].content, str) and not last.strip(" \t\u3000"):
        runs.pop()
    spaced = runs[:1]
    for left, right in pairwise(runs):
        if _needs_space(left.content, right.content):
            spaced.append(Run(" ", shared(left.spans, right.spans)))
        spaced.append(right)
    return spaced or [Run("")]


def _needs_space(left: str | Atom, right: str | Atom) -> bool:
    """Between struck text or a picture and the word beside it."""
    if isinstance(left, Atom) and left.kind in _APART:
        return right[0].isalnum() if isinstance(right, str) else right.kind is Kind.WORD
    if isinstance(right, Atom) and right.kind in _APART:
        return left[-1] not in ' \t("[' if isinstance(left, str) else left.kind is Kind.WORD
    return False
