"""A heatmap as a file of its own."""

from collections.abc import Sequence
from pathlib import Path

from nmt.drawing import svg
from nmt.drawing.heatmap import Label, heatmap
from nmt.errors import NmtError
from nmt.paths import check_output, write_text

_WIDTH = 860  # pixels, if the words allow
_PAGE = '<!doctype html><meta charset="utf-8"><title>Attention</title><style>svg {{ {} }}</style>{}'


def save(
    path: Path, title: str, across: Sequence[Label], down: Sequence[str], weights: list[list[float]]
) -> None:
    if path.suffix.lower() not in (".svg", ".html"):
        raise NmtError("A heatmap is saved as .svg or .html, not as {name}.", name=path.name)
    if not weights:
        raise NmtError("This sentence has no attention, so it has no heatmap to save.")
    check_output(path)
    cells = heatmap(across, down, weights, _WIDTH)
    block = svg.stacked([svg.paragraph(title, max(cells.width, svg.PHONE), 17), cells])
    paper = svg.box(-4, -4, block.width + 8, block.height + 8, "white")
    body = svg.group(paper, block.body, color="#1a1a1a", font_family="Helvetica, Arial, sans-serif")
    picture = svg.document(block._replace(body=body), "A heatmap of attention")
    if path.suffix.lower() == ".html":
        picture = _PAGE.format(f"width: {1.5 * block.width:.0f}px", picture)
    write_text(path, picture)
