"""The Compare page: two models on the same pairs, and which to keep."""

import streamlit as st

from nmt.config import DEFAULT_BEAM
from nmt.corpus import Pair
from nmt.corpus.sources import BUILT_IN_LANGUAGES
from nmt.evaluation.comparison import Comparison, compare, shared_languages
from nmt.runs import jobs
from nmt.storage import store
from nmt.training.run import Run
from nmt.ui.shared import data_panel, kept, models, once, run_status
from nmt.ui.shared.parts import chart, errors_shown, literal, sentence_view, table
from nmt.ui.shared.words import _
from nmt.views import plots

_HELD_OUT = "held out:"


def show() -> None:
    usable = models.usable_names()
    latest = jobs.latest()
    newest = latest.name if latest and latest.name in usable else usable[-1]
    names = []
    for column, letter, default in zip(st.columns(2), "AB", (usable[0], newest), strict=True):
        with column:
            title, label = _("Model {letter}", letter=letter), models.labeller()
            name = kept.choice(
                st.selectbox, title, f"model-{letter}", usable, default, format_func=label
            )
            with once.container(f"model-{letter}", horizontal=True):
                models.use_button(name, _("Use {name}", name=name), f"use-{letter}")
                models.delete_button(name, f"delete-{letter}")
        names.append(name)
    if names[0] == names[1]:
        st.info(_("Choose two different models."))
        return
    pairs, identity = _choose_pairs(names)
    asked = (*map(models.version, names), identity)
    if st.button(_("Compare"), key="compare", type="primary", disabled=not pairs):
        translators = [models.translator(models.version(name)) for name in names]
        with st.spinner(_("Translating with both models…")):
            st.session_state["comparison"] = {asked: compare(translators[0], translators[1], pairs)}
    if result := st.session_state.get("comparison", {}).get(asked):
        _show_scores(names, result)
        _show_changes(names, result)
        _side_by_side(names, [row.source for row in result.changes or pairs[:10]])


def _choose_pairs(names: list[str]) -> tuple[list[Pair], str]:
    languages = shared_languages(*names)
    runs = [name for name in reversed(names) if (store.folder_of(name) / store.PLAN).exists()]
    labels = {_HELD_OUT + name: literal(_("Held out by {name}", name=name)) for name in runs}
    labels |= {
        key: _(data_panel.SOURCES[key])
        for key in ["general"] * (languages in BUILT_IN_LANGUAGES) + ["upload"]
    }
    source = kept.choice(
        st.radio,
        _("Pairs from"),
        "compare-source",
        list(labels),
        next(iter(labels)),
        format_func=labels.get,
        horizontal=True,
        help=_("A model scores too well on pairs that it trained on."),
    )
    if source.startswith(_HELD_OUT):
        return Run(store.folder_of(source.removeprefix(_HELD_OUT))).pairs().held_out, source
    if not (loaded := data_panel.load(source, languages, "compare")):
        return [], ""
    data_panel.show_skipped(loaded.corpus, 5)
    return loaded.corpus.pairs, loaded.identity


def _show_scores(names: list[str], result: Comparison) -> None:
    named = dict(zip(names, result.scores, strict=True))
    left, right = st.columns(2)
    with left:
        rows = [
            [name, f"{scores.bleu:.1f}", f"{scores.chrf:.1f}"] for name, scores in named.items()
        ]
        table(
            ["", "BLEU", "chrF"],
            [*rows, [_("Paired bootstrap p"), f"{result.p_bleu:.3f}", f"{result.p_chrf:.3f}"]],
        )
        pairs = result.scores[0].pairs
        if result.p_bleu < 0.05:
            st.write(
                _(
                    "On these {pairs:,} pairs, the difference in BLEU is unlikely to be chance.",
                    pairs=pairs,
                )
            )
        else:
            st.write(
                _("On these {pairs:,} pairs, the difference in BLEU may be chance.", pairs=pairs)
            )
        st.caption(literal(result.signature))
    with right:
        series = {name: scores.bleu_by_length for name, scores in named.items()}
        if run_status.worth_a_chart(series):
            chart(
                plots.bars(series, _("Words in the reference"), "BLEU"),
                "lengths",
                _("BLEU by sentence length"),
            )
        else:
            st.caption(_("These pairs are too few for a chart of BLEU by sentence length."))


def _show_changes(names: list[str], result: Comparison) -> None:
    if not result.changes:
        st.info(_("Both models translate every sentence alike."))
        return
    st.subheader(
        _("The sentences that changed most ({changed:,} changed)", changed=result.changed),
        anchor=False,
    )
    table(
        (_("Source"), _("Reference"), f"A: {names[0]}", f"B: {names[1]}", _("chrF, B − A")),
        [[*change[:4], f"{change.gain:+.0f}"] for change in result.changes],
    )


def _side_by_side(names: list[str], sources: list[str]) -> None:
    source = kept.choice(
        st.selectbox, _("Side by side"), "beside", list(dict.fromkeys(sources)), sources[0]
    )
    for column, letter, name in zip(st.columns(2), "AB", names, strict=True):
        with column, errors_shown():
            st.caption(literal(f"{letter}: {name}"))
            for number, sentence in enumerate(
                models.translate(name, source, DEFAULT_BEAM).sentences
            ):
                sentence_view(sentence, f"{letter}{number}", halved=True)
