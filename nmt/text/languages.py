"""From language codes to the objects for a model's two sides."""

import re
from typing import NamedTuple

from nmt.errors import NmtError
from nmt.text.chinese import Chinese
from nmt.text.english import SourceEnglish
from nmt.text.language import English, Language

_SOURCES: dict[str, type[Language]] = {"zh": Chinese, "en": SourceEnglish}
_TARGETS: dict[str, type[Language]] = {"zh": Chinese, "en": English}
_UNSUPPORTED = {"ja", "th", "km", "lo", "my", "bo"}  # unspaced, and each needs its own segmenter


class Languages(NamedTuple):
    source: Language
    target: Language

    @classmethod
    def of(cls, codes: str) -> "Languages":
        """The two languages of codes such as zh-en."""
        source, target = codes.split("-")
        return cls(_SOURCES.get(source, Language)(source), _TARGETS.get(target, Language)(target))

    @property
    def codes(self) -> str:
        return f"{self.source.code}-{self.target.code}"

    @property
    def spaced(self) -> bool:
        return self.source.spaced and self.target.spaced


def check_languages(codes: str) -> str:
    """The codes that a user typed, in their usual form."""
    codes = codes.strip().lower()
    if not re.fullmatch(r"([a-z]{2,3})-(?!\1$)[a-z]{2,3}", codes):
        raise NmtError("Give two language codes such as en-fr, not {codes!r}.", codes=codes[:40])
    if _UNSUPPORTED.intersection(codes.split("-")):
        raise NmtError(
            "Zhuyi cannot learn {codes}. Each language must be Chinese or written with spaces.",
            codes=codes,
        )
    return codes
