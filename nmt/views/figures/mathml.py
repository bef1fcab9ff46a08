"""The equations that a click on the diagram shows. The browser fills in their blanks."""

import re
from functools import lru_cache
from string import Template

from latex2mathml.converter import convert

from nmt.config import ModelConfig
from nmt.views import equations


@lru_cache(8)
def by_part(config: ModelConfig) -> dict[str, list[tuple[str, str]]]:
    """A caption and MathML for each equation. One that comes to no number leads up to the next."""
    account = equations.ACCOUNTS[config.architecture]
    blanks = {name: rf"\text{{@{name}}}" for name in ("i", "p", "j", "before", "after", "value")}
    parts, leading = {}, []
    for about, tex, part in (*account.encoder(config), *account.equations(config)):
        whole = Template(tex + " = $value" * bool(part))
        markup = convert(whole.substitute(blanks, cell=config.cell.upper()))
        leading.append((about, re.sub(r"<mi>(?=\w\w)", '<mi mathvariant="normal">', markup)))
        if part:
            parts[part], leading = leading, []
    return parts
