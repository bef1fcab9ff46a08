"""Writes a translated paragraph back into Word's XML."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy

from lxml import etree

from nmt.documents.formats.document import Changes
from nmt.documents.formats.template import BESIDE, copied
from nmt.documents.formats.values import as_xml
from nmt.documents.formats.word_paragraphs import Element, Look, Paragraphs, local
from nmt.text.markup.paragraph import Atom, Run, Span, grouped

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_BEFORE_NUMBERING = "pStyle keepNext keepLines pageBreakBefore framePr widowControl".split()
_NEW_IDS = 10**9  # of the revisions in a copy


def write(paragraphs: Paragraphs, changes: Changes, both: bool) -> None:
    writer = _Writer(paragraphs.w)
    # The inner ones first, while the elements that hold them are still in the tree.
    for old, (element, base) in reversed(paragraphs.places.items()):
        if old not in changes:
            continue
        runs, is_paragraph = changes[old].runs, local(element) == "p"
        writer.begin(element, is_copy=both)
        if not both:
            own = list(writer.elements(runs, base))
            element[:] = [*element.findall("{*}pPr"), *own]
            _space_deletions(element)
            for control in element.iterancestors("{*}sdt"):
                _unbind(control)
        elif is_paragraph:
            _follower(element, paragraphs).extend(writer.elements(copied(runs), base))
        else:
            element.extend(writer.elements([Run(BESIDE[0]), *copied(runs)], base))
    for root in {place.element.getroottree().getroot() for place in paragraphs.places.values()}:
        etree.strip_tags(root, "group")


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


class _Writer:
    def __init__(self, namespace: str) -> None:
        self._w, self._revisions = namespace, _NEW_IDS

    def begin(self, element: Element, is_copy: bool) -> None:
        """A copy stands under its source, which keeps the fields, bookmarks and controls."""
        self._is_copy, self._make = is_copy, element.makeelement
        is_deleted = any(local(e) == "del" for e in (element, *element.iterancestors()))
        self._text_tag = self._w + ("delText" if is_deleted else "t")
        self._written: set[Span] = set()

    def elements(
        self, runs: Sequence[Run], look: Element | None, depth: int = 0
    ) -> Iterator[Element]:
        for span, own in grouped(runs, depth):
            if span is None:
                yield from self._leaves(own, look)
            elif isinstance(span.opening, Look):
                yield from self.elements(own, span.opening.properties, depth + 1)
            else:
                yield from self._wrapped(span, list(self.elements(own, look, depth + 1)))

    def _wrapped(self, span: Span, inner: list[Element]) -> list[Element]:
        is_repeat = self._is_copy or span in self._written
        self._written.add(span)
        if isinstance(span.opening, list):  # a field, a bookmark or a comment's range
            if self._is_copy:
                return inner
            return [*(() if is_repeat else span.opening), *inner, *span.closing]
        name = local(old := span.opening)
        if is_repeat and name not in ("hyperlink", "ins", "moveTo"):
            return inner
        new = self._make(old.tag, dict(old.attrib))
        new.extend(deepcopy(child) for child in old if local(child).endswith("Pr"))
        if is_repeat and name != "hyperlink":
            self._revisions += 1
            new.set(self._w + "id", str(self._revisions))
        if name == "sdt":
            _unbind(new)
        (etree.SubElement(new, self._w + "sdtContent") if name == "sdt" else new).extend(inner)
        return [new]

    def _leaves(self, runs: Iterable[Run], look: Element | None) -> Iterator[Element]:
        text = ""
        for content, _ in runs:
            if isinstance(content, str) or content.markup is None or self._is_text(content):
                text += content if isinstance(content, str) else content.text
                continue
            yield from self._run(text, look)
            yield from map(deepcopy, content.markup) if self._is_copy else content.markup
            text = ""
        yield from self._run(text, look)

    def _is_text(self, atom: Atom) -> bool:
        """A second field would count twice, and a second control would be filled in twice."""
        names = ("{*}fldChar", "{*}fldSimple", "{*}sdt")
        return self._is_copy and any(True for e in atom.markup for _ in e.iter(*names))

    def _run(self, text: str, look: Element | None) -> Iterator[Element]:
        if text:
            run = self._make(self._w + "r")
            if look is not None:
                run.append(properties := deepcopy(look))
                etree.strip_elements(properties, "{*}lang", "{*}fitText")
                etree.strip_attributes(properties, self._w + "hint")
            etree.SubElement(run, self._text_tag, {_SPACE: "preserve"}).text = as_xml(text)
            yield run


def _unbind(control: Element) -> None:
    """Or Word would fill it with the stored Chinese again."""
    for binding in control.findall("{*}sdtPr/{*}dataBinding"):
        remove(binding)


def _space_deletions(paragraph: Element) -> None:
    """Words that are deleted and not replaced need their own space, for when they are restored."""
    for deletion in paragraph.iterchildren("{*}del"):
        texts, following = list(deletion.iter("{*}delText")), deletion.getnext()
        after = "" if following is None else following.findtext("{*}t", "")
        if texts and after[:1].isalnum():
            texts[-1].text = f"{texts[-1].text} "
            texts[-1].set(_SPACE, "preserve")


def _follower(paragraph: Element, paragraphs: Paragraphs) -> Element:
    """A new paragraph after this one, in its style, with no number and on the same page."""
    w = paragraphs.w
    paragraph.addnext(new := paragraph.makeelement(paragraph.tag))
    if (old := paragraph.find("{*}pPr")) is None:
        return new
    new.append(properties := deepcopy(old))
    etree.strip_elements(old, "{*}sectPr")  # the section now ends with the new one
    etree.strip_elements(properties, "{*}pPrChange", "{*}ins", "{*}del")
    name = next((style.get(w + "val") for style in old.iterchildren("{*}pStyle")), None)
    settings = [old, *(style.find("{*}pPr") for style in paragraphs.styles.chain(name))]
    for tag in "pageBreakBefore", "numPr":
        if any(each is not None and each.find(w + tag) is not None for each in settings):
            etree.strip_elements(properties, w + tag)
            off = properties.makeelement(w + tag)
            (etree.SubElement(off, w + "numId") if tag == "numPr" else off).set(w + "val", "0")
            earlier = _BEFORE_NUMBERING[: 3 if tag != "numPr" else None]
            properties.insert(sum(local(child) in earlier for child in properties), off)
    return new
