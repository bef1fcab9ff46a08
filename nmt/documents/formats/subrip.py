"""SubRip subtitles.

pysubs2 would drop a last line of digits, the coordinates after a timing, and any <word>.
"""

import regex
from pysubs2.time import TIMESTAMP, timestamp_to_ms

from nmt.documents.formats import cues
from nmt.documents.formats.cues import Cue, Syntax, Tag
from nmt.documents.formats.document import Document, Source, too_long
from nmt.errors import NmtError

_TIMING = regex.compile(
    rf"(?m)^(?:[ \t\ufeff]*[0-9]+[ \t]*\n)?"
    rf"[ \t]*({TIMESTAMP.pattern}) *--> *({TIMESTAMP.pattern})(.*)"
)
_MEANT_AS_TIMING = regex.compile(
    r"(?m)^ *[0-9]+[:：][0-9]+[:：].*>|(?<=\n\n[0-9]+ *\n)(?=.*:.*:.*:)"
)
_TAG = regex.compile(r"(?i)(</? ?(?:[bius]|font(?: [^<>]*)?) ?>|\{\\[^{}]*\}|\{[yYcCfF]:[^{}]*\})")
# SubRip has no escapes, so text that a player would take for a tag gets full-width marks.
_SYNTAX = Syntax(
    "\n", lambda text: _TAG.sub(lambda tag: chr(ord(tag[0][0]) + 0xFEE0) + tag[0][1:], text)
)


def read(source: Source) -> Document:
    text = source.text(marked_up=True)
    if text.count("-->") > source.limit // 2:
        raise too_long(source)
    if not (timings := list(_TIMING.finditer(text))):
        raise NmtError("{name} is not SubRip: it has no timings.", name=source.name)
    found = []
    for timing, end in zip(
        [None, *timings], [*(t.start() for t in timings), len(text)], strict=True
    ):
        start = timing.end() if timing else 0
        if fault := _MEANT_AS_TIMING.search(text, start, end):
            raise cues.damaged(source, text.count("\n", 0, fault.start()) + 1)
        if timing and (words := text[start:end].strip()):
            first = text.index(words, start)
            lines = [cues.tagged(line, _TAG, _tag) for line in words.split("\n")]
            times = map(timestamp_to_ms, TIMESTAMP.findall(timing[0])[:2])
            look = timing.groups()[-1].strip(), regex.findall(r"\\(?:an?\d+|pos[^)]*)", words)
            found.append(
                Cue(slice(first, first + len(words)), lines, next(times), next(times), str(look))
            )
    return cues.document(source, text, found, _SYNTAX)


def _tag(raw: str) -> Tag:
    name = regex.match(r"</? ?(\w+)", raw)
    return Tag(raw, name[1].lower(), raw[1] == "/") if name else Tag(raw)
