"""Negations that the English has lost or added.

The table says which words negate, so that 不错 and 别人 do not, and which English words can stand
for a negation. The rest is grammar: questions, and two negations that cancel.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from nmt.directions.checks import table
from nmt.directions.checks.coverage import Coverage, Match, read, typed
from nmt.directions.checks.table import NEGATING, NEGATOR, NOT

# In a clause, these are as right with a negation in English as without one.
_EITHER_WAY = regex.compile(
    r"(\p{Han})\p{Han}?[不没]\1|(?<=了)没有?\W*$|[不没]有?\?|[不没].*[吗么嘛]\W*$|(?:难道|岂|何).*[不没]"
    r"|差一?点儿?没|不是.*就是|不[但仅光只止管论然如过]|无论|要不|别提"
)
_MUST = regex.compile(
    r"不[得能可会]不|[无莫]不|非(?![常洲法])[^不]*不[可行]"
)  # two that are one idiom
_JOINED = regex.compile("[也又且或和、]")
_NEARLY = regex.compile(
    r"hardly|barely|scarcely|rarely|seldom|few|little|less|unless|until|till|only|yet|than|instead"
    r"|too|within|free|devoid|ignor\w*|stop|avoid|lack\w*|fail\w*|refus\w*|\w{3,}less\w*|(?:un(?!der|i[tvfqo]|cle)|dis(?!h|c|p|t[ar]))\w{4,}"
)
_PREFIXED = regex.compile(r"i[nmlr]\w{4,}")  # negative only where no Chinese word explains it
_CANCELS = regex.compile(r"\bnot (?:but|help)\b|\b(?:choice|option|alternative)\b")
_NO_DENIAL = regex.compile(r"\?|\b(?:until|till|unless|only)\b")
_IMPLIED = 0.25  # the least share of an English word's uses that stand for a negation
_MAY_NEGATE = 0.1  # of a Chinese word's
_SCOPE = 4  # words after a negation


class Negation(NamedTuple):
    place: int  # in its clause
    negated: list[Match]  # the negator, and the words up to what it denies
    instead: set[str]


def lost(coverage: Coverage) -> list[str]:
    singles: list[Negation] = []
    doubles: list[str] = []
    for clause in coverage.clauses():
        found = list(_negations(clause))
        if must := _MUST.search(read(clause)):
            doubles.append(must[0])
        elif len(found) == 2 and not _JOINED.search(read(clause[found[0].place : found[1].place])):
            doubles.append(typed(clause[found[0].place : found[1].place] + found[1].negated))
        else:
            singles += found
    if not (singles or doubles):
        return []
    instead = {stem for negation in singles for stem in negation.instead}
    places = _negative_places(coverage, instead)
    if doubles and len(places) == len(singles) + 1 and NOT in coverage.stems:
        return [] if _CANCELS.search(" ".join(coverage.english)) else doubles
    if len(places) >= len(singles):
        return []
    denied = {stem for place in places for stem in coverage.stems[place : place + _SCOPE + 1]}
    return [typed(each.negated) for each in singles if _is_affirmed(each, denied, coverage)]


def added(coverage: Coverage) -> list[str]:
    """The Chinese words whose translations are denied, where no Chinese word could deny them."""
    places = [place for place, stem in enumerate(coverage.stems) if stem == NOT]
    if len(places) <= sum(map(_may_negate, coverage.matches)) or _NO_DENIAL.search(coverage.text):
        return []
    denied = {next(filter(None, coverage.stems[place + 1 :]), "") for place in places}
    return [
        match.word.typed
        for match in coverage.matches
        if any(match.usage.translations.get(stem, 0) >= 0.1 for stem in denied)
    ]


def _negations(clause: list[Match]) -> Iterator[Negation]:
    words, end = [match.word.text for match in clause], 0
    free = {n for found in _EITHER_WAY.finditer("".join(words)) for n in range(*found.span())}
    for place, word in enumerate(words):
        start, end = end, end + len(word)
        if not (negator := NEGATOR.search(word)) or start + negator.start() in free:
            continue
        pairs = (words[n : n + 2] for n in (place - 1, place) if 0 <= n < len(words) - 1)
        phrases = [table.phrase(word), *filter(None, (table.phrase(*pair) for pair in pairs))]
        if all(phrase and phrase.negative >= NEGATING for phrase in phrases):
            rest = [match for match in clause[place + 1 :] if match.weight][:_SCOPE]
            count = next((n for n, m in enumerate(rest, 1) if m.usage.reliability > 0.7), 1)
            instead = {stem for phrase in phrases if phrase for stem in phrase.instead}
            yield Negation(place, [clause[place], *rest[:count]], instead)


def _negative_places(coverage: Coverage, instead: set[str]) -> list[int]:
    places: list[int] = []
    for place, (word, stem) in enumerate(zip(coverage.english, coverage.stems, strict=True)):
        implied = stem in instead or table.english(stem).negative >= _IMPLIED
        implied |= bool(
            _NEARLY.fullmatch(word) or (word in coverage.spare and _PREFIXED.fullmatch(word))
        )
        implied |= coverage.english[place : place + 2] in (["out", "of"], ["far", "from"])
        if stem == NOT or implied or (word == "or" and places):
            places.append(place)
    return places


def _is_affirmed(negation: Negation, denied: set[str], coverage: Coverage) -> bool:
    """A word that nothing explains may be the opposite of what is denied, as "far" is of 近."""
    found = negation.negated[-1].found - {NOT}
    return not found & denied if found else not coverage.spare


def _may_negate(match: Match) -> bool:
    negative = match.usage.negative >= _MAY_NEGATE or NEGATOR.search(match.word.text)
    return bool(negative) or NOT in match.found
