"""Pairs by name: a file, or those that Zhuyi can get for itself."""

from collections.abc import Sequence
from pathlib import Path

from nmt.corpus.download import Progress, tatoeba_corpus
from nmt.corpus.files import check_count
from nmt.corpus.pairs import Choices, Corpus, Pair
from nmt.corpus.reader import AUTOMATIC, read_corpus
from nmt.errors import NmtError
from nmt.locale import Message

HSK, TATOEBA = "hsk", "tatoeba"
HSK_NAME = Message("HSK sentences")
BUILT_IN_LANGUAGES = "zh-en", "en-zh"


def open_corpus(
    name: str, languages: str, choices: Choices = AUTOMATIC, progress: Progress = lambda *_: None
) -> Corpus:
    """The pairs in a file, or those of "hsk" or "tatoeba"."""
    if name not in (HSK, TATOEBA) or Path(name).is_file():
        return read_corpus(Path(name).expanduser(), languages, choices)
    if languages not in BUILT_IN_LANGUAGES:
        raise NmtError(
            "The {name} pairs are zh-en. For {languages}, give a file of your own.",
            name=name,
            languages=languages,
        )
    corpus = hsk_corpus() if name == HSK else tatoeba_corpus(progress)
    return corpus._replace(pairs=oriented(corpus.pairs, languages.partition("-")[0]))


def combined(corpora: Sequence[Corpus]) -> Corpus:
    if len(corpora) == 1:
        return corpora[0]
    name = ", ".join(corpus.name for corpus in corpora)
    pairs = [pair for corpus in corpora for pair in corpus.pairs]
    check_count(len(pairs), name)
    skipped = [row for corpus in corpora for row in corpus.skipped]
    return Corpus(name, pairs, skipped, sizes=tuple(len(corpus.pairs) for corpus in corpora))


def oriented(pairs: list[Pair], source: str) -> list[Pair]:
    """Built-in pairs with the language `source` first, or no pairs if they lack that language."""
    return {"zh": pairs, "en": [Pair(english, chinese) for chinese, english in pairs]}.get(
        source, []
    )


def hsk_corpus() -> Corpus:
    from hsk_sentences_audio import load_sentences

    pairs = [
        Pair(row["chinese"].strip(), row["translation"]["en"].strip()) for row in load_sentences()
    ]
    return Corpus(HSK_NAME, pairs, [])


def general_pairs(languages: str = "zh-en") -> list[Pair]:
    """Model-written everyday sentences, that show how much a retrained model forgot."""
    return read_corpus(Path(__file__).with_name("general.tsv"), languages).pairs
