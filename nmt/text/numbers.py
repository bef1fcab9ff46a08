"""The values of numbers that are written with characters, and of times, scores and the like."""

from decimal import Decimal
from functools import lru_cache

import regex

# Spelled out because `calendar` follows the locale.
MONTHS = (
    "January February March April May June July August September October November December".split()
)
DIGIT = "[一二三四五六七八九]"
NUMERAL = "[零〇一二两三四五六七八九十百千万亿]"
FIGURE = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?"

_TENS = f"[二三四五]?十{DIGIT}?"
_HOUR = f"(?<hour>[01]?[0-9]|2[0-4]|两|{DIGIT}|十{DIGIT}?|二十[一二三四]?)"
_SHORT = f"(?<short>差)(?:(?<minute>一刻)|(?<minute>[12][0-9]|[1-9]|{DIGIT}|{_TENS})分)"
TIME = regex.compile(
    rf"(?<month>1[0-2]|0?[1-9])月份?|{_SHORT}{_HOUR}点|{_HOUR}点(?:{_SHORT}|(?<minute>半|[一三]刻)"
    rf"|(?<minute>[0-5]?[0-9]|零?{DIGIT}|{_TENS})分(?![钟之])"
    rf"|(?<bare>(?<minute>[0-5][0-9]|零{DIGIT}|(?>{_TENS})))(?![0-9分个%]|{NUMERAL}))"
)

_SMALL = f"(?:[0-9]{{1,3}}|{DIGIT}?十{DIGIT}?|{DIGIT}|零)"
_PLACE = f"(?:{DIGIT}|[1-9])"
# With no unit of its own, the 一 of 三块一个, "three yuan each", is no decimal.
_NO_UNIT = r"(?=[一每的钱高长宽深多以左了就吧啊呢吗]|\W|$)(?![.:]\d)"
# A number with the characters that change what it says in English.
PHRASE = regex.compile(
    rf"第(?<ordinal>[0-9]{{1,5}}(?![0-9.:-])|(?={NUMERAL}{{2}})(?:{DIGIT}[百千]零?)*{_SMALL}?)(?<!第)"
    rf"|(?<discount>[1-9](?:\.?[1-9])?|{DIGIT}(?:点?{DIGIT})?)折"
    rf"|(?<own>{_SMALL})比(?<other>{_SMALL})(?!{NUMERAL}|[0-9]|\.[0-9])"
    rf"|(?:(?:(?<century>{_SMALL})|(?<last>上个?))世纪的?)?(?<decade>[1-9]0|{DIGIT}[十零〇])年代"
    rf"|(?<whole>{_SMALL})分之(?<part>{_SMALL})(?!{NUMERAL}|[0-9点])"
    rf"|(?<units>{_SMALL}|两)(?<meters>米)(?<decimal>{_PLACE}){{1,2}}?{_NO_UNIT}"
    rf"|(?<units>{_SMALL}|两)[块元](?<decimal>{_PLACE}){_NO_UNIT}"
    rf"|(?:(?<units>{_SMALL}|两)[块元])?(?<decimal>{_PLACE}|两)"
    rf"(?:[毛角]钱|(?:毛|(?<=[块元].)角)(?:(?<decimal>{_PLACE})分钱?|(?<decimal>{_PLACE})?(?!的){_NO_UNIT}))"
)

_LONGEST = 24  # characters
_AS_FIGURES = str.maketrans("零〇一二两三四五六七八九", "001223456789")
_UNITS = {"亿": 10**8, "万": 10**4, "点": 0, "千": 1000, "百": 100, "十": 10}  # loosest first
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
_WORDS = "zero one two three four five six seven eight nine".split()
_FEW_MILLIONS = regex.compile(r"(\d) (\w+)")
# One word on the English side too, so that it is copied in one step and cannot lose its scale.
SCALED = rf"(?:(?:{FIGURE}|(?i:{'|'.join(_WORDS)})) (?:{'|'.join(_SCALES)})|[0-9]{{1,2}}% off)\b"
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split()
_ROUND = {"百": "hundred", "千": "thousand"}
_SIMPLE = regex.compile(rf"{FIGURE}|{DIGIT}|[两零〇]")
# A year or a code. 三四 is "three or four".
_SERIAL = regex.compile(r"[零〇一二三四五六七八九]{3,}")
_FRACTION = regex.compile(r"(?<digits>[0-9]+|[零〇一二三四五六七八九]+)(?<unit>[百千]?)")
_ROUGH = regex.compile("(.*?)(一二|一两|二三|两三|三四|三五|四五|五六|六七|七八|八九)(.*)")


@lru_cache(10_000)
def glosses(word: str) -> tuple[str, ...]:
    """三百五十 as "350", 八点半 as "8:30" and 5月 as "May"; nothing for any other word."""
    if len(word) > _LONGEST or _SIMPLE.fullmatch(word):
        return ()
    if time := TIME.fullmatch(word):
        return (_time(time),)
    if _SERIAL.fullmatch(word):
        return (word.translate(_AS_FIGURES),)
    try:
        if phrase := PHRASE.fullmatch(word):
            return _phrase(phrase)
        rough = "点" not in word and _ROUGH.fullmatch(word)
        written = _either(*rough.groups()) if rough else _written(value(word))
    except ValueError:
        return ()
    few = _FEW_MILLIONS.fullmatch(written[0]) if not word[0].isdigit() else None
    return (f"{_WORDS[int(few[1])]} {few[2]}", *written) if few else written


def value(numeral: str) -> Decimal:
    """A numeral's value. Raises `ValueError` for what is no number.

    cn2an's smart mode reads 3万5 and 1亿2000万, but refuses 一亿五, 三点五万 and 3.2万亿.
    """
    if _SIMPLE.fullmatch(numeral):
        return Decimal(numeral.translate(_AS_FIGURES).replace(",", ""))
    unit = next(filter(numeral.__contains__, _UNITS), None)
    if not unit:
        raise ValueError(numeral)
    head, _, tail = numeral.rpartition(unit)
    if unit == "点":
        if "点" in head or "." in head or not (fraction := _FRACTION.fullmatch(tail)):
            raise ValueError(numeral)
        decimals = Decimal("0." + fraction["digits"].translate(_AS_FIGURES))
        return (value(head) + decimals) * _UNITS.get(fraction["unit"], 1)
    size, times = _UNITS[unit], value(head or "一" * (unit == "十"))
    rest = value(tail.removeprefix("零").removeprefix("〇")) if tail else Decimal(0)
    if len(tail) == 1 and tail != "十":  # 三万五 is short for 三万五千
        rest *= size // 10
    crowded = size < 10**4 and times >= 10 and not head.isascii()
    if not times or rest >= size or crowded or unit in head or tail == "两":
        raise ValueError(numeral)
    return times * size + rest


def scaled_value(english: str) -> Decimal:
    """The value of "1.5 million" or "two billion"."""
    count, scale = english.lower().replace(",", "").split()
    return Decimal(_WORDS.index(count) if count in _WORDS else count) * _SCALES[scale]


def _written(number: Decimal) -> tuple[str, ...]:
    """The ways to write a number in English, with that of ordinary prose first."""
    figures = f"{number.normalize():,f}"
    for name, size in _SCALES.items():
        if number >= size and not number % (size // 1000):
            return f"{(number / size).normalize():,f} {name}", figures
    return (figures if number >= 10_000 else figures.replace(",", ""),)


def _either(before: str, digits: str, after: str) -> tuple[str, ...]:
    """七八百 is "seven or eight hundred", and 十七八 is "17 or 18"."""
    if not before + after:
        raise ValueError(digits)
    if not before and after in _ROUND:
        low, high = (_WORDS[int(value(digit))] for digit in digits)
        return (f"{low} or {high} {_ROUND[after]}",)
    numerals = (before + digit.replace("两", "二") + after for digit in digits)
    return (" or ".join(_written(value(numeral))[0] for numeral in numerals),)


def _phrase(found: regex.Match[str]) -> tuple[str, ...]:
    if found["discount"]:  # 八五折 is 85% of the price
        paid = found["discount"].translate(_AS_FIGURES).replace("点", "").replace(".", "")
        off = 100 - int(paid.ljust(2, "0"))
        return f"{off}% off", str(off)
    if found["decade"]:
        decade = 10 * int(found["decade"][0].translate(_AS_FIGURES))
        if found["century"] or found["last"]:
            return (f"{100 * (int(value(found['century'] or '20')) - 1) + decade}s",)
        return f"19{decade}s", f"{decade}s", *[f"20{decade}s"] * (decade < 40)
    if found["decimal"]:  # 三块五 and 一米八二
        decimals = "".join(found.captures("decimal")).translate(_AS_FIGURES)
        return (
            f"{value(found['units'] or '0')}.{decimals} {'meters' if found['meters'] else 'yuan'}",
        )
    first, *rest = (int(value(numeral)) for numeral in found.groups() if numeral)
    if found["ordinal"]:
        ending = {1: "st", 2: "nd", 3: "rd"}.get(first % 10 if first % 100 // 10 != 1 else 0, "th")
        return f"{first}{ending}", str(first), *_ORDINALS[first : first + 1]
    [second] = rest
    if found["own"]:
        return f"{first}-{second}", f"{first}:{second}", str(first), str(second)
    if not 0 < second < first <= 10:
        return (f"{second}/{first}",)
    name = {2: "half", 4: "quarter"}.get(first, _ORDINALS[first])
    return f"{_WORDS[second]}-{name}{'s' * (second > 1)}", f"{second}/{first}"


def _time(time: regex.Match[str]) -> str:
    if time["month"]:
        return MONTHS[int(time["month"]) - 1]
    named = {"半": 30, "一刻": 15, "三刻": 45}.get(time["minute"])
    hour, minute = int(value(time["hour"])), named or int(value(time["minute"].removeprefix("零")))
    if time["short"]:  # 差五分八点 is five to eight
        hour, minute = (hour - 1 if hour > 1 else 12 if hour else 23), 60 - minute
    return f"{hour}:{minute:02}"
