"""What if: change one thing, and see what the model then does."""

import streamlit as st

from nmt.lab.lab import Lab
from nmt.text.characters import HAN
from nmt.ui import link, words
from nmt.ui.lab.controls import named, pick, pick_step
from nmt.ui.parts import Bar, sentence_view, table, two_places
from nmt.views.translation import Sentence


def word(lab: Lab) -> None:
    steps = lab.steps()
    step = pick_step(steps)
    choices = steps[step].choices
    labels = [f"{named(choice.label)} {choice.probability:.0%}" for choice in choices]
    if (chosen := pick(words.WRITE_INSTEAD, "choice", labels, None)) is not None:
        _beside(lab, lab.choose(step, choices[chosen].unit))


def opening(lab: Lab) -> None:
    if (prefix := link.text(words.OPENING_ASK, "prefix")).strip():
        _beside(lab, lab.begin(prefix))


def own(lab: Lab) -> None:
    translation = link.text(words.OWN_ASK, "own")
    st.caption(words.OWN_ABOUT)
    if translation.strip():
        forced = lab.force(translation)
        left, right = st.columns((2, 1), gap="large")
        with left, st.container(key="edited"):
            sentence_view(forced, "edited")
        with right:
            rows = zip(forced.target, map(Bar, forced.probabilities), strict=True)
            table(words.PROBABILITY_COLUMNS, rows)
            st.caption(
                words.OWN_CONFIDENCE.format(own=forced.confidence, its=lab.sentence.confidence)
            )


def split(lab: Lab) -> None:
    spaced = " ".join(lab.sentence.source[:-1])
    if not HAN.search(lab.text):
        st.info(words.NO_SEGMENTATION)
        return
    typed = link.text(words.SPLIT_ASK, "split", spaced)
    st.caption(words.SPLIT_ABOUT)
    if typed != spaced:
        _beside(lab, lab.split(typed))


def move(lab: Lab) -> None:
    if not lab.sentence.attention:
        st.info(words.NO_ATTENTION)
        return
    step = pick_step(lab.steps())
    if (to := pick(words.MOVE_TO, "to", lab.sentence.source, None)) is not None:
        moved = lab.move(step, to)
        _beside(lab, moved)
        if moved.text == lab.sentence.text:
            st.caption(words.MOVE_IGNORED)


def _beside(lab: Lab, edited: Sentence) -> None:
    left, right = two_places(lab.sentence, edited)
    with left:
        st.badge(words.UNEDITED, color="gray")
        sentence_view(lab.sentence, "unedited")
    with right, st.container(key="edited"):
        sentence_view(edited, "edited")
