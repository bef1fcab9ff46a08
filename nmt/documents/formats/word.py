"""Word files: the parts that hold text. Only the paragraphs that are translated change.

python-docx would not reach footnotes or text boxes, and would drop the words under pinyin.
"""

import posixpath
from collections.abc import Iterator
from itertools import islice

import regex
from lxml import etree

from nmt.documents.formats import word_writer
from nmt.documents.formats.archive import Archive, refusing
from nmt.documents.formats.document import (
    CODE,
    PICTURES,
    Changes,
    Document,
    Source,
    Untranslated,
    check_length,
)
from nmt.documents.formats.values import Values, as_xml
from nmt.documents.formats.word_paragraphs import Paragraphs, Styles, local, value
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.characters import plain
from nmt.text.markup.paragraph import Paragraph, Role

_PARTS = regex.compile(
    r"(?:header|footer|footnotes|endnotes|comments|numbering|styles|settings)\d*\.xml"
    r"|(?:charts/chart|diagrams/data|diagrams/drawing|drawings/drawing)\d*\.xml"
)
_ATTRIBUTES = {
    "docPr": ("descr", "title"),
    "cNvPr": ("descr", "title"),
    "shape": ("alt", "title"),
    "textpath": ("string",),  # a watermark
    "hyperlink": ("w:tooltip",),
    "tblCaption": ("w:val",),
    "tblDescription": ("w:val",),
    "listItem": ("w:displayText",),
    "listEntry": ("w:val",),
}
_PROPERTIES = "docProps/core.xml"
_EASTERN = regex.compile("chinese|taiwanese|japanese|ideograph")  # formats of numbers
_GLANCE = 200  # paragraphs
_OLE = b"\xd0\xcf\x11\xe0"
_EMBEDDED = Message("Embedded files")


def read(source: Source) -> Document:
    name = source.name
    if source.data.startswith(_OLE):
        raise NmtError(
            "{name} is encrypted, or is an old .doc file. Save it as .docx with no password.",
            name=name,
        )
    with refusing(NmtError("{name} is not a Word file, or is damaged or encrypted.", name=name)):
        return _File(source).document()


class _File:
    def __init__(self, source: Source) -> None:
        self._source, self._archive = source, (archive := Archive(source))
        main = "word/document.xml"
        if "_rels/.rels" in archive.names:
            for relation in archive.xml("_rels/.rels").iter("{*}Relationship"):
                if relation.get("Type", "").endswith("/officeDocument"):
                    main = posixpath.normpath(relation.get("Target", "")).lstrip("/")
        folder = posixpath.join(posixpath.dirname(main), "")
        others = (n for n in sorted(archive.names) if _PARTS.fullmatch(n.removeprefix(folder)))
        self._parts = {name: archive.xml(name) for name in (main, *others)}
        self._body = self._parts[main]
        if local(self._body) != "document":
            raise ValueError
        check_length(sum(len(t.text or "") for t in self._all("t")) // 4, source)  # with pinyin
        self._w = f"{{{etree.QName(self._body).namespace}}}"
        self._values = Values(source)
        self._paragraphs = Paragraphs(source, self._w, Styles(self._all("style")))
        self._drawn: dict[Paragraph, list[etree._Element]] = {}

    def _all(self, *names: str) -> Iterator[etree._Element]:
        for part in self._parts.values():
            yield from part.iter(*(f"{{*}}{name}" for name in names))

    def document(self) -> Document:
        # Word 2007 needs a second copy of each text box. It would stay Chinese, so it goes.
        for copy in list(self._all("Fallback")):
            first = next(copy.itersiblings("{*}Choice", preceding=True), copy)
            has_box = first is not copy and first.find(".//{*}txbxContent") is not None
            if has_box and self._source.wants("".join(copy.itertext())):
                word_writer.remove(copy)
        left = list(self._untranslated())
        for paragraph in list(islice(self._all("p"), _GLANCE if self._source.is_glance else None)):
            if paragraph.tag == self._w + "p":
                self._paragraphs.add(
                    paragraph, counts_blank=paragraph.getroottree().getroot() is self._body
                )
            elif self._source.wants(text := "".join(paragraph.itertext("{*}t"))):
                self._drawn[Paragraph.of(text, Role.HEADING)] = list(paragraph.iter("{*}t"))
        if not self._source.is_glance:
            self._add_values()
        paragraphs = [*self._paragraphs.places, *self._drawn, *self._values.paragraphs]
        return Document(paragraphs, self._write, [*self._paragraphs.untranslated, *left])

    def _add_values(self) -> None:
        for element in self._all(*_ATTRIBUTES):
            for attribute in _ATTRIBUTES[local(element)]:
                self._values.add([element], attribute.replace("w:", self._w))
        self._values.add(self._all("v"), role=Role.HEADING)  # a chart's labels
        if _PROPERTIES in self._archive.names:
            self._parts[_PROPERTIES] = self._archive.xml(_PROPERTIES)
            about = self._parts[_PROPERTIES].iter("{*}title", "{*}subject", "{*}description")
            self._values.add(about, role=Role.HEADING)
        used = {value(number) for number in self._all("numId")}
        lists = [n for n in self._all("num") if n.get(self._w + "numId") in used]
        kinds = {value(kind) for own in lists for kind in own.iter("{*}abstractNumId")}
        lists += [n for n in self._all("abstractNum") if n.get(self._w + "abstractNumId") in kinds]
        labels = (label for own in lists for label in own.iter("{*}lvlText"))
        self._values.add(labels, self._w + "val", Role.HEADING)

    def _untranslated(self) -> Iterator[Untranslated]:
        for name in self._archive.names:
            for folder, kind in ("/media/", PICTURES), ("/embeddings/", _EMBEDDED):
                if folder in name and not name.endswith("/"):
                    yield Untranslated(kind, posixpath.basename(name))
        for _ in self._all("altChunk"):
            yield Untranslated(_EMBEDDED, "altChunk")
        for code in self._all("instrText", "fldSimple"):  # Word writes such a date anew
            text = code.get(self._w + "instr") or code.text or ""
            if r"\@" in text and self._source.wants(text):
                yield Untranslated(CODE, text)

    def _write(self, changes: Changes, both: bool) -> bytes:
        if not changes:
            return self._source.data
        labels = {label: label.get(self._w + "val", "") for label in self._all("lvlText")}
        self._values.write(changes, both)
        word_writer.write(self._paragraphs, changes, both)
        for old, texts in self._drawn.items():
            for index, text in enumerate(texts if old in changes else ()):
                if both:
                    text.text = (
                        f"{text.text} / {as_xml(changes[old].text)}"
                        if text is texts[-1]
                        else text.text
                    )
                else:
                    text.text = "" if index else as_xml(changes[old].text)
        if both:  # the source keeps its numbers, and the translation has none
            for label, old_label in labels.items():
                label.set(self._w + "val", old_label)
        elif self._source.languages.target.spaced:
            self._renumber()
        return self._archive.written(self._parts)

    def _renumber(self) -> None:
        """一、 becomes 1."""
        for element in self._all("numFmt", "pgNumType", "lvlText"):
            key = self._w + ("fmt" if local(element) == "pgNumType" else "val")
            old = element.get(key, "")
            if local(element) != "lvlText" and _EASTERN.match(old):
                element.set(key, "decimal")
            elif "%" in old:
                element.set(key, plain(old).replace("、", "."))
        for code in self._all("instrText"):
            code.text = regex.sub(r"(?i)\b(?:CHINESENUM|DBNUM|ZODIAC)\d", "ARABIC", code.text or "")
