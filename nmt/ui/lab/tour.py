"""Five sentences, each showing one thing. A test holds the captions against the shipped model."""

import streamlit as st

from nmt.config import DEFAULT_BEAM
from nmt.storage import store
from nmt.ui import link, models, words
from nmt.ui.parts import sentence_view

STOPS = {
    "order": "我昨天在公园看见了她。",
    "measure": "他买了三本书。",
    "dictionary": "我看见了一只刺猬。",
    "question": "你住在哪里？",
    "failure": "我没有不喜欢他。",
}


def show() -> None:
    stop = link.choice(
        st.pills,
        words.LAB_GROUPS["tour"],
        "stop",
        list(STOPS),
        "order",
        format_func={key: title for key, (title, _) in words.TOUR.items()}.get,
        required=True,
        label_visibility="collapsed",
    )
    st.write(words.TOUR[stop][1])
    st.text(STOPS[stop])
    sentence_view(models.translate(store.SHIPPED, STOPS[stop], DEFAULT_BEAM).sentences[0], "tour")
    if store.active() == store.SHIPPED:
        st.button(words.TOUR_OPEN, on_click=_open, args=(STOPS[stop],))
    else:
        st.caption(words.TOUR_SHIPPED)


def _open(text: str) -> None:
    st.session_state.update(text=text, lab="see")
