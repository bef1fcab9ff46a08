"""Sentence pairs: where they come from, how they are read, and how some are held out."""

from nmt.corpus.pairs import Corpus, Pair
from nmt.corpus.reader import parse_corpus, read_corpus
from nmt.corpus.sources import general_pairs, hsk_corpus, open_corpus
from nmt.corpus.split import Split, hold_out, without

__all__ = [
    "Corpus",
    "Pair",
    "Split",
    "general_pairs",
    "hold_out",
    "hsk_corpus",
    "open_corpus",
    "parse_corpus",
    "read_corpus",
    "without",
]
