"""Zhuyi: Chinese to English, with the attention that did it."""

from nmt.errors import NmtError
from nmt.inference.translator import Translator
from nmt.lab.lab import Lab
from nmt.views.translation import Sentence, Translation

__all__ = ["Lab", "NmtError", "Sentence", "Translation", "Translator"]
