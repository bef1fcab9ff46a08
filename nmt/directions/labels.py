"""The number in front of a heading, a clause or a caption. The model would move it."""

from contextlib import suppress

import regex

from nmt.text import numbers
from nmt.text.characters import plain, simplify
from nmt.text.markup.paragraph import Kind
from nmt.text.markup.reading import Label

_PARTS = {"章": "Chapter", "回": "Chapter", "节": "Section", "条": "Article", "卷": "Volume"}
_PARTS |= {"课": "Lesson", "单元": "Unit", "部分": "Part", "篇": "Part", "编": "Part"}
_CAPTIONS = {"图": "Figure", "表": "Table", "附录": "Appendix", "附件": "Annex"}
# What a document's parts are called, as a whole paragraph. In a sentence, 目录 is a directory.
_NAMES = {"目录": "Contents", "摘要": "Abstract", "参考文献": "References", "索引": "Index"}

_MARKS = f"[{Kind.AFTER}{Kind.BEFORE}]*"
_NUMERAL = "[一二三四五六七八九十百零〇]{1,6}"
_FIGURES = rf"(?:[0-9]{{1,4}}|[A-Z]|{Kind.WORD}+)"
_NUMBER = rf" *(?<number>{_NUMERAL}|{_MARKS}{_FIGURES}(?:[-.{Kind.SCRIPT}]{_FIGURES})*{_MARKS}) *"
_END = rf"{_MARKS}(?:(?<colon>[:：])\s*|\s+|$)"
_PART = rf"第{_NUMBER}(?<name>{'|'.join(_PARTS)})"
_NAMED = regex.compile(rf"(?:{_PART}|(?<name>{'|'.join(_CAPTIONS)}){_NUMBER}(?<! )){_END}")
_NAMED_HEADING = regex.compile(rf"{_PART}(?![的中里])")
_IN_CHINESE = {name: f"第_{own}" for own, name in reversed(_PARTS.items())}
_IN_CHINESE |= {name: f"{own}_" for own, name in _CAPTIONS.items()}
_ENGLISH_NAMED = regex.compile(
    rf"(?<name>(?i:{'|'.join(_IN_CHINESE)})) (?<number>[IVX]+|{_FIGURES}(?:[-.]{_FIGURES})*)"
    r"(?:[:.] +| [-–—] |[:.]?$)"
)
_COUNTED = regex.compile(
    rf"(?<number>{_NUMERAL})[、．.](?![一二三四五六七八九十])\s*"
    rf"|(?<bracket>[(（])(?<number>{_NUMERAL})[)）]\s*"
)
_OUTLINE = regex.compile(
    r"[0-9]{1,3}(?<dotted>(?:\.[0-9]{1,3})+)?+(?:[.、．](?![0-9])\s*|\s+|(?(dotted)(?=\p{Han})|(?!)))"
    r"|[①-⒛]\s*"
)
_ALWAYS_UNITS = regex.compile(r"[年月日个個万萬亿億倍%]|分[钟鐘]|小[时時]")
_UNITS = regex.compile(
    r"[号號点點天岁歲元块塊米斤克吨噸次种種条條本位名人只件张張千百度秒周和与與或是加减乘除比到至-]"
    r"|公[里斤]|[美欧]元|[厘毫]米|[+=<>×÷*/]"
)


class Labels:
    """For any pair of languages: numbers such as 2.1."""

    def find(self, text: str, start: int, heading: bool) -> tuple[Label, int]:
        """The label at `start` of a paragraph's flat text as it is to be written, and its end."""
        if found := _OUTLINE.match(text, start):
            end, number = found.end(), found[0].strip()
            counts = _ALWAYS_UNITS.match(text, end) or (not heading and _UNITS.match(text, end))
            in_sentence = number.isdecimal() and not heading and text.rstrip()[-1] in "。！？.!?"
            if number[-1] in ".、．" or not (counts or in_sentence):
                return [plain(number).replace("、", ".") if number[1:] else number], end
        return [], start

    def name_of(self, text: str) -> str:
        """The translation of a paragraph that only names a part of the document, or nothing."""
        return ""


class ChineseLabels(Labels):
    """Into English: 第三章 becomes Chapter 3, and （一） becomes (1)."""

    def find(self, text: str, start: int, heading: bool) -> tuple[Label, int]:
        simple = simplify(text[: start + 40])
        found = _NAMED.match(simple, start) or (heading and _NAMED_HEADING.match(simple, start))
        if found and not (found["name"] in _CAPTIONS and text.rstrip().endswith("。")):
            colon = ":" if found.groupdict().get("colon") else ""
            return [(_PARTS | _CAPTIONS)[found["name"]] + " ", _number(found), colon], found.end()
        if found := _COUNTED.match(simple, start):
            before, after = ("(", ")") if found["bracket"] else ("", ".")
            return [before, _number(found), after], found.end()
        return super().find(text, start, heading)

    def name_of(self, text: str) -> str:
        return _NAMES.get(simplify(text[:10]), "")


class EnglishLabels(Labels):
    """Into Chinese: Chapter 3 becomes 第3章, and Figure 2 becomes 图2."""

    def find(self, text: str, start: int, heading: bool) -> tuple[Label, int]:
        if found := _ENGLISH_NAMED.match(text, start):
            before, _, after = _IN_CHINESE[found["name"].title()].partition("_")
            return [before, found.span("number"), after], found.end()
        label, end = super().find(text, start, heading)
        counts = text[end : end + 1].islower() and text[:end].rstrip()[-1:].isdecimal()
        return ([], start) if counts else (label, end)  # 3.5 million

    def name_of(self, text: str) -> str:
        return next((own for own, name in _NAMES.items() if name == text.title()), "")


def labels_of(languages: str) -> Labels:
    return {"zh-en": ChineseLabels, "en-zh": EnglishLabels}.get(languages, Labels)()


def _number(found: regex.Match[str]) -> str | tuple[int, int]:
    if regex.fullmatch(_NUMERAL, found["number"]):
        with suppress(ValueError):
            return f"{numbers.value(found['number']):f}"
    return found.span("number")
