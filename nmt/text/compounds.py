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
_FIRST = frozenset(NUMERAL[1:-1] + "0123456789差")
_MEASURES = (
    "公[斤里顷升分尺]|[千厘毫]?[米克升]|平方|立方|英[寸尺里]|[美欧日]?元|小时|分钟|摄氏度|"
    "[度倍吨斤磅秒岁级折寸亩块%°]"
)
_MEASURE = regex.compile(_MEASURES)
# jieba reads 十一点 as 十 and 一点, "a little". Before one of these, the 一 belongs to the number.
_COUNTER = regex.compile(f"{_MEASURES}|点钟?|分|月份?|[天日号年个次路周层名位本件只人里]")
_SHARE = regex.compile("(?<=分之)")
_PERCENTAGE = regex.compile(f"(?<=百分之(?:{NUMERAL}+[到至])?)")
_UP_TO_TEN = regex.compile(f"{DIGIT}|[零两十]")
_POINTED_AT = regex.compile("(?<=[这那哪第另某每]|最后|其中|以[上下]|上述|下列)")  # 这一点
_SPOKEN_DECIMAL = regex.compile(f"(?<=点)({DIGIT})十({DIGIT})$")  # 三点二十五 for 三点二五
_MEASURED = regex.compile(r"(?<=[\d一二两三四五六七八九十百几这那哪每半上下本])")  # 一张, 两周
_LONGEST_NAME = 8  # words


def join_numbers(
    text: str, spans: list[Span], is_adjective: Callable[[str], bool]
) -> Iterator[Span]:
    """Make one word of 三 百 五十, so that it has one value."""
    done = 0
    for index, span in enumerate(spans):
        if span.end <= done:
            continue
        if span.start < done:  # what a number has left of a word
            span = Span(done, span.end, text[done : span.end])
        elif text[span.start] in _FIRST:
            ahead = spans[index : index + 24]
            span = _time(text, ahead, is_adjective) or _number(text, ahead) or span
        done = span.end
        yield _as_percentage(text, span)


def _as_percentage(text: str, span: Span) -> Span:
    """In figures, since the dictionary's "two" would come out as "two%"."""
    if _PERCENTAGE.match(text, span.start) and _UP_TO_TEN.fullmatch(span.text):
        return span._replace(text=str(numbers.value(span.text)))
    return span


def _time(text: str, ahead: list[Span], is_adjective: Callable[[str], bool]) -> Span | None:
    start = ahead[0].start
    if not (time := TIME.match(text, start)) or (end := time.end()) < ahead[0].end:
        return None
    if time["hour"] and (_SHARE.match(text, start) or (time["bare"] and _MEASURE.match(text, end))):
        decimal = _SPOKEN_DECIMAL.sub(r"\1\2", time[0])
        return Span(start, end, decimal) if decimal != time[0] else None
    following = next((span.text for span in ahead if span.start == end), "")
    very = time[0].endswith("点十分") and is_adjective(following)  # 十分重要
    if time["hour"] and (very or _POINTED_AT.match(text, start)):
        return None
    return Span(start, end, time[0])


def _number(text: str, ahead: list[Span]) -> Span | None:
    """The longest that ends with a word, or before the counter in one."""
    start = ahead[0].start
    run = _RUN.match(text, start)
    for end in range(run.end() if run else 0, ahead[0].end, -1):
        word = text[start:end].replace(" ", "")
        last = next((span for span in ahead if span.end >= end), ahead[-1])
        counted = _COUNTER.fullmatch(text, end, last.end)
        if text.startswith("点一个", end - 2):  # 三点一个人去 is "go alone at three"
            continue
        if (end == last.end or counted) and numbers.glosses(word):
            clock = TIME.fullmatch(word)  # it was refused as a time, so only 八点零五 can be left
            if not clock or (clock["bare"] and word[-2] == "零"):
                return Span(start, end, word + "零" * bool(clock))
    return None


def join_names(text: str, spans: list[Span], log_chance: Callable[[str], float]) -> Iterator[Span]:
    """Make one word of 西 米 诺 夫, where a name is likelier than those words in a row."""
    index = 0
    while index < len(spans):
        span, gain, size = spans[index], 0.0, 1
        if span.text[0] in names.FIRST and len(span.text) < 3:
            gain, size = _best_name(text, spans[index : index + _LONGEST_NAME], log_chance)
            # In 让西米诺夫来, the name is likelier still without the 让.
            later = spans[index + 1 : index + 1 + _LONGEST_NAME]
            if size > 1 and _best_name(text, later, log_chance)[0] > gain:
                size = 1
        end = spans[index + size - 1].end
        yield Span(span.start, end, text[span.start : end]) if size > 1 else span
        index += size


def _best_name(
    text: str, ahead: list[Span], log_chance: Callable[[str], float]
) -> tuple[float, int]:
    """How much likelier the best name at the start of these words is, and how many it takes."""
    start, best, apart = ahead[0].start, (0.0, 1), log_chance(ahead[0].text)
    if _MEASURED.match(text, start):
        return best
    for size, span in enumerate(ahead[1:], 2):
        word = text[start : span.end]
        apart += log_chance(span.text)
        alone = len(ahead[0].text) == 1
        if alone and names.USUAL.fullmatch(word):
            best = max(best, (100.0 + size, size))
        elif not (parts := names.parts(word)):
            break
        elif len(span.text) < 3 and (len(parts) == 1 or (alone and len(span.text) == 1)):
            best = max(best, (names.log_chance(word) - apart, size))
    return best
