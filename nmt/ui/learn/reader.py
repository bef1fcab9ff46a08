"""The reader's sentence, as the chapters ask the models about it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from nmt.lab.lab import Lab
from nmt.locale import listed
from nmt.storage import store
from nmt.ui import figure
from nmt.ui.lab.controls import pick
from nmt.ui.shared import link, models
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _
from nmt.views.figures import labels
from nmt.views.figures.data import Figure
from nmt.views.plots import cut


@dataclass(frozen=True)
class Reader:
    text: str  # one sentence
    beam: int

    def lab(self, model: str = store.BAHDANAU) -> Lab:
        return models.lab(model, self.text, self.beam)

    def show(self, picture: Figure, key: str, *made_by: str) -> None:
        figure.show(picture, key, made_by, (self.text, self.beam))

    def show_opening_first(
        self, draw: Callable[[int | None], Figure], key: str, *made_by: str
    ) -> None:
        """Show a slow figure's first frame at once. `draw` takes a frame count, or None for all."""
        if st.session_state.get(done := f"all-frames-of-{key}") == (self.text, self.beam):
            self.show(draw(None), key, *made_by)
            return
        self.show(draw(1), key, *made_by)
        draw(None)  # fills the caches, while the reader has the opening
        st.session_state[done] = self.text, self.beam
        st.rerun()

    def address_in_lab(self, **view: str) -> str:
        return link.address_of("./", self.text, lesson=store.BAHDANAU, **view)

    def pick_word(self, model: str, merits: Sequence[int]) -> int:
        """Let the reader pick a word's index. The default is the longest with the most merit."""
        words = labels.of_source(self.lab(model).sentence, _)[:-1]
        first = max(
            range(len(words)),
            key=lambda j: (words[j].word.isalnum(), merits[j], len(words[j].word)),
        )
        link.forget_with((self.text, model), "word")
        return int(pick(_("Word"), "word", [f"{w.word} {cut(w.gloss, 22)}" for w in words], first))

    def note_unknown_words(self) -> None:
        lab = self.lab()
        read = zip(lab.sentence.source[:-1], lab.journey().known, strict=False)
        if unknown := [word for word, known in read if not known]:
            note = _(
                "The lesson's small models do not know {words}. They read every unknown word as "
                "the same one, so they can only guess at it.",
                words=listed(dict.fromkeys(unknown)),
            )
            st.caption(literal(note))


def to_try(text: str) -> None:
    st.info(_("**Try it.** {text}", text=text))
