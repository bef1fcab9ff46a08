"""One run at full size: its curves, a live heatmap, and the replay."""

from pathlib import Path

import streamlit as st

from nmt.results import Sentence
from nmt.runs import catalogue, jobs
from nmt.storage import store
from nmt.training.replay import Moment, Replay
from nmt.training.run import Run, Status
from nmt.ui.shared import kept, models, run_status
from nmt.ui.shared.parts import chart, literal, sentence_view
from nmt.ui.shared.words import _, shown
from nmt.views import plots


def show() -> None:
    listings = {own.name: own for own in catalogue.listings() if not store.is_built_in(own.name)}
    if not listings:
        st.info(_("No runs yet. Start one under “New run”, or press Retrain."))
        return
    latest = jobs.latest()
    default = latest.name if latest and latest.name in listings else next(iter(listings))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = kept.choice(st.selectbox, _("Run"), "run", list(listings), default)
        models.delete_button(name, "delete")
    if listings[name].state in ("copied", "damaged"):
        st.text(shown(listings[name].summary))
        return
    run = Run(store.folder_of(name))
    run_status.show(run, "panel", lambda status: _learning(run, status))
    status = jobs.status_of(run)
    if status.scores:
        _by_length(status)
    if listings[name].usable:
        _replay(run, status)


def _learning(run: Run, status: Status) -> None:
    summary, device = map(shown, (run.plan.summary, status.device))
    facts = _(
        "{summary}. {pairs:,} pairs to train on. {device}",
        summary=summary,
        pairs=run.plan.data["pairs"],
        device=device,
    )
    st.caption(literal(facts))
    if status.terms:
        terms = ", ".join(" = ".join(term) for term in status.terms.items())
        st.caption(
            literal(
                _("Found in the pairs, and entered in the model's dictionary: {terms}", terms=terms)
            )
        )
    if "general" in status.scores:
        st.caption(
            _(
                "The general sentences are model-written and never trained on. A fall there "
                "is forgetting."
            )
        )
    steps = [check["steps"] for check in status.checks]
    if steps:
        for column, key, title in zip(
            st.columns(2),
            ("loss", "bleu"),
            (_("Training loss"), _("Dev BLEU (greedy)")),
            strict=True,
        ):
            with column:
                chart(
                    plots.curve(steps, [check[key] for check in status.checks], _("Steps"), title),
                    key,
                    title,
                )
    if status.sample and status.going:
        st.caption(_("A dev sentence, at the last check"))
        sentence_view(Sentence(**status.sample), "sample")


def _by_length(status: Status) -> None:
    moments = status.scores["held_out"]
    series = {
        _(run_status.SCORE_COLUMNS[key]): scores["bleu_by_length"]
        for key, scores in moments.items()
    }
    if run_status.worth_a_chart(series):
        st.subheader(_("BLEU by sentence length"), anchor=False)
        chart(
            plots.bars(series, _("Words in the reference"), "BLEU"),
            "by-length",
            _("BLEU by sentence length"),
        )


def _replay(run: Run, status: Status) -> None:
    st.subheader(_("Replay the learning"), anchor=False)
    text = kept.value(
        st.text_input, _("A sentence to replay"), f"replay-text-{run.name}", status.sample_text
    )
    models.check_length(text)
    model = models.version(run.name)
    with st.spinner(_("Loading the snapshots…")):
        moments = {moment.steps: moment for moment in _moments(model, _player(model), text)}
    if not moments:
        st.info(_("This run has no snapshots."))
        return
    steps = max(moments)
    if len(moments) > 1:
        steps = kept.choice(
            st.select_slider,
            _("After this many steps"),
            f"replay-step-{run.name}",
            list(moments),
            steps,
        )
    for number, sentence in enumerate(moments[steps].translation.sentences):
        sentence_view(sentence, f"replay-{number}")


@st.cache_resource(max_entries=1, show_spinner=False)
def _player(model: models.Version) -> Replay:
    return Replay(Run(Path(model[0])))


@st.cache_data(max_entries=8, show_spinner=False)
def _moments(model: models.Version, _player: Replay, text: str) -> list[Moment]:
    return _player.translate(text)
