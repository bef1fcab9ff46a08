"""Source words with a gloss, for a reader who knows no Chinese."""

import re

from nmt.drawing import svg
from nmt.drawing.heatmap import Label
from nmt.results import Sentence
from nmt.text.vocabulary import END_MARKER
from nmt.views import captions
from nmt.views.figures.data import Words


def named(token: str, _: Words) -> str:
    return f"({_(captions.END)})" if token == END_MARKER else token


def gloss(meaning: str) -> str:
    """The first sense, without its remarks. A particle has only a remark."""
    bare = re.sub(r"\([^)]*\)?", "", meaning).strip(" ;)")
    if meaning.startswith("(") and not bare:
        return re.sub(r"^\(marks\s+an?\s+", "(", re.split("[,;)]", meaning)[0]) + ")"
    return bare.split(";")[0].strip().removeprefix("to ")


def of_source(sentence: Sentence, _: Words) -> list[Label]:
    parts = zip(sentence.source, sentence.pinyin, sentence.meanings, strict=True)
    return [Label(named(w, _), gloss(m), f"{named(w, _)} {p}\n{m}".strip()) for w, p, m in parts]


def over_column(label: Label, x: float, width: float) -> str:
    """A column's heading: the word over up to two lines of gloss, 46 pixels tall in all."""
    first, _, rest = label.gloss.partition(" ")
    lines = [first, rest] if svg.ems(label.gloss) * 12 > width else [label.gloss]
    return svg.group(
        svg.text(x, 17, label.word, 14 if label.word[0].isascii() else 18, width - 2),
        *(
            svg.text(x, 32 + 11 * n, line, 13 - len(lines), width - 2, opacity=0.8)
            for n, line in enumerate(lines)
        ),
        title=label.about,
    )
