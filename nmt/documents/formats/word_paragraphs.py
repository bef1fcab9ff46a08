"""A Word paragraph as text, spans and atoms."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import groupby
from typing import Any, NamedTuple

from lxml import etree

from nmt.documents.formats.document import HIDDEN, Source, Untranslated
from nmt.text.markup.paragraph import Atom, Builder, Kind, Paragraph, Role, Run, script

Element = etree._Element
_Item = tuple[str, object, list[Element]]  # a state, what sets it apart from the next, its elements

_CONTAINERS = set("hyperlink ins moveTo smartTag sdt customXml fldSimple dir bdo".split())
_PROPERTIES = set("pPr rPr sdtPr sdtEndPr smartTagPr customXmlPr".split())
_MOST_RANGES = 10  # open at once; each new table of contents adds a bookmark to every heading
_DELETED = "del", "moveFrom"
_DROPPED = set("proofErr lastRenderedPageBreak softHyphen".split())
_STOPS = {"br": "", "cr": "", "tab": "\t", "ptab": "\t"}
_PICTURES = set("drawing pict object AlternateContent".split())
_WORDS = set("oMath oMathPara pgNum".split())
_SCRIPTS = "superscript", "subscript"
_SHIFTED = {"raised": "superscript", "lowered": "subscript"}
_TEXTS = "t", "delText"
_EMPHASIS = set("b i u color highlight shd rStyle em caps smallCaps bdr".split())
_UNSEEN = set("lang noProof kern spacing bCs iCs szCs snapToGrid webHidden".split())
_SYMBOL_FONT = dict(
    zip(
        b"\xb1\xb4\xb8\xa3\xb3\xb9\xbb\xb0\xa5\xae\xac\xd6\xb7\x2dabgdeqlmprstfwDSW",
        "±×÷≤≥≠≈°∞→←√•−αβγδεθλμπρστφωΔΣΩ",
        strict=True,
    )
)


def local(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def value(element: Element | None, name: str = "val") -> str | None:
    """An attribute in the element's own namespace."""
    return (
        None if element is None else element.get(str(element.tag).rpartition("}")[0] + "}" + name)
    )


class Look(NamedTuple):
    """A span's markup for the runs' properties."""

    properties: Any


class Styles:
    """The properties that say whether text is live, which a style can set too."""

    def __init__(self, styles: Iterable[Element]) -> None:
        self._styles = {value(style, "styleId"): style for style in styles}

    def chain(self, name: str | None) -> list[Element]:
        """The style, and those that it is based on."""
        found: list[Element] = []
        while name and (style := self._styles.get(name)) is not None and style not in found:
            found.append(style)
            name = value(style.find("{*}basedOn"))
        return found

    def state(self, properties: Element | None, paragraph_style: str | None) -> str:
        """Hidden, struck, superscript, subscript, raised, lowered, or nothing."""
        own = None if properties is None else value(properties.find("{*}rStyle"))
        styles = (style.find("{*}rPr") for style in self.chain(own) + self.chain(paragraph_style))
        found: dict[str, str] = {}
        for each in properties, *styles:
            for setting in () if each is None else each:
                found.setdefault(local(setting), value(setting) or "1")
        on = {name for name, setting in found.items() if setting not in ("0", "false", "off")}
        if "vanish" in on or on & {"strike", "dstrike"}:
            return "hidden" if "vanish" in on else "struck"
        if found.get("vertAlign") in _SCRIPTS:
            return found["vertAlign"]
        shift = found.get("position", "0")  # in half points; LibreOffice writes scripts so
        return "" if shift.lstrip("-") in ("0", "1") else "lowered" if "-" in shift else "raised"

    def is_heading(self, name: str | None) -> bool:
        names = (str(value(style.find("{*}name"))).lower() for style in self.chain(name))
        return any(
            each.startswith(("heading", "title", "toc")) for each in (*names, str(name).lower())
        )


class Place(NamedTuple):
    element: Element  # a paragraph, a deletion, or the struck runs of either
    base: Element | None  # the run properties of the text outside any `Look`


class Paragraphs:
    """An atom's markup is a list of elements. So is a span's, unless it is a `Look` or a parent."""

    def __init__(self, source: Source, namespace: str, styles: Styles) -> None:
        self.source, self.w, self.styles = source, namespace, styles
        self.places: dict[Paragraph, Place] = {}
        self.untranslated: list[Untranslated] = []
        self._looks: dict[tuple[object, ...], tuple[Element | None, str]] = {}
        self._style: str | None = None

    def add(self, element: Element, counts_blank: bool) -> None:
        self._style = value(element.find("{*}pPr/{*}pStyle"))
        is_heading = self.styles.is_heading(self._style)
        paragraph = self._read(element, Role.HEADING if is_heading else Role.BODY)
        if not (paragraph.runs or counts_blank):
            del self.places[paragraph]

    def _read(self, element: Element, role: Role) -> Paragraph:
        runs: list[Run] = []
        paragraph = Paragraph(runs, role)
        self.places[paragraph] = Place(element, None)  # before those within it
        builder, texts = Builder(), list[tuple[Any, str]]()
        self._children(element, builder, role, texts)
        sizes: Counter[Element | None] = Counter()
        for look, text in texts:
            sizes[look] += len(text.strip())
        base = min(sizes, key=lambda k: (not sizes[k], _emphasis(k), -sizes[k]), default=None)
        self.places[paragraph] = Place(element, base)
        for content, spans in builder.runs():
            look = spans[-1].opening if spans else None
            if isinstance(look, Look) and (
                look.properties is base
                or (_is_punctuation(content) and _emphasis(look.properties) <= _emphasis(base))
            ):
                if isinstance(content, Atom):  # spaces with nothing to show are no blank
                    content = content.text
                spans = spans[:-1]
            runs.append(Run(content, spans))
        return paragraph

    def _children(
        self, parent: Element, builder: Builder, role: Role, texts: list[tuple[Any, str]]
    ) -> None:
        items = self._items(parent, role is Role.WITHDRAWN)
        for (state, look), group in groupby(items, lambda item: item[:2]):
            elements = [element for _, _, found in group for element in found]
            text = "" if state == "other" else _text(elements)
            if state == "text":
                texts.append((look, text))
                builder.open("look", Look(look))
                builder.add(text)
                builder.close("look", None)
            elif state == "hidden":
                builder.add(Atom(Kind.AFTER, "", elements))
                if self.source.wants(text):
                    self.untranslated.append(Untranslated(HIDDEN, text))
            elif state in _SCRIPTS and not self.source.wants(text):
                builder.add(Atom(Kind.SCRIPT, script(text, state == "superscript"), elements))
            elif state == "struck" or state in _SCRIPTS:
                group_element = _gathered(elements)
                self._read(group_element, Role.WITHDRAWN)
                builder.add(
                    Atom(Kind.ASIDE if state == "struck" else Kind.AFTER, "", [group_element])
                )
            elif state == "field":
                builder.add(Atom(Kind.WORD if text.strip() else Kind.AFTER, text, elements))
            elif state == "begin":
                builder.open("field", elements)
            elif state == "end":
                builder.close("field", elements)
            else:
                for element in elements:
                    self._other(element, builder, role, texts)

    def _other(
        self,
        element: Element,
        builder: Builder,
        role: Role,
        texts: list[tuple[Any, str]],
    ) -> None:
        inner = element[-1] if local(element) == "r" else element
        name = local(inner)
        if name in _DELETED:
            self._read(element, Role.WITHDRAWN)
            builder.add(Atom(Kind.BEFORE, "", [element]))
        elif name == "fldSimple" and not self.source.wants(text := _text([element])):
            builder.add(Atom(Kind.WORD if text.strip() else Kind.AFTER, text, [element]))
        elif name in _CONTAINERS:
            content = element.find("{*}sdtContent") if name == "sdt" else element
            text = _text([element]).strip()
            if content is None or (name == "sdt" and not any(map(str.isalpha, text))):
                kind = Kind.WORD if any(map(str.isdigit, text)) else Kind.SCRIPT
                return builder.add(Atom(kind, text, [element]))
            builder.open(element, element, is_parent=True)
            self._children(content, builder, role, texts)
            builder.close(element, None)
        elif name.endswith("Start") and builder.depth >= _MOST_RANGES:
            builder.add(Atom(Kind.BEFORE, "", [element]))
        elif name.endswith("Start"):
            builder.open((name.removesuffix("Start"), value(element, "id")), [element])
        elif name.endswith("End"):
            builder.close((name.removesuffix("End"), value(element, "id")), [element])
        elif name in _STOPS:
            builder.add(Atom(Kind.STOP, _STOPS[name], [element]))
        elif name in _WORDS:
            builder.add(Atom(Kind.WORD, "".join(element.itertext("{*}t")), [element]))
        elif name in ("sym", "noBreakHyphen"):
            builder.add(Atom(Kind.SCRIPT, _sign(inner), [element]))
        else:
            builder.add(Atom(Kind.PICTURE if name in _PICTURES else Kind.AFTER, "", [element]))

    def _items(self, parent: Element, is_aside: bool) -> Iterator[_Item]:
        """Each child with its state. Those that follow with the same state and look are one."""
        children = list(_single_runs(parent))
        fields, index = _fields(children), 0
        while index < len(children):
            child, end = children[index], index + 1
            inner = local(child[-1]) if local(child) == "r" else ""
            look, state = self._look(child)
            if index in fields:
                result, last = fields[index]
                if last and (state == "hidden" or not self._has_words(children[result:last])):
                    end, state = last + 1, self._look(children[result])[1]
                    state = state if state in ("hidden", *_SCRIPTS) else "field"
                else:  # its result is translated where it stands
                    end, state = result, "begin"
                yield state, index, children[index:end]
            elif inner == "fldChar" and value(child[-1], "fldCharType") == "end":
                yield "end", index, [child]
            elif inner in (*_TEXTS, "ruby") or state == "hidden":
                if state in _SHIFTED:
                    is_short = len(_text([child])) < 10 and not self._has_words([child])
                    state = _SHIFTED[state] if is_short else ""
                is_script = state in _SCRIPTS and not self._has_words([child])
                if not state or (is_aside and state != "hidden" and not is_script):
                    yield "text", look, [child]
                else:
                    yield state, None, [child]
            else:
                yield "other", None, [child]
            index = end

    def _has_words(self, elements: Sequence[Element]) -> bool:
        return self.source.wants(_text(elements))

    def _look(self, run: Element) -> tuple[Element | None, str]:
        """One element for all properties that look the same, and the run's state."""
        if local(run) != "r":
            return None, ""
        properties = run[0] if local(run[0]) == "rPr" else None
        key: list[object] = [self._style]
        for setting in () if properties is None else properties.iterdescendants():
            name, values = local(setting), [v for v in setting.items() if v[0] != self.w + "hint"]
            if name not in _UNSEEN and (values or name != "rFonts"):
                key += [name, *values]
        if (own := tuple(key)) not in self._looks:
            self._looks[own] = properties, self.styles.state(properties, self._style)
        return self._looks[own]


def _single_runs(parent: Element) -> Iterator[Element]:
    """The children, with each run divided so that it holds one thing."""
    for child in list(parent.iterchildren("*")):
        name = local(child)
        if name == "r":
            content = [e for e in child.iterchildren("*") if local(e) not in _DROPPED | {"rPr"}]
            properties = child.find("{*}rPr")
            if content and list(child)[properties is not None :] == content[:1] == content:
                yield child
                continue
            for each in content:
                run = child.makeelement(child.tag)
                run.extend([each] if properties is None else [deepcopy(properties), each])
                child.addprevious(run)
                yield run
            parent.remove(child)
        elif name not in _PROPERTIES and name not in _DROPPED:
            yield child


def _fields(children: Sequence[Element]) -> dict[int, tuple[int, int]]:
    """For each field's first run, where its result begins, and its last run if that is here."""
    fields, begun = {}, []
    for index, child in enumerate(children):
        if local(child) == "r" and local(child[-1]) == "fldChar":
            step = value(child[-1], "fldCharType")
            if step == "begin":
                begun.append(index)
                fields[index] = len(children), 0
            elif begun and step == "separate":
                fields[begun[-1]] = index + 1, 0
            elif begun:
                first = begun.pop()
                fields[first] = min(fields[first][0], index), index
    return fields


def _text(elements: Iterable[Element]) -> str:
    """Without pinyin, and without the paragraphs of a text box."""
    parts = []
    for element in elements:
        name = local(element)
        if name in _TEXTS:
            parts.append(element.text or "")
        elif name == "noBreakHyphen":
            parts.append("-")
        elif name not in _PROPERTIES and name not in _PICTURES and name != "rt":
            parts.append(_text(element))
    return "".join(parts)


def _gathered(runs: list[Element]) -> Element:
    """A parent for these runs. The writer takes it out again."""
    runs[0].addprevious(group := runs[0].makeelement("group"))
    group.extend(runs)
    return group


def _emphasis(properties: Element | None) -> int:
    settings = () if properties is None else properties
    return sum(local(s) in _EMPHASIS and value(s) not in ("0", "none", "auto") for s in settings)


def _is_punctuation(content: str | Atom) -> bool:
    return not any(map(str.isalnum, content if isinstance(content, str) else content.text))


def _sign(element: Element) -> str:
    if local(element) != "sym":
        return "-"
    code = int(value(element, "char") or "0", 16) % 256
    return _SYMBOL_FONT.get(code, "□") if value(element, "font") == "Symbol" else "□"
