"""The first page: a sentence, its translation and its heatmap."""

import streamlit as st

from nmt.corpus.columns import language_name
from nmt.storage import checkpoint, store
from nmt.text.characters import split_sentences
from nmt.training.run import Run
from nmt.ui import link, models, words
from nmt.ui.lab import panel
from nmt.ui.parts import heatmap, literal, verdict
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
        st.info(literal(words.OTHER_MODEL.format(linked=linked[:60], active=name)))
    source = config.languages.partition("-")[0]
    if st.session_state.get("source") != source:  # the first visit, or a model of another language
        st.session_state["source"] = source
        st.session_state["text"] = EXAMPLES[0] if config.chinese else _sample(name)
    ask = (
        words.ASK
        if config.chinese
        else words.ASK_OTHER.format(language=words.message(language_name(source)))
    )
    text = link.text(ask, "text")
    link.put("text", text)  # even when empty
    link.put("model", name, store.SHIPPED)
    if config.chinese:
        st.pills(
            words.EXAMPLES_LABEL,
            EXAMPLES,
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
        st.warning(literal(words.message(caution)))
    if config.attention:
        st.caption(words.HOW_TO_READ.format(end=words.END))
    else:
        st.info(words.NO_HEATMAP)
    _sentences(translation.sentences)
    panel.show(name, split_sentences(text, config.chinese), st.session_state["beam"])


def _take_example() -> None:
    st.session_state["text"] = st.session_state["example"] or st.session_state["text"]
    st.session_state["example"] = None


def _sample(name: str) -> str:
    folder = store.find(name)
    return Run(folder).status().sample_text if (folder / store.PLAN).exists() else ""


def _sentences(sentences: list[Sentence]) -> None:
    first = 0
    if len(sentences) > _AT_ONCE:
        first = st.selectbox(
            words.WHICH_SENTENCES,
            range(0, len(sentences), _AT_ONCE),
            format_func=lambda start: f"{start + 1}–{min(start + _AT_ONCE, len(sentences))}",
            width=200,
        )
    for number, sentence in enumerate(sentences[first : first + _AT_ONCE], first + 1):
        if len(sentences) > 1:
            st.text(f"{number}. {sentence.text}")
        heatmap(sentence, str(number))
        st.caption(verdict(sentence))
