"""The inside of a Markdown paragraph, as the tags that HTML has for the same things."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import unquote

import regex
from markdown_it.helpers import parseLinkDestination, parseLinkTitle
from markdown_it.token import Token as Parsed

from nmt.documents.formats import html
from nmt.documents.formats.markdown_parser import parser
from nmt.documents.formats.tags import Reader, Token, Type
from nmt.documents.formats.template import BESIDE, Template, Writer
from nmt.text.markup.paragraph import Kind, Role

_MARKS = regex.compile(
    r"(?:https?|ftp)://[-\w./?=#%+:@~]+(*SKIP)(*FAIL)"
    r"|[\\`*\[\]<$~]|\b_|_\b|&(?=#?\w+;)|^[#>+=-]|(?<=^[0-9]{1,9})[.)](?= |$)|!$|^:(?=::)|^!(?=!!)"
)
# A line that stops in mid-sentence goes on in the next.
_WRAPPED = regex.compile(r"[\p{Han}，、]")
_WORDS = "code_inline", "math_inline", "math_inline_double", "foreign"
# CommonMark does not close **注意：** before a character, but its writer meant it to.
_UNCLOSED = {"**": "strong", "~~": "s"}
_EMPHASIS = regex.compile(r"(?:em|strong|s)_(?:open|close)")


def escape(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", text)


def _escape_title(text: str) -> str:
    return regex.sub(r"""[\\"'()]|&(?=#?\w+;)""", r"\\\g<0>", text)


class Inlines:
    def __init__(self, reader: Reader, environment: dict[str, Any]) -> None:
        self._reader, self._parser = reader, parser(blocks=False)
        self._references = environment.get("references", {})

    def read(
        self, content: str, around: tuple[str, str], role: Role = Role.BODY
    ) -> Callable[[Writer], str]:
        tokens = list(self._tokens(self._parse(content)))
        return partial(self._write, self._reader.read(tokens, escape, around, role))

    def _parse(self, content: str) -> list[Parsed]:
        return self._parser.inline.parse(
            content, self._parser, {"references": self._references}, []
        )

    def _write(self, template: Template, writer: Writer) -> str:
        """With tags, where marks would not be read as emphasis, as within a word."""
        text, tagged = writer.text(template), replace(writer, tags_only=True).text(template)
        if text == tagged or text == Writer({}).text(template):
            return text
        render = partial(self._parser.renderer.render, options=self._parser.options, env={})
        return text if render(self._parse(text)) == render(self._parse(tagged)) else tagged

    def _tokens(self, parsed: Sequence[Parsed]) -> Iterator[Token]:
        texts = "\n".join(token.content for token in parsed if token.type == "text")
        stray = {mark: texts.count(mark) // 2 * 2 for mark in _UNCLOSED}
        shown, skipped = "", 0
        for index, token in enumerate(parsed):
            kind, source = token.type, token.meta.get("source", "")
            if skipped:
                skipped -= 1
            elif kind == "text":
                for text in regex.split(r"(\*\*|~~)", token.content):
                    if stray.get(text):
                        stray[text] -= 1
                        yield _emphasis(_UNCLOSED[text], text, closes=stray[text] % 2 == 0)
                    else:
                        yield Token(Type.TEXT, [text], text)
            elif kind == "text_special":
                yield Token(Type.TEXT, [token.markup], token.content)
            elif _EMPHASIS.fullmatch(kind):
                yield _emphasis(token.tag, token.markup, closes=token.nesting < 0)
            elif kind == "softbreak" and self._is_wrapped(shown):
                yield Token(Type.TEXT, ["\n"], self._reader.source.languages.source.separator)
            elif kind in ("softbreak", "hardbreak"):
                ending = "\n" if kind == "softbreak" else source if "\\" in source else "  \n"
                yield Token(Type.ATOM, [ending.rstrip(" \t")], kind=Kind.STOP)
            elif kind == "link_open" and token.markup == "autolink":
                skipped, whole = 2, parsed[index + 2].meta["source"]
                yield Token(Type.ATOM, [whole], parsed[index + 1].content, kind=Kind.WORD)
            elif kind == "link_open":
                yield Token(Type.START, ["["], "a")
            elif kind == "link_close":
                yield Token(Type.END, self._target(token), "a")
            elif kind == "image":
                described = list(self._tokens(token.children or []))
                description = self._reader.read(described, escape, BESIDE, Role.HEADING)
                yield Token(
                    Type.ATOM, ["![", *description, *self._target(token)], kind=Kind.PICTURE
                )
            elif kind == "html_inline":
                yield from html.tokens(token.content, self._reader)
            elif kind in _WORDS and token.info != "attributes":
                text = token.content if kind == "code_inline" else source
                yield Token(Type.ATOM, [source], text, kind=Kind.WORD)
            else:
                yield Token(Type.ATOM, [source])
            shown = token.content[-1:] or shown if kind in ("text", *_WORDS) else shown

    def _is_wrapped(self, last: str) -> bool:
        return self._reader.source.languages.source.spaced or bool(_WRAPPED.match(last))

    def _target(self, token: Parsed) -> Template:
        """What follows a link's or a picture's words."""
        source, end = token.meta["source"], token.meta["label"]
        if source[end:] in ("]", "][]"):  # its words were its reference's name
            name = source[1 + (token.type == "image") : end]
            return [lambda writer: f"][{name}]" if writer.changes else source[end:]]
        if source[end + 1] == "(":
            return ["](", *self.destination(source[end + 2 :])]
        return [source[end:]]

    def destination(self, raw: str) -> Template:
        """An address, any title, and the rest."""
        start = len(raw) - len(raw.lstrip())
        address = parseLinkDestination(raw, start, len(raw))
        if not address.ok:
            return [raw]
        template: list[Any] = [
            raw[:start],
            partial(_address, raw[start : address.pos], address.str),
        ]
        opening = len(raw) - len(raw[address.pos :].lstrip())
        if not (title := parseLinkTitle(raw, opening, len(raw))).ok:
            return [*template, raw[address.pos :]]
        words = self._reader.plain(title.str, raw[opening + 1 : title.pos - 1], _escape_title)
        return [*template, raw[address.pos : opening + 1], *words, raw[title.pos - 1 :]]


def _emphasis(tag: str, mark: str, closes: bool) -> Token:
    written = f"<{'/' * closes}{tag}>"
    raw = [lambda writer: written if writer.tags_only else mark]
    return Token(Type.END if closes else Type.START, raw, tag)


def _address(raw: str, address: str, writer: Writer) -> str:
    anchor = unquote(address[1:]).lower() if address.startswith("#") else None
    return "#" + writer.anchors[anchor] if anchor in writer.anchors else raw
