"""Japanese, which shares its characters with Chinese and so is not refused."""

from collections.abc import Sequence

import regex

from nmt.locale import Message, listed
from nmt.text.characters import HAN, Word

_QUOTED = regex.compile('["“「『《(（][^"”」』》)）]*["”」』》)）]')
_HIRAGANA = regex.compile(r"\p{Script=Hiragana}+")
_CHINESE_GRAMMAR = frozenset("我是的了很在有叫和")


def cautions(words: Sequence[Word]) -> list[str]:
    """One, if particles and endings in hiragana outnumber the signs of Chinese.

    A name in katakana, a quotation and the の of shop signs occur in Chinese too.
    """
    own = _QUOTED.sub(" ", "".join(word.typed for word in words))
    runs = [run for run in _HIRAGANA.findall(own) if run != "の"]
    if not runs or len(runs) <= sum(map(_is_chinese, HAN.findall(own))):
        return []
    kana = listed(list(dict.fromkeys(runs))[:3])
    return [
        Message("This looks like Japanese ({words}). The model reads only Chinese.", words=kana)
    ]


def _is_chinese(character: str) -> bool:
    """Japan's own encoding lacks 这, 你 and 吗."""
    return character in _CHINESE_GRAMMAR or not character.encode("cp932", "ignore")
