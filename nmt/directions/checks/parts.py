"""Speakers, names and whole clauses that the English has lost."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import regex

from nmt.directions.checks import table
from nmt.directions.checks.coverage import Coverage, Match, read, typed
from nmt.text.characters import HAN

_REPORTS = regex.compile(
    r".?[说问答喊]道?|[叫笑写]道|告诉|表示|声?称|指出|强调|提醒|警告|宣布|解释|认为"
)
_SAYING = regex.compile(
    r"\b(?:sa(?:y|id)|t[eo]l[ld]|ask|answer|repl|shout|cr[iy]|call|claim|stat|not(?:e|ing)|add|accord|report"
    r"|announc|explain|warn|remind|point|th(?:ink|ought)|believ|wr[io]te|mention|declar|suggest|indicat)",
    regex.I,
)
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{L}+")
_SPELLED = regex.compile(r"[\p{Han}·•]{1,16}+(?=\(\p{Latin})")  # the Latin is checked instead
_LONGEST_SPEAKER = 6  # words, with the verb
_TELLING = 0.75  # the least reliability of a word whose absence means something
_SURPRISE = 3.5  # nats; less is missing from many a free translation of a clause
_MOST_KEPT = 0.25  # of a lost clause's weight
_ALIKE = 0.5  # of two spellings of a name


def speakers(coverage: Coverage) -> Iterator[str]:
    """A label such as 妈妈：, or a reporting clause such as 老师问."""
    for clause in coverage.clauses():
        verbs = [
            n
            for n, m in enumerate(clause[:_LONGEST_SPEAKER])
            if n and _REPORTS.fullmatch(m.word.text)
        ]
        if verbs and _is_person(clause[verbs[0] - 1]):
            words = clause[: verbs[0] + 1]
            told = words[-1].found or _SAYING.search(coverage.text) or ":" in coverage.text
            if not told or not (words[-2].found or coverage.spare):
                yield typed(words)
        elif (
            ":" in read(clause[-2:])
            and len(words := [m for m in clause if m.weight]) <= _LONGEST_SPEAKER
        ):
            telling = [match for match in words if match.usage.reliability >= _TELLING]
            if ":" not in coverage.text and telling and not any(match.found for match in telling):
                yield typed(words)


def _is_person(match: Match) -> bool:
    noun = match.kind == "noun" and len(match.word.text) > 1
    return noun or match.word.text in ("他", "她", "他们", "她们") or _is_name(match)


def names(coverage: Coverage) -> list[str]:
    spelled = "".join(_SPELLED.findall(read(coverage.matches)))
    missing = (
        m for m in coverage.matches if not m.found and _is_name(m) and m.word.text not in spelled
    )
    return [match.word.typed for match in missing if not _is_respelled(match, coverage)]


def _is_name(match: Match) -> bool:
    """Weekdays and languages are names too."""
    word, capitals = match.word.text, [bool(_CAPITALISED.match(gloss)) for gloss in match.glosses]
    usual = match.usage.reliability >= _TELLING or match.usage.uses < 5
    named = capitals[:1] == [True] and (all(capitals) or match.kind == "name")
    return usual and named and len(word) > 1 and bool(HAN.search(word))


def _is_respelled(name: Match, coverage: Coverage) -> bool:
    """By a spelling like the dictionary's, or by any rare name: a foreign one has many."""
    spelled, left = name.glosses[0].lower(), set(coverage.spare.values())
    if not table.listed(name.word.text) and any(table.listed(c) & left for c in name.word.text):
        return True  # the segmenter took plain words for a name
    return any(
        table.english(coverage.spare[word]).reliability < _TELLING
        or SequenceMatcher(None, word, spelled).ratio() >= _ALIKE
        for word in map(str.lower, _CAPITALISED.findall(coverage.text))
        if word in coverage.spare
    )


def clauses(coverage: Coverage) -> Iterator[str]:
    """Those with hardly a word translated, where the English has too few other words to say them."""
    if len(found := list(coverage.clauses())) < 2:
        return
    for clause in found:
        elsewhere = {s for other in found if other is not clause for m in other for s in m.found}
        missing = [match for match in clause if match.weight and not match.found]
        surprise = sum(match.weight for match in missing)
        kept = sum(match.weight for match in clause if match.found - elsewhere)
        if surprise >= _SURPRISE and kept <= _MOST_KEPT * (kept + surprise):
            if len(coverage.spare) < sum(m.usage.reliability for m in missing) * 2 / 3:
                yield typed(clause).strip('，,；;：:。？?！!“”"「」')
