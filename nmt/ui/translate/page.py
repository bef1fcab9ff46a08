"""The first page: a text, its translation, and a heatmap for each sentence."""

from html import escape

import streamlit as st

from nmt.config import ModelConfig
from nmt.documents.layout import Layout
from nmt.documents.rows import Row
from nmt.errors import NmtError, message_of
from nmt.results import Sentence
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages
from nmt.training.run import Run
from nmt.ui.lab import panel
from nmt.ui.lab.study import Study
from nmt.ui.shared import examples, link, models, reading, tab_model
from nmt.ui.shared.parts import fetching_plotly, literal, made_by
from nmt.ui.shared.words import _, shown
from nmt.views import captions, plots

_AT_ONCE = 10  # heatmaps; hundreds would stall the browser
_LARGE_TYPE = 160  # characters of English at most


def show() -> None:
    name, beam = tab_model.name(), st.session_state["beam"]
    config = checkpoint.read_config(store.find(name))
    text = _ask(name, config)
    layout = Layout(models.check_length(text).splitlines(), config.languages)
    with fetching_plotly():
        rows = models.rows(name, layout.sentences, beam)
    done = {row.number: row.result for row in rows if isinstance(row.result, Sentence)}
    if done:
        _translation(layout, rows, done, name)
    for row in rows:
        if isinstance(row.result, NmtError):
            error = _(
                "Sentence {number} ({opening}) is not translated. {cause}",
                number=row.number,
                opening=plots.cut(row.source, 12),
                cause=message_of(row.result),
            )
            st.error(literal(error))
    if not done:
        return
    examples.reference(text)
    reading.entry(text)
    if not config.attention:
        st.info(_(captions.NO_HEATMAP))
    _sentences(done, len(rows))
    if config.attention:
        _how_to_read(config, rows[min(done) - 1].source)
    if name in store.LESSONS:
        st.caption(
            _(
                "This is one of the lesson's small models, as the papers describe them. It has no "
                "dictionary and no guidance, and it knows only everyday words."
            )
        )
    panel.show(
        [Study(name, config, rows[n - 1].source, beam, sentence, n) for n, sentence in done.items()]
    )


def _ask(name: str, config: ModelConfig) -> str:
    notice = st.empty()  # holds its place, or all below it would be drawn twice as it goes
    active = store.active()
    if (linked := link.take("model")) not in (None, active):  # a link never changes the model
        notice.info(
            literal(
                _(
                    "This link was made with the model {linked}, and the active one is {active}.",
                    linked=linked[:60],
                    active=active,
                )
            )
        )
    source = Languages.of(config.languages).source
    examples.open_with(source, lambda: next(iter(examples.fitting(source)), None) or _sample(name))
    label = _("Type {language} and press Enter", language=source.name)
    with st.container(gap="xxsmall"):
        with st.container(
            horizontal=True,
            horizontal_alignment="distribute",
            vertical_alignment="bottom",
            gap="xxsmall",
        ):
            st.markdown(f":small[{label}]")
            tab_model.chooser()
        text = link.text(
            label, "text", widget=st.text_area, height="content", label_visibility="collapsed"
        )
    link.put("text", text)  # even when empty
    link.put("model", active, store.SHIPPED)
    link.forget_with(text, "first")
    examples.show(source)
    return text


def _sample(name: str) -> str:
    folder = store.find(name)
    return Run(folder).status().sample_text if (folder / store.PLAN).exists() else ""


def _translation(layout: Layout, rows: list[Row], done: dict[int, Sentence], model: str) -> None:
    """Show the translation with the text's line breaks, and the verdict and model beside it."""
    lines = layout.filled(
        (
            reading.english(done[row.number], str(row.number))
            if row.number in done
            else escape(row.source)
            for row in rows
        ),
        kept=escape,
    )
    size = "nmt-large" * (sum(len(row.english) for row in rows) <= _LARGE_TYPE)
    markup = "\n".join(lines).strip("\n")
    with st.container(gap=None if len(rows) == 1 else "xsmall"):
        if len(rows) == 1:
            reading.source(done[1], "1")
        else:
            reading.tally(list(done.values()))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            with st.container(key="translation", width="content"):
                st.html(f'<p class="nmt-english {size}">{markup}</p>', width="content")
            if len(rows) == 1:
                reading.badge(done[1])
            made_by(model)


def _sentences(done: dict[int, Sentence], count: int) -> None:
    first = 1
    if count > _AT_ONCE:
        first = link.choice(
            st.selectbox,
            _("Heatmaps of sentences"),
            "first",
            range(1, count + 1, _AT_ONCE),
            1,
            format_func=lambda start: f"{start}–{min(start + _AT_ONCE - 1, count)}",
            width=200,
        )
    for number in filter(done.__contains__, range(first, first + _AT_ONCE)):
        if count > 1:
            with st.container(key=f"numbered-{number}"):
                reading.pair(done[number], str(number), f"{number}. ")
        reading.details(done[number], str(number))


def _how_to_read(config: ModelConfig, text: str) -> None:
    st.caption(f"{shown(captions.HOW_TO_READ)} " + _("A marked word is one that it doubted."))
    if config.guided:
        st.caption(
            _(
                "This model's attention was trained towards word links, so it is unusually tidy. "
                "[Is attention the reason?]({address}) [See it unguided.]({lesson})",
                address=link.address_of("", text, lab="trust"),
                lesson=link.address_of("learn", text, chapter="proof"),
            )
        )
