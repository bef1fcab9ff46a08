"""Speakers, names and whole clauses that the English has lost."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import regex

from nmt.directions.checks import table
from nmt.directions.checks.coverage import Coverage, Match, read, typed
from nmt.text.characters import HAN
from nmt.text.dictionary import TERM

_REPORTS = regex.compile(
    r"(?![小据来访学疑虽再])\p{Han}?[说问答喊]道?|[叫笑写]道|告诉|表示|声?称|指出|强调|提醒|警告|宣布|解释|认为"
)
_SAYING = (
    "say tell ask answer reply shout cry call claim state note add according report announce argue "
    "explain warn remind point think believe write mention declare suggest indicate whisper"
).split()
_PRONOUN = regex.compile("[我你您他她]们?")
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{L}+")
_TITLE = regex.compile(r"\p{Lu}\p{L}\S*(?: .*\p{Lu}\S+)?")  # not "Excuse me"
_SPELLED = regex.compile(r"[\p{Han}·•]{1,16}+(?=\(\p{Latin})")  # the Latin is checked instead
_LONGEST_SPEAKER = 6  # words, with the verb
_TELLING = 0.75  # the least reliability of a word whose absence means something
_SURPRISE = 3.5  # nats; less is missing from many a free translation of a clause
_MOST_KEPT = 0.25  # of a lost clause's weight
_PARAPHRASE = 2 / 3  # English words that it takes to say a Chinese one in another way
_COMMON = 3000  # uses of an English word that is too common to name a speaker
_ALIKE = 0.5  # of two spellings of a name


def speakers(coverage: Coverage) -> Iterator[str]:
    """A label such as 妈妈：, or a reporting clause such as 老师问."""
    labelled = ": " in coverage.text
    for clause in coverage.clauses():
        words = [match for match in clause if match.is_word]
        introduces = not {":", '"'}.isdisjoint(read(clause[-2:])) and len(words) <= _LONGEST_SPEAKER
        if reporting := _reporting(words, introduces):
            person, verb = words[reporting[0]], words[reporting[-1]]
            told = verb.found or labelled or set(map(table.stem, _SAYING)) & set(coverage.stems)
            renamed = any(table.english(s).uses < _COMMON for s in coverage.spare.values())
            if not told or not (person.found or renamed):
                yield typed(words[reporting.start : reporting.stop])
        elif introduces and ":" in read(clause) and not labelled and _is_lost_label(words):
            yield typed(words)


def _reporting(words: list[Match], introduces: bool) -> range:
    """From a person to a verb of saying. Before a quotation, all that precedes the verb counts."""
    first = enumerate(words[:_LONGEST_SPEAKER])
    verb = next((n for n, match in first if _REPORTS.fullmatch(match.word.text)), 0)
    if verb and introduces and verb == len(words) - 1:
        return range(next((n for n in range(verb) if _is_person(words[n])), 0), verb + 1)
    if not verb or verb == len(words) - 2:  # one word is an object, as in 说中文 and 表示同意
        return range(0)
    return range(verb - 1, verb + 1) if _is_person(words[verb - 1]) else range(0)


def _is_lost_label(words: list[Match]) -> bool:
    telling = any(_is_person(match) or match.usage.reliability >= _TELLING for match in words)
    return telling and not any(match.found for match in words)


def _is_person(match: Match) -> bool:
    noun = match.kind == "noun" and len(match.word.text) > 1
    return noun or bool(_PRONOUN.fullmatch(match.word.text)) or _is_name(match)


def names(coverage: Coverage) -> list[str]:
    spelled = "".join(_SPELLED.findall(read(coverage.matches)))
    missing = (
        m for m in coverage.matches if not m.found and _is_name(m) and m.word.text not in spelled
    )
    return [match.word.typed for match in missing if not _is_respelled(match, coverage)]


def _is_name(match: Match) -> bool:
    """Weekdays and languages are names too. A user's terms have a check of their own."""
    word, glosses = match.word.text, match.glosses
    usual = match.usage.reliability >= _TELLING or match.usage.uses < 5
    capitals = all(map(_CAPITALISED.match, glosses)) or match.kind == "name"
    named = capitals and bool(glosses and _TITLE.fullmatch(glosses[0]))
    return usual and named and match.kind != TERM and len(word) > 1 and bool(HAN.search(word))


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
    """Those with hardly a word translated, and too few other English words to say them."""
    if len(found := list(coverage.clauses())) < 2:
        return
    for clause in found:
        missing = [match for match in clause if match.weight and not match.found]
        surprise = sum(match.weight for match in missing)
        needed = _PARAPHRASE * sum(match.usage.reliability for match in missing)
        if surprise >= _SURPRISE and len(coverage.spare) < needed:
            elsewhere = {
                s for other in found if other is not clause for m in other for s in m.found
            }
            kept = sum(match.weight for match in clause if match.found - elsewhere)
            if kept <= _MOST_KEPT * (kept + surprise):
                yield typed(clause).strip('，,；;：:。？?！!“”"「」')
