"""Markdown files. Headings, lists, quotations and tables keep their marks, and code is kept."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from nmt.documents.document import Document

_FRONT_MATTER = regex.compile(r"(?s)\A---\n.*?\n---(?=\n)")
# A paragraph's line that stops in mid-sentence goes on in the next.
_WRAPPED = regex.compile(r"[\p{Han}，、](?<!\*\*)$")
_TASK = regex.compile(r"\[[ xX]\] ")
_MARKS = regex.compile(r"[\\`*\[\]<|$~]|\b_|_\b|&(?=#?\w+;)|^[#>+-]|(?<=^\d+)[.)](?= )")


class _Span(NamedTuple):
    start: int
    end: int
    tokens: list[Token]

    @property
    def words(self) -> str:
        shown = (t.content for t in self.tokens if t.type in ("text", "code_inline"))
        return "".join(shown).strip()


def read(text: str) -> Document:
    spans = list(_spans(text))

    def write(paragraphs: Sequence[str]) -> bytes:
        parts, done = [], 0
        for span, new in zip(spans, paragraphs, strict=True):
            if new != span.words:
                parts += [text[done : span.start], _marked_up(new, span.tokens)]
                done = span.end
        return "".join([*parts, text[done:]]).encode()

    return Document([span.words for span in spans], write, is_text=True)


def _spans(text: str) -> Iterator[_Span]:
    parser, references = MarkdownIt().enable(["table", "strikethrough"]), dict[str, object]()
    blanked = _FRONT_MATTER.sub(lambda head: regex.sub(".", " ", head[0]), text)
    starts = [0, *(end.end() for end in regex.finditer("\n", text))]
    place = 0
    for block in parser.parse(blanked, references):
        if block.type != "inline" or not block.map:
            continue
        place = max(place, starts[block.map[0]])
        lines, held, start = block.content.split("\n"), "", 0
        for number, line in enumerate(lines, 1):
            wrapped = number < len(lines) and _WRAPPED.search(line)
            line = _TASK.sub("", line, 1).strip() if _TASK.match(line) else line.strip()
            # A table's cell has lost the backslash before its bars.
            found = regex.compile(regex.escape(line).replace(r"\|", r"\\?\|")).search(text, place)
            if found and line:
                start, place, held = start if held else found.start(), found.end(), held + line
                if not wrapped:
                    [inline] = parser.parseInline(held, references)
                    yield _Span(start, place, inline.children or [])
                    held = ""


def _marked_up(english: str, tokens: list[Token]) -> str:
    """Emphasis stays where it covers the whole. No code, link or picture is lost."""
    tokens = [token for token in tokens if token.content or token.type != "text"]
    if tokens and tokens[0].nesting == 1 and all(token.level for token in tokens[1:-1]):
        inner, first = _marked_up(english, _lowered(tokens[1:-1])), tokens[0]
        if first.type == "link_open":
            return f"[{inner}](<{first.attrs['href']}>)"
        return first.markup + inner + first.markup
    codes = {t.content: t.markup + t.content + t.markup for t in tokens if t.type == "code_inline"}
    parts = regex.split(r"(?<!\w)(\L<codes>)(?!\w)", english, codes=codes) if codes else [english]
    text = "".join(
        codes[part] if index % 2 else _MARKS.sub(r"\\\g<0>", part)
        for index, part in enumerate(parts)
    )
    extras = [code for content, code in codes.items() if content not in parts[1::2]]
    for token in tokens:
        if token.type == "link_open":
            extras.append(f"[↗](<{token.attrs['href']}>)")
        elif token.type == "image":
            extras.append(f"![{escapeHtml(token.content)}](<{token.attrs['src']}>)")
        elif token.type == "html_inline":
            extras.append(token.content)
    return " ".join([text, *extras])


def _lowered(tokens: list[Token]) -> list[Token]:
    return [token.copy(level=token.level - 1) for token in tokens]
