"""The first page: a sentence, its translation and its heatmap."""

import streamlit as st

from nmt.storage import checkpoint, store
from nmt.text.languages import Languages
from nmt.training.run import Run
from nmt.ui import kept, link, models
from nmt.ui.lab import panel
from nmt.ui.parts import heatmap, literal, verdict
from nmt.ui.words import _, shown
from nmt.views import captions
from nmt.views.translation import Sentence

EXAMPLES = (
    "我可以借这本书吗？",
    "我昨天在公园看见了一只刺猬。",
    "這件衣服三百五十塊。",
    "Anna住在北京。她是医生。",
)
_AT_ONCE = 10  # heatmaps; hundreds would stall the browser


def show() -> None:
    name = store.active()
    config = checkpoint.read_config(store.find(name))
    if (linked := link.take("model")) not in (None, name):  # a link never changes the model
        st.info(
            literal(
                _(
                    "This link was made with the model {linked}, and the active one is {active}.",
                    linked=linked[:60],
                    active=name,
                )
            )
        )
    source = Languages.of(config.languages).source
    examples = [example for example in EXAMPLES if source.might_be(example)]
    if st.session_state.get("source") != source.code:  # the first visit, or another language
        st.session_state["source"] = source.code
        st.session_state["text"] = examples[0] if examples else _sample(name)
    text = link.text(_("Type {language} and press Enter", language=source.name), "text")
    link.put("text", text)  # even when empty
    link.put("model", name, store.SHIPPED)
    if examples:
        st.pills(
            _("Examples"),
            examples,
            key="example",
            on_change=_take_example,
            label_visibility="collapsed",
        )
    translation = models.translate(name, text, st.session_state["beam"])
    with st.container(key="translation"):
        st.text(translation.text)
    for caution in dict.fromkeys(
        c for sentence in translation.sentences for c in sentence.cautions
    ):
        st.warning(literal(shown(caution)))
    if config.attention:
        st.caption(_(captions.HOW_TO_READ))
    else:
        st.info(_(captions.NO_HEATMAP))
    _sentences(translation.sentences)
    panel.show(
        name, config, source.sentences(text), translation.sentences, st.session_state["beam"]
    )


def _take_example() -> None:
    st.session_state["text"] = st.session_state["example"] or st.session_state["text"]
    st.session_state["example"] = None


def _sample(name: str) -> str:
    folder = store.find(name)
    return Run(folder).status().sample_text if (folder / store.PLAN).exists() else ""


def _sentences(sentences: list[Sentence]) -> None:
    first = 0
    if len(sentences) > _AT_ONCE:
        first = kept.choice(
            st.selectbox,
            _("Heatmaps of sentences"),
            "first",
            range(0, len(sentences), _AT_ONCE),
            0,
            format_func=lambda start: f"{start + 1}–{min(start + _AT_ONCE, len(sentences))}",
            width=200,
        )
    for number, sentence in enumerate(sentences[first : first + _AT_ONCE], first + 1):
        if len(sentences) > 1:
            st.text(f"{number}. {sentence.text}")
        heatmap(sentence, str(number), note=verdict(sentence))
