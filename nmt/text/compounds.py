"""Join the segmenter's words into those that no dictionary can list: numbers, times and names.

Each begins where one of the segmenter's words does, so none is found inside 统一 or 星期三.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import regex

from nmt.text import names, numbers
from nmt.text.numbers import DIGIT, FIGURE, NUMERAL, TIME


class Span(NamedTuple):
    start: int
    end: int
    text: str  # as the model reads it


_RUN = regex.compile(rf"(?:{FIGURE}(?: (?=[万亿]|[百千]万))?|{NUMERAL}|点){{1,24}}")
_FIRST = frozenset(NUMERAL[1:-1] + "0123456789差第上")
_MEASURES = (
    "公[斤里顷升分尺]|[千厘毫]?[米克升]|平方|立方|英[寸尺里]|[美欧日]?元|小时|分钟|摄氏度|"
    "[度倍吨斤磅秒岁级折寸亩块%°]"
)
_MEASURE = regex.compile(_MEASURES)
# jieba reads 十一点 as 十 and 一点, "a little". Before one of these, the 一 belongs to the number.
_COUNTER = regex.compile(f"{_MEASURES}|点钟?|分|月份?|[天日号年个次路周层名位本件只人里]")
# Whole things are counted, so 三点一位 is "at three, one", where 三点一米 is 3.1 metres.
_WHOLE_THINGS = regex.compile(
    f"(?<=点一)(?:个(?!百分点|小时|月)|[本件只人群辆条张家队场])|(?<=点{DIGIT})(?:个人|[位名])"
)
_COMPARISONS = frozenset("大小多少高低更还")  # 3比1大 is no score
_RANGE = regex.compile(
    rf"(?<=(?:\d|{NUMERAL})[%°C\p{{Han}}]{{0,2}} ?)[~〜](?= ?(?:-?\d|{NUMERAL}))"
)
_TENTHS = regex.compile(f"(?<![第0-9]|{NUMERAL})(?:[1-9两]|{DIGIT})成")
_AND_A_HALF = regex.compile(
    f"(?<![第这那0-9.]|{NUMERAL})(?<count>[1-9][0-9]?|两|{DIGIT}?十{DIGIT}?|{DIGIT})"
    "(?:个半(?=小时|钟头|月|星期|礼拜|世纪)|(?<unit>[年天岁周])半)"
)
_SHARE = regex.compile("(?<=分之)")
_PERCENTAGE = regex.compile(f"(?<=百分之(?:{NUMERAL}+[到至])?)")
_UP_TO_TEN = regex.compile(f"{DIGIT}|[零两十]")
_POINTED_AT = regex.compile("(?<=[这那哪第另某每]|最后|其中|以[上下]|上述|下列)")  # 这一点
_SPOKEN_DECIMAL = regex.compile(f"(?<=点)({DIGIT})十({DIGIT})$")  # 三点二十五 for 三点二五
_MEASURED = regex.compile(r"(?<=[\d一二两三四五六七八九十百几这那哪每半上下本])")  # 一张, 两周
_COUNTED = regex.compile(r"(?<=[\d一二两三四五六七八九十百几])")  # 一万同学
_CLASSIFIERS = "片朵匹只条块座把根棵场阵"
_CLASSIFIED = regex.compile(f"(?<=[一两三几这那][{_CLASSIFIERS}])")
_DESCRIBED = regex.compile(f"(?<=[的{_CLASSIFIERS}])")
_LONGEST_NAME = 8  # words


def join_numbers(text: str, spans: list[Span], kind: Callable[[str], str]) -> Iterator[Span]:
    """Make one word of 三 百 五十, so that it has one value. `kind` is a word's part of speech."""
    done = 0
    for index, span in enumerate(spans):
        if span.end <= done:
            continue
        if span.start < done:  # what a number has left of a word
            span = Span(done, span.end, text[done : span.end])
        elif text[span.start] in _FIRST:
            ahead = spans[index : index + 24]
            if halves := _halves(text, ahead):
                yield from halves
                done = halves[-1].end
                continue
            span = _phrase(text, ahead) or _time(text, ahead, kind) or _number(text, ahead) or span
            if tenths := _tenths(text, ahead):
                yield tenths
                span = Span(tenths.end, tenths.end + 1, "%")
        elif span.text in "~〜" and _RANGE.match(text, span.start):
            span = span._replace(text="到")
        done = span.end
        yield _as_percentage(text, span)


def _as_percentage(text: str, span: Span) -> Span:
    """Spell a percentage in digits, since the dictionary's "two" would come out as "two%"."""
    if _UP_TO_TEN.fullmatch(span.text) and _PERCENTAGE.match(text, span.start):
        return span._replace(text=str(numbers.value(span.text)))
    return span


def _tenths(text: str, ahead: list[Span]) -> Span | None:
    """The 三 of 三成, as the 30 of 30%."""
    if (
        ahead[1:]
        and ahead[1].text == "成"
        and _TENTHS.fullmatch(text, ahead[0].start, ahead[1].end)
    ):
        return ahead[0]._replace(text=str(10 * numbers.value(ahead[0].text)))
    return None


def _halves(text: str, ahead: list[Span]) -> list[Span]:
    """两个半小时 as 2.5 个 小时, and 一年半 as 1.5 年. The 半 of 一天半夜 stays in its word."""
    found = _AND_A_HALF.match(text, ahead[0].start)
    if not found or (found["unit"] and all(span.end != found.end() for span in ahead)):
        return []
    count = Span(*found.span("count"), f"{numbers.value(found['count'])}.5")
    return [count, Span(count.end, found.end(), found["unit"] or "个")]


def _phrase(text: str, ahead: list[Span]) -> Span | None:
    """An ordinal, a discount, a score, a decade, a fraction or a measure, unless it cuts a word."""
    start, stop = ahead[0].start, ahead[-1].end
    if not (found := numbers.PHRASE.match(text, start, stop)) or not numbers.glosses(found[0]):
        return None
    end = found.end()
    last, *later = (span for span in ahead if span.end >= end)
    if last.end > end and (last is ahead[0] or not _COUNTER.fullmatch(text, end, last.end)):
        return None
    compared = found["own"] and later and later[0].text in _COMPARISONS
    return None if compared else Span(start, end, found[0])


def _time(text: str, ahead: list[Span], kind: Callable[[str], str]) -> Span | None:
    start = ahead[0].start
    if not (time := TIME.match(text, start)) or (end := time.end()) < ahead[0].end:
        return None
    if time["hour"] and (_SHARE.match(text, start) or (time["bare"] and _MEASURE.match(text, end))):
        decimal = _SPOKEN_DECIMAL.sub(r"\1\2", time[0])
        return Span(start, end, decimal) if decimal != time[0] else None
    following = next((span.text for span in ahead if span.start == end), "")
    very = time[0].endswith("点十分") and kind(following) == "adjective"  # 十分重要
    if time["hour"] and (very or _POINTED_AT.match(text, start)):
        return None
    return Span(start, end, time[0])


def _number(text: str, ahead: list[Span]) -> Span | None:
    """The longest number here that ends with a word, or before the counter in one."""
    start = ahead[0].start
    run = _RUN.match(text, start)
    for end in range(run.end() if run else 0, ahead[0].end, -1):
        word = text[start:end].replace(" ", "")
        last = next((span for span in ahead if span.end >= end), ahead[-1])
        counted = _COUNTER.fullmatch(text, end, last.end)
        if _WHOLE_THINGS.match(text, end):
            continue
        if (end == last.end or counted) and numbers.glosses(word):
            clock = TIME.fullmatch(word)  # it was refused as a time, so only 八点零五 can be left
            if not clock or (clock["bare"] and word[-2] == "零"):
                return Span(start, end, word + "零" * bool(clock))
    return None


def join_names(
    text: str, spans: list[Span], log_chance: Callable[[str], float], kind: Callable[[str], str]
) -> Iterator[Span]:
    """Make one word of 西 米 诺 夫, where a name is likelier than those words in a row."""
    index = 0
    while index < len(spans):
        span, gain, size = spans[index], 0.0, 1
        if span.text[0] in names.FIRST and len(span.text) < 3:
            gain, size = _best_name(text, spans[index : index + _LONGEST_NAME], log_chance, kind)
            # In 让西米诺夫来, the name is likelier still without the 让.
            later = spans[index + 1 : index + 1 + _LONGEST_NAME]
            if size > 1 and _best_name(text, later, log_chance, kind)[0] > gain:
                size = 1
        end = spans[index + size - 1].end
        if size > 1:
            span = Span(span.start, end, text[span.start : end])
        elif len(span.text) == 1 and _is_surname(text, span):
            span = span._replace(text=span.text + names.SURNAME)
        yield span
        index += size


def _is_surname(text: str, span: Span) -> bool:
    return bool(names.TITLED.match(text, span.start)) and not _COUNTED.match(text, span.start)


def _best_name(
    text: str, ahead: list[Span], log_chance: Callable[[str], float], kind: Callable[[str], str]
) -> tuple[float, int]:
    """How much likelier the best name at the start of these words is, and how many it takes."""
    start, best, apart = ahead[0].start, (0.0, 1), log_chance(ahead[0].text)
    if _MEASURED.match(text, start):
        return best
    for size, span in enumerate(ahead[1:], 2):
        word = text[start : span.end]
        apart += log_chance(span.text)
        alone = len(ahead[0].text) == 1
        if size == 2 and _describes(text, ahead, kind):
            continue
        if alone and names.USUAL.fullmatch(word):
            best = max(best, (100.0 + size, size))
        elif not (parts := names.parts(word)):
            break
        elif len(span.text) < 3 and (len(parts) == 1 or (alone and len(span.text) == 1)):
            best = max(best, (names.log_chance(word) - apart, size))
    return best


def _describes(text: str, ahead: list[Span], kind: Callable[[str], str]) -> bool:
    """Whether two words that could be a name tell of a thing here: 天上的黄云, 小黄狗, 一匹老马."""
    first, second, *rest = (span.text for span in ahead)
    if first in ("小", "老"):
        thing = bool(rest) and len(rest[0]) == 1 and kind(rest[0]) == "noun"
        return bool(_CLASSIFIED.match(text, ahead[0].start)) or (
            thing and second in names.DESCRIBING
        )
    return first in names.DESCRIBING and bool(_DESCRIBED.match(text, ahead[0].start))
