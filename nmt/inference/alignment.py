"""Links between the words of a sentence and of a given translation, by attention."""

from collections.abc import Iterable, Sequence

import numpy as np

from nmt.config import MAX_WORDS
from nmt.errors import NmtError
from nmt.inference.core import Core
from nmt.inference.reader import check_text
from nmt.text.language import Chunk


def align(core: Core, source: Sequence[str], target: Sequence[str]) -> list[int]:
    vocabulary = core.vocabulary
    if not core.config.attention:
        raise NmtError("This model has no attention, so it cannot link words.")
    if any(
        isinstance(words, str | bytes) or not isinstance(words, Iterable)
        for words in (source, target)
    ):
        raise NmtError("align takes two lists of words. Split each sentence first.")
    source, target = (list(map(check_text, words)) for words in (source, target))
    if not source or not target:
        raise NmtError("Both the source words and the target words are needed.")
    if max(len(source), len(target)) > MAX_WORDS:
        raise NmtError("A sentence can have {limit} words at most.", limit=MAX_WORDS)
    if vocabulary.source.might_be("".join(target)) > vocabulary.source.might_be("".join(source)):
        raise NmtError(
            "The {language} stands second. Put the source words first.",
            language=vocabulary.source.name,
        )
    pieces = vocabulary.pieces
    # A given word may be several to the model, and then has the sum of their weights.
    read = [[part.text for part in vocabulary.split(word)] or [word] for word in source]
    encoded = vocabulary.encode([part for parts in read for part in parts])
    # And several may be one, as "4.9 billion" is. They then share its link.
    phrases: list[list[str]] = []
    for word in target:
        if phrases and " ".join([*phrases[-1], word]) in encoded.offered:
            phrases[-1].append(word)
        else:
            phrases.append([word])
    spelled = []
    for word in map(" ".join, phrases):
        parts = vocabulary.target.chunks(pieces.recase(word, encoded.offered)) or [Chunk("-")]
        parts[0] = parts[0]._replace(spaced=parts[0].text[0] not in ".,;:!?%)'")
        spelled.append([token for part in parts for token in pieces.encode(part, encoded.offered)])
    forced = core.traces([encoded], [token for tokens in spelled for token in tokens])
    attention = np.array([trace["attention"][0] for trace in forced])
    starts = np.cumsum([0, *map(len, read[:-1])])
    rows = np.split(
        np.add.reduceat(attention[:, :-1], starts, axis=1),
        np.cumsum([len(tokens) for tokens in spelled])[:-1],
    )
    links = [int(steps.mean(axis=0).argmax()) for steps in rows]
    return [link for link, phrase in zip(links, phrases, strict=True) for _ in phrase]
