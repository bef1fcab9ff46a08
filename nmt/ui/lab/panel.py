"""The lab's menu. Only the open part is computed."""

from collections.abc import Callable

import streamlit as st

from nmt.locale import Message
from nmt.ui.lab import picks, see, take_away, tour, trust, what_if
from nmt.ui.lab.study import Study
from nmt.ui.shared import link, tab_model
from nmt.ui.shared.parts import errors_shown, made_by
from nmt.ui.shared.words import _, each

PARTS: dict[str, dict[str, Callable[[Study], None]]] = {
    "see": {
        "lines": see.lines,
        "steps": see.steps,
        "beam": see.beam,
        "numbers": see.numbers,
        "heads": see.every_head,
    },
    "what-if": {
        "word": what_if.word,
        "opening": what_if.prefix,
        "own": what_if.own,
        "split": what_if.split,
        "move": what_if.move,
        "attention": what_if.attention,
    },
    "trust": {"trust": trust.show},
    "save": {"save": take_away.show},
}
# The lab opens below the fold, and Streamlit draws its content, and the heatmap above it, at no
# fixed time. So the view follows each change in the page's size, until the reader takes over.
_SCROLL = """<script>{
    const follow = new ResizeObserver(() =>
        document.querySelector(".st-key-lab")?.scrollIntoView({behavior: "smooth"}));
    follow.observe(document.querySelector("[data-testid=stMainBlockContainer]"));
    for (const act of ["wheel", "pointerdown", "keydown"])
        addEventListener(act, () => follow.disconnect(), {capture: true, once: true});
}</script>"""
_LAB_GROUPS = {
    "see": Message("See"),
    "what-if": Message("What if"),
    "trust": Message("Trust"),
    "save": Message("Take it away"),
    "tour": Message("Tour"),
}
_LAB_PARTS = {
    "lines": Message("Lines"),
    "steps": Message("Step by step"),
    "beam": Message("The beam"),
    "numbers": Message("Words as numbers"),
    "heads": Message("Heads"),
    "word": Message("Another word"),
    "opening": Message("An opening"),
    "own": Message("Your translation"),
    "split": Message("Another segmentation"),
    "move": Message("Move the attention"),
    "attention": Message("Other attention"),
}


def show(studies: list[Study], first_page: bool = True) -> None:
    """Show the lab. Only the Translate page, the `first_page`, has the tour and a model choice."""
    group = link.choice(
        st.segmented_control,
        _("Attention lab"),
        "lab",
        [*PARTS, *["tour"] * first_page],
        None,
        format_func=each(_LAB_GROUPS).get,
    )
    was_open, st.session_state["lab-open"] = st.session_state.get("lab-open"), bool(group)
    if group:
        with st.container(border=True, key="lab-part"), errors_shown():
            if group == "tour":
                tour.show()
            else:
                if first_page:
                    tab_model.chooser_in_lab()
                _part(group, studies)
        if not was_open:
            st.html(_SCROLL, unsafe_allow_javascript=True)


def _part(group: str, studies: list[Study]) -> None:
    study = studies[0]
    if len(studies) > 1:
        numbered = {one.number - 1: one for one in studies}
        number = link.choice(
            st.selectbox,
            _("Sentence"),
            "sentence",
            list(numbered),
            study.number - 1,
            format_func=lambda n: f"{n + 1}. {numbered[n].text}",
        )
        study = numbered[number]
    # Typed words are about the sentence. A picked step is about one translation of it.
    link.forget_with(study.text, "prefix", "own", "split", "near")
    picks.renew(study)
    part, *others = parts = list(PARTS[group])
    with st.container(horizontal=True, vertical_alignment="center"):
        if others:
            part = link.choice(
                st.pills,
                _(_LAB_GROUPS[group]),
                group,
                parts,
                part,
                format_func=each(_LAB_PARTS).get,
                required=True,
                label_visibility="collapsed",
            )
        made_by(study.model)
    PARTS[group][part](study)
