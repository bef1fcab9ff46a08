"""The first page: a text, its translation, and a heatmap for each sentence."""

from html import escape

import streamlit as st

from nmt.config import DEFAULT_BEAM, ModelConfig, TransformerConfig
from nmt.directions import direction_of
from nmt.errors import NmtError, message_of
from nmt.inference.core import Decoded
from nmt.results import Sentence
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages
from nmt.text.lines import Lines
from nmt.training.run import Run
from nmt.ui.lab import panel
from nmt.ui.lab.study import Study
from nmt.ui.shared import examples, link, models, reading, swap, tab_model
from nmt.ui.shared.parts import fetching_plotly, literal, made_by
from nmt.ui.shared.words import _, shown
from nmt.views import captions, plots

_AT_ONCE = 10  # heatmaps; hundreds would stall the browser
_LARGE_TYPE = 160  # characters of English at most


def show() -> None:
    name, beam = tab_model.name(), st.session_state["beam"]
    config = checkpoint.read_config(store.find(name))
    text = _ask(name, config)
    if swap.offer(models.check_length(text), config.languages):
        return
    lines = Lines(text.splitlines(), config.languages)
    sources = dict(enumerate(lines.sentences, 1))
    with fetching_plotly():
        results = dict(enumerate(models.decoded(name, lines.sentences, beam), 1))
    decoded = {number: each for number, each in results.items() if isinstance(each, Decoded)}
    if done := {number: each.sentence for number, each in decoded.items()}:
        _translation(lines, done, name)
    for number, result in results.items():
        if isinstance(result, NmtError):
            error = _(
                "Sentence {number} ({opening}) is not translated. {cause}",
                number=number,
                opening=plots.cut(sources[number], 12),
                cause=message_of(result),
            )
            st.error(literal(error))
    if not done:
        return
    examples.reference(text)
    reading.entry(text)
    if not config.attention:
        st.info(_(captions.NO_HEATMAP))
    _sentences(done, len(sources))
    if config.attention:
        _how_to_read(config, sources[min(done)])
    if name in store.LESSONS:
        st.caption(
            _(
                "This is one of the lesson's small models, as the papers describe them. It has no "
                "dictionary and no guidance, and it knows only everyday words."
            )
        )
    panel.show(
        [Study(name, config, sources[n], beam, done[n], n, decoded=decoded[n]) for n in done]
    )


def warm_up() -> None:
    """Translate the opening example before any tab asks for it."""
    name = store.active()
    first = direction_of(checkpoint.read_config(store.find(name)).languages).examples[:1]
    models.translate_quietly(name, first, DEFAULT_BEAM)


def _ask(name: str, config: ModelConfig) -> str:
    notice = st.empty()  # holds its place, or all below it would be drawn twice as it goes
    active = store.active()
    if (linked := link.told("model")) not in (None, active):  # a link never changes the model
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
    own = direction_of(config.languages).examples
    examples.open_with(source, lambda: own[0] if own else _sample(name))
    label = _("Type {language} and press Enter", language=source.name)
    with st.container(gap="xxsmall"):
        with st.container(
            horizontal=True,
            horizontal_alignment="distribute",
            vertical_alignment="bottom",
            gap="xxsmall",
        ):
            with st.container(horizontal=True, vertical_alignment="center", width="content"):
                st.markdown(f":small[{label}]", width="content")
                swap.button(config.languages, carries_text=True)
            tab_model.chooser()
        text = link.text(
            label, "text", widget=st.text_area, height="content", label_visibility="collapsed"
        )
    link.put("text", text)  # even when empty
    link.put("model", active, store.SHIPPED)
    link.forget_with(text, "first")
    examples.show(own, source.code)
    return text


def _sample(name: str) -> str:
    folder = store.find(name)
    return Run(folder).status().sample_text if (folder / store.PLAN).exists() else ""


def _translation(lines: Lines, done: dict[int, Sentence], model: str) -> None:
    """In the shape of the text, with the verdict and the model beside it."""
    sources = list(enumerate(lines.sentences, 1))
    written = (reading.english(done[n], str(n)) if n in done else escape(s) for n, s in sources)
    markup = "\n".join(lines.filled(written, kept=escape)).strip("\n")
    length = sum(len(done[n].text if n in done else source) for n, source in sources)
    size = "nmt-large" * (length <= _LARGE_TYPE)
    with st.container(gap=None if len(sources) == 1 else "xsmall"):
        if len(sources) == 1:
            reading.source(done[1], "1")
        else:
            reading.tally(list(done.values()))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            with st.container(key="translation", width="content"):
                st.html(f'<p class="nmt-english {size}">{markup}</p>', width="content")
            if len(sources) == 1:
                reading.badge(done[1])
            made_by(model)
        if len(sources) == 1:
            reading.pinyin(done[1])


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
    if isinstance(config, TransformerConfig):
        st.caption(
            _(
                "A Transformer has many attention heads. This heatmap is the mean of the {heads} "
                "cross-attention heads of decoder layer {layer} of {layers}.",
                heads=config.heads,
                layer=config.shown_layer + 1,
                layers=config.layers,
            )
        )
    if config.guided:
        st.caption(
            _(
                "This model's attention was trained towards word links, so it is unusually tidy. "
                "[Is attention the reason?]({address}) [See it unguided.]({lesson})",
                address=link.address_of("", text, lab="trust", **tab_model.in_address()),
                lesson=link.address_of("learn", text, chapter="proof"),
            )
        )
