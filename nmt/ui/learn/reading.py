"""The chapters on how the network reads and writes."""

import numpy as np
import streamlit as st

from nmt.corpus import hsk_corpus
from nmt.drawing.heatmap import Label
from nmt.lab.flow import embeddings, flow
from nmt.lesson.contexts import Contexts
from nmt.storage import checkpoint, store
from nmt.ui.learn.reader import Reader, to_try
from nmt.ui.shared import browser, link, models, tab_model
from nmt.ui.shared.parts import errors_shown, literal
from nmt.ui.shared.words import _
from nmt.views.figures import labels
from nmt.views.figures.network import diagram
from nmt.views.figures.vectors import embedding_strips, use_strips

CAN, WILL = "她会游泳。", "他明天会来。"
_NEIGHBOURS = 5


def on_vectors() -> str:
    return _(
        "A network can only compute with numbers. So the sentence is cut into words, and each "
        "word looks up its own list of numbers, a **vector** called its **embedding**. The "
        "numbers start out random, and training moves them. No single one means anything, but "
        "words that are used alike tend to end up with similar vectors. The English beside each "
        "word comes from a dictionary, to help you read. The lesson's models never see it."
    )


def vectors(reader: Reader) -> None:
    lab, room = reader.lab(), browser.room()
    words, journey = labels.of_source(lab.sentence, _), lab.journey()
    reader.show(
        embedding_strips(words, journey.embeddings[: len(words)], room, _),
        "vectors",
        store.BAHDANAU,
    )
    reader.note_unknown_words()
    to_try(
        _(
            "Pick a word, and see which words have the most similar vectors. The number is the "
            "cosine: 1 for the same direction, and about 0 for unrelated vectors."
        )
    )
    place = reader.pick_word(store.BAHDANAU, journey.known)
    with errors_shown():
        near = lab.neighbours(journey.words[place])[:_NEIGHBOURS]
        named = [words[place], *(Label(n.word, labels.gloss(n.meaning), n.meaning) for n in near)]
        rows = np.vstack([journey.embeddings[place], embeddings(lab, [n.word for n in near])])
        cosines = [1, *(n.similarity for n in near)]
        reader.show(embedding_strips(named, rows, room, _, cosines), "neighbours", store.BAHDANAU)


def on_network() -> str:
    return _(
        "The **encoder** reads the words with a GRU, a cell that carries a state from word to "
        "word. It reads both ways, and leaves one **annotation** for each word. The **decoder** "
        "then writes, one word or piece of a word at a time. Before each one, it scores every "
        "annotation, and mixes them into a **context** by those scores. That is **attention**. "
        "Each strip shows 16 of a vector's numbers. A piece after a hyphen lengthens the word "
        "before it."
    )


def network(reader: Reader) -> None:
    picture = st.container()
    to_try(
        _(
            "Press Play, and watch the lines move from word to word. Then choose the model "
            "without attention below, and see which parts are gone."
        )
    )
    model = link.choice(
        st.segmented_control,
        _("Model"),
        "network",
        [store.NO_ATTENTION, store.BAHDANAU, store.LUONG, store.SHIPPED],
        store.BAHDANAU,
        format_func=tab_model.label,
        required=True,
    )
    with picture:
        config = checkpoint.read_config(store.find(model))
        reader.show(diagram(flow(reader.lab(model)), config, browser.room(), _), "network", model)
        if model in store.LESSONS:
            reader.note_unknown_words()


def on_context() -> str:
    return _(
        "A word's embedding is the same in every sentence. Its **annotation** is not, because the "
        "encoder has read the words around it. 会 can mean “can” or “will”. No one marked which, "
        "yet the nearest annotation of 会 mostly has the same sense. The split is not clean, since "
        "the neighbouring words count too. Below are the HSK sentences, written for learners, in "
        "which your word's annotation is nearest and farthest. They are read by the larger "
        "shipped model, which never trained on them."
    )


def context(reader: Reader) -> None:
    to_try(_("Take each of these two sentences, and read the English of the nearest ones."))
    with st.container(horizontal=True):
        for text, english in (
            (CAN, _("She can swim.")),
            (WILL, _("He will come tomorrow.")),
        ):
            st.button(f"{text} {english}", on_click=_take, args=(text,))
    version = models.version(store.SHIPPED)
    with st.spinner(_("The encoder is reading the HSK sentences. This happens once.")):
        contexts = _contexts(version)
    merits = [(word == "会") + (count > 0) for word, count in contexts.counts(reader.text)]
    place = reader.pick_word(store.SHIPPED, merits)
    ranked = contexts.ranked(reader.text, place)
    reader.show(use_strips(ranked, browser.room(), _), "context", store.SHIPPED)
    word = ranked[0].words[place]
    note = _("Uses of {word} in the HSK sentences: {count:,}.", word=word, count=len(ranked) - 1)
    st.caption(literal(note))


def _take(text: str) -> None:
    st.session_state["text"] = text
    link.forget("word")  # even if the sentence is the same, 会 is what the button is for


@st.cache_resource(max_entries=1, show_spinner=False)
def _contexts(model: models.Version) -> Contexts:
    return Contexts(models.cached_translator(model), hsk_corpus().pairs)
