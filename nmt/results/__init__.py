"""What a translation is: plain data."""

from dataclasses import dataclass, field
from pathlib import Path

from nmt.results import notebook

LINKED = 0.2  # the least attention at which two words count as partners


@dataclass(frozen=True)
class Sentence:
    """One translated sentence.

    `attention[t][s]` is the weight of `target[t]` on `source[s]`, and each row sums to 1. It is
    empty for a model without attention. `source` holds the words as typed, then the end marker;
    `pinyin` and `meanings` run beside it, and `probabilities` beside `target`. So do
    `target_pinyin` and `target_meanings`, which are empty unless the translation is Chinese.
    """

    text: str
    source: list[str]
    target: list[str]
    attention: list[list[float]]
    pinyin: list[str]
    meanings: list[str]
    cautions: list[str]
    probabilities: list[float]
    confidence: float  # from 0 to 1: the geometric mean of the steps' probabilities
    verdict: str  # "good", "fair" or "poor"; empty for a model without thresholds
    edited: bool  # whether a user chose any of its words, its segmentation or its attention
    target_pinyin: list[str] = field(default_factory=list)
    target_meanings: list[str] = field(default_factory=list)

    def save(self, path: str | Path) -> None:
        """Write the heatmap as an .svg or an .html file."""
        from nmt.drawing.heatmap import Label  # Plotly is slow to load
        from nmt.results import saving

        across = list(map(Label, self.source, self.pinyin, self.meanings))
        title = self.text + " (edited)" * self.edited
        saving.save(Path(path).expanduser(), title, across, self.target, self.attention)

    def _repr_html_(self) -> str:
        table = self.attention and notebook.heatmap(self.source, self.target, self.attention)
        return notebook.heading(self.text, self.edited) + (table or "<p>No attention.</p>")


@dataclass(frozen=True)
class Translation:
    """A text, translated sentence by sentence."""

    input: str
    text: str
    sentences: list[Sentence]

    def _repr_html_(self) -> str:
        return "".join(sentence._repr_html_() for sentence in self.sentences)
