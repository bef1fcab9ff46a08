"""Fit which sense a word has among its neighbours: `python -m nmt.training.meanings FILE...`.

No one has labelled the senses. A pair's English says which one a word has, by holding that sense's
keywords, and a logistic regression for each word learns to tell that from the Chinese alone.
"""

import gzip
import json
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import lemminflect
import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from nmt.corpus import read_corpus
from nmt.meanings import usage
from nmt.meanings.context import Context, context
from nmt.meanings.senses import english_words, everyday, keywords, senses_of
from nmt.paths import replacing
from nmt.storage import store
from nmt.text.chinese import Chinese

_MOST_USES, _FEWEST_USES = 4000, 3  # of a word
_MISSING = 0.02  # what a keyword that the English lacks leaves of a sense's odds
_SUREST = 300  # the most by which one that it has multiplies them
_GRAMMAR = 2  # the odds of a sense that no English word shows
_SMALLEST_WEIGHT = 0.35

Use = tuple[Context, set[str]]  # with the lemmas of the English


def fit(pairs: Sequence[tuple[list[str], str]], kind: Callable[[str], str]) -> dict[str, object]:
    """The rows of the usage file, from Chinese words and their English."""
    english = [{stem for w in english_words(text) for stem in _lemmas(w)} for _, text in pairs]
    counts = Counter(lemma for own in english for lemma in own)
    odds = {lemma: min(_SUREST, len(pairs) / count) for lemma, count in counts.items()}
    uses: dict[str, list[Use]] = defaultdict(list)
    for (words, _), own in zip(pairs, english, strict=True):
        kinds = list(map(kind, words))
        for place, word in enumerate(words):
            wanted = len(senses_of(word)) > 1 and len(uses[word]) < _MOST_USES
            if wanted and (found := context(words, kinds, place)).cues:
                uses[word].append((found, own))
    rows: dict[str, object] = {
        word: sorted(lemmas)
        for word in sorted(counts)
        if word.isascii() and (lemmas := _lemmas(word) - {word})
    }
    for word, own_uses in sorted(uses.items()):
        if len(labelled := list(_labelled(word, own_uses, odds))) >= _FEWEST_USES:
            rows[word] = len(labelled), len(own_uses), _weights(labelled)
    return rows


@cache
def _lemmas(word: str) -> frozenset[str]:
    found = [lemma for some in lemminflect.getAllLemmas(word).values() for lemma in some]
    adjective = word[:-2] if word.endswith("ly") and len(word) > 5 else word
    return frozenset((word, adjective, *found))


def _labelled(
    word: str, uses: list[Use], odds: Mapping[str, float]
) -> Iterable[tuple[list[str], str]]:
    """Each use's cues and its likeliest sense, by expectation maximisation, if any sense fits."""
    texts = list(dict.fromkeys(sense.text for found, _ in uses for sense in found.senses))
    fits = np.zeros((len(uses), len(texts) + 1))
    fits[:, -1] = 1  # the English has put it in other words
    for row, (found, english) in zip(fits, uses, strict=True):
        for sense in found.senses:
            parts = keywords(sense.text)
            own = (
                math.prod(odds[key] if key in english else _MISSING for key in part)
                for part in parts
                if part & english
            )
            # CC-CEDICT's notes are mostly of rare uses, so they get none of the unexplained ones.
            unseen = not parts and (sense.counted or word in everyday())
            row[texts.index(sense.text)] = max(own, default=_GRAMMAR * unseen)
    shares = 1 / np.arange(1, len(texts) + 2)
    for _ in range(4 if uses else 0):
        chances = fits * shares
        shares = (chances / chances.sum(axis=1, keepdims=True)).mean(axis=0) + 1e-9
    for (found, _), best in zip(uses, (fits * shares).argmax(axis=1), strict=True):
        if best < len(texts):
            yield found.cues, texts[best]


def _weights(labelled: list[tuple[list[str], str]]) -> dict[str, dict[str, float]]:
    cues, senses = zip(*labelled, strict=True)
    counts = Counter(senses)
    if len(counts) < 2 or len(labelled) < 12:
        return {sense: {"": round(math.log(count), 1)} for sense, count in counts.items()}
    vectorizer = CountVectorizer(analyzer=list)
    model = LogisticRegression(C=4, max_iter=200, tol=1e-3).fit(
        vectorizer.fit_transform(cues), senses
    )
    names = ["", *vectorizer.get_feature_names_out()]
    rows = np.column_stack([model.intercept_, model.coef_])
    rows = np.vstack([-rows / 2, rows / 2]) if len(counts) == 2 else rows
    return {
        str(sense): {
            names[i]: round(float(row[i]), 1) for i in np.flatnonzero(abs(row) >= _SMALLEST_WEIGHT)
        }
        for sense, row in zip(model.classes_, rows, strict=True)
    }


def save(rows: Mapping[str, object], path: Path) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    text = "\n".join(f"{word}\t{encode(row)}" for word, row in rows.items())
    with replacing(path) as file:
        file.write(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    chinese = Chinese().load(store.folder_of(store.SHIPPED))
    given = (pair for name in sys.argv[1:] for pair in read_corpus(Path(name)).pairs)
    split = [([word.spoken for word in chinese.words(p.source)], p.target) for p in given]
    save(fit(split, cache(lambda word: chinese.entry(word).kind)), usage.FILE)
