"""A sentence that grows, clause by clause, for a model without attention and one with it."""

from pathlib import Path

from nmt.errors import NmtError
from nmt.inference.translator import Translator
from nmt.results import Sentence
from nmt.views.figures.data import Length

# Model-written, in everyday words. Each goes before those above it.
_CLAUSES = Path(__file__).with_name("clauses.tsv")


def lengths(
    no_attention: Translator,
    attending: Translator,
    sentence: str,
    beam: int,
    count: int | None = None,
) -> list[Length]:
    """Translate the sentence with ever more clauses before it: the shortest `count`, or all."""
    texts, added = [sentence], [""]
    for line in _CLAUSES.read_text("utf-8").splitlines():
        chinese, english = line.split("\t")
        texts.append(chinese + texts[-1])
        added.append(f"{english} {added[-1]}".strip())
    texts = texts[:count]
    without, within = (_translated(model, texts, beam) for model in (no_attention, attending))
    core = no_attention.core
    sources = [core.read_sentence(text).source for text in texts]
    [trace] = core.traces(sources, [0])  # its context is the same at every step
    return list(map(Length, texts, added, without, trace["context"], within))


def _translated(model: Translator, texts: list[str], beam: int) -> list[Sentence]:
    sentences = []
    for result in model.core.translate(texts, beam):
        if isinstance(result, NmtError):
            raise result
        sentences.append(result.sentence)
    return sentences
