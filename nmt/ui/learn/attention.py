"""The chapters on a Transformer's attention: self-attention, the heads and the mask."""

import streamlit as st

from nmt.lab.flow import transformer_flow
from nmt.lab.sampling import tempered
from nmt.lesson import measurements
from nmt.lesson.roles import NAMED_FROM
from nmt.locale import Message
from nmt.storage.store import TRANSFORMER
from nmt.ui.lab import controls
from nmt.ui.learn.reader import Reader, to_try
from nmt.ui.shared import browser, link
from nmt.ui.shared.words import _
from nmt.views.figures import heads, heatmaps, queries

_ROLES = {
    "previous": Message("Previous word: {share:.0%} of its peaks are there."),
    "itself": Message("The word itself: {share:.0%} of its peaks are there."),
    "next": Message("Next word: {share:.0%} of its peaks are there."),
    "start": Message("The start token: {share:.0%} of its peaks are there."),
    "end": Message("The end marker: {share:.0%} of its peaks are there."),
    "alignment": Message("Alignment: {share:.0%} of its peaks are on the word being translated."),
}


def on_self_attention() -> str:
    return _(
        "A Transformer has no GRU. To learn of its neighbours, each word attends to the words of "
        "its own sentence. That is **self-attention**. Three learned matrices turn a word's "
        "vector into a **query**, a **key** and a **value**. One word's query meets every key, "
        "and the softmax of those scores mixes the values into that word's output. No word waits "
        "for another, so all are computed at once."
    )


def self_attention(reader: Reader) -> None:
    lab = reader.lab(TRANSFORMER)
    flow = transformer_flow(lab.core, lab.decoded)
    layers, count = flow.heads.encoder.shape[:2]
    with st.container(horizontal=True):
        layer = controls.number(_("Layer"), "layer", layers, 0)
        head = layer, controls.number(_("Head"), "head", count, 0)
        scaling = link.choice(
            st.segmented_control,
            _("Scores"),
            "scaling",
            ["on", "off"],
            "on",
            format_func={"on": _("Scaled"), "off": _("Not scaled")}.get,
            required=True,
        )
    unscaled = tempered(flow.queries[head] @ flow.keys[head].T, 1)
    shown = unscaled if scaling == "off" else None
    drawn = queries.self_attention(flow, head, shown, browser.room(), _)
    reader.show(drawn, "self-attention", TRANSFORMER)
    reader.note_unknown_words()
    to_try(_("Step through the words. Then take the scaling away, and watch the softmax."))
    st.markdown(
        _(
            "**Why scale?** A score is a sum of {width} products, and such a sum grows with the "
            "square root of their number. Large scores push the softmax towards all or nothing, "
            "where it learns very slowly. So they are divided by √{width}. In this head, a word's "
            "largest weight is {scaled:.0%} on average. Without the division it would be "
            "{unscaled:.0%}.",
            width=flow.keys.shape[-1],
            scaled=flow.heads.encoder[head].max(1).mean(),
            unscaled=unscaled.max(1).mean(),
        )
    )


def on_heads() -> str:
    return _(
        "One softmax can look in only one way at a time. So each layer has several **heads**, "
        "each with its own queries, keys and values. They work in three places. In the "
        "**encoder**, Chinese words attend to each other. In the **decoder**, English words "
        "attend to those before them. In **cross-attention**, English words attend to the "
        "Chinese, as in the first lecture. Each small picture is one head, with layers down and "
        "heads across. Click one to open it."
    )


def every_head(reader: Reader) -> None:
    lab, every, room = reader.lab(TRANSFORMER), measurements.stored().heads, browser.room()
    named = sorted((own for own in every if own.share >= NAMED_FROM), key=lambda own: -own.share)
    flow = transformer_flow(lab.core, lab.decoded)
    roles = {own[:3]: _(_ROLES[own.name], share=own.share) for own in named}
    aligning = [own[:3] for own in named if own.name == "alignment"]
    opening = aligning[0] if aligning else ("cross", 0, 0)
    reader.show(heads.every_head(flow, roles, opening, room, _), "heads", TRANSFORMER)
    reader.note_unknown_words()
    st.caption(
        _(
            "A dot marks a head that has a name. It got one if at least {share:.0%} of its peaks "
            "were of one kind, in {count:,} sentences that the model never trained on. The other "
            "{others} heads follow no rule so simple. Larger models often have a head for the "
            "previous word, and our nearest peaks there only {previous:.0%} of the time.",
            previous=max(own.share for own in every if own.name == "previous"),
            share=NAMED_FROM,
            count=measurements.stored().head_sentences,
            others=len(every) - len(named),
        )
    )
    to_try(
        _(
            "Silence one head, so that it adds nothing to its layer. Then silence more. How many "
            "can the translation do without?"
        )
    )
    if silenced := controls.silenced_heads(lab.core.config, {_("The alignment heads"): aligning}):
        line = _("Heads silenced: {count}", count=len(silenced))
        panels = (
            (_("The model's own"), _("All heads"), lab.sentence),
            (_("Edited"), line, lab.without_heads(silenced)),
        )
        reader.show(heatmaps.in_pairs(panels, room, _), "silenced", TRANSFORMER)


def on_mask() -> str:
    return _(
        "The decoder's self-attention has one rule: a step may see only the pieces that are "
        "already written. In **training**, the whole true translation is fed in at once, and a "
        "step could simply read its answer. So a **mask** sets the scores of all later pieces to "
        "minus infinity, and the softmax gives them 0. Every row can then be computed in "
        "parallel. In **writing**, there is no translation to feed in, so each step waits for the "
        "one before. Below is the mean of the first layer's heads, and p is the probability of "
        "each row's piece."
    )


def mask(reader: Reader) -> None:
    lab = reader.lab(TRANSFORMER)
    link.forget_with(reader.text, "fed")
    fed = link.text(_("The translation that the decoder is fed"), "fed", lab.sentence.text)
    decoded = lab.decoded if fed.strip() in ("", lab.sentence.text) else lab.forced(fed)
    drawn = heads.mask(transformer_flow(lab.core, decoded), browser.room(), _)
    reader.show(drawn._replace(opening=len(drawn.frames) - 1), "mask", TRANSFORMER)
    reader.note_unknown_words()
    to_try(
        _(
            "Press Play to watch the decoder write. Then change the translation's last word, and "
            "press Enter. Do any of the numbers in the rows above that word change?"
        )
    )
