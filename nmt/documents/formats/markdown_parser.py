"""markdown-it with the usual extensions, made to say where each inline token came from."""

from collections.abc import Callable
from functools import cache

import regex
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from nmt.config import MAX_NESTING
from nmt.text.markup.placeholders import PLACEHOLDER

DEEPEST = 2 * MAX_NESTING + 4  # a list takes two of the parser's levels
# What other programs read in Markdown, and CommonMark takes for text.
_FOREIGN = regex.compile(
    r"(?<attributes>\{[#.:][^{}\n]{0,200}\})|\[\[[^\[\]\n]{1,200}\]\]|:[a-z][a-z0-9_+]{1,30}:"
    r"|\\\([^\n]{1,300}?\\\)|(?s:\\\[(?=[^\]]{0,20}\\[A-Za-z]|\n).{1,500}?\\\])"
    rf"|(?!<)(?:{PLACEHOLDER.pattern})",
    regex.V1,
)
_LOCATED = "escape backticks link image autolink html_inline math_inline footnote_ref".split()

_Rule = Callable[[StateInline, bool], bool]


@cache
def parser(blocks: bool = True, inline: bool = True) -> MarkdownIt:
    """For a text's `blocks`, for what is `inline` in one of them, or for both."""
    deepest = DEEPEST if blocks else 20  # each bracket costs time for each level
    md = MarkdownIt(options_update={"maxNesting": deepest, "inline_definitions": not inline})
    md.enable(["table", "strikethrough"])
    md.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    md.use(dollarmath_plugin, allow_digits=False, allow_blank_lines=False, double_inline=True)
    md.use(amsmath_plugin).use(admon_plugin)
    md.use(container_plugin, "any", validate=lambda *_: True)
    rules = dict(zip(md.inline.ruler.get_active_rules(), md.inline.ruler.getRules(""), strict=True))
    for name in _LOCATED:
        md.inline.ruler.at(name, _located(rules[name]))
    md.inline.ruler.before("escape", "foreign", _foreign)
    md.add_render_rule("foreign", lambda self, *given: self.rules["text"](*given))
    return md if inline else md.disable("inline")


def _located(rule: _Rule) -> _Rule:
    """The last token that the rule makes gets all of its source, and where a link's label ends."""

    def located(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if len(state.tokens) > count:
            token = state.tokens[-1]
            token.meta["source"] = state.src[start : state.pos]
            if token.type == "image" or (token.type == "link_close" and state.src[start] == "["):
                opening = start + (token.type == "image")
                token.meta["label"] = state.md.helpers.parseLinkLabel(state, opening) - start
        return True

    return located


def _foreign(state: StateInline, silent: bool) -> bool:
    if not (found := _FOREIGN.match(state.src, state.pos, state.posMax)):
        return False
    if found[0].startswith("[") and state.src.startswith("(", found.end()):  # [[1]](a link)
        return False
    if not silent:
        token = state.push("foreign", "", 0)
        token.content, token.info = found[0], "attributes" if found["attributes"] else ""
        token.meta["source"] = found[0]
    state.pos = found.end()
    return True
