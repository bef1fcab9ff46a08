"""The next token's distribution at each step, from two decoders side by side."""

from collections.abc import Sequence

from nmt.drawing import svg
from nmt.drawing.svg import Block
from nmt.views.figures import labels
from nmt.views.figures.data import Figure, Frame, Guesses, Words

_ROW, _NAME, _NUMBER = 22, 96, 50  # pixels


def distributions(
    written: Sequence[str], panels: Sequence[Guesses], temperature: float, room: int, _: Words
) -> Figure:
    """A frame for each step. Both decoders are fed the tokens that were `written`."""
    width = svg.half(room)
    left, right = (
        svg.stacked(
            [
                svg.paragraph(panel.title, width, 16, font_weight="bold"),
                svg.layered([_bars(likeliest, width, _) for likeliest in panel.steps]),
                svg.paragraph(_("Whole texts, drawn at random:"), width, 13, opacity=0.8),
                *(svg.paragraph(text or "–", width, 15) for text in panel.samples),
            ],
            5,
        )
        for panel in panels
    )
    frames, so_far = [], ""
    for i, token in enumerate(written):
        caption = _("Temperature {t:g}. What follows “{words}”?", t=temperature, words=so_far[-90:])
        first = _("Temperature {t:g}. What comes first?", t=temperature)
        frames.append(Frame(caption if i else first, i, 2))
        lengthens = token.startswith("-") and token[1:]
        so_far = (so_far + (lengthens or " " * token[0].isalnum() + token)).strip()
    about = _("The likeliest next pieces, and texts drawn from them")
    return Figure(svg.document(svg.beside(left, right, room), about), frames)


def _bars(likeliest: Sequence[tuple[str, float]], width: float, _: Words) -> Block:
    rest = _("(all others)"), max(0, 1 - sum(share for token, share in likeliest))
    longest, parts = width - _NAME - _NUMBER, []
    for n, (token, share) in enumerate([*likeliest, rest]):
        name = svg.text(_NAME - 6, 15, labels.named(token, _), 15, _NAME - 8, text_anchor="end")
        colour = svg.BLUE if n < len(likeliest) else svg.GREY
        bar = svg.box(_NAME, 2, longest * share + 0.5, _ROW - 5, colour)
        number = svg.text(_NAME + longest * share + 5, 15, f"{share:.1%}", 13, text_anchor="start")
        parts.append(svg.moved(name + bar + number, 0, n * _ROW))
    return Block(width, _ROW * len(parts), "".join(parts))
