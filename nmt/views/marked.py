"""A sentence and its translation as HTML, in which each word names its partners in the other."""

from collections.abc import Container, Sequence
from html import escape

from nmt.results import LINKED, Sentence


def source(sentence: Sentence, key: str) -> str:
    columns = list(zip(*sentence.attention, strict=True)) or [()] * len(sentence.source)
    return "".join(
        _word(
            word,
            f"{key}-s{place}",
            _partners(columns[place], f"{key}-t"),
            about=" ".join(filter(None, (sentence.pinyin[place], sentence.meanings[place]))),
        )
        for place, word in enumerate(sentence.source[:-1])
    )


def target(sentence: Sentence, key: str, doubtful: Container[int]) -> str:
    """Its text is `sentence.text`, to the letter."""
    text, parts = sentence.text, []
    # From the end, since a speaker's label in front could pass for the first word.
    for place, word in reversed(list(enumerate(sentence.target))):
        before, found, after = text.rpartition(word)
        if found:
            partners = _partners(
                sentence.attention[place] if sentence.attention else (), f"{key}-s"
            )
            tag = "mark" if place in doubtful and word[0].isalnum() else "span"
            readings = filter(None, (sentence.target_pinyin, sentence.target_meanings))
            about = " ".join(own[place] for own in readings).strip()
            parts += [escape(after), _word(word, f"{key}-t{place}", partners, tag, about)]
            text = before
    return escape(text) + "".join(reversed(parts))


def _partners(weights: Sequence[float], prefix: str) -> str:
    least = min(LINKED, max(weights, default=0)) if prefix.endswith("s") else LINKED
    return " ".join(f"{prefix}{place}" for place, weight in enumerate(weights) if weight >= least)


def _word(word: str, name: str, partners: str, tag: str = "span", about: str = "") -> str:
    extra = f' tabindex="0" data-about="{escape(about)}"' if about else ""
    return f'<{tag} data-name="{name}" data-partners="{partners}"{extra}>{escape(word)}</{tag}>'
