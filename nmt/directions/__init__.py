"""What one language pair adds to the core: its dictionary, numbers, checks, readings and examples.

Nothing else asks whether a model translates from Chinese to English.
"""

from nmt.directions.chinese import ChineseToEnglish, FromChinese
from nmt.directions.direction import Direction
from nmt.directions.english import EnglishToChinese

__all__ = ["Direction", "direction_of"]

# By the pair, or by its source.
_DIRECTIONS = {"zh-en": ChineseToEnglish, "en-zh": EnglishToChinese, "zh": FromChinese}


def direction_of(languages: str) -> Direction:
    """The direction of codes such as zh-en."""
    return _DIRECTIONS.get(languages, _DIRECTIONS.get(languages.partition("-")[0], Direction))()
