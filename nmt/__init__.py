"""Zhuyi: Chinese to English, with the attention that did it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nmt.errors import NmtError
    from nmt.inference.translator import Translator
    from nmt.lab.lab import Lab
    from nmt.results import Sentence, Translation

__all__ = ["Lab", "NmtError", "Sentence", "Translation", "Translator"]
_MODULES = {
    "Lab": "lab.lab",
    "NmtError": "errors",
    "Sentence": "results",
    "Translation": "results",
    "Translator": "inference.translator",
}


def __getattr__(name: str) -> object:
    """On first use, so that the command is ready for Ctrl-C before anything slow is loaded."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"nmt.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
