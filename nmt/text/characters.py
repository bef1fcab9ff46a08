"""Characters: what the model reads, and where it stood in the typed text."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import opencc
import regex

HAN = regex.compile(r"\p{Han}")
_LETTER = r"[[\p{L}\p{M}\p{N}]--\p{Han}]"
_IN_ADDRESS = r"[-A-Za-z0-9._~:/?#@&+=%]"
_ADDRESS = (
    rf"(?:(?:https?|ftp)://|www\.)(?:{_IN_ADDRESS}|\([A-Za-z0-9_]*\))+(?<![.:?])"
    r"|[A-Za-z0-9][-A-Za-z0-9._+]{0,63}+@[-A-Za-z0-9]+(?:\.[-A-Za-z0-9]+)+"
)
# An address, a number or a word of an alphabet, whole: -5, 3.14, 1,000, 7:30, O'Neill, C++, °C.
# Both languages use this pattern, so what is one word in the source can be copied as one.
LITERAL = (
    rf"(?:{_ADDRESS}|°[CF](?!{_LETTER})|(?:(?<!{_LETTER}|[-%°)]|\d ?\p{{Han}}{{0,1}})-(?=\d))?"
    rf"(?![\p{{M}}]){_LETTER}+(?:"
    rf"(?:[-._@&/]|'(?!s(?!{_LETTER}))|(?<=\d):(?=\d)|(?<=\d),(?=\d{{3}}(?!\d))){_LETTER}+"
    rf")*(?:(?<=[A-Z])(?:\+\+|#))?)"
)

# The tag characters are parts of emoji, and so is a joiner before a picture.
_INVISIBLE = regex.compile(
    r"[[\p{Cc}\p{Cf}\p{Cs}]--[\s\u200d\U000e0020-\U000e007f]]|\u200d(?!\p{Extended_Pictographic})"
    r"|(?<=\p{Han})[\p{Variation_Selector}\u034f]",
    regex.V1,
)
_PLAIN = str.maketrans("“”„「」『』‘’｡−", '"""""""\'\'。-')
_NOT_A_POWER = regex.compile(r"\P{No}+")  # or 10² and 3½ would become 102 and 31/2
_VARIANTS = str.maketrans("妳牠祂麽", "你它他么")


class Word(NamedTuple):
    """One source word."""

    text: str  # as the model reads it: simplified, half-width
    typed: str

    @property
    def spoken(self) -> str:
        """What to look its reading up by. One that is read as a figure or a sign keeps its own."""
        # The figure before 年半 has taken its half.
        respelled = self.text.isascii() or self.typed[1:] == "半"
        return simplify(self.typed) if respelled and HAN.match(self.typed) else self.text


def tidy(text: str) -> str:
    """Drop what cannot be seen, and leave single spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def plain(text: str) -> str:
    """Half-width forms and straight quotation marks."""
    if text.isascii():
        return text
    return _NOT_A_POWER.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text).translate(
        _PLAIN
    )


@cache
def _converter() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def simplify(text: str) -> str:
    """Simplified characters, one for one. 著 needs its word, so the segmenter settles it."""
    return str(_converter().convert(text)).translate(_VARIANTS).replace("甚么", "什么")


@lru_cache(20_000)
def _form(character: str) -> str:
    return character if character == "…" else plain(character)


def normalise(typed: str) -> tuple[str, list[int]]:
    """The text as the model reads it, and for each character its place in `typed`."""
    forms = list(map(_form, typed))
    places = [place for place, form in enumerate(forms) for _ in form]
    return simplify("".join(forms)), places
