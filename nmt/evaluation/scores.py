"""Scores of translations against references, by sacreBLEU."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

from sacrebleu import BLEU, CHRF

from nmt.config import DEFAULT_BEAM
from nmt.corpus import Pair
from nmt.errors import NmtError
from nmt.inference.core import Core, Decoded
from nmt.inference.reader import Input
from nmt.inference.translator import Translator
from nmt.inference.verdict import Judgement
from nmt.text.language import Language

_LENGTHS = {"1-5": 5, "6-8": 8, "9-12": 12, "13-19": 19, "20+": float("inf")}
_FEWEST_OF_A_LENGTH = 5


@dataclass(frozen=True)
class Scores:
    pairs: int
    refused: int  # sources that could not be translated; each counts as an empty translation
    bleu: float
    chrf: float
    bleu_signature: str
    chrf_signature: str
    bleu_by_length: dict[str, float]  # by the words in the reference


class Output(NamedTuple):
    text: str = ""
    confidence: float = 0.0
    judgements: Sequence[Judgement] = ()  # one for each sentence


def translate_pairs(
    translator: Translator, pairs: Sequence[Pair], beam: int = DEFAULT_BEAM
) -> list[Output]:
    core, outputs = translator.core, []
    for start in range(0, len(pairs), 2000):  # in parts, since each result holds its heatmaps
        inputs = [_read(core, pair.source) for pair in pairs[start : start + 2000]]
        done = iter(core.decode([given for own in inputs for given in own], beam))
        outputs += [_output(core, list(islice(done, len(own)))) for own in inputs]
    return outputs


def _read(core: Core, text: str) -> list[Input]:
    try:
        return list(map(core.read_sentence, core.sentences(text)))
    except NmtError:
        return []


def _output(core: Core, sentences: list[Decoded]) -> Output:
    if not sentences:
        return Output()
    text = core.vocabulary.target.separator.join(each.sentence.text for each in sentences)
    judgements = [each.judgement for each in sentences]
    return Output(text, fmean(each.confidence for each in judgements), judgements)


def evaluate(translator: Translator, pairs: Sequence[Pair], beam: int = DEFAULT_BEAM) -> Scores:
    return score(translate_pairs(translator, pairs, beam), pairs, target_of(translator))


def target_of(translator: Translator) -> Language:
    return translator.core.vocabulary.target


def bleu_for(language: Language, **settings: Any) -> BLEU:
    # force: no lecture on tokenised text
    return BLEU(force=True, tokenize=language.bleu_tokenizer, **settings)


def score(translated: Sequence[Output], pairs: Sequence[Pair], language: Language) -> Scores:
    outputs, references = [output.text for output in translated], [pair.target for pair in pairs]
    bleu, chrf = bleu_for(language), CHRF()
    groups: dict[str, list[tuple[str, str]]] = {label: [] for label in _LENGTHS}
    for output, reference in zip(outputs, references, strict=True):
        words = len(reference.split() if language.spaced else language.words(reference))
        label = next(label for label, most in _LENGTHS.items() if words <= most)
        groups[label].append((output, reference))
    return Scores(
        pairs=len(outputs),
        refused=outputs.count(""),
        bleu=round(bleu.corpus_score(outputs, [references]).score, 2),
        chrf=round(chrf.corpus_score(outputs, [references]).score, 2),
        bleu_signature=str(bleu.get_signature()),
        chrf_signature=str(chrf.get_signature()),
        bleu_by_length={
            label: round(bleu.corpus_score([o for o, _ in rows], [[r for _, r in rows]]).score, 2)
            for label, rows in groups.items()
            if len(rows) >= _FEWEST_OF_A_LENGTH
        },
    )
