"""Five sentences, each showing one thing. A test holds the captions against the shipped model."""

import streamlit as st

from nmt.config import DEFAULT_BEAM
from nmt.locale import Message
from nmt.storage import store
from nmt.ui.shared import link, models
from nmt.ui.shared.parts import literal, sentence_view, verdict
from nmt.ui.shared.words import _, shown

STOPS = {
    "order": "我昨天在公园看见了她。",
    "measure": "他买了三本书。",
    "dictionary": "刺猬在睡觉。",
    "question": "你住在哪里？",
    "failure": "我没有不相信你。",
}
TOUR = {
    "order": (
        Message("Word order"),
        Message(
            "Chinese puts time and place before the verb, and English after it. So the "
            "bright cells jump: “saw” looks ahead to 看见, then “park” and “yesterday” look "
            "back to 公园 and 昨天."
        ),
    ),
    "measure": (
        Message("A measure word"),
        Message(
            "本 is the measure word for books. English has none, so no word's attention "
            "peaks on it: “three” looks at 三, and “books” at 书."
        ),
    ),
    "dictionary": (
        Message("From the dictionary"),
        Message(
            "“hedgehog” is not in the model's own English vocabulary. Attention lands on "
            "刺猬, and the model copies that word's gloss from the dictionary."
        ),
    ),
    "question": (
        Message("A question"),
        Message(
            "A Chinese question word stays where its answer would stand. English moves it "
            "to the front, so the very first word, “Where”, looks at 哪里 near the end."
        ),
    ),
    "failure": (
        Message("A failure"),
        Message(
            "This means “I didn't doubt you”, and the model writes the opposite. "
            "“didn't” looks at 没有, and no word's attention peaks on the second negation, "
            "不. Yet its confidence is high: a model can be sure and wrong. The caution comes "
            "from a separate check, which counts the negations on each side."
        ),
    ),
}


def show() -> None:
    stop = link.choice(
        st.pills,
        _("Tour"),
        "stop",
        list(STOPS),
        "order",
        format_func={key: _(title) for key, (title, caption) in TOUR.items()}.get,
        required=True,
        label_visibility="collapsed",
    )
    st.write(_(TOUR[stop][1]))
    st.text(STOPS[stop])
    [sentence] = models.translate(store.SHIPPED, STOPS[stop], DEFAULT_BEAM).sentences
    sentence_view(sentence, "tour", verdict(sentence))
    for caution in sentence.cautions:
        st.caption(literal(shown(caution)))
    if store.active() == store.SHIPPED:
        st.button(_("Take this sentence into the lab"), on_click=_open, args=(STOPS[stop],))
    else:
        st.caption(_("The tour always uses the shipped model."))


def _open(text: str) -> None:
    st.session_state.update(text=text, lab="see", lesson="", source="zh")
