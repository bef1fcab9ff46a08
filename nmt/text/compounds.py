"""Words that no dictionary can list, read by rule: numbers, clock times, months and names."""

from collections.abc import Iterator

import regex

Span = tuple[int, int]

# Spelled out because `calendar` follows the locale.
MONTHS = (
    "January February March April May June July August September October November December".split()
)
# The last three also begin everyday words: 小黄, 小周 and 老马 are not taken for names.
SURNAMES = (
    "王李张刘陈杨赵吴徐孙朱胡郭林罗郑梁宋唐韩冯邓曹彭萧潘袁蔡"
    "蒋杜苏魏吕沈姚卢崔谭陆范廖贾韦邹孟秦邱黄周马"
)
GIVEN = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞刚桂英华玉兰红晓燕"
    "玲婷琳宇浩俊鹏辉峰建志梅莉慧欣怡丹萍云龙"
)

_NUMERAL = regex.compile(r"[零〇一二两三四五六七八九十百千万亿]+|\d+(?:\.\d+)?")
# 三四 is "three or four", so digits alone make a number only from three on, as in a year.
_NUMBER = regex.compile(
    r"[零〇一二三四五六七八九]{3,20}|(?=.*[十百千万亿])(?!.*[一二两三四五六七八九]{2})\D{2,30}"
    r"|[\d.]{1,9}[百千万亿]{1,2}"
)
_COUNTED = regex.compile(
    r"([一二三四五六七八九十]+)(?:点钟?|分钟?|月份?|[天日号年岁个块元秒次路周倍层名位本件只])"
)
_DIGIT = "[一二三四五六七八九]"
_TENS = f"[二三四五]?十{_DIGIT}?"
_HOUR = f"(?<hour>[01]?[0-9]|2[0-4]|两|{_DIGIT}|十{_DIGIT}?|二十[一二三四]?)"
_SHORT = f"(?<short>差)(?:(?<minute>一刻)|(?<minute>[12][0-9]|[1-9]|{_DIGIT}|{_TENS})分)"
TIME = regex.compile(
    rf"(?<![零两十百千万A-Za-z0-9.:/-]|{_DIGIT})(?:(?<month>1[0-2]|0?[1-9])月份?"
    rf"|{_SHORT}{_HOUR}点|{_HOUR}点(?:{_SHORT}|(?<minute>半|[一三]刻)"
    rf"|(?<minute>[0-5]?[0-9]|零?{_DIGIT}|{_TENS})分(?![钟之])"
    rf"|(?<minute>[0-5][0-9]|(?>{_TENS}))(?![0-9分个%])))"
)
_NAME = regex.compile(
    rf"(?<surname>[{SURNAMES}])(?<given>[小{GIVEN}]?[{GIVEN}])|[小老][{SURNAMES[:-3]}]|小[明丽芳刚华红]"
)
# 一张 and 两周 count things.
_MEASURED = regex.compile(r"[\d一二两三四五六七八九十百几这那哪每半上下本]")


def number_value(word: str) -> str | None:
    """三百五十 as "350"; None for anything but a number in characters."""
    if not _NUMBER.fullmatch(word) or _NUMERAL.sub("", word):
        return None
    try:
        value = _value(word)
    except (ValueError, KeyError):  # KeyError: a short form such as 一亿五
        return None
    if not regex.search("[十百千万亿]", word):
        return "".join(f"{_value(digit):g}" for digit in word)  # keeps leading zeros
    return f"{round(value):,}" if value >= 10_000 else f"{value:g}"


def time_value(word: str) -> str | None:
    """八点二十分 as "8:20", and 5月 as "May"."""
    if not (time := TIME.fullmatch(word)):
        return None
    if time["month"]:
        return MONTHS[int(time["month"]) - 1]
    minute = {"半": 30, "一刻": 15, "三刻": 45}.get(time["minute"]) or _value(
        time["minute"].removeprefix("零")
    )
    hour = _value(time["hour"])
    if time["short"]:  # 差五分八点 is five to eight
        hour, minute = (hour - 1 if hour > 1 else 12 if hour else 23), 60 - minute
    return f"{hour:g}:{minute:02g}"


def name_parts(word: str) -> list[str]:
    """王小明 as 王 and 小明; nothing for what is not a person's name."""
    if not _NAME.fullmatch(word):
        return []
    return [word] if word[0] == "小" and word[1] not in SURNAMES else [word[0], word[1:]]


def join_names(text: str, spans: list[Span]) -> Iterator[Span]:
    """Make one word of 王 小 明, where jieba has left the surname by itself."""
    done = 0
    ends = {end for _, end in spans}
    for start, end in spans:
        if start < done:
            continue
        name = end == start + 1 and _NAME.match(text, start)
        if name and name.end() in ends and not (start and _MEASURED.match(text, start - 1)):
            end = name.end()
        yield start, (done := end)


def join_numbers(text: str, spans: list[Span]) -> Iterator[Span]:
    """Make one word of 三 百 五十, so that it has one value."""
    first = 0
    while first < len(spans):
        last = longest = first
        while last < min(len(spans), first + 20) and _NUMERAL.fullmatch(text, *spans[last]):
            if last > first and number_value(text[spans[first][0] : spans[last][1]]):
                longest = last
            last += 1
        start, end = spans[first][0], spans[longest][1]
        # jieba reads 十一点 as 十 and 一点, "a little". The 一 belongs to the number.
        after = spans[last] if last == longest + 1 < len(spans) else (0, 0)
        counted = _COUNTED.fullmatch(text, *after)
        if counted and number_value(text[start : counted.end(1)]):
            end = counted.end(1)
            spans[last] = (end, after[1])
        yield start, end
        first = longest + 1


def _value(numeral: str) -> float:
    import cn2an  # slow to load, and few sentences need it

    return float(numeral if numeral.isascii() else cn2an.cn2an(numeral, "smart"))
