"""A heatmap as a plain table, since a notebook may run no script."""

from collections.abc import Sequence
from html import escape


def heading(text: str, edited: bool) -> str:
    return f"<p><b>{_text(text)}</b>{' <mark>edited</mark>' * edited}</p>"


def heatmap(source: Sequence[str], target: Sequence[str], weights: list[list[float]]) -> str:
    rows = ["<td></td>" + "".join(f"<th>{_text(word)}</th>" for word in source)]
    rows += [
        f"<th>{_text(word)}</th>" + "".join(map(_cell, row))
        for word, row in zip(target, weights, strict=True)
    ]
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def _cell(weight: float) -> str:
    style = (
        f"background:rgb(0 114 178 / {weight:.0%});color:{'#fff' if weight > 0.6 else 'inherit'}"
    )
    return f'<td title="{weight:.4f}" style="{style}">{f"{weight:.2f}" * (weight >= 0.05)}</td>'


def _text(text: str) -> str:
    """MathJax reads what stands between two dollar signs, but not across elements."""
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
