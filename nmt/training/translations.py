"""Fit how each Chinese word is translated: `python -m nmt.training.translations FILE...`.

The verdict's checks read the table. It counts the word links of IBM Model 1, and then how often
a word's translations really are in the English of its sentence.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from nmt.corpus import read_corpus
from nmt.directions.checks import table
from nmt.directions.checks.table import NEGATOR, NOT, PRIOR
from nmt.storage import store
from nmt.text.characters import HAN
from nmt.text.chinese import Chinese
from nmt.training.data.links import NO_LINK, find_links
from nmt.training.meanings import save

_AT_ONCE = 120_000  # pairs; linking more takes gigabytes
_FEWEST = 2  # links that make a translation
_RAREST = 0.01  # a translation's share of the Chinese word's uses,
_RAREST_SOURCE = 0.15  # or else of the English word's
_CHANCE = 0.3  # how often a word is linked by mistake to one that merely is in its sentence
_FEWEST_OF_A_PHRASE = 4

Sides = tuple[list[str], list[str]]  # Chinese words, and English stems
Links = list[tuple[int, str]]  # a Chinese word's place, and a stem that translates it


def fit(pairs: Sequence[tuple[list[str], str]]) -> dict[str, object]:
    """The table's rows, from Chinese words and their English."""
    every = (([w for w in words if w[0].isalnum()], table.stems(text)) for words, text in pairs)
    sides = [(words, stems) for words, stems in every if words and stems]
    links = list(_links(sides))
    phrases = dict(_phrases(sides, links))
    negators = {key for key, phrase in phrases.items() if phrase.negative >= 0.5}
    rows = _word_rows(sides, links, negators) | {table.PHRASE + k: p for k, p in phrases.items()}
    return dict(sorted(rows.items()))


def _links(sides: list[Sides]) -> Iterator[Links]:
    for start in range(0, len(sides), _AT_ONCE):
        sources, targets = zip(*sides[start : start + _AT_ONCE], strict=True)
        found = find_links(sources, targets, lambda word: list(table.listed(word)))
        for places, stems in zip(found, targets, strict=True):
            yield [link for link in zip(places, stems, strict=True) if link[0] != NO_LINK]


def _word_rows(sides: list[Sides], links: list[Links], negators: set[str]) -> dict[str, object]:
    uses = Counter(word for words, _ in sides for word in words)
    written = Counter(stem for _, stems in sides for stem in stems)
    counts = Counter(
        (words[place], stem)
        for (words, _), own in zip(sides, links, strict=True)
        for place, stem in own
    )
    learned: dict[str, dict[str, float]] = defaultdict(dict)
    known = {word: {*table.listed(word), *table.stems(word)} for word in uses}
    for (word, stem), count in counts.most_common():
        share = count / uses[word]
        chance = _CHANCE * written[stem] / len(sides)  # or 了 would be translated as "I"
        common = share >= max(_RAREST, chance) or count / written[stem] >= _RAREST_SOURCE
        if stem in known[word] or (count >= _FEWEST and common):
            learned[word][stem] = float(f"{min(1, share):.1g}")
            if count > _FEWEST:  # it would be known without the pair that it is tried on
                known[word].add(stem)

    explained: Counter[str] = Counter()
    supported: Counter[str] = Counter()
    for words, stems in sides:
        found = [known[word].intersection(stems) for word in words]
        explained.update(word for word, own in zip(words, found, strict=True) if own)
        supported.update(filter(set().union(*found).__contains__, stems))
    negating, negated = _negative_shares(sides, negators)
    rows: dict[str, object] = {
        stem: table.English(count, _reliability(supported[stem], count), negated.get(stem, 0))
        for stem, count in written.items()
        if count >= _FEWEST and stem.isascii() and stem.isalpha()
    }
    return rows | {
        word: table.Chinese(
            count, _reliability(explained[word], count), negating.get(word, 0), learned[word]
        )
        for word, count in uses.items()
        if count >= _FEWEST and HAN.search(word)
    }


def _reliability(hits: int, uses: int) -> float:
    return min(0.99, round((hits + PRIOR * table.RELIABILITY) / (uses + PRIOR), 2))


def _negative_shares(sides: list[Sides], negators: set[str]) -> Iterator[dict[str, float]]:
    """For each side, how often a word meets a negation on the other side and none on its own."""
    marked = [(not negators.isdisjoint(words), NOT in stems) for words, stems in sides]
    for own in (0, 1):
        alone = [(s[own], m[1 - own]) for s, m in zip(sides, marked, strict=True) if not m[own]]
        uses = Counter(word for words, _ in alone for word in words)
        met = Counter(word for words, negated in alone if negated for word in words)
        yield {word: round(count / (uses[word] + PRIOR), 2) for word, count in met.items()}


def _phrases(sides: list[Sides], links: list[Links]) -> Iterator[tuple[str, table.Phrase]]:
    """From the pairs that have one negator."""
    uses: dict[str, list[tuple[list[str], set[str]]]] = defaultdict(list)
    for (words, stems), own in zip(sides, links, strict=True):
        if len(places := [n for n, word in enumerate(words) if NEGATOR.search(word)]) == 1:
            [n] = places
            for span in {
                range(n, n + 1),
                range(max(0, n - 1), n + 1),
                range(n, min(len(words), n + 2)),
            }:
                linked = {stem for place, stem in own if place in span}
                uses[" ".join(words[span.start : span.stop])].append((stems, linked))
    for key, own_uses in uses.items():
        if len(own_uses) >= _FEWEST_OF_A_PHRASE:
            plain = [stems for stems, _ in own_uses if NOT in stems]
            beside = Counter(stem for stems in plain for stem in set(stems))
            alone = Counter(s for stems, linked in own_uses if NOT not in stems for s in linked)
            instead = sorted(s for s, count in alone.items() if count >= max(_FEWEST, beside[s]))
            yield key, table.Phrase(round(len(plain) / len(own_uses), 2), instead)


if __name__ == "__main__":
    chinese = Chinese().load(store.folder_of(store.SHIPPED))
    given = (pair for name in sys.argv[1:] for pair in read_corpus(Path(name)).pairs)
    save(fit([([w.text for w in chinese.words(p.source)], p.target) for p in given]), table.FILE)
