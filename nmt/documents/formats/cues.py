"""Subtitles. A sentence is translated whole, and then divided among its lines and cues."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from nmt.documents.formats.document import Changes, Document, Source, Untranslated, check_length
from nmt.documents.formats.template import Escape, Writer, copied
from nmt.errors import NmtError
from nmt.text.markup.paragraph import Atom, Builder, Kind, Paragraph, Role, Run, shown

_CLOSE, _TOUCHING = 1500, 300  # milliseconds between the cues of one sentence, at most
_MOST_CUES = 5  # in one sentence
_FINISHED = regex.compile(r"[。！？.!?♪♫)）\]】][”’」』\"]?$")
_UNFINISHED = regex.compile(
    r"(?:[，,、：:]|..(?:[把被与與]|因[为為]|[但可]是|所以|如果|[虽雖]然|而且|或者|[觉覺]得|[认認以][为為])"
    r"|[我你他她它这這那们們]是)$|^(?:如果|[虽雖]然|只要|即使|要是|[尽儘]管|不但)\p{Han}+$"
)
_NEW_VOICE = regex.compile(r"[-–－♪♫(（\[【](?![-0-9])|\p{L}{1,8}：")
_SECOND_VOICE = regex.compile(r"(?<=\S)(\s+)(?=[-–－] ?\p{L})")
_SOLID = regex.compile(r"[\p{Latin}0-9,.?!]{2}")


class Tag(NamedTuple):
    raw: str
    name: Hashable = None  # a start and an end with one name make a span
    closes: bool | None = False  # None: if one of its name is open
    kind: Kind = Kind.BEFORE  # of one with no name


Line = list[str | Tag]


class Cue(NamedTuple):
    place: slice  # of its text in the file
    lines: list[Line]
    start: int  # milliseconds
    end: int
    look: Hashable = None  # its style, speaker and position; a sentence does not change them


class Syntax(NamedTuple):
    newline: str
    escape: Escape


class _Line(NamedTuple):
    cue: int
    before: str  # the tags around all of it
    inner: Line
    after: str

    @property
    def text(self) -> str:
        return "".join(part for part in self.inner if isinstance(part, str)).strip()


def tagged(text: str, pattern: regex.Pattern[str], tag: Callable[[str], Tag]) -> Line:
    """The pattern has one group, around all of it."""
    return [tag(p) if index % 2 else p for index, p in enumerate(pattern.split(text)) if p]


def damaged(source: Source, line: int) -> NmtError:
    return NmtError("The timing on line {line} of {name} is damaged.", line=line, name=source.name)


def document(
    source: Source,
    text: str,
    cues: Sequence[Cue],
    syntax: Syntax,
    untranslated: Sequence[Untranslated] = (),
) -> Document:
    lines = [[_peeled(index, line) for line in cue.lines] for index, cue in enumerate(cues)]
    check_length(sum(len(line.text) for own in lines for line in own), source)
    groups = {_paragraph(group, source): group for group in _groups(cues, lines, source)}

    def write(changes: Changes, both: bool) -> bytes:
        parts, done = [], 0
        for old, group in groups.items():
            if old not in changes:
                continue
            written = zip(group, _divided(changes[old].runs), strict=True)
            for index, own in groupby(written, lambda each: each[0].cue):
                place = cues[index].place
                new = _cue(list(own), syntax, source, both)
                parts += [text[done : place.start], (text[place] + syntax.newline) * both, new]
                done = place.stop
        return "".join([*parts, text[done:]]).encode()

    return Document(list(groups), write, untranslated)


def _peeled(cue: int, line: Line) -> _Line:
    """The tags at the edges stay on the line, unless they may pair with one within it."""
    words = [i for i, part in enumerate(line) if isinstance(part, str) and part.strip()]
    start, end = (words[0], words[-1] + 1) if words else (len(line), len(line))
    names = {part.name for part in line[start:end] if isinstance(part, Tag)} - {None}
    paired = [i for i, part in enumerate(line) if isinstance(part, Tag) and part.name in names]
    start, end = min([start, *paired]), max([end - 1, *paired]) + 1
    before, after = (
        "".join(part.raw if isinstance(part, Tag) else part for part in edge)
        for edge in (line[:start], line[end:])
    )
    return _Line(cue, before, line[start:end], after)


def _groups(cues: Sequence[Cue], lines: list[list[_Line]], source: Source) -> Iterator[list[_Line]]:
    """The lines of the cues that share a sentence."""
    spoken = [own[-1].text for own in lines if own and source.wants(own[-1].text)]
    # Most Chinese subtitles have no full stops, and then the lack of one says nothing.
    has_stops = 4 * sum(text.endswith(("。", ".")) for text in spoken) >= len(spoken)
    group: list[_Line] = []
    for index, own in enumerate(lines):
        if group and own:
            last, gap = group[-1], cues[index].start - cues[group[-1].cue].end
            reach = _CLOSE if _UNFINISHED.search(last.text) else _TOUCHING if has_stops else -1
            if (
                max(gap, 0) <= reach
                and gap >= -_TOUCHING
                and index - group[0].cue < _MOST_CUES
                and cues[index].look == cues[last.cue].look
                and _goes_on(last, own[0], source)
                and source.wants(own[0].text)
            ):
                group += own
                continue
        if group:
            yield group
        group = list(own)
    if group:
        yield group


def _goes_on(line: _Line, following: _Line, source: Source) -> bool:
    """Not into another speaker's line, or one in another language."""
    texts = line.text, following.text
    return (
        all(source.wants(text) or (text and not any(map(str.isalpha, text))) for text in texts)
        and not _FINISHED.search(line.text)
        and not _NEW_VOICE.match(following.text)
        and "<v" not in following.before
    )


def _paragraph(group: list[_Line], source: Source) -> Paragraph:
    builder = Builder()
    for line, following in pairwise([*group, None]):
        assert line
        for place, part in enumerate(line.inner, 1):
            if isinstance(part, str):
                # A space at the end of a line is no pause.
                part = part.rstrip(" \t") if place == len(line.inner) else part
                dashed = _NEW_VOICE.match(line.text)
                for index, text in enumerate(_SECOND_VOICE.split(part) if dashed else [part]):
                    builder.add(Atom(Kind.STOP, " ", [text]) if index % 2 else text)
            elif part.name is None:
                builder.add(Atom(part.kind, " " * (part.kind is Kind.STOP), [part.raw]))
            elif part.closes or (part.closes is None and builder.is_open(part.name)):
                builder.close(part.name, [part.raw])
            else:
                builder.open(part.name, [part.raw])
        if following and _goes_on(line, following, source):
            is_spaced = source.languages.source.spaced
            builder.add(" " * bool(is_spaced or _SOLID.match(line.text[-1] + following.text[0])))
            builder.add(Atom(Kind.BREAK))
        elif following:
            builder.add(Atom(Kind.STOP))
    return Paragraph(builder.runs(), Role.SPEECH)


def _divided(runs: Sequence[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        atom = run.content
        if isinstance(atom, Atom) and atom.kind in (Kind.BREAK, Kind.STOP) and not atom.markup:
            lines.append([])
        else:
            lines[-1].append(run)
    for line in lines:
        for side in 0, -1:
            while line and line[side].content == " ":
                line.pop(side)
    return lines


def _cue(lines: list[tuple[_Line, list[Run]]], syntax: Syntax, source: Source, both: bool) -> str:
    """A line with no word left joins its neighbour, and a cue with none says that it goes on."""
    written, held = [], ""
    for line, runs in lines:
        if both and not source.wants(line.text) and shown(runs).strip() == line.text:
            continue  # it stands above already
        words = Writer({}).runs(copied(runs) if both else runs, syntax.escape).strip()
        held += line.before + words + line.after
        if shown(runs).strip():
            written.append(held)
            held = ""
    return syntax.newline.join(written or ["…"]) + held
