"""A chapter's text, the reader's sentence, and the chapter's pictures of it."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import streamlit as st

from nmt.errors import NmtError
from nmt.lesson import LANGUAGES
from nmt.locale import Message
from nmt.storage import store
from nmt.text.languages import Languages
from nmt.text.lines import Lines
from nmt.text.markup.segments import is_in
from nmt.ui.learn import attention, beyond, problem, reading, training, transformer
from nmt.ui.learn.reader import Reader
from nmt.ui.shared import examples, kept, link, models
from nmt.ui.shared import reading as reading_of
from nmt.ui.shared.parts import errors_shown, literal
from nmt.ui.shared.words import _, each

EXAMPLES = "我昨天在公园看见了她。", "我可以借这本书吗？", "你住在哪里？"
_TO_TOP = "<script>/* {} */ document.querySelector('.st-key-contents').scrollIntoView()</script>"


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
    "self-attention": Chapter(
        Message("Self-attention"),
        Message("Every word asks every word"),
        attention.on_self_attention,
        attention.self_attention,
    ),
    "heads": Chapter(
        Message("Heads"), Message("Many heads"), attention.on_heads, attention.every_head
    ),
    "positions": Chapter(
        Message("Positions"),
        Message("Where a word stands"),
        transformer.on_positions,
        transformer.with_positions,
    ),
    "mask": Chapter(
        Message("Mask"), Message("No looking ahead"), attention.on_mask, attention.mask
    ),
    "block": Chapter(
        Message("Whole block"),
        Message("The whole Transformer"),
        transformer.on_block,
        transformer.whole_block,
    ),
    "language-model": Chapter(
        Message("Language model"),
        Message("From translation to a language model"),
        transformer.on_language_models,
        transformer.language_model,
    ),
}
LECTURES = {  # by their first chapters
    "vectors": Message("Lecture 1: Attention"),
    "self-attention": Message("Lecture 2: The Transformer"),
}


def show() -> None:
    keys = list(CHAPTERS)
    key = _choose(keys)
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


def _choose(keys: list[str]) -> str:
    """The lecture follows from the chapter, so the address needs only the latter."""
    state, now = st.session_state, keys.index(link.settle("chapter", keys, keys[0]))
    starts = [*map(keys.index, LECTURES), len(keys)]
    own = next(keys[start:end] for start, end in pairwise(starts) if now < end)
    names = {key: f"{n} {_(CHAPTERS[key].short)}" for n, key in enumerate(keys, 1)}
    look = {"required": True, "label_visibility": "collapsed"}
    state["lecture"] = own[0]
    with st.container(key="contents", gap="xsmall"):
        kept.choice(
            st.segmented_control,
            _("Lecture"),
            "lecture",
            list(LECTURES),
            own[0],
            format_func=each(LECTURES).get,
            on_change=lambda: state.update(chapter=state["lecture"]),
            **look,
        )
        return link.choice(
            st.pills, _("Chapter"), "chapter", own, own[0], format_func=names.get, **look
        )


def _turn(key: str) -> None:
    st.session_state.update(chapter=key, turned=True)


def _ask() -> Reader:
    chinese, english = Languages.of(LANGUAGES)
    if st.session_state.get("source") != english.code:  # English will do here too
        examples.open_with(chinese, lambda: EXAMPLES[0])
    label = _("Your sentence: type Chinese or English and press Enter, or take an example")
    text = link.text(label, "text", widget=st.text_area, height="content")
    link.put("text", text)  # even when empty
    examples.show(EXAMPLES, chinese.code)
    in_english = not chinese.reads(models.check_length(text)) and is_in(english, text)
    first, *others = Lines(text.splitlines(), store.REVERSE if in_english else LANGUAGES).sentences
    examples.reference(text)
    if others:
        st.caption(_("The lesson takes the first sentence."))
    beam = st.session_state["beam"]
    return Reader(_in_chinese(first, beam) if in_english else first, beam)


def _in_chinese(english: str, beam: int) -> str:
    """Shows what the model of the other direction makes of it, and gives its first sentence."""
    [sentence] = models.translate(store.reverse(), english, beam).sentences
    with st.container(gap=None, key="made-chinese"):
        st.html(f'<p class="nmt-english nmt-large">{reading_of.english(sentence, "made")}</p>')
        reading_of.pinyin(sentence)
        note = _(
            "{model} made this Chinese of your English, and it may have mistakes. The lesson's "
            "models translate it back.",
            model=store.reverse(),
        )
        st.caption(literal(note))
    if not Languages.of(LANGUAGES).source.might_be(sentence.text):
        raise NmtError("That gave no Chinese words to learn on. Type a whole sentence.")
    return Lines([sentence.text], LANGUAGES).sentences[0]
