"""Fine-tuning on few pairs: learn them well, and rehearse the rest."""

import random
from collections import Counter
from collections.abc import Sequence

from nmt.config import Recipe
from nmt.corpus import Pair, Split, hold_out, hsk_corpus, without
from nmt.corpus.sources import oriented
from nmt.inference.translator import Translator
from nmt.results import Translation
from nmt.text.vocabulary import Vocabulary

_MOST_REPEATS = 8
_TOPICAL = 3  # a word this many times commoner in the user's pairs is what they teach


def with_rehearsal(
    split: Split, parent: Translator, vocabulary: Vocabulary, recipe: Recipe
) -> list[Pair]:
    """The pairs to train on. A few are repeated, among the parent's own translations.

    Alone, a few pairs push out what the model knew. The rehearsed sentences are the HSK
    sentences in the source language, if they have it; their translations are never used.
    """
    pairs = split.train
    repeats = min(_MOST_REPEATS, recipe.fewest_pairs // 3 // len(pairs))
    pairs = pairs * max(1, repeats)
    missing = recipe.fewest_pairs - len(pairs)
    if missing <= 0:
        return pairs
    # Not those that a Retrain is scored on, nor any that this run has.
    unscored = hold_out(hsk_corpus().pairs).train
    unscored = without(unscored, [pair for part in split for pair in part])
    sources = [pair.source for pair in oriented(unscored, vocabulary.source.code)]
    sources = off_topic(sources, [pair.source for pair in split.train], vocabulary)
    sources = random.Random(recipe.seed).sample(sources, min(missing, len(sources)))
    results = parent.translate_all(sources, beam=1)
    return pairs + [
        Pair(result.input, result.text)
        for result in results
        if isinstance(result, Translation) and _is_sound(result)
    ]


def off_topic(sources: Sequence[str], taught: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    """The sources without the taught words, whose old translations would undo the lesson."""
    own, theirs = (
        [{word.text for word in vocabulary.split(sentence)} for sentence in sentences]
        for sentences in (sources, taught)
    )
    usual, counts = (Counter(w for words in side for w in words) for side in (own, theirs))
    topical = {
        word
        for word, count in counts.items()
        if count >= 3 and count * len(own) > _TOPICAL * usual[word] * len(theirs)
    }
    return [source for source, words in zip(sources, own, strict=True) if not words & topical]


def _is_sound(translation: Translation) -> bool:
    return all(sentence.target and not sentence.cautions for sentence in translation.sentences)
