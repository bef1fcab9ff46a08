"""Sentence pairs: where they come from, how they are read, and how some are held out."""

from nmt.corpus.pairs import Choices as Choices
from nmt.corpus.pairs import Corpus as Corpus
from nmt.corpus.pairs import Pair as Pair
from nmt.corpus.reader import parse_corpus as parse_corpus
from nmt.corpus.reader import read_corpus as read_corpus
from nmt.corpus.sources import general_pairs as general_pairs
from nmt.corpus.sources import hsk_corpus as hsk_corpus
from nmt.corpus.sources import open_corpus as open_corpus
from nmt.corpus.split import Split as Split
from nmt.corpus.split import hold_out as hold_out
from nmt.corpus.split import without as without
