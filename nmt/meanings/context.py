"""What the Chinese around a word says of it: the rules of rules.tsv, and cues for the usage."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from nmt.meanings import tables
from nmt.meanings.senses import Sense, senses_of
from nmt.text import numbers

_REACH, _FAR = 4, 12  # words on each side: for the rules, and for the topic
_COUNTER = rf"(?:{numbers.NUMERAL}|[0-9这那哪每几半某各整])"
_NUMBER = regex.compile(rf"第?(?:{numbers.NUMERAL}|[0-9.,])+")
_COUNTS = regex.compile(rf"(?:(?<![周期拜统唯万之]){_COUNTER}|{_COUNTER} [多大小]|多少)$")
_PERSON = "[我你您他她它咱们谁]"
_BARE = frozenset("封本张条件块份首场双台位顿趟套支根")  # 写封信 leaves out the 一
_BEFORE_A_VERB = frozenset("不 没 别 要 想 会 能 可以 应该 请 正在 已经 去 来 地 先 再".split())
_BEFORE_A_NOUN = frozenset("的 个 这个 那个 些 一些 这些 种 这种 次 项 份 场 张 条 件 位".split())


class Context(NamedTuple):
    senses: list[Sense]  # those that grammar allows
    cues: list[str]
    ruled: bool  # whether a rule has settled the reading


def context(words: Sequence[str], kinds: Sequence[str], place: int) -> Context:
    """`kinds` are the words' parts of speech."""
    word, senses = words[place], senses_of(words[place])
    if len(words) == 1:
        return Context(senses, [], False)
    before, after = words[max(0, place - _REACH) : place], words[place + 1 : place + 1 + _REACH]
    left, right = " ".join(before), " ".join(after)
    last, following = kinds[place - 1] if before else "", kinds[place + 1] if after else ""
    ruled = False
    for pinyin, first, second, meaning in _rules(word):
        if (first.search(left) or (last and first.fullmatch(last))) and (
            second.match(right) or (following and second.fullmatch(following))
        ):
            allowed = [sense for sense in senses if sense.pinyin == pinyin]
            senses, ruled = [Sense(pinyin, meaning)] if meaning else allowed or senses, True
            break
    if len(senses) < 2:
        return Context(senses, [], ruled)
    bare = word in _BARE and (last == "verb" or left.endswith(tuple("了过有是")))
    counted = bare or bool(_COUNTS.search(left))
    if counted and any(sense.counted for sense in senses):
        senses, ruled = [sense for sense in senses if sense.counted], True
    elif not counted:
        senses = [sense for sense in senses if sense.free] or senses
    near = ["#" if _NUMBER.fullmatch(each) else each for each in ("^", *before, *after, "$")]
    cues = [f"<{near[len(before)]}", f">{near[len(before) + 1]}", f"<:{last}", f">:{following}"]
    cues += [f"-{each}" for each in near[1 : len(before) + 1]]
    cues += [f"+{each}" for each in near[len(before) + 1 : -1]]
    far = (*words[max(0, place - _FAR) : place], *words[place + 1 : place + 1 + _FAR])
    cues += [f"~{each}" for each in far]
    return Context(senses, list(dict.fromkeys(cues)), ruled)


def agreement(sense: Sense, words: Sequence[str], place: int) -> int:
    """1 if the sense's part of speech, or the place that it names, fits here; -1 if it does not."""
    before, after = words[place - 1] if place else "", "".join(words[place + 1 : place + 2])
    if sense.text.startswith("(after a verb"):
        verbs = [own.text.startswith("to ") for own in senses_of(before)]
        return 1 if before in ("不", "得", "了") or any(verbs[:1]) else 0 if any(verbs) else -1
    verb = before in _BEFORE_A_VERB or after in ("了", "过", "着", "一下")
    noun = before in _BEFORE_A_NOUN
    return (verb - noun) * (1 if sense.text.startswith("to ") else -1)


@cache
def _rows() -> dict[str, list[list[str]]]:
    rows = defaultdict(list)
    for words, *row in tables.rows("rules.tsv"):
        for word in words.split():
            rows[word].append([*row, "", "", ""][:4])
    return dict(rows)


@lru_cache(20_000)
def _rules(word: str) -> list[tuple[str, regex.Pattern[str], regex.Pattern[str], str]]:
    def compiled(pattern: str) -> regex.Pattern[str]:
        return regex.compile(pattern.replace("NUMBER", _COUNTER).replace("PERSON", _PERSON))

    return [
        (pinyin, compiled(f"(?:{before})$"), compiled(after), meaning)
        for pinyin, before, after, meaning in _rows().get(word, ())
    ]
