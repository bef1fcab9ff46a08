"""Every reading and sense that CC-CEDICT gives a word, as a learner should see them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex

from nmt.text.cedict import lines_of
from nmt.text.dictionary import is_vulgar
from nmt.text.pinyin import marked

_SCRAP = regex.compile(
    r"(?:\([^()]*\) )?(?:CL:|(?:\w+ ){0,3}pr\.|(?:\w+ ){0,2}variant of |see (?:also )?\p{Han}"
    r"|used in \p{Han}|(?:also|often) written |same as \p{Han}|Kangxi radical|radical in "
    r"|.*\(Note: )"
)
_ASIDE = regex.compile(r" ?\([^()]*(?:\bpr\.|CL:|variant of|abbr\. (?:for|of|to))[^()]*\)")
_CODES = regex.compile(r"\[[^\[\]]*\]|\S*\p{Han}\S*\|")  # numbered pinyin; a traditional form


class Reading(NamedTuple):
    pinyin: str
    senses: tuple[str, ...]


@lru_cache(20_000)
def look_up(word: str) -> tuple[Reading, ...]:
    """Without scraps. A vulgar sense is left out unless the word has no other."""
    senses: dict[str, list[str]] = defaultdict(list)
    for line in lines_of(word):
        senses[marked(line.pinyin)] += cleaned(line.senses)
    polite = not all(is_vulgar(sense) for own in senses.values() for sense in own)
    readings = (
        Reading(pinyin, tuple(s for s in dict.fromkeys(own) if not (polite and is_vulgar(s))))
        for pinyin, own in senses.items()
    )
    return tuple(reading for reading in readings if reading.senses)


def cleaned(senses: Iterable[str]) -> list[str]:
    kept = (_CODES.sub("", _ASIDE.sub("", s)).strip() for s in senses if not _SCRAP.match(s))
    return list(filter(None, kept))
