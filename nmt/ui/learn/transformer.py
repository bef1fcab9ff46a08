"""The chapters on the rest of a Transformer: positions, the whole block, and a language model."""

import streamlit as st

from nmt.lab import sampling
from nmt.lab.flow import transformer_flow
from nmt.lab.heads import every_head, silenced
from nmt.lesson import measurements
from nmt.lesson.orders import orders
from nmt.storage import store
from nmt.storage.store import TRANSFORMER
from nmt.ui.lab import controls
from nmt.ui.learn import problem
from nmt.ui.learn.reader import Reader, to_try
from nmt.ui.shared import browser, link, once
from nmt.ui.shared.parts import errors_shown, table
from nmt.ui.shared.words import _
from nmt.views.figures import block, guesses, heatmaps, labels, positions
from nmt.views.figures.data import Guesses

_LIKELIEST, _SAMPLES, _DRAWS = 6, 4, 100


def on_positions() -> str:
    return _(
        "A GRU reads in order. Self-attention does not: it sees a bag of words. So a vector for "
        "each **position** is added to the word's embedding. It is not learned, but made of sine "
        "and cosine waves, from quick to slow, like the hands of a clock."
    )


def with_positions(reader: Reader) -> None:
    lab, room = reader.lab(TRANSFORMER), browser.room()
    words = labels.of_source(lab.sentence, _)
    vectors = transformer_flow(lab.core, lab.decoded).positions
    reader.show(positions.encodings(words, vectors, room, _), "positions", TRANSFORMER)
    reader.note_unknown_words()
    to_try(
        _(
            "Step through the shuffles below. The strip under a word is its annotation. On which "
            "side does a word keep its strip when it moves?"
        )
    )
    with errors_shown():
        shuffled = positions.shuffles(words, orders(lab, reader.beam), room, _)
        reader.show(shuffled, "shuffles", TRANSFORMER)
    st.markdown(
        _(
            "Without positions, every order of the words is the same sentence to the model. Only "
            "the encoder's positions are taken away here. The model was trained with them, so it "
            "often translates worse without."
        )
    )


def on_block() -> str:
    return _(
        "Now put the parts together. An encoder **layer** is self-attention, and then a "
        "**feed-forward** network that works on each word alone. A decoder layer has "
        "cross-attention between those two. Each part's output is added to its input, and the "
        "sum is normalised. The grey boxes are one layer of each, and their lines are the mean of "
        "its heads. Each strip shows 16 of a vector's numbers."
    )


def whole_block(reader: Reader) -> None:
    lab = reader.lab(TRANSFORMER)
    flow, layer = transformer_flow(lab.core, lab.decoded), controls.layer(lab.core.config)
    reader.show(block.diagram(flow, layer, browser.room(), _), "block", TRANSFORMER)
    reader.note_unknown_words()
    to_try(_("Press Play. Then choose another layer, and see how its lines differ."))
    _four_models(reader)


def _four_models(reader: Reader) -> None:
    titles = _("No attention"), "Bahdanau", "Luong", "Transformer"
    names, stored = dict(zip(store.LESSONS, titles, strict=True)), measurements.stored().models
    st.markdown(
        _(
            "Here are **all four models** on your sentence. They had the same pairs, and went "
            "through them equally often. The Transformer's heatmap is the mean of its middle "
            "layer's cross-attention heads."
        )
    )
    panels = [(title, model, reader.lab(model).sentence) for model, title in names.items()]
    reader.show(heatmaps.in_pairs(panels, browser.room(), _), "four-models", *names)
    rows = [(names[m], f"{stored[m].bleu:.1f}", f"{stored[m].weights:,}") for m in names]
    table((_("Model"), "BLEU", _("All weights")), rows)
    problem.by_length({title: stored[model].bleu_by_length for model, title in names.items()})


def on_language_models() -> str:
    return _(
        "At each step, the decoder gives a probability to every piece that could come next. "
        "Translating searches for a likely sentence. A chatbot instead **samples**: it draws one "
        "piece at random by those probabilities, and goes on from there. The scores are first "
        "divided by a **temperature**. A low one favours the likeliest piece, and a high one "
        "gives the others a chance."
    )


def language_model(reader: Reader) -> None:
    lab = reader.lab(TRANSFORMER)
    with once.container("sampling", horizontal=True, vertical_alignment="center", gap="medium"):
        temperature = controls.temperature("temperature", 1.0)
        draw = link.settle("draw", range(_DRAWS), 0)
        again = {"draw": (draw + 1) % _DRAWS}
        st.button(_("Draw again"), on_click=st.session_state.update, kwargs=again)
    cross = [head for head in every_head(lab.core.config) if head[0] == "cross"]
    cores = {_("With the encoder"): lab.core, _("Without the encoder"): silenced(lab.core, cross)}
    panels = [
        Guesses(
            title,
            [
                [choice[1:] for choice in step]
                for step in sampling.next_tokens(core, lab.decoded, temperature, _LIKELIEST)
            ],
            sampling.samples(core, lab.decoded.given, temperature, _SAMPLES, draw),
        )
        for title, core in cores.items()
    ]
    written = [step.written.label for step in lab.steps()]
    drawn = guesses.distributions(written, panels, temperature, browser.room(), _)
    reader.show(drawn, "language-model", TRANSFORMER)
    reader.note_unknown_words()
    to_try(_("Lower the temperature until the drawn texts agree. Then raise it until they break."))
    st.markdown(
        _(
            "**Without the encoder**, all cross-attention is silenced, so the decoder knows "
            "nothing of your sentence. What is left is masked self-attention and feed-forward "
            "layers that guess the next piece: a **language model**. Ours guesses badly, since it "
            "was never trained to do without. A model such as GPT is this half alone, far larger, "
            "and trained on plain text. To make it translate, you put the source sentence before "
            "the words that it writes."
        )
    )
