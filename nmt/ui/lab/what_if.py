"""What if: change one thing, and see what the model then does."""

import streamlit as st

from nmt.config import ModelConfig
from nmt.lab.lab import Lab
from nmt.text.languages import Languages
from nmt.ui import link
from nmt.ui.lab.controls import named, pick, pick_step
from nmt.ui.parts import Bar, sentence_view, table, two_places
from nmt.ui.words import _
from nmt.views.translation import Sentence


def word(lab: Lab, config: ModelConfig) -> None:
    steps = lab.steps()
    step = pick_step(steps)
    choices = steps[step].choices
    labels = [f"{named(choice.label)} {choice.probability:.0%}" for choice in choices]
    if (
        chosen := pick(_("Write this instead, and let the model finish"), "choice", labels, None)
    ) is not None:
        _beside(lab, lab.choose(step, choices[chosen].unit))


def opening(lab: Lab, config: ModelConfig) -> None:
    if (prefix := link.text(_("Begin the translation with"), "prefix")).strip():
        _beside(lab, lab.begin(prefix))


def own(lab: Lab, config: ModelConfig) -> None:
    translation = link.text(_("Your own translation"), "own")
    st.caption(
        _(
            "This is teacher forcing: at each step the model is fed your word, whatever "
            "it would have written. You see where it looked before it knew that word, and "
            "how likely it found it."
        )
    )
    if translation.strip():
        forced = lab.force(translation)
        left, right = st.columns((2, 1), gap="large")
        with left, st.container(key="edited"):
            sentence_view(forced, "edited")
        with right:
            rows = zip(forced.target, map(Bar, forced.probabilities), strict=True)
            table((_("Word"), _("Probability")), rows)
            st.caption(
                _(
                    "Its confidence is {own:.2f} in yours, and {its:.2f} in its own.",
                    own=forced.confidence,
                    its=lab.sentence.confidence,
                )
            )


def split(lab: Lab, config: ModelConfig) -> None:
    spaced = " ".join(lab.sentence.source[:-1])
    if Languages.of(config.languages).source.spaced:
        st.info(_("This model's source is not Chinese, so this does not apply."))
        return
    typed = link.text(_("Move the spaces"), "split", spaced)
    st.caption(_("The model reads just the words that you make: 研究 生命 is not 研究生 命."))
    if typed != spaced:
        _beside(lab, lab.split(typed))


def move(lab: Lab, config: ModelConfig) -> None:
    if not lab.sentence.attention:
        st.info(_("This model has no attention, so this does not apply."))
        return
    step = pick_step(lab.steps())
    if (
        to := pick(_("Put all of that step's attention on"), "to", lab.sentence.source, None)
    ) is not None:
        moved = lab.move(step, to)
        _beside(lab, moved)
        if moved.text == lab.sentence.text:
            st.caption(
                _(
                    "The translation is the same: the decoder's state and the beam made up for "
                    "the move."
                )
            )


def _beside(lab: Lab, edited: Sentence) -> None:
    left, right = two_places(lab.sentence, edited)
    with left:
        st.badge(_("The model's own"), color="gray")
        sentence_view(lab.sentence, "unedited")
    with right, st.container(key="edited"):
        sentence_view(edited, "edited")
