"""Made-up pairs with figures, signs, names, speakers and negations, of which a corpus has too few.

The frames in `frames.tsv` and the phrases in `fillers.tsv` are model-written.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import cn2an
import regex

from nmt.corpus import Pair
from nmt.text import numbers
from nmt.text.dictionary import Dictionary
from nmt.text.names import GIVEN, SURNAMES, TITLED_SURNAMES, parts
from nmt.text.numbers import MONTHS

_SLOT = regex.compile(r"\{(\w+)\}")
_QUOTABLE = regex.compile(r"[A-Z][\w ,']+ \w+([.?!])")
_STOPS = {".": "。", "?": "？", "!": "！"}
_OPENING = regex.compile(r"^[a-z](?=.*(?:[.?!\"]$|:))")  # of a sentence, not of a lone phrase
_LONGEST_QUOTATION = 16  # characters
_UNITS = {
    "span": {"年": "years", "天": "days", "小时": "hours"},
    "crowd": {"人": "people", "名游客": "tourists", "个家庭": "families", "名学生": "students"},
}


def frame_pairs(
    count: int, dictionary: Dictionary, corpus: Sequence[Pair], rng: random.Random
) -> list[Pair]:
    """Fill `count` frames at random. A speaker's words are a short sentence of the `corpus`."""
    fillers: dict[str, list[Pair]] = defaultdict(list)
    for kind, english, chinese in _rows("fillers.tsv"):
        fillers[kind].append(Pair(chinese, english))
    for pair in corpus:
        said = len(pair.source) <= _LONGEST_QUOTATION and _QUOTABLE.fullmatch(pair.target)
        if said and pair.source.endswith(_STOPS[said[1]]):
            fillers["question" if said[1] == "?" else "statement"].append(pair)
    pairs = []
    for english, chinese in rng.choices(_rows("frames.tsv"), k=count):
        for slot in _SLOT.findall(chinese):
            kind = slot.rstrip("2")
            if kind == "speaker":
                kind = rng.choice(("role", "role", "name"))
            if kind in fillers:
                source, target = rng.choice(fillers[kind])
            elif kind == "name":
                source, target = _name(dictionary, fillers["title"], rng)
            else:
                source, target = _fill(kind, rng)
            chinese = chinese.replace(f"{{{slot}}}", source)
            english = english.replace(f"{{{slot}}}", target)
        pairs.append(Pair(chinese, _OPENING.sub(lambda letter: letter[0].upper(), english)))
    return pairs


def _rows(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


def _name(dictionary: Dictionary, titles: list[Pair], rng: random.Random) -> tuple[str, str]:
    surname = rng.choice(SURNAMES)
    if rng.random() < 0.35:
        surname, title = rng.choice(TITLED_SURNAMES), rng.choice(titles)
        return surname + title.source, f"{title.target} {dictionary.romanise([surname])}"
    given = rng.choice(("", "", "小", rng.choice(GIVEN))) + rng.choice(GIVEN)
    name = rng.choice("小小老") + surname if rng.random() < 0.3 else surname + given
    if rng.random() < 0.15:
        name = "小" + rng.choice(GIVEN + "雪雨美")
    return name, dictionary.romanise(parts(name))


def _fill(kind: str, rng: random.Random) -> tuple[str, str]:
    in_digits = rng.random() < 0.5

    def spell(value: int) -> str:
        return str(value) if in_digits else str(cn2an.an2cn(value))

    value = rng.randint(11, rng.choice((99, 99, 999, 9999)))
    if value > 99 and rng.random() < 0.6:
        value = int(round(value, 2 - len(str(value))))
    number = spell(value), next(iter(numbers.glosses(spell(value))), str(value))
    year = str(rng.randint(1900, 2039))
    years = (year if in_digits else cn2an.an2cn(year, "direct")) + "年"
    month, day = rng.randint(1, 12), rng.randint(1, 28)
    match kind:
        case "year":
            return years, year
        case "month":
            return f"{years}{spell(month)}月", f"{MONTHS[month - 1]} {year}"
        case "date":
            date = f"{spell(month)}月{spell(day)}{rng.choice('日号')}", f"{MONTHS[month - 1]} {day}"
            return (years + date[0], f"{date[1]}, {year}") if rng.random() < 0.4 else date
        case "time":
            hour = rng.randint(1, 12)
            minute = rng.choice((15, 30, 45, rng.randint(10, 59), rng.randint(10, 59)))
            clock = f"{hour}:{minute}"
            after = {15: "一刻", 30: "半"}.get(minute, spell(minute) + rng.choice(("分", "分", "")))
            spoken = "两" if spell(hour) == "二" else spell(hour)
            return (clock if rng.random() < 0.25 else f"{spoken}点{after}"), clock
        case "price":
            if rng.random() < 0.25:
                sign = rng.choice("$$$€£¥")
                price = sign + rng.choice((str(value), f"{value}.{rng.randint(10, 99)}"))
                return price, price
            unit = rng.choice(("块", "块", "块钱", "元", "元", "美元", "欧元"))
            currency = {"美元": "dollars", "欧元": "euros"}.get(unit, "yuan")
            return number[0] + unit, f"{number[1]} {currency}"
        case "percent":
            share = rng.choice((rng.randint(2, 99), 10 * rng.randint(1, 9)))
            return (f"{share}%" if in_digits else f"百分之{spell(share)}"), f"{share}%"
        case "span" | "crowd":
            unit, plural = rng.choice(list(_UNITS[kind].items()))
            large = spell(value % 990 + 2) + rng.choice("万万万亿")
            if rng.random() < 0.6 and (written := numbers.glosses(large)):
                return large + unit, f"{written[0]} {plural}"
            return number[0] + unit, f"{number[1]} {plural}"
        case "temperature":
            degrees = rng.choice((-1, 1)) * rng.randint(2, 40)
            return f"{degrees}度", f"{degrees} degrees"
        case "range":
            low = rng.randint(2, rng.choice((8, 40)))
            high = low + rng.choice((1, 2, 3, 5, 10))
            return f"{low}{rng.choice('~～到至')}{high}", f"{low} to {high}"
        case "tenths":
            return f"{spell(tenths := rng.randint(3, 9))}成", f"{tenths}0%"
        case "ordinal" | "discount" | "score" | "decade" | "fraction":
            phrase = _phrase(kind, spell, rng)
            return phrase, numbers.glosses(phrase)[0]
        case "code":
            code = str(rng.randint(10, 10 ** rng.choice((2, 3, 3, 4))))
            return code, code
    return number


def _phrase(kind: str, spell: Callable[[int], str], rng: random.Random) -> str:
    low, high = sorted(rng.sample(range(1, 10), 2))
    match kind:
        case "ordinal":
            return f"第{spell(rng.randint(11, rng.choice((40, 140))))}"
        case "discount":
            return f"{spell(high)}{rng.choice(('', '', spell(5), spell(low)))}折"
        case "score":
            return f"{spell(high)}比{spell(low - 1)}"
        case "decade":
            century = rng.choice(("", "上世纪", "20世纪", f"{spell(rng.randint(13, 20))}世纪"))
            return f"{century}{spell(10 * high)}年代"
    return f"{cn2an.an2cn(high)}分之{cn2an.an2cn(low)}"
