"""What if: change one thing, and see what the model then does."""

import math

import streamlit as st

from nmt.lab import steering
from nmt.lab.lab import Lab
from nmt.locale import Message
from nmt.results import Sentence
from nmt.text.languages import Languages
from nmt.ui.lab import controls, picks
from nmt.ui.lab.controls import named, pick, pick_step
from nmt.ui.lab.study import Study
from nmt.ui.shared import link
from nmt.ui.shared.parts import Bar, sentence_view, table, two_places
from nmt.ui.shared.words import _

_ALREADY_THERE = 0.9  # of a step's attention
_KINDS = {
    "uniform": (Message("Uniform"), Message("Every word gets the same share, at every step.")),
    "hard": (Message("Hard"), Message("The word with the best score gets all the attention.")),
    "tempered": (
        Message("Tempered"),
        Message("The scores are divided by the temperature. Low is hard, and high is uniform."),
    ),
}


def word(study: Study) -> None:
    steps = study.lab.steps()
    step = pick_step(steps)
    choices = steps[step].choices
    labels = [f"{named(choice.label)} {choice.probability:.0%}" for choice in choices]
    title = _("Write this instead, and let the model finish")
    chosen = pick(title, "choice", labels, None)
    picks.remember(study, steps)
    if chosen is not None:
        _beside(study, study.lab.choose(step, choices[chosen].unit))


def prefix(study: Study) -> None:
    if (words := link.text(_("Begin the translation with"), "prefix")).strip():
        _beside(study, study.lab.begin(words))


def own(study: Study) -> None:
    translation = link.text(_("Your own translation"), "own")
    st.caption(
        _(
            "This is teacher forcing: at each step the model is fed your word, whatever it would "
            "have written. You see where it looked before it knew that word, and how likely it "
            "found it."
        )
    )
    if not translation.strip():
        return
    forced, ending = study.lab.force(translation), study.lab.forced(translation).best.steps[-1]
    left, right = st.columns((2, 1), gap="large")
    with left, st.container(key="edited"):
        sentence_view(forced, "edited")
    with right:
        words = [*forced.target, named(forced.source[-1])]
        rows = zip(words, map(Bar, [*forced.probabilities, math.exp(ending)]), strict=True)
        table((_("Word"), _("Probability")), rows)
        st.caption(
            _(
                "Its confidence is {own:.2f} in yours, and {its:.2f} in its own. The last row "
                "counts too: it is the probability that the sentence ends there.",
                own=forced.confidence,
                its=study.sentence.confidence,
            )
        )


def split(study: Study) -> None:
    if Languages.of(study.config.languages).source.spaced:
        st.info(_("This model's source is not Chinese, so this does not apply."))
        return
    spaced = _spaced(study.lab)
    typed = link.text(_("Move the spaces"), "split", spaced)
    st.caption(_("The model reads just the words that you make: 研究 生命 is not 研究生 命."))
    if typed != spaced:
        _beside(study, study.lab.split(typed))


def move(study: Study) -> None:
    if not study.config.attention:
        st.info(_("This model has no attention, so this does not apply."))
        return
    steps = study.lab.steps()
    step = pick_step(steps)
    to = pick(_("Put all of that step's attention on"), "to", study.sentence.source, None)
    picks.remember(study, steps)
    if to is None:
        return
    _beside(study, moved := study.lab.move(step, to))
    if (share := steps[step].attention[to]) >= _ALREADY_THERE:
        st.caption(_("That word already had {share:.0%} of this step's attention.", share=share))
    elif moved.text == study.sentence.text:
        st.caption(_("The translation is the same, though this step looked elsewhere."))


def attention(study: Study) -> None:
    if not study.config.attention:
        st.info(_("This model has no attention, so this does not apply."))
    elif edited := _other_attention(study):
        _beside(study, edited)


def _other_attention(study: Study) -> Sentence | None:
    """Draws its controls: a Transformer's heads are silenced, and any other's softmax replaced."""
    if not study.config.cell:
        heads = controls.silenced_heads(study.config, {})
        return study.lab.without_heads(heads) if heads else None
    kind = link.choice(
        st.segmented_control,
        _("Attention"),
        "attention",
        list(_KINDS),
        "uniform",
        format_func={key: _(name) for key, (name, about) in _KINDS.items()}.get,
        required=True,
    )
    st.caption(_(_KINDS[kind][1]))
    if kind == "tempered":
        return study.lab.attend(steering.with_temperature(controls.temperature("softness", 3.0)))
    return study.lab.attend(steering.hard if kind == "hard" else steering.uniform)


def last_edit(study: Study) -> Sentence | None:
    """The result of the part that was last open. Its values stay in the address."""
    part = link.settle("what-if", ["word", "opening", "own", "split", "move", "attention"], "word")
    if part == "attention":
        return _other_attention(study) if study.config.attention else None
    typed = {
        "opening": ("prefix", Lab.begin),
        "own": ("own", Lab.force),
        "split": ("split", Lab.split),
    }
    if part in typed:
        key, edit = typed[part]
        return edit(study.lab, text) if (text := link.settle_text(key).strip()) else None
    key = "choice" if part == "word" else "to"
    picked = link.settle(key, [None, *range(max(5, len(study.sentence.source)))], None)
    if picked is None:
        return None
    steps = study.lab.steps()
    step = link.settle("step", range(len(steps)), 0)
    picks.remember(study, steps)
    if part == "move":
        return study.lab.move(step, picked)
    choices = steps[step].choices
    return study.lab.choose(step, choices[picked].unit) if picked < len(choices) else None


def _spaced(lab: Lab) -> str:
    return " ".join(lab.sentence.source[:-1])


def _beside(study: Study, edited: Sentence) -> None:
    left, right = two_places(study.sentence, edited)
    with left:
        st.badge(_("The model's own"), color="gray")
        sentence_view(study.sentence, "unedited")
    with right, st.container(key="edited"):
        if not edited.edited:
            st.badge(_("This changes nothing"), color="gray")
        sentence_view(edited, "edited")
