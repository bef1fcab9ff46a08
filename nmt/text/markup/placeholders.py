"""The placeholders of templates and format strings, such as {{ID}}, {count} and %s."""

import regex

from nmt.text.markup.paragraph import Kind

PLACEHOLDER = regex.compile(
    r"\{\{\{?[^{}\n]{0,200}\}\}\}?|\{%[^\n%]{0,200}%\}"
    r"|[$#%]?\{(?! )[[ -~]--[{}]]{0,80}\}|\$\{\w{1,80}\}"
    r"|%[A-Z_]{2,40}%|\$[A-Za-z_][A-Za-z0-9_]{1,40}|</?[A-Za-z][-A-Za-z0-9_]{0,40} ?/?>"
    r"|(?<![0-9])%(?:[0-9]{1,2}\$|\(\w{1,40}\))?[-+#]?[0-9]{0,3}(?:\.[0-9]{1,2})?l{0,2}[sdifurx@]"
    r"(?![A-Za-z])|(?<![0-9A-Za-z])%[1-9](?![0-9A-Za-z])|%%",
    regex.V1,
)
COUNT = regex.compile(r"(?i)%.*[difu]|\W+(?:n|\w*(?:count|num|number|total))\W+")


def masked(text: str, pattern: regex.Pattern[str] = PLACEHOLDER) -> str:
    """The same length, with each placeholder's characters as those of an atom."""
    return pattern.sub(lambda found: Kind.WORD * len(found[0]), text)
