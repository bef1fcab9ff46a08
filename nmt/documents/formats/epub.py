"""EPUB books: their chapters are HTML, and their titles and tables of contents XML."""

import posixpath
from urllib.parse import unquote

from lxml import etree

from nmt.documents.formats import html
from nmt.documents.formats.archive import Archive, refusing
from nmt.documents.formats.document import (
    PICTURES,
    Changes,
    Document,
    Source,
    Untranslated,
    check_length,
)
from nmt.documents.formats.tags import Reader
from nmt.documents.formats.template import Template, Writer
from nmt.documents.formats.values import Values
from nmt.errors import NmtError
from nmt.text.markup.paragraph import Role

_HTML, _CONTENTS = ("application/xhtml+xml", "text/html"), "application/x-dtbncx+xml"
_GLANCE = 1000  # characters
_ABOUT = [f"{{*}}{name}" for name in "title description subject creator publisher".split()]


def read(source: Source) -> Document:
    name = source.name
    with refusing(NmtError("{name} is not an EPUB book, or is damaged.", name=name)):
        return _read(source, Archive(source))


def _read(source: Source, archive: Archive) -> Document:
    roots = archive.xml("META-INF/container.xml").iter("{*}rootfile")
    path = next((str(root.get("full-path")) for root in roots), "")
    package, reader = archive.xml(path), Reader(source)
    order = {item.get("idref"): place for place, item in enumerate(package.iter("{*}itemref"))}
    items = {
        posixpath.normpath(
            posixpath.join(posixpath.dirname(path), unquote(item.get("href", "")))
        ): item.get("media-type", "")
        for item in sorted(
            package.iter("{*}item"), key=lambda i: order.get(i.get("id"), len(order))
        )
    }
    items = {member: kind for member, kind in items.items() if member in archive.names}
    if "META-INF/encryption.xml" in archive.names:  # it also lists fonts that are only obscured
        locked = archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if any(items.get(unquote(each.get("URI", ""))) in _HTML for each in locked):
            raise NmtError(
                "{name} is encrypted against copying (DRM). Use a copy that is not.",
                name=source.name,
            )
    chapters: dict[str, Template] = {}
    trees, values, characters = {path: package}, Values(source), 0
    for member, kind in items.items():
        if kind in _HTML:
            chapter, known = (
                source._replace(data=archive.markup(member), name=member),
                len(reader.paragraphs),
            )
            if chapter.data.strip():
                chapters[member] = html.parse(_decoded(chapter), reader)
            characters += sum(len(paragraph.text) for paragraph in reader.paragraphs[known:])
            check_length(characters, source)
            if source.is_glance and characters > _GLANCE:
                break
        elif kind == _CONTENTS:
            trees[member] = archive.xml(member)
            values.add(trees[member].iter("{*}text"), role=Role.HEADING)
        elif kind.startswith("image/"):
            reader.untranslated.append(Untranslated(PICTURES, posixpath.basename(member)))
    values.add(package.iter(*_ABOUT), role=Role.HEADING)
    values.add(package.iter("{*}reference"), "title")

    def write(changes: Changes, both: bool) -> bytes:
        values.write(changes, both)
        if changes and not both:
            for language in package.iter("{*}language"):
                language.text = source.languages.target.code
            for spine in package.iter("{*}spine"):  # a book in columns is read from the right
                spine.attrib.pop("page-progression-direction", "")
        writer = Writer(changes, both)
        written: dict[str, bytes | etree._Element] = {
            member: writer.text(template).encode() for member, template in chapters.items()
        }
        return archive.written(written | trees)

    paragraphs = [*reader.paragraphs, *values.paragraphs]
    return Document(paragraphs, write, reader.untranslated)


def _decoded(chapter: Source) -> str:
    """EPUB asks for Unicode, but some books are in GBK."""
    try:
        return chapter._replace(encoding="utf-8").text(marked_up=True)
    except NmtError:
        return chapter._replace(encoding=None).text(marked_up=True)
