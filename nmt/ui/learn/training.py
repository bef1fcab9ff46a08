"""The chapters on what training makes of attention."""

from pathlib import Path

import streamlit as st

from nmt.lesson import measurements
from nmt.lesson.snapshots import Snapshots, Stage
from nmt.storage import store
from nmt.ui.learn.reader import Reader, to_try
from nmt.ui.shared import browser, models
from nmt.ui.shared.parts import table
from nmt.ui.shared.words import _
from nmt.views.figures import heatmaps
from nmt.views.figures.data import Figure


def on_learning() -> str:
    return _(
        "No one told this model which words belong together. Training only rewarded it for "
        "predicting the next English word, and looking at the right Chinese word turned out to "
        "help. Below is the same model at several steps of its training. Each is fed the finished "
        "model's translation, so the rows stay the same. **Pointing accuracy** is how often a "
        "row's brightest cell is on a word that people linked to it, in news sentences. News is "
        "hard for so small a model, and the accuracy stays low."
    )


def learning(reader: Reader) -> None:
    model, finished = models.version(store.BAHDANAU), reader.lab().sentence.text
    measured = {growth.steps: growth for growth in measurements.stored().snapshots}
    with st.spinner(_("Loading the model. The first time takes a few seconds.")):
        _snapshots(model)

    def draw(count: int | None) -> Figure:
        panels = []
        for steps, own, forced in _stages(model, reader.text, finished, reader.beam, count):
            title = _("After {steps:,} steps", steps=steps) if steps else _("Before training")
            bleu, pointing = measured[steps][1:]
            scores = _(
                "BLEU {bleu:.1f}, pointing accuracy {pointing:.0f}%", bleu=bleu, pointing=pointing
            )
            panels.append((title, scores, own, forced))
        return heatmaps.series(panels, browser.room(), _)

    reader.show_opening_first(draw, "learning", store.BAHDANAU)
    reader.note_unknown_words()
    to_try(
        _(
            "Drag the slider. At first the attention is spread evenly. Find the step at which "
            "the bright cells appear. Is the model's own translation right by then?"
        )
    )


@st.cache_resource(max_entries=64, show_spinner=False)
def _stages(
    model: models.Version, text: str, translation: str, beam: int, count: int | None
) -> list[Stage]:
    return _snapshots(model).stages(text, translation, beam, count)


@st.cache_resource(max_entries=1, show_spinner=False)
def _snapshots(model: models.Version) -> Snapshots:
    return Snapshots(Path(model[0]))


def on_scores() -> str:
    return _(
        "Attention needs a score for how well the decoder's state $s$ fits an annotation $h$. "
        "Bahdanau's **additive** score is a small network with weights of its own, "
        "$v_a^\\top \\tanh(W_a s + U_a h)$. Luong's is just the **dot product** $s^\\top h$, which "
        "is large when the two vectors point the same way. It needs no weights, and it is the "
        "one that Transformers took up."
    )


def scores(reader: Reader) -> None:
    stored = measurements.stored().models
    names = {store.BAHDANAU: _("Additive"), store.LUONG: _("Dot product")}
    panels = [(title, model, reader.lab(model).sentence) for model, title in names.items()]
    reader.show(heatmaps.in_pairs(panels, browser.room(), _), "scores", *names)
    reader.note_unknown_words()
    rows = [
        (title, f"{m.bleu:.1f}", f"{m.pointing:.0f}%", f"{m.scoring_weights:,}", f"{m.weights:,}")
        for title, m in ((title, stored[model]) for model, title in names.items())
    ]
    table(
        (_("Score"), "BLEU", _("Pointing accuracy"), _("Weights in the score"), _("All weights")),
        rows,
    )
    st.markdown(
        _(
            "The two translate about equally well, {gap:.1f} BLEU apart, and each was trained only "
            "once. The dot-product model points at the right word more often. That need not come "
            "from its score: its decoder also reads the last word before it looks, and Bahdanau's "
            "looks first.",
            gap=abs(round(stored[store.BAHDANAU].bleu, 1) - round(stored[store.LUONG].bleu, 1)),
        )
    )
    to_try(_("Take a few examples. Do the two models look at the same words?"))
