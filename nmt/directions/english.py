"""From English to Chinese. The readings and checks are those of the other direction, mirrored."""

from itertools import islice

from nmt.directions import omissions
from nmt.directions.checks import few, negation
from nmt.directions.checks.coverage import Coverage
from nmt.directions.direction import Direction, Findings, Measure, Pairing, Rules
from nmt.directions.numerals import Numerals
from nmt.locale import Message
from nmt.meanings import explain
from nmt.text.vocabulary import Source, Vocabulary


class EnglishToChinese(Direction):
    has_dictionary = True
    examples = (
        "May I borrow this book?",
        "I saw a hedgehog in the park yesterday.",
        "This coat costs 350 yuan.",
        "Anna lives in Beijing. She is a doctor.",
    )

    def rules(self, text: str, source: Source, vocabulary: Vocabulary, given: int) -> Rules:
        rules = super().rules(text, source, vocabulary, given)
        if not (vocabulary.glossed and any(map(str.isdecimal, text))):
            return rules
        return rules._replace(allow=Numerals(text, source, vocabulary.pieces, given).allow)

    def target_readings(self, pairing: Pairing, vocabulary: Vocabulary) -> list[tuple[str, str]]:
        """A written word that the dictionary lacks is explained by its parts."""
        chinese = _mirrored(pairing, vocabulary)
        spoken = [word.spoken for word in chinese.words]
        rest = iter(explain(vocabulary.target, spoken, chinese.linked, chinese.target))
        parts = (list(islice(rest, len(vocabulary.target.words(w)))) for w in pairing.target)
        return [
            (" ".join(p for p, _ in own if p), " + ".join(m for _, m in own if m)) for own in parts
        ]

    def compare(self, pairing: Pairing, vocabulary: Vocabulary) -> Findings:
        chinese = _mirrored(pairing, vocabulary)
        coverage = Coverage(chinese, vocabulary.target)
        affirmed, denied = negation.added(coverage), negation.lost(coverage)
        made_up = omissions.missing(chinese.words, chinese.text)
        words = [
            word.typed
            for word in pairing.words
            if omissions.is_lost(word.text, vocabulary.glosses(word.text), chinese.words)
        ]
        found = (
            (affirmed, Message("The Chinese does not negate {words}.", words=few(affirmed))),
            (denied, Message("The Chinese adds a negation: {words}.", words=few(denied))),
            (words, Message("The Chinese lacks {words}.", words=few(words))),
            (made_up, Message("The English does not have {words}.", words=few(made_up))),
        )
        lost, measures = [each for own, _ in found for each in own], coverage.measures()
        return Findings(
            [caution for own, caution in found if own],
            {
                "dropped": measures["unsupported"],
                "unusual": measures["unusual"],
                "unfounded": measures["missing"],
                "losses": Measure(float(bool(lost)), lost),
            },
        )


def _mirrored(pairing: Pairing, vocabulary: Vocabulary) -> Pairing:
    """As if the English were the translation of the Chinese."""
    english = [word.typed for word in pairing.words]
    words, linked = [], []
    for written in pairing.target:
        partners = [w for w, own in zip(english, pairing.linked, strict=True) if written in own]
        words += (parts := vocabulary.target.words(written))
        linked += [partners] * len(parts)
    return Pairing(words, " ".join(english).replace(" 's", "'s"), english, linked)
