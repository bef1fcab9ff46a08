"""Made-up pairs with dates, amounts, signs and names, of which a corpus of chat has too few.

The frames in `frames.tsv` are model-written.
"""

import random
from pathlib import Path

import cn2an
import regex

from nmt.corpus import Pair
from nmt.text import numbers
from nmt.text.dictionary import Dictionary
from nmt.text.names import GIVEN, SURNAMES
from nmt.text.numbers import MONTHS

_SLOT = regex.compile(r"\{(\w+)\}")
_TITLES = {
    "先生": "Mr.",
    "女士": "Ms.",
    "小姐": "Miss",
    "太太": "Mrs.",
    "医生": "Dr.",
    "老师": "Teacher",
    "教授": "Professor",
    "经理": "Manager",
}
_IN_FORMAT_1 = 64  # frames. Such a run makes its pairs anew when it resumes, so they must stay
_ACTS = {
    "停车": "parking",
    "游泳": "swimming",
    "钓鱼": "fishing",
    "拍照": "photography",
    "入内": "entry",
    "露营": "camping",
    "攀爬": "climbing",
    "超车": "overtaking",
    "打猎": "hunting",
    "跳水": "diving",
    "吸烟": "smoking",
    "抽烟": "smoking",
    "饮酒": "drinking",
    "赌博": "gambling",
    "奔跑": "running",
    "交谈": "talking",
    "触摸": "touching",
    "录音": "recording",
    "滑冰": "skating",
    "烧烤": "barbecuing",
    "喂食": "feeding",
    "推销": "selling",
}
_UNITS = {
    "span": {"年": "years", "天": "days", "小时": "hours"},
    "crowd": {"人": "people", "名游客": "tourists", "个家庭": "families", "名学生": "students"},
}


def frame_pairs(
    count: int, dictionary: Dictionary, rng: random.Random, format_1: bool = False
) -> list[Pair]:
    lines = Path(__file__).with_name("frames.tsv").read_text(encoding="utf-8").splitlines()
    pairs = []
    for line in rng.choices(lines[:_IN_FORMAT_1] if format_1 else lines, k=count):
        english, chinese = line.split("\t")
        for slot in _SLOT.findall(chinese):
            source, target = _fill(slot.rstrip("2"), dictionary, rng)
            chinese = chinese.replace(f"{{{slot}}}", source)
            english = english.replace(f"{{{slot}}}", target)
        pairs.append(Pair(chinese, english))
    return pairs


def _fill(kind: str, dictionary: Dictionary, rng: random.Random) -> tuple[str, str]:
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
        case "act":
            return rng.choice(list(_ACTS.items()))
        case "code":
            code = str(rng.randint(10, 10 ** rng.choice((2, 3, 3, 4))))
            return code, code
        case "name":
            surname = rng.choice(SURNAMES[:-3])
            if rng.random() < 0.35:
                title = rng.choice(list(_TITLES))
                return surname + title, f"{_TITLES[title]} {dictionary.romanise([surname])}"
            given = rng.choice(("", "", "小", rng.choice(GIVEN))) + rng.choice(GIVEN)
            name = rng.choice("小小老") + surname if rng.random() < 0.2 else surname + given
            return name, dictionary.romanise([name[0], name[1:]])
    return number
