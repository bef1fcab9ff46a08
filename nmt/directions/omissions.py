"""The numbers and the Latin words of a Chinese sentence that its English lacks."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

import regex
from text_to_num import alpha2digit

from nmt.text import numbers
from nmt.text.characters import HAN, Word

_LATIN = regex.compile(r"\p{Latin}")
_FIGURE = regex.compile(rf"({numbers.FIGURE})(?: (thousand|million|billion|trillion))?")
_POWERS = {"": 0, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_ONE_OF = regex.compile(r"\ba(?= (?:hundred|thousand|[mb]illion))")
# Words that say a number without being its numeral.
_IMPLIED = {
    **dict.fromkeys("a an once per each every".split(), (1,)),
    **dict.fromkeys("both twice double couple pair second twins".split(), (2,)),
    **dict.fromkeys("dozen noon midnight".split(), (12,)),
    **{month.lower(): (number,) for number, month in enumerate(numbers.MONTHS, 1)},
    "half": (2, 30, 50),
    "quarter": (4, 15, 25, 45),
    "decade": (10,),
    "century": (100,),
}


def missing(words: Sequence[Word], english: str) -> list[str]:
    """As they were typed."""
    lacking = (word.typed for word in words if not _is_kept(word.text, english.lower()))
    return list(dict.fromkeys(lacking))


def _is_kept(word: str, english: str) -> bool:
    if _LATIN.search(word) and not HAN.search(word):
        letters = r"\W*".join(regex.findall(r"\w", word.lower()))  # 100km may become 100 km
        return bool(regex.search(rf"(?<!\p{{Latin}}){letters}", english))
    ways = _ways(word)
    return not ways or any(way <= _values(english) for way in ways)


def _ways(word: str) -> list[set[Decimal]]:
    """The values in each way of writing it, if it is a number."""
    if word == "一":  # mostly an article, or part of a phrase
        return []
    if written := numbers.glosses(word):
        return [_values(gloss.lower()) for gloss in written]
    if not HAN.search(word):
        return [_values(word)] if word[-1].isdigit() else []
    with suppress(ValueError):
        return [{numbers.value(word)} - {Decimal(0)}]
    return []


def _values(english: str) -> set[Decimal]:
    """0 is left out, since 8:00 is "eight" too."""
    scaled = _FIGURE.sub(lambda found: f"{_figure(*found.groups('')):f}", english)
    figures = alpha2digit(_ONE_OF.sub("one", scaled), "en", threshold=0)
    found = {_figure(*parts) for parts in _FIGURE.findall(figures)}
    implied = (n for word in regex.findall("[a-z]+", english) for n in _IMPLIED.get(word, ()))
    return (found | set(map(Decimal, implied))) - {Decimal(0)}


def _figure(digits: str, scale: str) -> Decimal:
    return Decimal(digits.replace(",", "")).scaleb(_POWERS[scale])
