"""A chapter's text, the reader's sentence, and the chapter's pictures of it."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from nmt.lesson import LANGUAGES
from nmt.locale import Message
from nmt.text.languages import Languages
from nmt.text.lines import Lines
from nmt.ui.learn import beyond, problem, reading, training
from nmt.ui.learn.reader import Reader
from nmt.ui.shared import examples, link, models
from nmt.ui.shared.parts import errors_shown
from nmt.ui.shared.words import _

EXAMPLES = "我昨天在公园看见了她。", "我可以借这本书吗？", "你住在哪里？"
_TO_TOP = "<script>/* {} */ document.querySelector('.st-key-chapter').scrollIntoView()</script>"


class Chapter(NamedTuple):
    short: str
    title: str
    text: Callable[[], str]
    pictures: Callable[[Reader], None]


CHAPTERS = {
    "vectors": Chapter(
        Message("Vectors"), Message("Words become vectors"), reading.on_vectors, reading.vectors
    ),
    "network": Chapter(
        Message("Network"),
        Message("The encoder reads, and the decoder writes"),
        reading.on_network,
        reading.network,
    ),
    "bottleneck": Chapter(
        Message("Bottleneck"), Message("The bottleneck"), problem.on_bottleneck, problem.bottleneck
    ),
    "learned": Chapter(
        Message("Learning"),
        Message("Attention is learned"),
        training.on_learning,
        training.learning,
    ),
    "scores": Chapter(
        Message("Scores"), Message("Ways to score"), training.on_scores, training.scores
    ),
    "context": Chapter(
        Message("In context"), Message("A word in context"), reading.on_context, reading.context
    ),
    "proof": Chapter(
        Message("No proof"), Message("Attention is no proof"), beyond.on_proof, beyond.proof
    ),
    "transformers": Chapter(
        Message("Transformers"),
        Message("On to Transformers"),
        beyond.on_transformers,
        beyond.transformers,
    ),
}


def show() -> None:
    keys = list(CHAPTERS)
    names = {key: f"{n} {_(CHAPTERS[key].short)}" for n, key in enumerate(keys, 1)}
    key = link.choice(
        st.pills,
        _("Chapter"),
        "chapter",
        keys,
        keys[0],
        format_func=names.get,
        required=True,
        label_visibility="collapsed",
    )
    link.put("chapter", key)  # the first has an address too
    chapter, place = CHAPTERS[key], keys.index(key)
    st.subheader(f"{place + 1}. {_(chapter.title)}", anchor=False)
    with st.container(key="lesson-text"):
        st.markdown(chapter.text())
    with st.container(key=f"chapter-{key}"), errors_shown():
        chapter.pictures(_ask())
    with st.container(horizontal=True):
        for other, arrow, side in ((place - 1, "← {}", "previous"), (place + 1, "{} →", "next")):
            if 0 <= other < len(keys):
                title = arrow.format(_(CHAPTERS[keys[other]].title))
                st.button(title, key=f"{side}-chapter", on_click=_turn, args=(keys[other],))
    if st.session_state.pop("turned", False):
        st.html(_TO_TOP.format(key), unsafe_allow_javascript=True)


def _turn(key: str) -> None:
    st.session_state.update(chapter=key, turned=True)


def _ask() -> Reader:
    source = Languages.of(LANGUAGES).source
    examples.open_with(source, lambda: EXAMPLES[0])
    label = _("Your sentence: type Chinese and press Enter, or take an example")
    text = link.text(label, "text", widget=st.text_area, height="content")
    link.put("text", text)  # even when empty
    examples.show(EXAMPLES)
    first, *others = Lines(models.check_length(text).splitlines(), LANGUAGES).sentences
    examples.reference(text)
    if others:
        st.caption(_("The lesson takes the first sentence."))
    return Reader(first, st.session_state["beam"])
