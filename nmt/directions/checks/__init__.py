"""Whether an English translation kept the meaning of its Chinese sentence. No network is asked."""

from nmt.directions import omissions
from nmt.directions.checks import japanese, negation, parts
from nmt.directions.checks.coverage import Coverage
from nmt.directions.direction import Findings, Measure, Pairing
from nmt.locale import Message, listed
from nmt.text.language import Language

_NAMED = 8  # words at most, in a caution


def findings(pairing: Pairing, chinese: Language) -> Findings:
    coverage = Coverage(pairing, chinese)
    if cautions := japanese.cautions(pairing.words):  # the other checks would only add noise
        return Findings(cautions, coverage.measures() | {"losses": Measure(1)})
    speakers = list(parts.speakers(coverage))
    clauses = [c for c in parts.clauses(coverage) if not any(own in c for own in speakers)]
    named = "".join(speakers + clauses)
    words = [*omissions.missing(pairing.words, pairing.text), *parts.names(coverage)]
    words = [word for word in words if word not in named]
    denied, affirmed = negation.added(coverage), negation.lost(coverage)
    found = (
        (affirmed, Message("The English may have lost a negation: {words}.", words=few(affirmed))),
        (
            denied,
            Message("The English negates {words}, and the Chinese does not.", words=few(denied)),
        ),
        (speakers, Message("The English does not say who speaks: {words}.", words=few(speakers))),
        (clauses, Message("The English seems to leave out {words}.", words=few(clauses))),
        (words, Message("The English lacks {words}.", words=few(words))),
    )
    lost = [each for own, _ in found for each in own]
    measures = coverage.measures() | {"losses": Measure(float(bool(lost)), lost)}
    return Findings([caution for own, caution in found if own], measures)


def few(words: list[str]) -> str:
    return listed(list(dict.fromkeys(words))[:_NAMED]) if words else ""
