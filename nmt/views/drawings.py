"""The two pictures that Plotly cannot make well: alignment lines, and the beam's tree."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape

from nmt.results import LINKED, Sentence
from nmt.views.plots import cut

_WIDEST = 520  # pixels
_DRAWN = 0.03  # the least weight
_LINES_STYLE = """
.lines { width: 100%; max-width: 520px; font-size: 16px; fill: currentColor; }
.lines .link { fill: none; stroke: #2f86d0; }
.lines .word { cursor: default; outline: none; }
.lines rect { fill: transparent; }
.lines .word:focus-visible rect { stroke: currentColor; }
.lines:has(.word:is(:hover, :focus)) .link { opacity: 0.12; }
"""
_LIT = (
    ".lines:has([data-word={0}]:is(:hover, :focus)) .{0} "
    "{{ opacity: 1 !important; font-weight: bold; }}"
    ".lines:has([data-word={0}]:is(:hover, :focus)) .link.{0} {{ stroke: #e69f00; }}"
)


def lines(sentence: Sentence, end_label: str, room: int = _WIDEST) -> str:
    """An SVG in which hover or focus lights a word's links, by CSS alone.

    The sentences run down the page, so a long one grows taller and its words no smaller.
    """
    sides = {"s": [*sentence.source[:-1], end_label], "t": sentence.target}
    longest = max(map(len, sides.values()))
    row = 30 if longest <= 15 else 21
    width, height = min(room, _WIDEST), row * longest
    labels = max(width // 3, 115)
    edges = labels, width - labels

    def middle(side: str, index: int) -> float:
        return (index + 0.5) * height / len(sides[side])

    parts = []
    partners: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for t, weights in enumerate(sentence.attention):
        for s, weight in enumerate(weights):
            if weight >= _DRAWN:
                a, b, x = middle("s", s), middle("t", t), width / 2
                parts.append(
                    f'<path class="link s{s} t{t}" stroke-width="{0.7 + 3.5 * weight:.1f}" '
                    f'stroke-opacity="{0.2 + 0.8 * weight:.2f}" '
                    f'd="M{edges[0]} {a:.0f}C{x} {a:.0f} {x} {b:.0f} {edges[1]} {b:.0f}"/>'
                )
            if weight >= LINKED:
                partners[f"s{s}"].append((f"t{t}", f"{sides['t'][t]} {weight:.0%}"))
                partners[f"t{t}"].append((f"s{s}", f"{sides['s'][s]} {weight:.0%}"))
    for side, left, x, anchor in (
        ("s", 0, edges[0] - 8, "end"),
        ("t", edges[1], edges[1] + 8, "start"),
    ):
        for index, word in enumerate(sides[side]):
            name, y = f"{side}{index}", middle(side, index)
            classes = " ".join([name, *(other for other, _ in partners[name])])
            title = " · ".join([word, *(text for _, text in partners[name])])
            # A long word gets smaller letters before it is cut.
            letter = 0.57 if word.isascii() else 1.05  # ems
            size = max(10, min(16, (labels - 8) / letter / len(word)))
            shown = cut(word, round((labels - 8) / letter / size))
            parts.append(
                f'<g class="word {classes}" data-word="{name}" tabindex="0">'
                f"<title>{escape(title)}</title>"
                f'<rect x="{left + 1}" y="{y - row / 2 + 1:.0f}" '
                f'width="{labels - 2}" height="{row - 2}"/>'
                f'<text x="{x}" y="{y:.0f}" dominant-baseline="central" text-anchor="{anchor}" '
                f'font-size="{size:.1f}">{escape(shown)}</text></g>'
            )
    style = _LINES_STYLE + "".join(map(_LIT.format, partners))
    drawing = "".join(parts)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="lines" viewBox="0 0 {width} {height}">'
        f"<style>{style}</style>{drawing}</svg>"
    )


_FATES = {
    "won": 'fillcolor="#0072b2" fontcolor=white color="#0072b2" group=won',
    "ended": 'fillcolor="#d6e9f8" fontcolor=black color="#0072b2"',
    "lost": 'fillcolor="#eeeeee" fontcolor="#555555" color="#999999" style="filled,rounded,dashed"',
}


def tree(branches: Sequence[tuple[int | None, str, float, str]], root: str) -> str:
    """Graphviz's language, for branches of (parent, label, probability, fate)."""
    statements = [
        "bgcolor=transparent ranksep=0.2 nodesep=0.12",
        'node [shape=box style="filled,rounded" fontname=Helvetica fontsize=11 height=0.28]',
        'edge [arrowhead=none color="#999999"]',
        f'root [label="{_dot(root)}" {_FATES["won"]}]',
    ]
    for index, (parent, label, probability, fate) in enumerate(branches):
        statements.append(f'{index} [label="{_dot(label)}  {probability:.0%}" {_FATES[fate]}]')
        won = ' [weight=20 penwidth=2.5 color="#0072b2"]' * (fate == "won")
        statements.append(f"{'root' if parent is None else parent} -> {index}{won}")
    return "digraph {\n" + "\n".join(statements) + "\n}"


def _dot(text: str) -> str:
    """Graphviz reads entities and backslash codes even in a quoted label."""
    return cut(text).replace("\\", "\\\\").replace("&", "&amp;").replace('"', '\\"')
