"""WebVTT subtitles. Notes, styles and the cues' names and settings stay as they are."""

from functools import partial
from html import escape, unescape

import regex
import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError
from webvtt.vtt import WebVTTCueBlock

from nmt.documents.formats import cues
from nmt.documents.formats.cues import Cue, Line, Syntax, Tag
from nmt.documents.formats.document import Document, Source, Untranslated, too_long
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.markup.paragraph import Kind

_TAG = regex.compile(r"(</?(?:[cibuv]|lang|ruby)(?:[. \t][^<>]*)?>|<[0-9][0-9:.]*>)")
_PINYIN = regex.compile(r"<rt>[^<]*(?:</rt>)?")
_TIMING = regex.compile(r"(?m)^[ \t]*[0-9]+:[0-9]+[0-9:.,]*[ \t]*-+ ?>.*")
_SYNTAX = Syntax("\n", partial(escape, quote=False))
_OUTSIDE = Message("Text outside the cues")


def read(source: Source) -> Document:
    text = source.text(marked_up=True).lstrip()
    if text.count("-->") > source.limit // 2:
        raise too_long(source)
    try:
        captions = iter(webvtt.from_string(text))
    except (MalformedFileError, MalformedCaptionError) as error:
        raise NmtError("{name} is not WebVTT, or is damaged.", name=source.name) from error
    found, left, done = [], [], 0
    for timing in _TIMING.finditer(text):
        # The parser passes over a damaged cue, as players do.
        caption = next(captions, None) if WebVTTCueBlock.is_valid([timing[0]]) else None
        words = "\n".join(caption.lines) if caption else ""
        if not caption or (not text.startswith(words, start := timing.end() + 1) and words):
            raise cues.damaged(source, text.count("\n", 0, timing.start()) + 1)
        left += text[done : timing.start()].split("\n\n")[:-1]
        done = start + len(words)
        times = caption.start_time.in_milliseconds(), caption.end_time.in_milliseconds()
        look = str(caption.settings), caption.voice
        found.append(Cue(slice(start, done), list(map(_line, caption.lines)), *times, look))
    blocks = (block.strip() for block in [*left, *text[done:].split("\n\n")])
    stray = [Untranslated(_OUTSIDE, block) for block in blocks if source.wants(block)]
    return cues.document(source, text, found, _SYNTAX, stray)


def _line(raw: str) -> Line:
    parts = cues.tagged(_PINYIN.sub("", raw), _TAG, _tag)
    return [unescape(part) if isinstance(part, str) else part for part in parts]


def _tag(raw: str) -> Tag:
    if raw[1].isdigit():  # the times within a cue must keep their order
        return Tag(raw, kind=Kind.BREAK)
    name = regex.split(r"[. \t>]", raw.lstrip("</"))[0]
    return Tag(raw, kind=Kind.STOP) if name == "v" else Tag(raw, name, raw[1] == "/")
