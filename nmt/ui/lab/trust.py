"""Trust: how sure the model is, and whether attention is the reason."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from nmt.config import VERDICT_CHRF
from nmt.lab import doubts
from nmt.lab.lab import Lab
from nmt.ui import words
from nmt.ui.parts import heatmap, two_places, verdict


def show(lab: Lab) -> None:
    sentence, found = lab.sentence, lab.doubts()
    st.write(verdict(sentence))
    st.caption(words.VERDICT_ABOUT.format(*VERDICT_CHRF) if sentence.verdict else words.NO_VERDICT)
    _marked(sentence.target, found.doubtful)
    st.caption(words.DOUBTFUL_ABOUT.format(share=doubts.DOUBTFUL))
    if sentence.attention:
        _marked(sentence.source[:-1], found.neglected)
        st.caption(words.NEGLECTED_ABOUT.format(weight=doubts.NEGLECTED))
    occlusion = lab.occlusion()
    left, right = two_places(sentence)
    with left:
        st.write(words.ATTENTION_MAP)
        if not sentence.attention:
            st.info(words.NO_ATTENTION)
        heatmap(sentence, "attention")
    with right:
        st.write(words.OCCLUSION_MAP)
        heatmap(sentence, "occlusion", occlusion.falls)
    judged = [agrees for agrees in occlusion.agrees if agrees is not None]
    if judged:
        st.write(words.AGREEMENT.format(same=sum(judged), judged=len(judged)))
    st.caption(words.OCCLUSION_ABOUT)


def _marked(tokens: Sequence[str], marked: Sequence[int]) -> None:
    spans = (
        f"<mark>{escape(token)}</mark>" if index in marked else escape(token)
        for index, token in enumerate(tokens)
    )
    st.html(f'<p class="nmt-marked">{" ".join(spans)}</p>')
