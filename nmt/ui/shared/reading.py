"""A translated sentence for a reader: both languages, the verdict, the picture and the words."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import streamlit as st

from nmt.lab import doubts
from nmt.meanings import look_up
from nmt.results import Sentence
from nmt.text.characters import HAN, simplify
from nmt.ui.shared import browser, downloads, kept
from nmt.ui.shared.parts import heatmap, literal, table, verdict
from nmt.ui.shared.words import _, shown
from nmt.views import captions, marked, word_list

COLOURS = {"good": "green", "fair": "orange", "poor": "red"}


def english(sentence: Sentence, key: str) -> str:
    return marked.target(sentence, key, doubts.find(sentence).doubtful)


def source(sentence: Sentence, key: str, number: str = "") -> None:
    st.html(f'<p class="nmt-source">{escape(number)}{marked.source(sentence, key)}</p>')


def badge(sentence: Sentence) -> None:
    st.markdown(
        f":{COLOURS.get(sentence.verdict, 'gray')}-badge[{verdict(sentence)}]", width="content"
    )


def tally(sentences: Sequence[Sentence]) -> None:
    counts = Counter(sentence.verdict for sentence in sentences)
    badges = (
        f":{colour}-badge[{shown(captions.VERDICTS[name])}: {counts[name]:,}]"
        for name, colour in COLOURS.items()
        if counts[name]
    )
    st.markdown(" ".join(badges), width="content")


def pair(sentence: Sentence, key: str, number: str = "") -> None:
    with st.container(gap=None):
        source(sentence, key, number)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html(f'<p class="nmt-english">{english(sentence, key)}</p>', width="content")
            badge(sentence)
        pinyin(sentence)


def pinyin(sentence: Sentence) -> None:
    """That of a Chinese translation, in one line."""
    words = zip(sentence.target_pinyin, sentence.target, strict=False)
    if any(sentence.target_pinyin):
        st.caption(literal(" ".join(said or word for said, word in words if word[0].isalnum())))


def details(sentence: Sentence, key: str) -> None:
    for caution in sentence.cautions:
        st.warning(literal(shown(caution)))
    heatmap(sentence, key)
    words, said = word_list.chinese(sentence)[:2]
    if any(said):
        _speech([(_("Hear the sentence"), "".join(words))], f"sentence-{key}")
        # Drawn only when open, since the HSK lists take time to load.
        box = kept.expander(_("Word list"), f"words-{key}")
        if box.open:
            with box:
                _words(sentence, key)


def entry(text: str) -> None:
    """The dictionary's, if the text is one of its words or idioms."""
    word = text.strip().strip("。.！!？?")
    if HAN.search(word) and (readings := look_up(simplify(word))):
        with st.container(border=True, key="entry", gap="xsmall"):
            st.caption(_("From the dictionary (CC-CEDICT), not from the model"))
            st.text("\n".join(f"{word} {pinyin}: {'; '.join(own)}" for pinyin, own in readings))


def _words(sentence: Sentence, key: str) -> None:
    items = word_list.items(sentence)
    table((_("Word"), _("Pinyin"), _("Meaning"), "HSK"), (item[:4] for item in items))
    st.caption(_("The HSK levels are those of the 2025 syllabus. Press a word to hear it:"))
    _speech([(text, text) for text in dict.fromkeys(i.spoken for i in items)], f"words-{key}")
    downloads.file(_("Cards for Anki"), word_list.anki(items), "words.txt", key)


def _speech(texts: list[tuple[str, str]], key: str) -> None:
    """A button for each label and the text that it speaks."""
    missing = _(
        "This browser has no Mandarin voice that runs on your device. Add one in your system's "
        "speech settings. Online voices are not used, so that your text stays here."
    )
    data = {"texts": texts, "missing": missing, "failed": _("The device's voice could not speak.")}
    browser.mount("speech", f"speech-{key}", data=data)
