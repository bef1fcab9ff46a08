"""SubStation Alpha subtitles. Only the text of each line of dialogue is rewritten."""

import warnings

import pysubs2
import regex

from nmt.documents.formats import cues
from nmt.documents.formats.cues import Cue, Syntax, Tag
from nmt.documents.formats.document import Document, Source, Untranslated, too_long
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.markup.paragraph import Kind

_EVENT = regex.compile(r"(?m)^[ \t]*(?:Dialogue|Comment):.*\S")
_TAG = regex.compile(r"(\{[^{}]*\})")
_NAME = regex.compile(r"\\(fn|r|[1-4]?[A-Za-z]+)")
_FIXED = {"an", "a", "pos", "move", "org", "fad", "fade", "clip", "iclip", "q"}  # for the whole cue
_BRACES = str.maketrans("{}\\", "｛｝＼")  # they would begin a style or a code
_SYNTAX = Syntax(r"\N", lambda text: text.translate(_BRACES).replace("\xa0", r"\h"))
_COMMENTS = Message("Comments that are not shown")


def read(source: Source) -> Document:
    text = source.text(marked_up=True)
    if text.count("Dialogue:") > source.limit // 2:
        raise too_long(source)
    found, left = [], []
    lines = list(_EVENT.finditer(text))
    if not lines:
        raise NmtError("{name} is not SubStation Alpha: it has no dialogue.", name=source.name)
    for line in lines:
        if not (event := _event(line[0])):
            raise cues.damaged(source, text.count("\n", 0, line.start()) + 1)
        remarks = [event.text] if event.is_comment else regex.findall(r"\{([^{}\\]*)\}", event.text)
        left += [Untranslated(_COMMENTS, remark) for remark in remarks if source.wants(remark)]
        if not event.is_comment:
            own = regex.split(r"\\[Nn](?![^{}]*\})", event.text)
            parts = [cues.tagged(each.replace(r"\h", "\xa0"), _TAG, _tag) for each in own]
            places = regex.findall(r"\\(?:an?\d+|pos[^)]*|move[^)]*)", event.text)
            look = event.style, event.name, event.layer, *places
            place = slice(line.end() - len(event.text), line.end())
            found.append(Cue(place, parts, event.start, event.end, look))
    return cues.document(source, text, found, _SYNTAX, left)


def _event(line: str) -> pysubs2.SSAEvent | None:
    kind = "ssa" if "Marked=" in line[:20] else "ass"
    with warnings.catch_warnings(action="ignore"):
        try:
            return pysubs2.SSAFile.from_string(line, kind)[0] if line.count(",") >= 9 else None
        except ValueError:
            return None


def _tag(raw: str) -> Tag:
    """A style lasts until the next block of styles."""
    names = frozenset(_NAME.findall(raw)) - _FIXED
    if names & {"k", "K", "kf", "ko"}:  # karaoke's times must keep their order
        return Tag(raw, kind=Kind.BREAK)
    return Tag(raw, "style", closes=None) if names else Tag(raw)
