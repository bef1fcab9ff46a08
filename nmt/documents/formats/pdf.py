"""PDF files with a text layer. Their paragraphs are found again, and go out as a Word file."""

import io
import threading
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, islice

import pypdfium2
import regex
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from nmt.config import MAX_DOCUMENT_PAGES
from nmt.documents.formats import pdf_lines
from nmt.documents.formats.document import (
    PICTURES,
    Changes,
    Document,
    Source,
    Untranslated,
    check_length,
)
from nmt.documents.formats.pdf_lines import Line
from nmt.documents.formats.values import as_xml
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.markup.paragraph import Atom, Paragraph, Role, Run

_GLANCE = 6  # pages
_PDFIUM = threading.Lock()  # it serves one thread at a time
_PAGE_NUMBER = regex.compile(
    r"(?i)[-–—·\s第]*(?:page )?(?:#|[ivx]+)(?:[页頁/，,共\s]|of|#)*[-–—·\s]*"
)
_ITEM = regex.compile(
    r"[•●■◆▪·\p{Co}]|[-–] |[0-9]{1,2}(?:[.、．)）](?![0-9])|(?:\.[0-9]+)+ )"
    r"|[(（\[][0-9一二三四五六七八九十]+[)）\]]"
    r"|[一二三四五六七八九十]+、|第[0-9一二三四五六七八九十百]+[章节節条條] "
)
_ENDED = regex.compile(r"[。！？：.!?:][”’」）)\"]?$")
_SOLID = regex.compile(r"[!-~][\p{Latin}0-9(]")
_SCANNED = Message("Pages with no text layer")
_RUNNING = Message("Running heads, which are left out")
_OFFICE = "http://schemas.openxmlformats.org/"
_PACKAGE = {
    "[Content_Types].xml": f'<Types xmlns="{_OFFICE}package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-'
    'officedocument.wordprocessingml.document.main+xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{_OFFICE}package/2006/relationships"><Relationship '
    f'Id="main" Type="{_OFFICE}officeDocument/2006/relationships/officeDocument" '
    'Target="word/document.xml"/></Relationships>',
}


def read(source: Source) -> Document:
    name = source.name
    try:
        with _PDFIUM, pypdfium2.PdfDocument(source.data) as file:
            pages, left = _pages(file, source)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise NmtError(
                "{name} is encrypted. Save a copy with no password.", name=name
            ) from error
        raise NmtError("{name} is not a PDF file, or is damaged.", name=name) from error
    running = _running(pages)
    lines = [line for page in pages for line in page if line not in running]
    scanned = sum(kind == _SCANNED for kind, _ in left)
    if scanned and not any(source.wants(line.text) for line in lines):
        raise NmtError(
            "{name} is a scan with no text layer. Its text must first be recognised (OCR).",
            name=name,
        )
    heads = {line.text: None for line in running if not _PAGE_NUMBER.fullmatch(_form(line))}
    left += [Untranslated(_RUNNING, text) for text in sorted(heads) if source.wants(text)]
    sizes = Counter[int]()
    for line in lines:
        sizes[round(line.size)] += len(line.text)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    paragraphs = [
        Paragraph(_joined(own), Role.HEADING if own[0].size > 1.12 * usual else Role.BODY)
        for own in _paragraphs(lines)
    ]
    return Document(paragraphs, lambda changes, both: _word(paragraphs, changes), left)


def _pages(
    file: pypdfium2.PdfDocument, source: Source
) -> tuple[list[list[Line]], list[Untranslated]]:
    if len(file) > MAX_DOCUMENT_PAGES:
        raise NmtError(
            "{name} is past the limit of {limit:,} pages. Split it.",
            name=source.name,
            limit=MAX_DOCUMENT_PAGES,
        )
    characters = 0
    for page in (
        () if source.is_glance else file
    ):  # counting is quick, and reading each character is not
        characters += page.get_textpage().count_chars()
        check_length(characters * 4 // 5, source)  # it counts the ends of lines too
        page.close()
    pages, left = [], []
    for number, page in enumerate(islice(file, _GLANCE if source.is_glance else None), 1):
        pages.append(pdf_lines.read(page, number))
        if next(page.get_objects([FPDF_PAGEOBJ_IMAGE]), None):
            has_text = any(not line.in_margin for line in pages[-1])
            kind = PICTURES if has_text else _SCANNED
            left.append(Untranslated(kind, Message("page {number}", number=number)))
        page.close()
    return pages, left


def _form(line: Line) -> str:
    return regex.sub(r"[0-9]+", "#", line.text)


def _running(pages: Sequence[Sequence[Line]]) -> set[Line]:
    """Page numbers, and the lines that stand apart at the same height on several pages."""
    outer = []
    for page in pages:
        for line in (line for line in page if line.in_margin):
            gaps = (abs(other.bottom - line.bottom) / line.size for other in page)
            is_apart = not any(0.5 < gap < 1.9 for gap in gaps)
            is_edge = line.bottom in (min(o.bottom for o in page), max(o.bottom for o in page))
            outer += [line] * (is_apart or is_edge)
    counts = Counter((_form(line), round(line.bottom / 6)) for line in outer)
    usual = Counter(round(line.size) for page in pages for line in page).most_common(1)
    return {
        line
        for line in outer
        if _PAGE_NUMBER.fullmatch(_form(line))
        or (
            counts[_form(line), round(line.bottom / 6)] > 1
            and line.size < 1.12 * usual[0][0]
            and not line.text.endswith("。")
        )
    }


def _paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A line goes on in the next if it fills its column, and the next does not begin anew."""
    rights: dict[int, list[float]] = {}
    for line in lines:
        rights.setdefault(round(line.left / 12), []).append(line.right)
    # A title across two columns is rare, so the edge is what a fifth of the lines reach.
    edges = {left: sorted(own)[len(own) * 4 // 5] for left, own in rights.items()}
    own: list[Line] = []
    for line in lines:
        if own:
            last, size = own[-1], own[-1].size
            edge = max(edges.get(round(last.left / 12) + step, 0) for step in range(-3, 1))
            is_full = last.right > edge - (2 if _ENDED.search(last.text) else 4) * size
            is_full &= last.right - last.left > 10 * size and "\t" not in last.text
            drop = last.bottom - line.bottom
            turns = line.page != last.page or drop < 0  # to a new page or column
            hangs = len(own) == 1 and _ITEM.match(last.text)
            indented = line.left > last.left + 0.8 * size and not hangs
            if turns:
                indented = bool(_ENDED.search(last.text))
            if (
                not is_full
                or indented
                or (not turns and drop > (2.0 if _ENDED.search(last.text) else 2.8) * size)
                or abs(line.size - size) > 0.1 * size
                or (
                    _ITEM.match(line.text)
                    and (_ENDED.search(last.text) or _ITEM.match(own[0].text))
                )
            ):
                yield own
                own = []
        own.append(line)
    if own:
        yield own


def _joined(lines: Sequence[Line]) -> list[Run]:
    parts: list[str | Atom] = []
    for last, line in zip([None, *lines], lines, strict=False):
        if last and _SOLID.fullmatch(last.text[-1] + line.text[0]) and last.text[-1] != "-":
            parts.append(" ")
        parts += line.parts
    return [
        Run(part)
        for is_text, own in groupby(parts, lambda part: isinstance(part, str))
        for part in (["".join(map(str, own))] if is_text else own)
    ]


def _word(paragraphs: Sequence[Paragraph], changes: Changes) -> bytes:
    body = []
    for old in paragraphs:
        is_heading = old.role is Role.HEADING
        level = '<w:outlineLvl w:val="0"/>' * is_heading
        body.append(
            f'<w:p><w:pPr>{"<w:keepNext/>" * is_heading}<w:spacing w:after="160"/>{level}</w:pPr>'
        )
        runs = changes.get(old, old).runs
        for markup, own in groupby(runs, lambda run: getattr(run.content, "markup", None)):
            text = "".join(c if isinstance(c, str) else c.text for c, _ in own)
            position, text = markup or ("", text)
            look = f'<w:b w:val="{int(is_heading)}"/><w:sz w:val="{30 if is_heading else 22}"/>'
            look += f'<w:vertAlign w:val="{position or "baseline"}"/>'
            start = '<w:t xml:space="preserve">'
            text = escape(as_xml(text)).replace("\t", "</w:t><w:tab/>" + start)
            body.append(f"<w:r><w:rPr>{look}</w:rPr>{start}{text}</w:t></w:r>")
        body.append("</w:p>")
    main = f'<w:document xmlns:w="{_OFFICE}wordprocessingml/2006/main"><w:body>'
    parts = _PACKAGE | {"word/document.xml": f"{main}{''.join(body)}</w:body></w:document>"}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()
