"""The numbers and the foreign words that one side of a translation has, and the other lacks."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

import regex
from text_to_num import alpha2digit

from nmt.text import numbers
from nmt.text.characters import HAN, Word

_LATIN = regex.compile(r"\p{Latin}")
_MAY_BE = regex.compile(rf"[\p{{Latin}}0-9]|{numbers.NUMERAL}")
_FIGURE = regex.compile(rf"({numbers.FIGURE})(?:[ -]?(thousand|million|billion|trillion))?")
_POWERS = {"": 0, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_PART = r"(?:half|halves|quarter|third|[a-z]{3,}th)"
# To the forms that text2num reads.
_RESPELLED = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\ba(?= (?:hundred|thousand|[mb]illion))", "one"),
        (r"(?<=\w)-(?=\w)", " "),
        (rf"(?<=\b(?:one|two|three|four|five|six|seven|eight|nine)) (?={_PART}s?\b)", " / "),
        (r"(?<=third|[a-z]th)s\b", ""),
        (r"ties\b", "ty"),
        (r"\bseconds\b|(?<=\b(?:per|one|\d) )second\b|(?<=\ba )second\b(?! \w)", "sec"),
    )
]
# English that implies a number, and what the Chinese must have for it to count.
_IMPLIED = [
    (regex.compile(rf"\b(?:{english})\b"), regex.compile(chinese), set(map(Decimal, values)))
    for english, chinese, values in (
        ("(?i:an?|once|per|each|every|single)", "", (1,)),
        ("(?i:both|twice|doubl\\w+|couple|pairs?|twins?|either|neither|each other)", "", (2,)),
        ("(?i:tripl\\w+|thrice)", "", (3,)),
        ("(?i:dozen)", "", (12,)),
        ("(?i:noon|midday|midnight)", "[点时:]", (12, 24)),
        ("(?i:half)", "[点:]|分钟", (30,)),
        ("(?i:half)", "[%折成]", (50, 5)),
        ("(?i:half)", "分之", (1, 2)),
        ("(?i:quarters?)", "[点:]|分钟", (15, 45)),
        ("(?i:quarters?)", "%", (25,)),
        ("(?i:quarters?)", "分之", (4,)),
        ("(?i:fortnight)", "[天周]|星期", (2, 14)),
        ("(?i:decade)", "年", (10,)),
        ("(?i:century)", "年", (100,)),
        *(
            (rf"(?:{month}|{month[:3]}t?)(?! (?:I|we|you|he|she|it|they)\b)", r"月|\d[-/.]\d", (n,))
            for n, month in enumerate(numbers.MONTHS, 1)
        ),
    )
]
_UNITS = {"成": (1,), "毛": (1, -1), "角": (1, -1), "万": (4,), "亿": (8,)}  # powers of ten
_AND_A_HALF = regex.compile(r"\b(?:(\d+)|an?) (?:\w+ )?and a half")
_CLOCK = regex.compile(r"(\d+):(\d\d)")
_MONTHS = {month: {Decimal(number)} for number, month in enumerate(numbers.MONTHS, 1)}


def missing(words: Sequence[Word], english: str) -> list[str]:
    """As they were typed."""
    texts = [word.text for word in words]
    lacking = (
        word.typed
        for n, word in enumerate(words)
        if _MAY_BE.search(word.text)
        and not _is_kept("".join(texts[:n][-2:]), word.text, "".join(texts[n + 1 : n + 4]), english)
    )
    return list(dict.fromkeys(lacking))


def is_lost(english: str, glosses: Sequence[str], chinese: Sequence[Word]) -> bool:
    """Whether an English word is a figure, or a name with no Chinese, that the Chinese lacks."""
    texts = [word.text for word in chinese]
    if any(_unaccented(own) in _unaccented("".join(texts)) for own in (english, *glosses)):
        return False
    if not english[0].isdigit():
        return list(glosses) == [english] and english != english.lower()
    ways = (_ways(word, "".join(texts[n + 1 : n + 4])) for n, word in enumerate(texts))
    said = {Decimal(1)} if "一" in "".join(texts) else set()
    return not _values(english) <= said.union(*(way for own in ways for way in own))


def _is_kept(before: str, word: str, after: str, english: str) -> bool:
    if _LATIN.search(word) and not HAN.search(word):
        letters = r"\W*".join(regex.findall(r"\w", _unaccented(word)))  # 100km may become 100 km
        return bool(regex.search(rf"(?<!\p{{Latin}}){letters}", _unaccented(english)))
    if before.endswith(("几", "数")) or not (ways := _ways(word, after)):  # 几十 is "dozens"
        return True
    said = _values(english)
    if any(map(said.issuperset, ways)):
        return True
    implied = [
        v for words, own, v in _IMPLIED if own.search(word + after) and words.search(english)
    ]
    return any(map(said.union(*implied).issuperset, ways))


def _unaccented(text: str) -> str:
    return regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", text.lower()))


@lru_cache(20_000)
def _ways(word: str, after: str) -> list[frozenset[Decimal] | set[Decimal]]:
    """The values in each way of writing it, if it is a number."""
    if word == "一":  # mostly an article, or part of a phrase
        return []
    written = list(numbers.glosses(word))
    if not written and not HAN.search(word):
        written = [word] * word[-1].isdigit()
    elif not written:
        with suppress(ValueError):
            written = [f"{numbers.value(word):f}"]
    others = _reworded(written[0], after) if written else []
    if written and (phrase := numbers.PHRASE.match(word + after)):  # typed as 20 世纪 70 年代
        others += numbers.glosses(phrase[0])
    return [_MONTHS.get(gloss) or _values(gloss) for gloss in written + others]


def _reworded(gloss: str, after: str) -> list[str]:
    """19:50 is also 7:50 and "ten to eight", 七成 is 70%, and 30多万 is over 300,000."""
    if clock := _CLOCK.fullmatch(gloss + ":00" * after.startswith(("点", "时"))):
        hour, minute = map(int, clock.groups())
        to = [f"{60 - minute} {hour % 12 + 1}"] * (minute > 30)
        return [f"{hour % 12 or 12} {minute}", *to]
    powers = [
        n for unit, own in _UNITS.items() if after.lstrip("多余").startswith(unit) for n in own
    ]
    return [f"{Decimal(gloss).scaleb(power):f}" for power in powers if gloss.isdecimal()]


@lru_cache(1000)
def _values(english: str) -> frozenset[Decimal]:
    """0 is left out, since 8:00 is "eight" too."""
    english = _FIGURE.sub(lambda found: f"{_figure(*found.groups('')):f}", english.lower())
    for pattern, replacement in _RESPELLED:
        english = pattern.sub(replacement, english)
    english = alpha2digit(english, "en", threshold=0)
    english = _AND_A_HALF.sub(lambda found: f"{found[0]} {found[1] or 1}.5", english)
    english = regex.sub(r"\b(\d+) decades|\b\d\d(\d)0(?=s\b)", r"\g<0> \g<1>\g<2>0 ", english)
    return frozenset(_figure(*parts) for parts in _FIGURE.findall(english)) - {Decimal(0)}


def _figure(digits: str, scale: str) -> Decimal:
    return Decimal(digits.replace(",", "")).scaleb(_POWERS[scale])
