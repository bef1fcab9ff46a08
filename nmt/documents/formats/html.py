"""HTML. The standard library's parser says where each tag lies, so the rest stays byte for byte."""

from collections.abc import Iterator
from functools import partial
from html import escape, unescape
from html.parser import HTMLParser
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

import regex

from nmt.documents.formats.document import Document, Source, check_length, check_tags
from nmt.documents.formats.tags import Reader, Token, Type
from nmt.documents.formats.template import Template, Writer

_VOID = set("area base br col embed hr img input link meta source track wbr".split())
_SEEN = set("alt title placeholder aria-label label summary".split())
_DESCRIBING = regex.compile(r"(?i)(?:\w+:)?(?:description|title|keywords)")
_ATTRIBUTE = regex.compile(r"""(\s++([^\s=/>]++)\s*+=\s*+)("[^"]*"|'[^']*'|[^\s>]+)""")
_CHARSET = regex.compile(r"""(?i)(?<=(?:charset|encoding)\s*=\s*["']?)[-\w]+""")

as_text = partial(escape, quote=False)


def read(source: Source) -> Document:
    text, reader = source.text(marked_up=True), Reader(source)
    check_tags(text.count("<"), source)
    template = parse(text, reader)
    return Document(
        reader.paragraphs,
        lambda changes, both: _declared(Writer(changes, both).text(template)).encode(),
        reader.untranslated,
    )


def parse(text: str, reader: Reader) -> Template:
    language = reader.source.languages.target.code
    around = f'<br/><span lang="{language}">', "</span>"
    return reader.read(list(tokens(text, reader)), as_text, around)


def _declared(text: str) -> str:
    """A browser guesses the encoding of a file that names none, but not past a byte order mark."""
    return text if text.isascii() or _CHARSET.search(text, 0, 1024) else "\ufeff" + text


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.events: list[tuple[tuple[int, int], Type, str, Any]] = []

    def _add(self, type: Type, text: str = "", attributes: Any = ()) -> None:
        self.events.append((self.getpos(), type, text, attributes))

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        self._add(Type.EMPTY if tag in _VOID else Type.START, tag, attrs)

    def handle_startendtag(self, tag: str, attrs: Any) -> None:
        self._add(Type.EMPTY, tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._add(Type.END, tag)

    def handle_data(self, data: str) -> None:
        self._add(Type.TEXT, data)

    def handle_comment(self, data: str) -> None:
        self._add(Type.ATOM)

    def handle_decl(self, decl: str) -> None:
        self._add(Type.EMPTY, "!")

    def handle_pi(self, data: str) -> None:
        self._add(Type.EMPTY, "?")

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        return self.parse_bogus_comment(i)  # as browsers do; the parser would fail on "<![x"


def tokens(text: str, reader: Reader) -> Iterator[Token]:
    # Not `close`, which takes quadratic time on unfinished tags in older Pythons.
    (parser := _Parser()).feed(text)
    lines = [0, *(end.end() for end in regex.finditer("\n", text))]
    starts = [lines[line - 1] + column for (line, column), *_ in parser.events]
    rest = len(text) - len(parser.rawdata)
    seen, previous = 0, ""
    if before := text[: starts[0] if starts else rest]:
        yield Token(Type.ATOM, [before])
    for (_, type, own, attributes), (start, end) in zip(
        parser.events, pairwise([*starts, rest]), strict=True
    ):
        raw = text[start:end]
        if type is Type.TEXT:
            check_length(
                seen := seen + len(own.strip()) * (previous not in ("script", "style")),
                reader.source,
            )
            yield from _text(own, raw)
        else:
            named = dict(attributes)
            yield Token(type, _tag(raw, own, named, reader), own, named)
            previous = own if type is Type.START else ""
    yield from _text(unescape(text[rest:]), text[rest:])


def _text(text: str, raw: str) -> Iterator[Token]:
    """The white space around it comes apart, so that it can stay outside a paragraph."""
    inner = raw.strip(" \t\n\f")
    before, _, after = raw.partition(inner) if inner else (raw, "", "")
    own = text.removeprefix(before).removesuffix(after)
    for part, written in (before, before), (own, inner), (after, after):
        if written:
            yield Token(Type.TEXT, [written], part)


def _tag(raw: str, name: str, attributes: dict[str, str | None], reader: Reader) -> Template:
    if name == "meta" or raw.startswith("<?xml"):
        if "charset" in attributes or "http-equiv" in attributes or name != "meta":
            return [_CHARSET.sub("utf-8", raw)]
        about = attributes.get("name") or attributes.get("property") or ""
        seen = {"content"} if _DESCRIBING.fullmatch(about) else set()
    else:
        is_button = name == "input" and attributes.get("type") in ("button", "submit", "reset")
        seen = _SEEN | {"value"} if is_button else _SEEN
    template: list[Any] = []
    done, languages = 0, reader.source.languages
    for found in _ATTRIBUTE.finditer(raw) if attributes else ():
        key, old = found[2].lower(), found[0]
        value = attributes.get(key) or ""
        new: Template
        if key in seen and reader.source.wants(value):
            new = [found[1], '"', *reader.plain(value, escape(value), escape), '"']
        elif key in ("lang", "xml:lang") and value.lower().startswith(languages.source.code):
            new = [partial(_language, old, f'{found[1]}"{languages.target.code}"')]
        elif key == "id" or (key, name) == ("name", "a"):
            new = [partial(_identifier, old)]
        elif key == "href" and value.startswith("#"):
            new = [found[1], partial(_anchor, found[3], unquote(value[1:]))]
        else:
            continue
        template += [raw[done : found.start()], *new]
        done = found.end()
    return [*template, raw[done:]]


def _language(old: str, new: str, writer: Writer) -> str:
    return new if writer.changes and not writer.both else old


def _identifier(old: str, writer: Writer) -> str:
    return "" if writer.is_copy else old


def _anchor(old: str, anchor: str, writer: Writer) -> str:
    return f'"#{escape(writer.anchors[anchor])}"' if anchor in writer.anchors else old
