"""Trust: how sure the model is, and whether attention is the reason."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from nmt.config import VERDICT_CHRF
from nmt.lab import doubts
from nmt.ui.lab.study import Study
from nmt.ui.shared.parts import heatmap, two_places, verdict
from nmt.ui.shared.words import _


def show(study: Study) -> None:
    lab = study.lab
    sentence, found = lab.sentence, lab.doubts()
    fair, good = VERDICT_CHRF
    st.write(verdict(sentence))
    st.caption(
        _(
            "Confidence is the geometric mean of the pieces' probabilities. This model's "
            "thresholds are where its held-out pairs reached a chrF of {fair} and of "
            "{good}. It can be sure and wrong.",
            fair=fair,
            good=good,
        )
        if sentence.verdict
        else _("This model had too few held-out pairs to set the thresholds of a verdict.")
    )
    _marked(sentence.target, found.doubtful)
    st.caption(
        _(
            "A marked word is doubtful: its probability was under {share:.0%}.",
            share=doubts.DOUBTFUL,
        )
    )
    if sentence.attention:
        _marked(sentence.source[:-1], found.neglected)
        st.caption(
            _(
                "A marked word got under {weight} of attention in all. It may have been "
                "dropped, or need no word of its own.",
                weight=doubts.NEGLECTED,
            )
        )
    occlusion = lab.occlusion()
    left, right = two_places(sentence)
    with left:
        st.write(_("**Attention:** where the model looked"))
        if not sentence.attention:
            st.info(_("This model has no attention, so this does not apply."))
        heatmap(sentence, "attention")
    with right:
        st.write(_("**Occlusion:** what each word depends on"))
        heatmap(sentence, "occlusion", occlusion.falls)
    judged = [agrees for agrees in occlusion.agrees if agrees is not None]
    if judged:
        st.write(
            _(
                "The two maps peak on the same source word for **{same} of {judged}** words.",
                same=sum(judged),
                judged=len(judged),
            )
        )
    st.caption(
        _(
            "Attention is not always the reason. Occlusion hides one source word at a "
            "time, and shows how far each translated word's probability falls. A word "
            "that never falls by 0.05 is not counted."
        )
    )


def _marked(tokens: Sequence[str], marked: Sequence[int]) -> None:
    spans = (
        f"<mark>{escape(token)}</mark>" if index in marked else escape(token)
        for index, token in enumerate(tokens)
    )
    st.html(f'<p class="nmt-marked">{" ".join(spans)}</p>')
