"""The pages' words, in this tab's language: `words.START` is from `words_en` or `words_zh`."""

from types import ModuleType
from typing import TYPE_CHECKING

from nmt.ui import words_en


def current() -> ModuleType:
    return words_en


if TYPE_CHECKING:
    from nmt.ui.words_en import *  # noqa: F403
else:

    def __getattr__(name):
        return getattr(current(), name)
