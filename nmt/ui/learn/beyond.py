"""The chapters on what attention does not show, and on what came after it."""

import streamlit as st

from nmt.lab.flow import flow
from nmt.lesson import measurements
from nmt.storage import store
from nmt.ui.learn.reader import Reader, to_try
from nmt.ui.shared import browser
from nmt.ui.shared.words import _
from nmt.views.figures import heatmaps
from nmt.views.figures.queries import lookup


def on_proof() -> str:
    return _(
        "The paper's attention is soft, and it often peaks beside the word that a person would "
        "pick. The model can still translate, because an annotation knows its neighbours too. "
        "The heatmap on the Translate page is tidier, but that did not come by itself: we "
        "**trained it towards word links**. A heatmap shows where a model looked. It does not "
        "prove why the model wrote a word."
    )


def proof(reader: Reader) -> None:
    stored = measurements.stored().models
    names = {store.BAHDANAU: _("The paper's attention"), store.SHIPPED: _("Our guided attention")}
    panels = []
    for model, title in names.items():
        share = stored[model].pointing
        line = _("{model}: pointing accuracy {share:.0f}%", model=model, share=share)
        panels.append((title, line, reader.lab(model).sentence))
    reader.show(heatmaps.in_pairs(panels, browser.room(), _), "proof", *names)
    reader.note_unknown_words()
    st.markdown(
        _(
            "The two accuracies are on news sentences, and the contest is not even: our model is "
            "larger, had far more text, and knows more words. It also adds three things to the "
            "paper's. **Guidance** rewards attention on linked words, so that the heatmap can be "
            "read. A **dictionary** lets it copy the English of the word that it looks at, so "
            "that rare words come through. **Coverage** tells it where it has already looked, to "
            "keep its place in a long sentence."
        )
    )
    to_try(
        _(
            "Test a heatmap in the lab. [Hide each word in turn]({hide}), and see whether the "
            "translation depends on the word that it looked at. Or [move the attention]({move}) "
            "yourself.",
            hide=reader.address_in_lab(lab="trust"),
            move=reader.address_in_lab(**{"lab": "what-if", "what-if": "move"}),
        )
    )


def on_transformers() -> str:
    return _(
        "You have now seen the core of a Transformer, under other names. The decoder's state asks "
        "a question, so it is the **query**. Each annotation is matched against it, as a **key**, "
        "and is mixed into the answer, as a **value**. This is the dot-product model of "
        "chapter 5, one step at a time. Where a word takes several steps, chapter 5's heatmap "
        "shows their mean."
    )


def transformers(reader: Reader) -> None:
    picture = lookup(flow(reader.lab(store.LUONG)), browser.room(), _)
    reader.show(picture, "transformers", store.LUONG)
    reader.note_unknown_words()
    to_try(_("Step through the sentence. Which rows change from step to step, and which never do?"))
    st.markdown(
        _(
            "A Transformer keeps this step, and drops the GRU. The second lecture shows what "
            "takes its place, on a Transformer that had the same pairs as these models."
        )
    )
