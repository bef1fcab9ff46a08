"""The directions that have Chinese as their source."""

import regex

from nmt.directions.checks import findings, japanese
from nmt.directions.direction import Direction, Findings, Pairing, Rules, repeats_itself
from nmt.directions.numerals import Numerals
from nmt.meanings import explain
from nmt.text.numbers import NUMERAL
from nmt.text.vocabulary import Source, Vocabulary

_NUMBER = regex.compile(rf"\p{{N}}|(?![一零〇]){NUMERAL}")  # 一 is mostly an article


class FromChinese(Direction):
    examples = (
        "我可以借这本书吗？",
        "我昨天在公园看见了一只刺猬。",
        "這件衣服三百五十塊。",
        "Anna住在北京。她是医生。",
    )

    def readings(self, pairing: Pairing, vocabulary: Vocabulary) -> list[tuple[str, str]]:
        spoken = [word.spoken for word in pairing.words]
        return explain(vocabulary.source, spoken, pairing.linked, pairing.target)

    def compare(self, pairing: Pairing, vocabulary: Vocabulary) -> Findings:
        return Findings(japanese.cautions(pairing.words), {})


class ChineseToEnglish(FromChinese):
    has_dictionary = finds_terms = True

    def rules(self, text: str, source: Source, vocabulary: Vocabulary, given: int) -> Rules:
        if not vocabulary.glossed:
            return super().rules(text, source, vocabulary, given)
        if not _NUMBER.search(text):
            return Rules(repeats_itself(text))
        numerals = Numerals(text, source, vocabulary.pieces, given)
        return Rules(repeats_itself(text), vocabulary.pieces.digits, numerals.allow)

    def compare(self, pairing: Pairing, vocabulary: Vocabulary) -> Findings:
        return findings(pairing, vocabulary.source)
