"""The equations that a click on the diagram shows. The browser fills in their blanks."""

import re
from collections.abc import Iterable
from functools import cache
from string import Template

from latex2mathml.converter import convert

from nmt.views.equations import Equation
from nmt.views.figures.data import Words

_BLANKS = {name: rf"\text{{@{name}}}" for name in ("i", "p", "j", "before", "after", "value")}


def by_part(equations: Iterable[Equation], cell: str, _: Words) -> dict[str, list[tuple[str, str]]]:
    """A caption and MathML for each equation. One that comes to no number leads up to the next."""
    parts, leading = {}, []
    for about, tex, part in equations:
        leading.append((_(about), _converted(tex + " = $value" * bool(part), cell)))
        if part:
            parts[part], leading = leading, []
    return parts


@cache
def _converted(tex: str, cell: str) -> str:
    markup = convert(Template(tex).substitute(_BLANKS, cell=cell.upper()))
    return re.sub(r"<mi>(?=\w\w)", '<mi mathvariant="normal">', markup)
