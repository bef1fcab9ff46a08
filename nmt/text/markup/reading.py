"""What the model reads of a sentence: its text, with a stand-in word for each atom."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase

import regex

from nmt.text.characters import plain, tidy
from nmt.text.markup.paragraph import Kind, Role, Run, Slicer, flat, shared, shown
from nmt.text.markup.placeholders import COUNT, masked
from nmt.text.markup.segments import Segment

_UNSEEN = f"{Kind.AFTER}{Kind.BEFORE}{Kind.ASIDE}{Kind.PICTURE}{Kind.BREAK}"
_SOLID = rf"\p{{Latin}}\p{{Greek}}0-9±{Kind.WORD}"
_GLUED = f"[{_SOLID}{Kind.SCRIPT}]"
_SYMBOL = rf"(?:(?=[[\p{{So}}\p{{Co}}←-⇿∀-⋿•|]--[°℃℉−{Kind.WORD}]])\X)"
_OPERATOR = "[×÷<>=≤≥≠≈^]"
_ATOMS = (
    rf"(?<word>{_GLUED}++(?:(?:[-.,:/_]|{_OPERATOR}){_GLUED}++)*+%?)"
    rf"|(?<mark>{Kind.AFTER}+|{Kind.BEFORE}+|[{_UNSEEN}])"
)
_SIGNS = (
    r"(?<citation>\[[0-9][-–,，0-9 ]{0,20}\])|(?<blank>[_＿]{2,})"
    rf"|(?<symbol>(?:-{{1,3}}|=)>|\t+|{_SYMBOL})"
)
_PIECES = {False: regex.compile(_ATOMS), True: regex.compile(f"{_ATOMS}|{_SIGNS}", regex.V1)}
_EDGE = rf"[\s{_UNSEEN}]"
_HEADS = {
    False: regex.compile(f"{_EDGE}*"),
    True: regex.compile(
        rf"(?:{_EDGE}|{_SYMBOL}|{Kind.SCRIPT}++(?!{_GLUED})|[-–－](?![-0-9{Kind.WORD}]))*", regex.V1
    ),
}
_TAILS = {
    False: regex.compile(f"(?r){_EDGE}*"),
    True: regex.compile(
        rf"(?r)(?:{_EDGE}|{_SYMBOL}|(?<!{_GLUED}){Kind.SCRIPT}+|[_＿]{{2,}})*", regex.V1
    ),
}
_BRACKETED = regex.compile(r"\[[^\[\]]+\]|【[^【】]+】|<[^<>]+>|\{[^{}]+\}")
_ADDRESS = regex.compile(r"(?:https?|ftp)://[!#-;=?-~]+(?<![.,:;?!)])")
_IS_ATOM = regex.compile(f"[{Kind.WORD}{Kind.SCRIPT}]")
_HAS_SIGN = regex.compile(f"±|{_OPERATOR}")
_PADDED = regex.compile(r"(?<!\p{Han})\p{Han}(?:[^\S\t]+\p{Han}(?!\p{Han}))+")
_TITLE = regex.compile(r"<(\p{Han}{1,30})>")
_PAUSE = regex.compile(r"(?<=\p{Han})\s(?=\s*\p{Han})")
_NUMERIC = regex.compile(r"[-±]?[0-9]")
_OWN_NUMBER = regex.compile(r"[1-9][0-9]{2,3}(?=[^\x00-\x7f]*$)")
_DROPPED = "\u200b"  # keeps the places in the text, and `tidy` removes it


Label = list[str | tuple[int, int]]  # new text, and stretches of the old
# find(flat text, start, whether it is a heading) gives the label that stands there, and its end.
FindLabel = Callable[[str, int, bool], tuple[Label, int]]


@dataclass(eq=False, slots=True)
class Piece:
    """Runs that go through the model unchanged: an atom with what is glued to it, or a symbol."""

    runs: list[Run]
    kind: Kind
    is_symbol: bool = False  # the model can read it as it is
    is_apart: bool = False  # it has a space on each side

    @property
    def text(self) -> str:
        return tidy(shown(self.runs))


class Reading:
    """`head` and `tail` go around the translation. `parts` lie between them."""

    def __init__(self, segment: Segment, find_label: FindLabel | None = None) -> None:
        """Atoms and placeholders are kept from the model. With `find_label`, so are a document's
        numbering, symbols and addresses.
        """
        self.segment, whole = segment, find_label is not None
        text, cut = flat(segment.runs), Slicer(segment.runs)
        text = masked(masked(text, _ADDRESS) if whole else text)
        start = _span(_HEADS[whole].match(text))[1]
        self.head = cut(0, start)
        if find_label and segment.is_first:
            label, end = find_label(text, start, segment.role is Role.HEADING)
            self.head += _labelled(label, cut, start, end)
            start = end
        end = _span(_TAILS[whole].match(text, start))[0]
        if whole and _BRACKETED.fullmatch(text, start, end):
            self.head += cut(start, start + 1)
            start, end = start + 1, end - 1
        self.tail = cut(end, len(text))
        self.parts: list[Run | Piece] = []
        read = _as_read(text, segment.role) if whole else text
        for found in _PIECES[whole].finditer(text, start, end):
            if piece := _piece(found, cut(*found.span()), whole):
                self.parts += [*_respelled(cut(start, found.start()), read, text, start), piece]
                start = found.end()
        self.parts += _respelled(cut(start, end), read, text, start)
        self.pieces = [part for part in self.parts if isinstance(part, Piece)]

    def stand_ins(self, again: bool = False, numbers: bool = True) -> list[str]:
        """A word for each piece, or nothing for a mark.

        A number reads best for a count, but the model may rewrite it, so a second try has none.
        """
        text = plain(shown(part for part in self.parts if isinstance(part, Run))).upper()
        names = (name for name in _names(again) if name not in text)
        figures = (str(n) for n in count(37, 11) if str(n) not in text)
        chosen: list[str] = []
        for piece in self.pieces:
            own = piece.text
            if piece.kind not in (Kind.WORD, Kind.PICTURE):
                chosen.append("")
            elif piece.is_symbol and plain(own) == own:
                chosen.append("→" if own.endswith(">") else own or "|")
            elif again or not numbers or not (_NUMERIC.match(own) or COUNT.fullmatch(own)):
                chosen.append(next(names))
            elif (year := _OWN_NUMBER.match(own)) and year[0] not in " ".join([text, *chosen]):
                chosen.append(year[0])
            else:
                chosen.append(next(figure for figure in figures if figure not in chosen))
        return chosen

    def spelled(self, stand_ins: Sequence[str]) -> tuple[str, list[slice]]:
        """The text for the model, and where each part lies in it."""
        words, text, places = iter(stand_ins), "", []
        for part in self.parts:
            if isinstance(part, Piece):
                own = f" {word} " if (word := next(words)) else " " * shown(part.runs).isspace()
            else:
                own = tidy(f"|{part.content}|")[1:-1]
            places.append(slice(len(text), len(text) + len(own)))
            text += own
        return text, places


def _labelled(label: Label, cut: Slicer, start: int, end: int) -> list[Run]:
    """The label's runs. Its own atoms and spans must not be lost with its characters."""
    old, runs = cut(start, end), list[Run]()
    for part in filter(None, label):
        if isinstance(part, str):
            runs.append(Run(part, runs[-1].spans if runs else old[0].spans))
        else:
            runs += cut(*part)
    runs += [run for run in old if not isinstance(run.content, str) and run not in runs]
    if runs and (following := cut(end, end + 1)):
        runs.append(Run(" ", shared(runs[-1].spans, following[0].spans)))
    return runs


def _piece(found: regex.Match[str], runs: list[Run], whole: bool) -> Piece | None:
    text = found[0]
    if found.lastgroup == "mark":
        return Piece(runs, Kind(text[0]))
    if found.lastgroup == "citation":
        return Piece(runs, Kind.AFTER)
    if not text.strip(Kind.SCRIPT) and not shown(runs).isalpha():
        leads = found.string[: found.start()][-1:].isspace()
        return Piece(runs, Kind.BEFORE if leads else Kind.AFTER)
    if found.lastgroup == "symbol":
        around = found.string[max(found.start() - 1, 0) : found.end() + 1]
        return Piece(runs, Kind.WORD, True, is_apart=around[0] == around[-1] == " ")
    has_inner_span = any(run.spans != runs[0].spans for run in runs)  # as on the 2 of H2O
    if found.lastgroup == "blank" or has_inner_span or _IS_ATOM.search(text):
        return Piece(runs, Kind.WORD)
    return Piece(runs, Kind.WORD) if whole and _HAS_SIGN.search(text) else None


def _as_read(text: str, role: Role) -> str:
    """目  录 is one word, and <红楼梦> is a title. The length stays."""
    text = _TITLE.sub(r"《\1》", text)
    text = _PADDED.sub(lambda found: regex.sub(r"\s", _DROPPED, found[0]), text)
    return _PAUSE.sub("，", text) if role is Role.SPEECH else text


def _respelled(runs: list[Run], read: str, text: str, start: int) -> Iterator[Run]:
    for content, spans in runs:
        assert isinstance(content, str)  # every atom is in a piece
        end = start + len(content)
        yield Run(content if read[start:end] == text[start:end] else read[start:end], spans)
        start = end


def _names(again: bool) -> Iterator[str]:
    if not again:
        return (f"X{number}" for number in count(1))
    letters = ascii_uppercase[-3:] + ascii_uppercase[:-3]
    return ("Q" + "".join(end) for size in count(1) for end in product(letters, repeat=size))


def _span(found: regex.Match[str] | None) -> tuple[int, int]:
    assert found  # these patterns also match nothing
    return found.span()
