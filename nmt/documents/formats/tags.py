"""From a stream of tags and text to paragraphs. HTML, EPUB and Markdown share it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

import regex

from nmt.config import MAX_NESTING
from nmt.documents.formats.document import CODE, HIDDEN, Source, Untranslated
from nmt.documents.formats.template import BESIDE, Escape, Slot, Template
from nmt.locale import Message
from nmt.text.markup.paragraph import Atom, Builder, Kind, Paragraph, Role, script, too_deep

# Any other tag lies within a paragraph, as an unknown one does for a browser.
_BLOCKS = set(
    "! ? address area article aside audio base blockquote body button canvas caption center col "
    "colgroup datalist dd details dialog dir div dl dt fieldset figcaption figure footer form "
    "frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html iframe legend li link main map "
    "menu meta nav noframes noscript object ol optgroup option p pre section select summary table "
    "tbody td template textarea tfoot th thead title tr track ul video".split()
)
_PICTURES = set("img input embed".split())
_WORDS = set("code kbd samp tt var math".split())
_KEPT = set("pre script style svg".split())
_STRUCK = set("s del strike".split())
_ONE_LINE = set("title option textarea button".split())
_HEADINGS = set("h1 h2 h3 h4 h5 h6 title".split())
_HIDDEN = regex.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all")
_STYLED = regex.compile(r"(?i)line-through|vertical-align\s*:\s*su(?:per|b)")
_BETWEEN_LINES = regex.compile(r"(?<=[\p{Han}\u3001-\u303f\uff01-\uff20])\n(?=\p{Han})")
_SPACES = regex.compile(r"[ \t\n\f]+")
_MARKED = Message("Text marked as not to be translated")


class Type(Enum):
    TEXT = auto()
    START = auto()
    END = auto()
    EMPTY = auto()  # a tag with no end
    ATOM = auto()


class Token(NamedTuple):
    type: Type
    raw: Template
    text: str = ""  # a tag's name, or what a reader sees
    attributes: Mapping[str, str | None] = {}
    kind: Kind = Kind.AFTER  # of an atom


class Reader:
    """Gathers the paragraphs of one document, and what it cannot translate."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.paragraphs: list[Paragraph] = []
        self.untranslated: list[Untranslated] = []

    def leave(self, kind: str, text: str) -> None:
        if self.source.wants(text):
            self.untranslated.append(Untranslated(kind, text))

    def plain(self, text: str, raw: str, escape: Escape, role: Role = Role.BODY) -> Template:
        """A text with no markup, such as a picture's description."""
        if not self.source.wants(text):
            return [raw]
        self.paragraphs.append(paragraph := Paragraph.of(" ".join(text.split()), role))
        return [Slot(paragraph, [raw], escape)]

    def read(
        self,
        tokens: Sequence[Token],
        escape: Escape,
        around: tuple[str, str],
        role: Role = Role.BODY,
        depth: int = 0,
    ) -> Template:
        """`around` sets a translation under its source. Block tags divide the paragraphs."""
        if depth > MAX_NESTING:
            raise too_deep()
        template: list[Any] = []
        held: list[Token] = []
        block = ""

        def inner(own: Sequence[Token], role: Role) -> Template:
            return self.read(own, escape, BESIDE, role, depth + 1)

        for token in [*self._folded(tokens, inner), None]:
            is_tag = token and token.type not in (Type.TEXT, Type.ATOM)
            if token and not (is_tag and token.text in _BLOCKS):
                held.append(token)
                continue
            own = Role.HEADING if block in _HEADINGS and role is Role.BODY else role
            template += self._paragraph(held, escape, BESIDE if block in _ONE_LINE else around, own)
            if token:
                template += token.raw
                held, block = [], token.text if token.type is Type.START else ""
        return template

    def _folded(
        self, tokens: Sequence[Token], inner: Callable[[Sequence[Token], Role], Template]
    ) -> Iterator[Token]:
        """With one token for each element whose content does not join the text around it."""
        ends, index = _ends(tokens), 0
        while index < len(tokens):
            token, end = tokens[index], ends.get(index, 0)
            name = token.text if token.type in (Type.START, Type.EMPTY) else ""
            if name == "br" or name in _PICTURES or name == "wbr":
                kind = Kind.STOP if name == "br" else Kind.PICTURE if name != "wbr" else Kind.AFTER
                token = Token(Type.ATOM, token.raw, kind=kind)
            elif end and (folded := self._element(tokens, index, end, inner)):
                token, index = folded, end
            index += 1
            yield token

    def _element(
        self,
        tokens: Sequence[Token],
        start: int,
        end: int,
        inner: Callable[[Sequence[Token], Role], Template],
    ) -> Token | None:
        _, opening, name, attributes, _ = tokens[start]
        style = attributes.get("style") or ""
        styled = found[0].lower() if (found := _STYLED.search(style)) else ""
        is_hidden = "hidden" in attributes or _HIDDEN.search(style)
        classes = (attributes.get("class") or "").split()
        is_marked = attributes.get("translate") == "no" or "notranslate" in classes
        is_marked &= name not in ("html", "body")
        is_note = "noteref" in f"{attributes.get('epub:type')} {attributes.get('role')}"
        special = name in _WORDS or name in _KEPT or name in _STRUCK or name in ("sup", "sub")
        if not (special or is_hidden or is_marked or is_note or styled or name in ("rt", "rp")):
            return None
        content, closing = tokens[start + 1 : end], tokens[end].raw
        raw = [part for token in tokens[start : end + 1] for part in token.raw]
        text = "".join(t.text for t in content if t.type in (Type.TEXT, Type.ATOM))
        is_script = name in ("sup", "sub") or "vertical" in styled
        if name in ("rt", "rp"):  # pinyin goes with its Chinese
            return Token(Type.TEXT, raw)
        if is_hidden:
            self.leave(HIDDEN, text)
            kind, text = Kind.AFTER, ""
        elif name in _WORDS or (is_marked and name not in _BLOCKS):
            kind = Kind.WORD
        elif name in _KEPT or is_marked:
            self.leave(_MARKED if is_marked else CODE, text if name != "style" else "")
            kind, text = Kind.PICTURE if name == "svg" else Kind.AFTER, ""
        elif (is_script or is_note) and not self.source.wants(text):
            is_note |= any(token.text == "a" and token.type is Type.START for token in content)
            raised = name != "sub" and not styled.endswith("sub")
            kind, text = (Kind.AFTER, "") if is_note else (Kind.SCRIPT, script(text, raised))
        else:
            is_mark = is_script or is_note
            raw = [*opening, *inner(content, Role.HEADING if is_mark else Role.WITHDRAWN), *closing]
            kind, text = Kind.AFTER if is_mark else Kind.ASIDE, ""
        if name in _BLOCKS:
            return Token(Type.EMPTY, raw, "div")
        return Token(Type.ATOM, raw, text, kind=kind)

    def _paragraph(
        self, tokens: list[Token], escape: Escape, around: tuple[str, str], role: Role
    ) -> Template:
        """The white space and the comments at its edges stay outside."""
        solid = [i for i, token in enumerate(tokens) if not _is_blank(token)]
        if not solid:
            return _raw(tokens)
        before, own, after = (
            tokens[: solid[0]],
            tokens[solid[0] : solid[-1] + 1],
            tokens[solid[-1] + 1 :],
        )
        builder = Builder()
        for type, raw, text, _, kind in own:
            if type is Type.TEXT:
                builder.add(_SPACES.sub(" ", _BETWEEN_LINES.sub("", text)))
            elif type is Type.START:
                builder.open(text, raw)
            elif type is Type.END:
                builder.close(text, raw)
            else:
                builder.add(Atom(kind, text if type is Type.ATOM else "", raw))
        self.paragraphs.append(paragraph := Paragraph(builder.runs(), role))
        return [*_raw(before), Slot(paragraph, _raw(own), escape, around), *_raw(after)]


def _is_blank(token: Token) -> bool:
    if token.type is Type.ATOM:
        return token.kind is Kind.STOP
    return token.type is Type.TEXT and not token.text.strip(" \t\n\f")


def _raw(tokens: Sequence[Token]) -> list[Any]:
    return [part for token in tokens for part in token.raw]


def _ends(tokens: Sequence[Token]) -> dict[int, int]:
    """The index of each start tag's end tag."""
    ends, starts = {}, dict[str, list[int]]()
    for index, token in enumerate(tokens):
        if token.type is Type.START:
            starts.setdefault(token.text, []).append(index)
        elif token.type is Type.END and starts.get(token.text):
            ends[starts[token.text].pop()] = index
    return ends
