"""Files to take away."""

import csv
import io
from collections.abc import Sequence
from html import escape

from plotly.graph_objects import Figure
from plotly.offline import get_plotlyjs

from nmt.config import TITLE
from nmt.locale import say
from nmt.results import Sentence
from nmt.views import captions, drawings, plots

_WIDEST = 900  # pixels, beyond which a heatmap is fitted, as on a laptop
_STYLE = """
body { font-family: system-ui, sans-serif; margin: 2rem auto; max-width: 70rem; padding: 0 1rem; }
section { margin-bottom: 3rem; }
.heatmap { overflow-x: auto; margin-bottom: 1.5rem; }
"""


def weights_csv(sentence: Sentence, language: str, falls: list[list[float]] | None = None) -> bytes:
    """A row for each target word. The byte-order mark tells Excel that this is UTF-8.

    Each word follows its number in brackets, so no cell can be read as a formula or a date.
    """
    text = io.StringIO()
    writer = csv.writer(text)
    source = sentence.source[:-1] + ([] if falls else [say(captions.END, language)])
    corner = say(_mark(sentence, falls), language)
    writer.writerow([corner, *(f"[{n}] {word}" for n, word in enumerate(source, 1))])
    for n, (word, row) in enumerate(
        zip(sentence.target, falls or sentence.attention, strict=True), 1
    ):
        writer.writerow([f"[{n}] {word}", *(f"{weight:.6f}" for weight in row)])
    return text.getvalue().encode("utf-8-sig")


def picture(sentence: Sentence, language: str, falls: list[list[float]] | None = None) -> Figure:
    """The heatmap at a fixed size on white, to stand outside the page."""
    end, weight = captions.END, captions.FALL if falls else captions.WEIGHT
    fitted = plots.heatmap_width(sentence) > _WIDEST
    figure = plots.heatmap(sentence, say(end, language), say(weight, language), falls, fitted)
    margin = {"l": 10, "r": 50, "t": figure.layout.margin.t + 10, "b": 14}
    columns = len(sentence.source)
    if fitted:  # as on the page, but with square cells
        cell = max(14, min(30, _WIDEST // columns))
        width = plots.beside(sentence) + 20 + cell * columns
        figure.update_layout(height=margin["t"] + margin["b"] + cell * len(sentence.target))
    else:
        width = max(plots.heatmap_width(sentence) + 40, min(_WIDEST, 150 + 70 * columns))
    if mark := say(_mark(sentence, falls), language):
        title = {"text": mark, "font_size": 13, "y": 0, "yanchor": "bottom", "pad_b": 8}
        figure.update_layout(title=title, height=figure.layout.height + 20)
        margin["b"] += 20
    return figure.update_layout(template="plotly_white", width=width, margin=margin)


def slide(chart: Figure) -> Figure:
    """A copy on white, in the shape of a slide."""
    margin = dict.fromkeys("lrtb", 70)
    return Figure(chart).update_layout(
        template="plotly_white", width=960, height=540, margin=margin, font_size=18
    )


def _mark(sentence: Sentence, falls: list[list[float]] | None) -> str:
    """The note for a file that shows an edit or an occlusion, not the model's own attention."""
    return captions.OCCLUSION if falls else captions.EDITED if sentence.edited else ""


def page(sentences: Sequence[Sentence], language: str = "en") -> str:
    """One HTML file that needs no network."""
    sections = "".join(f"<section>{_section(s, language)}</section>" for s in sentences)
    return (
        f'<!doctype html><html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(TITLE)}</title><style>{_STYLE}</style>"
        f"<script>{get_plotlyjs()}</script></head><body>{sections}</body></html>"
    )


def _section(sentence: Sentence, language: str) -> str:
    notes = [captions.EDITED] * sentence.edited + sentence.cautions
    notes.append(captions.HOW_TO_READ if sentence.attention else captions.NO_HEATMAP)
    text = f"<p>{escape(' '.join(sentence.source[:-1]))}</p><h2>{escape(sentence.text)}</h2>"
    text += "".join(f"<p>{escape(say(note, language))}</p>" for note in notes)
    if not sentence.attention:
        return text
    chart = picture(sentence, language).to_html(
        include_plotlyjs=False, full_html=False, config={"displayModeBar": False}
    )
    lines = drawings.lines(sentence, say(captions.END, language))
    return f'{text}<div class="heatmap">{chart}</div>{lines}'
