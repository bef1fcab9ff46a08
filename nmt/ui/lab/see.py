"""See: what the model computed for this sentence."""

from collections.abc import Sequence
from itertools import zip_longest

import streamlit as st

from nmt.lab.flow import flow, transformer_flow
from nmt.ui import figure
from nmt.ui.lab import picks
from nmt.ui.lab.controls import layer, move_step, named, pick_step, source_words, vector
from nmt.ui.lab.study import Study
from nmt.ui.shared import browser, downloads, link
from nmt.ui.shared.parts import Bar, draw_lines, table
from nmt.ui.shared.words import _
from nmt.views import captions, drawings, equations
from nmt.views.figures import block, heads, network


def lines(study: Study) -> None:
    if not study.sentence.attention:
        st.info(_("This model has no attention, so this does not apply."))
        return
    st.caption(
        _("A thicker line is more attention. Point at a word, or Tab to it, to light its lines.")
    )
    downloads.file(_("Picture as SVG"), draw_lines(study.sentence, "lab"), "lines.svg", "lines")


def steps(study: Study) -> None:
    lab = study.lab
    found = lab.steps()
    number = pick_step(found)
    step = found[number]
    picks.remember(study, found)
    if study.config.cell:
        diagram = network.diagram(flow(lab), study.config, browser.room(), _, closing=False)
    else:
        layers = transformer_flow(lab.core, lab.decoded), layer(study.config)
        diagram = block.diagram(*layers, browser.room(), _, closing=False)
    subject = study.text, study.sentence.text
    figure.show_at(diagram, "steps", [study.model], subject, number, move_step)
    left, right = st.columns(2, gap="large")
    with left:
        if step.attention:
            columns: dict[str, Sequence[object]] = {
                "j": range(1, len(step.attention) + 1),
                _("Source word"): source_words(lab.sentence),
                _("Score e"): [f"{e:.2f}" for e in step.scores],
                _("Attention α"): list(map(Bar, step.attention)),
            }
            columns = {title: cells for title, cells in columns.items() if cells}
            table(list(columns), zip(*columns.values(), strict=True))
        else:
            st.info(_("This model has no attention, so this does not apply."))
        shown = dict.fromkeys([*step.choices, step.written])
        table(
            (_("Likeliest next pieces"), _("Probability"), ""),
            [
                (named(c.label), Bar(c.probability), _("← written") * (c == step.written))
                for c in shown
            ],
        )
        if step.dictionary_share is None:
            st.caption(_("This model has no dictionary, so nothing came from one."))
        else:
            st.write(
                _(
                    "**{share:.0%}** of this step's probability came from the dictionary.",
                    share=step.dictionary_share,
                )
            )
        if any(choice.label.startswith(("-", "<glue")) for choice in shown):
            st.caption(
                _(
                    "A piece after a hyphen lengthens the word before it. “<glue>” leaves out a "
                    "space."
                )
            )
    with right:
        numbers = step.scores, step.attention, step.context, step.state, step.written.probability
        for about, equation in equations.worked(study.config, number + 1, *numbers):
            st.caption(_(about))
            st.latex(equation, width="content")


def every_head(study: Study) -> None:
    if study.config.cell:
        st.info(_(captions.NO_HEADS))
        return
    found = transformer_flow(study.lab.core, study.lab.decoded)
    drawn = heads.every_head(found, {}, ("encoder", 0, 0), browser.room(), _)
    figure.show(drawn, "heads", [study.model], study.text)


def beam(study: Study) -> None:
    lab = study.lab
    candidates = lab.candidates()
    header = [_("Finished translations"), _("Log-probability"), _("Score, adjusted for length")]
    rows = [[c.text, f"{c.log_probability:.2f}", f"{c.score + c.penalty:.3f}"] for c in candidates]
    if any(c.penalty for c in candidates):
        header += [_("Penalty for lost words"), _("Final score")]
        for row, candidate in zip(rows, candidates, strict=True):
            row += [f"{candidate.penalty:.3f}", f"{candidate.score:.3f}"]
    table(header, rows)
    st.caption(
        _(
            "Read downwards. Dark is the winner, light reached the end too, and dashed "
            "fell out of the beam. Each piece shows its probability after those above it."
        )
        if len(candidates) > 1
        else _("A beam of 1 keeps no other branch. Widen the beam in the sidebar to see some.")
    )
    branches = [branch._replace(label=named(branch.label)) for branch in lab.tree()]
    with st.container(key="tree"):
        st.graphviz_chart(drawings.tree(branches, _("(start)")), width="content")
    downloads.drawing("tree", "beam")


def numbers(study: Study) -> None:
    lab = study.lab
    journey = lab.journey()
    padded = len(journey.ids)
    account = equations.ACCOUNTS[study.config.architecture]
    stages = [
        (_("Text"), (len(lab.text),), _("The characters that you typed")),
        (
            _("Words"),
            (len(journey.words),),
            _("The text is normalised and split, and an end marker is added"),
        ),
        (
            _("Ids"),
            (padded,),
            _(
                "Each word's row. A batch pads with 0: here, as if beside a sentence two "
                "words longer"
            ),
        ),
        (_("Mask"), (padded,), _("0 keeps the padding out of the encoder and the attention")),
        (_("Embeddings"), journey.embeddings.shape, _(account.embeddings)),
        (
            _("Annotations"),
            journey.annotations.shape,
            _(account.annotations),
        ),
    ]
    if account.first_state:
        stages.append((_("First state"), journey.start.shape, _(account.first_state)))
    st.text(lab.text)
    read = [*map(named, journey.words), *[_("(padding)")] * (padded - len(journey.words))]
    ids = [
        _("{number} (unknown)", number=number) if known is False else number
        for number, known in zip_longest(journey.ids, journey.known)
    ]
    vectors = (map(vector, rows) for rows in (journey.embeddings, journey.annotations))
    table(
        (_("Word"), _("Id"), _("Mask"), _("Embedding"), _("Annotation h")),
        zip(read, ids, map(int, journey.mask), *vectors, strict=True),
    )
    table((_("Stage"), _("Shape"), _("What happens")), stages)
    known = [w for w, k in zip(journey.words[:-1], journey.known, strict=False) if k]
    word = link.text(
        _("Nearest words in the embedding, to"), "near", max(known, key=len, default=""), width=320
    )
    if word.strip():
        rows = [(n.word, f"{n.similarity:.2f}", n.meaning) for n in lab.neighbours(word)]
        table((_("Word"), _("Cosine similarity"), _("Meaning")), rows)
