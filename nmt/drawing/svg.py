"""Shapes and their layout. They use attributes and no CSS, so a saved file opens in any program."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
import regex

BLUE, ORANGE, GREY = "#2f86d0", "#e07b00", "#888888"
PHONE = 320  # pixels
# ColorBrewer's blues and oranges, which colour-blind readers can tell apart.
_SHADES = "#08519c #3182bd #6baed6 #c6dbef #f2f2f2 #fdd0a2 #fdae6b #f16913 #a63603".split()
_WIDEST_WORD = 160  # pixels, for a name of about 20 letters
_WIDE = "\u1100"  # from here on, a character is a square
_NARROW = {" ", *"().,'iljtfrI"}
_NOT_XML = regex.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
)  # untrained weights write these
_BREAKS = regex.compile(r"[^\s\p{Han}]*\p{Han}[\p{Pe}\p{Pf}\p{Po}]*\s*|\S+?(?:\s+|$|(?=\p{Han}))")


class Block(NamedTuple):
    width: float
    height: float
    body: str


def tag(name: str, body: str = "", /, **attributes: Any) -> str:
    """`body` is markup. An attribute that is None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(v) if isinstance(v, str) else round(v, 2)}"'
        for key, v in attributes.items()
        if v is not None
    )
    return f"<{name}{written}>{body}</{name}>"


def group(*parts: str, title: str = "", **attributes: Any) -> str:
    return tag("g", (title and tag("title", escape(title))) + "".join(parts), **attributes)


def moved(body: str, x: float, y: float) -> str:
    return group(body, transform=f"translate({x:.1f},{y:.1f})")


def box(x: float, y: float, width: float, height: float, fill: str, **attributes: Any) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **attributes)


def outline(x: float, y: float, width: float, height: float) -> str:
    """An orange frame around the strip at x, y."""
    left = x - width / 2 - 3
    return box(left, y - 3, width + 6, height + 6, "none", stroke=ORANGE, stroke_width=2.5, rx=3)


def pinned(names: Sequence[str], width: float, top: float, height: float) -> str:
    """Rows' names that stay in view. They must come after what scrolls below them."""
    backing = box(-5, top, width + 5, height, "none", **{"class": "backing"}) if width else ""
    return group(backing, *names, data_pinned=width)


def columns(words: Sequence[str], narrowest: float) -> np.ndarray:
    """The width that each word needs above a column."""
    return np.clip([14 * ems(word) + 6 for word in words], narrowest, _WIDEST_WORD)


def ems(words: str) -> float:
    """The text's width in ems. It is an estimate, since only the browser knows the font."""
    return sum(1 if c >= _WIDE else 0.32 if c in _NARROW else 0.6 for c in words)


def text(
    x: float, y: float, words: str, size: float = 14, room: float = 0, **attributes: Any
) -> str:
    """Centred, on the baseline `y`. To fit its `room` it shrinks a little, and then is cut."""
    if room and ems(words) * size > room:
        size = max(room / ems(words), min(size, max(10, 0.75 * size)))
        words = words[: int(room)]
        while len(words) > 2 and ems(words) * size > room + 1:
            words = words[:-2].rstrip() + "…"
    return tag("text", escape(words), x=x, y=y, font_size=size, **attributes)


def paragraph(words: str, width: float, size: float = 15, **attributes: Any) -> Block:
    lines = [""]
    for word in _BREAKS.findall(words):
        if lines[-1] and ems(lines[-1] + word.rstrip()) * size > width:
            lines.append("")
        lines[-1] += word
    body = (
        text(0, size * (1.35 * n + 1), line, size, width + size) for n, line in enumerate(lines)
    )
    return Block(width, 1.35 * size * len(lines), group(*body, text_anchor="start", **attributes))


def strips(vectors: np.ndarray, width: float, height: float) -> list[str]:
    """A band of colour for each number, centred on x = 0. The vectors share one scale."""
    limit = float(np.quantile(np.abs(vectors), 0.95)) or 1
    count = vectors.shape[1]
    scaled = f"translate({-width / 2:.1f},0)scale({width / count:.3f},{height})"
    frame = box(-width / 2, 0, width, height, "none", stroke=GREY, stroke_width=0.5)
    drawn = []
    for shades in np.rint(4 + 4 * np.clip(vectors / limit, -1, 1)).astype(int).tolist():
        bands: dict[int, str] = defaultdict(str)
        for place, shade in enumerate(shades):
            bands[shade] += f"M{place},0h1v1h-1z"
        paths = "".join(f'<path fill="{_SHADES[s]}" d="{d}"/>' for s, d in bands.items())
        drawn.append(f'<g transform="{scaled}" shape-rendering="crispEdges">{paths}</g>{frame}')
    return drawn


def sample(vectors: np.ndarray, count: int = 16) -> np.ndarray:
    """The first numbers of each half of the vectors, so that two joined ones both show."""
    return np.hstack([half[:, : count // 2] for half in np.array_split(vectors, 2, axis=1)])


def arrow(x1: float, y1: float, x2: float, y2: float) -> str:
    tip, along = complex(x2, y2), complex(x2 - x1, y2 - y1)
    a, b = (tip - along / abs(along) * complex(4, side) for side in (3, -3))
    path = f"M{x1:.1f},{y1:.1f}L{x2:.1f},{y2:.1f}M{a.real:.1f},{a.imag:.1f}L{x2:.1f},{y2:.1f}"
    return f'<path d="{path}L{b.real:.1f},{b.imag:.1f}" fill="none" stroke="{GREY}"/>'


def link(x1: float, y1: float, x2: float, y2: float, weight: float, widest: float = 8) -> str:
    """A curve for the attention between two cells, or "" if it is too weak to see."""
    if weight < 0.02:
        return ""
    y = (y1 + y2) / 2
    return (
        f'<path d="M{x1:.1f},{y1:.1f}C{x1:.1f},{y:.1f},{x2:.1f},{y:.1f},{x2:.1f},{y2:.1f}" '
        f'fill="none" stroke="{BLUE}" stroke-width="{0.6 + widest * weight:.1f}" '
        f'stroke-opacity="{0.25 + 0.75 * weight:.2f}"/>'
    )


def funnel(top: tuple[float, float], y1: float, bottom: tuple[float, float], y2: float) -> str:
    corners = (top[0], y1), (top[1], y1), (bottom[1], y2), (bottom[0], y2)
    points = ",".join(f"{x:.1f},{y:.1f}" for x, y in corners)
    return tag("polygon", points=points, fill=BLUE, fill_opacity=0.25)


def stacked(blocks: Sequence[Block], gap: float = 8) -> Block:
    tops = np.cumsum([0, *(block.height + gap for block in blocks)])
    body = "".join(moved(block.body, 0, y) for block, y in zip(blocks, tops, strict=False))
    return Block(max(block.width for block in blocks), float(tops[-1] - gap), body)


def half(room: int) -> float:
    """The width for one of two blocks that go to `beside`."""
    return room if room <= PHONE else room / 2 - 12


def beside(left: Block, right: Block, room: int) -> Block:
    """Two blocks side by side, or one above the other if they do not fit."""
    if left.width + 24 + right.width > room + 1:
        return stacked([left, right], 20)
    x = max(left.width + 24, min(room / 2 + 12, room - right.width))
    return Block(
        x + right.width, max(left.height, right.height), left.body + moved(right.body, x, 0)
    )


def layered(blocks: Sequence[Block]) -> Block:
    body = "".join(group(block.body, data_layer=n) for n, block in enumerate(blocks))
    return Block(max(b.width for b in blocks), max(b.height for b in blocks), body)


def document(block: Block, description: str) -> str:
    return tag(
        "svg",
        _NOT_XML.sub("\ufffd", block.body),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"-4,-4,{block.width + 8:.0f},{block.height + 8:.0f}",
        fill="currentColor",
        text_anchor="middle",
        role="group",
        aria_label=description,
    )
