"""Texts of an XML tree that hold no markup: titles, descriptions and labels."""

from collections.abc import Iterable

import regex
from lxml import etree

from nmt.documents.formats.document import Changes, Source
from nmt.documents.formats.template import BESIDE
from nmt.text.markup.paragraph import Paragraph, Role

_NOT_XML = regex.compile(r"[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Cs}]")


class Values:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._places: dict[Paragraph, tuple[etree._Element, str]] = {}

    @property
    def paragraphs(self) -> list[Paragraph]:
        return list(self._places)

    def add(
        self, elements: Iterable[etree._Element], attribute: str = "", role: Role = Role.BODY
    ) -> None:
        """Each element's text, or the value of its `attribute`."""
        for element in elements:
            text = (element.get(attribute) if attribute else element.text) or ""
            if self._source.wants(text):
                self._places[Paragraph.of(text, role)] = element, attribute

    def write(self, changes: Changes, both: bool) -> None:
        for old, (element, attribute) in self._places.items():
            if old in changes:
                text = as_xml((old.text + BESIDE[0]) * both + changes[old].text)
                if attribute:
                    element.set(attribute, text)
                else:
                    element.text = text


def as_xml(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return _NOT_XML.sub("", text)
