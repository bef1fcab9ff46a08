"""What a user should know of a corpus before training on it."""

from collections import Counter
from dataclasses import dataclass

from nmt.corpus.pairs import Corpus
from nmt.corpus.split import check_enough
from nmt.errors import NmtError, message_of
from nmt.locale import Message
from nmt.text.language import Language
from nmt.text.vocabulary import Vocabulary

_USUAL_NAMES = {"cp950": "Big5 (cp950)", "gb18030": "gb18030 (GBK)"}
_BIN = 5
_LAST_BIN = 10
_SEGMENTED = 20_000  # sentences, evenly spread, in which new words are counted


@dataclass(frozen=True)
class Audit:
    duplicates: int
    length_unit: str
    lengths: dict[str, int]  # a histogram of the source sentences
    new_share: float | None  # of the running source words; None with no model to compare with
    new_words: list[str]  # the commonest
    refusal: str  # why a run could not hold pairs out of it; empty if it could


def audit(corpus: Corpus, language: Language, vocabulary: Vocabulary | None) -> Audit:
    sources = [pair.source for pair in corpus.pairs]
    bins = Counter(min((language.length(s) - 1) // _BIN, _LAST_BIN) for s in sources)
    labels = [f"{_BIN * n + 1}-{_BIN * (n + 1)}" for n in range(_LAST_BIN)]
    labels.append(f"{_BIN * _LAST_BIN + 1}+")
    new_share, new = None, Counter[str]()
    if vocabulary:
        sample = sources[:: len(sources) // _SEGMENTED + 1]
        words = [w.text for source in sample for w in vocabulary.split(source) if w.text.isalpha()]
        new.update(word for word in words if word not in vocabulary.words)
        new_share = new.total() / max(1, len(words))
    return Audit(
        duplicates=len(corpus.pairs) - len(set(corpus.pairs)),
        length_unit="words" if language.spaced else "characters",
        lengths={labels[number]: bins[number] for number in range(max(bins) + 1)},
        new_share=new_share,
        new_words=[word for word, _ in new.most_common(10)],
        refusal=_refusal(corpus),
    )


def _refusal(corpus: Corpus) -> str:
    try:
        if len(corpus.pairs) <= _SEGMENTED:  # a larger one has enough, and would be slow to check
            check_enough(corpus.pairs)
    except NmtError as error:
        return message_of(error)
    return ""


def how_read(corpus: Corpus) -> list[str]:
    """What the reader made of the file, so that a user can see a wrong guess."""
    facts = [
        corpus.encoding
        and Message("Encoding: {name}", name=_USUAL_NAMES.get(corpus.encoding, corpus.encoding)),
        corpus.sheet and Message("Sheet: {name}", name=corpus.sheet),
        corpus.columns
        and Message(
            "Columns: {source} and {target}", source=corpus.columns[0], target=corpus.columns[1]
        ),
        corpus.headings
        and Message(
            "Lines with titles or headings: {lines}", lines=", ".join(map(str, corpus.headings))
        ),
    ]
    return [fact for fact in facts if fact]
