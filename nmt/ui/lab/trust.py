"""Trust: the evidence for the verdict, and whether attention is the reason."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from nmt.config import ModelConfig
from nmt.directions.direction import Measure
from nmt.inference.verdict import BIAS, Judgement, weighed
from nmt.lab import doubts
from nmt.ui.lab.study import Study
from nmt.ui.shared.parts import Bar, heatmap, table, two_places, verdict
from nmt.ui.shared.words import _
from nmt.views.captions import MEASURES, VERDICTS


def show(study: Study) -> None:
    lab = study.lab
    sentence, found = lab.sentence, lab.doubts()
    st.write(verdict(sentence))
    _evidence(lab.decoded.judgement, study.config, [sentence.target[n] for n in found.doubtful])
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


def _evidence(judgement: Judgement, config: ModelConfig, doubtful: list[str]) -> None:
    """Each measure, and the trust that is left once it has been weighed."""
    weights, rows = config.evidence_weights, []
    so_far: dict[str, Measure] = {}
    if weights:
        start = Bar(weighed({}, weights))
        rows.append([_("Before any evidence"), "", "", f"{weights.get(BIAS, 0):+.2f}", start])
    for name, measure in judgement.evidence.items():
        if weights and name not in weights and not measure.words:
            continue
        so_far[name] = measure
        words = " · ".join(doubtful if name == "surprise" else measure.words)
        effect = f"{weights.get(name, 0) * measure.value or 0:.2f}"
        moved = [effect, Bar(weighed(so_far, weights))] if weights else []
        rows.append([_(MEASURES[name]), words, f"{measure.value:.2f}", *moved])
    header = [_("Evidence"), _("Words"), _("Value"), _("Effect"), _("Trust so far")]
    table(header[: len(rows[0])], rows)
    if weights:
        st.caption(
            _(
                "Confidence says only how sure the model was of its own words, and it can be sure "
                "of a fluent sentence that means something else. So the verdict also weighs other "
                "evidence, by a logistic regression. An effect is a value times its weight, in "
                "log-odds, and their sum gives the trust."
            )
        )
    else:
        st.caption(
            _(
                "This model has no weights for the evidence, so its trust is its confidence: the "
                "geometric mean of the pieces' probabilities. It can be sure and wrong."
            )
        )
    st.caption(
        _("This model had too few held-out pairs to set the thresholds of a verdict.")
        if config.fair_from is None or config.good_from is None
        else _(
            "Up to a trust of {fair:.2f} the verdict is “{poor}”. Above {good:.2f} it is "
            "“{right}”, unless a caution names words.",
            fair=config.fair_from,
            good=config.good_from,
            poor=VERDICTS["poor"],
            right=VERDICTS["good"],
        )
    )


def _marked(tokens: Sequence[str], marked: Sequence[int]) -> None:
    spans = (
        f"<mark>{escape(token)}</mark>" if index in marked else escape(token)
        for index, token in enumerate(tokens)
    )
    st.html(f'<p class="nmt-marked">{" ".join(spans)}</p>')
