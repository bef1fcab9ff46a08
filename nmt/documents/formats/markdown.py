"""Markdown's blocks. Each translation goes where its source stood, so the rest stays as it is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import lxml.html
import regex
from markdown_it.token import Token
from mdit_py_plugins.anchors.index import slugify, unique_slug

from nmt.documents.formats import html
from nmt.documents.formats.document import CODE, Changes, Document, Source
from nmt.documents.formats.markdown_inline import Inlines
from nmt.documents.formats.markdown_parser import DEEPEST, parser
from nmt.documents.formats.tags import Reader
from nmt.documents.formats.template import BESIDE, Template, Writer
from nmt.locale import Message
from nmt.text.markup.paragraph import Role, too_deep

# Between two rules, only a mapping is front matter.
_FRONT_MATTER = regex.compile(
    r"(?s)---[ \t]*\n(?=(?:\s*+#[^\n]*\n)*+\s*+[\w\"' .-]{1,80}:\s)"
    r".*?\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
    r"|\+\+\+\n.*?\n\+\+\+(?:\n|\Z)"
)
_TITLE = regex.compile(r"\s*[-\w]+(?:\[(.+)\]|\s+([^\s{].*))")  # after the colons of a container
_TASK = regex.compile(r"\[[ xX]\]\s+")
_ALERT = regex.compile(r"\[![-\w]+\][-+]?[ \t]*")
_KEPT = "fence", "code_block", "math_block", "math_block_label", "amsmath"
_SETTINGS = Message("Front matter")

_Edit = tuple[int, int, Template]  # what stands for a stretch of the text


def read(source: Source) -> Document:
    text, reader = source.text(), Reader(source)
    head = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    reader.leave(_SETTINGS, head.strip("-+\n"))
    body, done = text[len(head) :].replace("\0", "\ufffd"), 0
    template: list[Any] = []
    for start, end, own in _Blocks(body, reader).edits():
        template += [body[done:start], *own]
        done = end
    template.append(body[done:])

    def write(changes: Changes, both: bool) -> bytes:
        writer = Writer(changes, both)
        written = writer.text(template)
        if changes and regex.search(r"""(?:\]\(\s*<?|\]:\s*<?|href=["']?)#""", body):
            pairs = zip(_anchors(body), _anchors(written), strict=False)
            anchors = {old: new for old, new in pairs if old != new}
            written = replace(writer, anchors=anchors).text(template)
        return (head + written).encode()

    return Document(reader.paragraphs, write, reader.untranslated)


def _anchors(text: str) -> list[str]:
    """The headings' names in links, as GitHub makes them. One that has its own keeps it."""
    page = lxml.html.document_fromstring(f"<body><p></p>{parser().render(text)}")
    taken: set[str] = set()
    return [
        heading.get("id")
        or (own[1] if (own := regex.search(r"\{#([^\s}]+)", heading.text_content())) else "")
        or unique_slug(slugify(heading.text_content()), taken)
        for heading in page.iter("h1", "h2", "h3", "h4", "h5", "h6")
    ]


class _Blocks:
    def __init__(self, text: str, reader: Reader) -> None:
        self._text, self._reader, self._place = text, reader, 0
        self._starts = [0, *(end.end() for end in regex.finditer("\n", text)), len(text) + 1]
        environment: dict[str, Any] = {}
        self._tokens = parser(inline=False).parse(text, environment)
        self._inlines = Inlines(reader, environment)

    def edits(self) -> Iterator[_Edit]:
        if any(token.level >= DEEPEST - 2 for token in self._tokens):  # the parser stops silently
            raise too_deep()
        for parent, token in zip([None, *self._tokens], self._tokens, strict=False):
            if token.type in _KEPT:
                self._reader.leave(CODE, token.content)
            elif token.map and (edit := self._edit(token, parent.type if parent else "")):
                self._place = edit[1]
                yield edit

    def _edit(self, token: Token, parent: str) -> _Edit | None:
        assert token.map
        line, content = token.map[0], token.content
        if token.type == "definition":
            end = self._starts[token.map[1]] - 1
            start = self._text.index("]:", self._starts[line]) + 2
            return start, end, self._inlines.destination(self._text[start:end])
        if token.type == "container_any_open" and (title := _TITLE.match(token.info)):
            content, parent = (title[1] or title[2]).strip(), "title"
        elif token.type not in ("inline", "html_block"):
            return None
        if not (self._reader.source.wants(content) or "#" in content):
            return None
        is_cell, is_block = parent in ("th_open", "td_open"), token.type == "html_block"
        if task := parent == "paragraph_open" and _TASK.match(content):
            content = content[task.end() :]
        raw = content.replace("|", r"\|") if is_cell else content.rstrip("\n")
        if not (stretch := self._find(raw, line, to_end=is_block or parent == "paragraph_open")):
            self._reader.leave(CODE, content)
            return None
        if is_block:
            template = html.parse(raw.strip(), self._reader)
        elif alert := parent == "paragraph_open" and _ALERT.match(content):
            name, ending, rest = content[alert.end() :].partition("\n")
            template = [alert[0], self._inlines.read(name, BESIDE, Role.HEADING), ending]
            template = [*template, self._inlines.read(rest, ("  \n", ""))]
        elif parent == "paragraph_open":
            template = [self._inlines.read(content, ("  \n", ""))]
        else:
            around = ("<br>", "") if is_cell or parent == "heading_open" else BESIDE
            template = [self._inlines.read(content, around, Role.BODY if is_cell else Role.HEADING)]
        start, end = stretch
        margin = (
            "" if is_cell else regex.sub(r"[^>\s]", " ", self._text[self._starts[line] : start])
        )
        if is_block:  # its later lines keep their own indent
            margin = margin.removesuffix(raw[: len(raw) - len(raw.lstrip())])
        changes = {"\n": "\n" + margin} | ({"|": r"\|"} if is_cell else {})
        changes |= {'"': "'"} if parent == "admonition_title_open" else {}
        return start, end, [partial(_written, template, self._text[start:end], changes)]

    def _find(self, content: str, line: int, to_end: bool) -> tuple[int, int] | None:
        """The parser gives only the lines of a block, whose content has lost its margins."""
        first, *rest = (each.strip() for each in content.split("\n"))
        search = self._text.rfind if to_end else self._text.find
        start = search(first, max(self._starts[line], self._place), self._starts[line + 1])
        end = start + len(first)
        if rest:
            last = line + len(rest)
            end = self._text.rfind(rest[-1], self._starts[last], self._starts[last + 1] - 1)
            end += len(rest[-1]) if end >= 0 else 0
        return (start, end) if 0 <= start <= end else None


def _written(template: Template, source: str, changes: dict[str, str], writer: Writer) -> str:
    text = writer.text(template)
    return (
        source
        if text == Writer({}).text(template)
        else text.strip().translate(str.maketrans(changes))
    )
