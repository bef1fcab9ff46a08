"""SubRip files. The timings stay, and each line of a subtitle is translated by itself."""

import copy
from collections.abc import Sequence

import pysubs2
import regex

from nmt.documents.document import Document
from nmt.errors import NmtError

_NUMBER = regex.compile(r"(?m)(?:\A|\n\n)\d+ *\n(?!.*-->)")


def read(text: str, name: str) -> Document:
    subtitles = pysubs2.SSAFile.from_string(text, format_="srt")
    # pysubs2 would take a damaged timing for more words of the subtitle before it.
    if not subtitles or len(subtitles) != text.count("-->") or _NUMBER.search(text):
        raise NmtError("{name} is not SubRip, or one of its timings is damaged.", name=name)
    lines = [subtitle.plaintext.split("\n") for subtitle in subtitles]

    def write(paragraphs: Sequence[str]) -> bytes:
        written, rest = copy.deepcopy(subtitles), iter(paragraphs)
        for subtitle, old in zip(written, lines, strict=True):
            if (new := [next(rest) for _ in old]) != old:
                # To pysubs2, braces hold styles and a backslash begins a code.
                subtitle.plaintext = "\n".join(new).translate(str.maketrans("{}\\", "｛｝＼"))
        return written.to_string("srt").encode()

    return Document([line for own in lines for line in own], write)
