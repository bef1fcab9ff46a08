"""See: what the model computed for this sentence."""

import math
from itertools import zip_longest

import streamlit as st

from nmt.lab.lab import Lab
from nmt.lab.steps import Step
from nmt.ui import link, words
from nmt.ui.lab.controls import named, pick_step, source_words, vector
from nmt.ui.parts import Bar, table
from nmt.views import drawings

# st.html would strip the SVG. `drawings` has escaped the user's text.
_MOUNT = "export default (c) => { c.parentElement.querySelector('p').innerHTML = c.data }"


def lines(lab: Lab) -> None:
    if not lab.sentence.attention:
        st.info(words.NO_ATTENTION)
        return
    st.caption(words.LINES_ABOUT)
    mount = st.components.v2.component("lines", html="<p></p>", js=_MOUNT)
    mount(data=drawings.lines(lab.sentence, words.END))


def steps(lab: Lab) -> None:
    found = lab.steps()
    number = pick_step(found)
    step = found[number]
    left, right = st.columns(2, gap="large")
    with left:
        if step.attention:
            rows = zip(source_words(lab.sentence), step.scores, step.attention, strict=True)
            table(
                words.STEP_COLUMNS,
                [(j, word, f"{e:.2f}", Bar(alpha)) for j, (word, e, alpha) in enumerate(rows, 1)],
            )
        else:
            st.info(words.NO_ATTENTION)
        shown = dict.fromkeys([*step.choices, step.written])
        table(
            words.CHOICE_COLUMNS,
            [
                (named(c.label), Bar(c.probability), words.WRITTEN * (c == step.written))
                for c in shown
            ],
        )
        if step.dictionary_share is None:
            st.caption(words.NO_DICTIONARY)
        else:
            st.write(words.DICTIONARY_SHARE.format(share=step.dictionary_share))
        if any(choice.label.startswith(("-", "<glue")) for choice in shown):
            st.caption(words.PIECES_ABOUT)
    with right:
        for name, equation in _equations(step, number + 1).items():
            st.caption(words.EQUATIONS[name])
            st.latex(equation, width="content")


def _equations(step: Step, i: int) -> dict[str, str]:
    """Numbers only: no word of the user's goes into TeX."""
    found = {}
    if step.attention:
        peak = step.attention.index(alpha := max(step.attention))
        e, j, total = step.scores[peak], peak + 1, sum(map(math.exp, step.scores))
        at = f"{{{i},{j}}}"
        found["score"] = (
            rf"e_{at} = v_a^\top \tanh(W_a s'_{{{i}}} + U_a h_{{{j}}} + F f_{at}) = {e:.2f}"
        )
        found["weight"] = (
            rf"\alpha_{at} = \frac{{\exp e_{at}}}{{\sum_k \exp e_{{{i},k}}}}"
            rf" = \frac{{{_tex(math.exp(e))}}}{{{_tex(total)}}} = {alpha:.2f}"
        )
        found["context"] = rf"c_{{{i}}} = \sum_j \alpha_{{{i},j}} h_j = {vector(step.context, 3)}"
    found["state"] = (
        rf"s_{{{i}}} = f(s_{{{i - 1}}}, y_{{{i - 1}}}, c_{{{i}}}) = {vector(step.state, 3)}"
    )
    found["output"] = (
        rf"p(y_{{{i}}}) = g(y_{{{i - 1}}}, s_{{{i}}}, c_{{{i}}}) = {step.written.probability:.2f}"
    )
    return {name: equation.replace("…", r"\ldots") for name, equation in found.items()}


def _tex(number: float) -> str:
    digits, _, power = f"{number:.4g}".partition("e")
    return rf"{digits} \cdot 10^{{{int(power)}}}" if power else digits


def beam(lab: Lab) -> None:
    candidates = lab.candidates()
    table(
        words.CANDIDATE_COLUMNS,
        [(c.text, f"{c.log_probability:.2f}", f"{c.score:.3f}") for c in candidates],
    )
    st.caption(words.TREE_ABOUT if len(candidates) > 1 else words.GREEDY)
    branches = [branch._replace(label=named(branch.label)) for branch in lab.tree()]
    with st.container(key="tree"):
        st.graphviz_chart(drawings.tree(branches, f"({words.START_MARK})"), width="content")


def numbers(lab: Lab) -> None:
    journey = lab.journey()
    padded = len(journey.ids)
    shapes = [
        (len(lab.text),),
        (len(journey.words),),
        (padded,),
        (padded,),
        journey.embeddings.shape,
        journey.annotations.shape,
        journey.start.shape,
    ]
    st.text(lab.text)
    read = [*map(named, journey.words), *[f"({words.PADDING})"] * (padded - len(journey.words))]
    ids = [
        f"{number} ({words.UNKNOWN})" if known is False else number
        for number, known in zip_longest(journey.ids, journey.known)
    ]
    vectors = (map(vector, rows) for rows in (journey.embeddings, journey.annotations))
    table(words.JOURNEY_COLUMNS, zip(read, ids, map(int, journey.mask), *vectors, strict=True))
    table(
        words.SHAPE_COLUMNS,
        [(name, shape, about) for (name, about), shape in zip(words.STAGES, shapes, strict=True)],
    )
    known = [w for w, k in zip(journey.words[:-1], journey.known, strict=False) if k]
    word = link.text(words.NEAR_ASK, "near", max(known, key=len, default=""), width=320)
    if word.strip():
        rows = [(n.word, f"{n.similarity:.2f}", n.meaning) for n in lab.neighbours(word)]
        table(words.NEAR_COLUMNS, rows)
