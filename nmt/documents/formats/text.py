"""Plain text: a paragraph on each line."""

from collections.abc import Iterator

from nmt.documents.formats.document import Changes, Document, Source
from nmt.text.markup.paragraph import Paragraph


def read(source: Source) -> Document:
    paragraphs = list(map(Paragraph.of, source.text().split("\n")))

    def lines(changes: Changes, both: bool) -> Iterator[str]:
        for paragraph in paragraphs:
            if both and paragraph in changes:
                yield paragraph.text
            yield changes.get(paragraph, paragraph).text

    return Document(paragraphs, lambda changes, both: "\n".join(lines(changes, both)).encode())
