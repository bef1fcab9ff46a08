"""The chapter on the problem that attention solves."""

from collections.abc import Mapping

import streamlit as st

from nmt.lesson import measurements
from nmt.lesson.growing import lengths
from nmt.storage import store
from nmt.ui.learn.reader import Reader, to_try
from nmt.ui.shared import browser, downloads, models
from nmt.ui.shared.parts import table
from nmt.ui.shared.words import _
from nmt.views import plots
from nmt.views.figures.bottleneck import comparison
from nmt.views.figures.data import Figure, Length


def on_bottleneck() -> str:
    return _(
        "Before attention, the encoder squeezed the whole sentence into **one vector**, and the "
        "decoder saw nothing else. Five words or thirty, the vector is the same size, so a long "
        "sentence loses more. With attention, the decoder can go back to every word's annotation. "
        "The two models below had the same pairs, sizes, steps and seed. Only attention differs."
    )


def bottleneck(reader: Reader) -> None:
    reader.lab()  # refuses a sentence that is too long
    versions = models.version(store.NO_ATTENTION), models.version(store.BAHDANAU)
    for version in versions:
        models.translator(version)

    def draw(count: int | None) -> Figure:
        return comparison(_lengths(*versions, reader.text, reader.beam, count), browser.room(), _)

    reader.show_opening_first(draw, "bottleneck", store.NO_ATTENTION, store.BAHDANAU)
    reader.note_unknown_words()
    to_try(
        _(
            "Press “Step forward” to put more words before your sentence. Both models make "
            "mistakes as it grows. Which one keeps more of it?"
        )
    )
    _over_many()


@st.cache_resource(max_entries=64, show_spinner=False)
def _lengths(
    plain: models.Version, attending: models.Version, text: str, beam: int, count: int | None
) -> list[Length]:
    return lengths(
        models.cached_translator(plain), models.cached_translator(attending), text, beam, count
    )


def _over_many() -> None:
    stored = measurements.stored()
    plain, attending = (
        stored.models[m].bleu_by_length for m in (store.NO_ATTENTION, store.BAHDANAU)
    )
    shortest, longest = next(iter(plain)), next(reversed(plain))
    st.markdown(
        _(
            "One sentence proves little, so here are {count:,} that neither model trained on. "
            "**BLEU** counts the words and phrases that a translation shares with a person's, "
            "from 0 to 100. On the shortest sentences, the model without attention reaches "
            "{short:.0%} of the other's score, and on the longest only {long:.0%}. In points, "
            "though, the gap grows only a little. In the paper's figure 2, the line with attention "
            "stays level. Ours falls too: these models are small, and the long sentences come "
            "from harder text, such as fiction.",
            count=sum(stored.pairs_by_length.values()),
            short=plain[shortest] / attending[shortest],
            long=plain[longest] / attending[longest],
        )
    )
    by_length({_("With attention"): attending, _("Without attention"): plain})


def by_length(series: Mapping[str, Mapping[str, float]]) -> None:
    """Each model's BLEU by the length of the sentence, as a chart and as a table."""
    sizes = measurements.stored().pairs_by_length
    chart = plots.curves(series, _("Words in the Chinese sentence"), "BLEU")
    about = _("BLEU by sentence length")
    st.plotly_chart(chart, key="by-length", alt=about, config={"displayModeBar": False})
    downloads.chart(chart, "bleu-by-length")
    rows = [(name, *(f"{bleu:.1f}" for bleu in own.values())) for name, own in series.items()]
    counts = (f"{count:,}" for count in sizes.values())
    table((_("Words"), *sizes), [*rows, (_("Sentences"), *counts)])
