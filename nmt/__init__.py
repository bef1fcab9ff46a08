"""Zhuyi: Chinese to English, with the attention that did it."""

from nmt.errors import NmtError
from nmt.probes.lab import Lab
from nmt.translation import Sentence, Translation
from nmt.translator import Translator

__all__ = ["Lab", "NmtError", "Sentence", "Translation", "Translator"]
