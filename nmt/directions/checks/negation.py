"""Negations that the English has lost or added.

The table says which words negate, so that 不错 and 别人 do not, and which English words can stand
for a negation. The rest is grammar: questions, and two negations that cancel.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

import regex

from nmt.directions.checks import table
from nmt.directions.checks.coverage import Coverage, Match, read, typed
from nmt.directions.checks.table import NEGATOR, NOT

# In a clause, these are as right with a negation in English as without one.
_EITHER_WAY = regex.compile(
    r"(\p{Han})\p{Han}?[不没]\1|(?<=了)没有?\W*$|[不没]有?\?|[不没].*(?<![什怎那这多])[吗么嘛]\W*$"
    r"|(?:难道|岂|何).*[不没]|差一?点儿?没|不是.*就是|不[但仅光只止管论然如过]|无论|要不|别提"
)
_MUST = regex.compile(r"不[得能可会]不|[无莫]不|非(?![常洲法])[^不]*不[可行]")
_WHOLE = regex.compile(r"..+[^不没未有是能会]")  # holds what it denies, as 没想到 and 买不起 do
_JOINED = regex.compile("[也又且或和、]")  # between two negations that do not cancel
_NEARLY = regex.compile(
    r"hardly|barely|scarcely|rarely|seldom|unless|until|till|than|instead|out of|far from"
    r"|(?:un(?!der|i[tvfqo]|cle)|dis(?![hcp]|t[ar]))\w{4,}|\w{3,}less\w*"
)
# These stand for a negation only where they translate no other Chinese word.
_PERHAPS = regex.compile(
    r"few|little|less|only|yet|too|within|free|devoid|(?:ignor|stop|avoid|lack|fail|refus)\w*"
    r"|i[nmlr]\w{4,}"
)
_CONJUNCTIONS = frozenset("and but so because if when".split())
_CANCELS = regex.compile(r"\bnot (?:but|help (?:but|\w+ing))\b|\b(?:choice|option|alternative)\b")
_NO_DENIAL = regex.compile(r"\?|\b(?:until|till|unless|only)\b")
_NEGATING = 0.35  # the least share of a negator's uses whose English has a plain negation
_IMPLIED = 0.25  # the least share of an English word's uses that stand for a negation
_MAY_NEGATE = 0.1  # of a Chinese word's
_USUAL = 0.1  # the least share of a translation that is surely that word's
_TELLING = 0.7  # the reliability of a word that can be what a negator denies
_SCOPE = 4  # words after a negation


class Negation(NamedTuple):
    place: int  # in its clause
    negated: list[Match]  # the negator, and the words up to what it denies
    instead: set[str]


def lost(coverage: Coverage) -> list[str]:
    singles: list[Negation] = []
    doubles: list[str] = []
    every: list[Negation] = []
    for clause in coverage.clauses():
        found = list(_negations(clause))
        every += found
        if must := _MUST.search(read(clause)):
            doubles.append(must[0])
        elif len(found) == 2 and not _JOINED.search(read(clause[found[0].place : found[1].place])):
            doubles.append(typed(clause[found[0].place : found[1].place] + found[1].negated))
        else:
            singles += found
    if not (singles or doubles):
        return []
    places = _negative_places(coverage, every)
    if doubles and len(places) == len(singles) + 1 and NOT in coverage.stems:
        return [] if _CANCELS.search(" ".join(coverage.english)) else doubles
    if len(places) >= len(singles):
        return []
    scopes = (coverage.english[place : place + _SCOPE + 1] for place in places)
    words = (word for own in scopes for word in takewhile(lambda w: w not in _CONJUNCTIONS, own))
    denied = set(map(table.stem, words))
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
        if any(match.usage.translations.get(stem, 0) >= _USUAL for stem in denied)
    ]


def _negations(clause: list[Match]) -> Iterator[Negation]:
    words, end = [match.word.text for match in clause], 0
    free = {n for found in _EITHER_WAY.finditer("".join(words)) for n in range(*found.span())}
    for place, word in enumerate(words):
        start, end = end, end + len(word)
        if not (negator := NEGATOR.search(word)) or start + negator.start() in free:
            continue
        pairs = (words[n : n + 2] for n in (place - 1, place) if 0 <= n < len(words) - 1)
        own = table.phrase(word) or table.Phrase(NOT in table.listed(word), [])
        phrases = [own, *filter(None, (table.phrase(*pair) for pair in pairs))]
        # 不 高兴 negates though it is mostly "unhappy". 不 一会儿 has no such word, and does not.
        if own.negative >= _NEGATING and all(p.negative >= _NEGATING or p.instead for p in phrases):
            rest = [match for match in clause[place + 1 :] if match.is_word][:_SCOPE]
            count = next((n for n, m in enumerate(rest, 1) if m.usage.reliability > _TELLING), 1)
            negated = [clause[place], *([] if _WHOLE.fullmatch(word) else rest[:count])]
            yield Negation(place, negated, {stem for each in phrases for stem in each.instead})


def _negative_places(coverage: Coverage, negations: list[Negation]) -> list[int]:
    """Those of the English words that say one of the negations, plainly or not."""
    instead = {stem for negation in negations for stem in negation.instead}
    negated = [match for negation in negations for match in negation.negated]
    others = (m for m in coverage.matches if m not in negated and m.share >= _USUAL)
    taken = {stem for match in others for stem in match.found}
    own = {stem for match in negated for stem in table.affirmative(match.word.text)}
    places: list[int] = []
    for place, (word, stem) in enumerate(zip(coverage.english, coverage.stems, strict=True)):
        forms = word, " ".join(coverage.english[place : place + 2])
        plain = stem == NOT or stem in own or any(map(_NEARLY.fullmatch, forms))
        implied = table.english(stem).negative >= _IMPLIED or _PERHAPS.fullmatch(word)
        if (
            plain
            or ((implied or stem in instead) and stem not in taken)
            or (word == "or" and places)
        ):
            places.append(place)
    return places


def _is_affirmed(negation: Negation, denied: set[str], coverage: Coverage) -> bool:
    """A word that nothing explains may be the opposite of what is denied, as "far" is of 近."""
    last = negation.negated[-1]
    found = last.found - {NOT}
    if len(negation.negated) == 1:  # the corpus gives 没想到 "surprised" beside "expect"
        found &= table.listed(last.word.text)
    return not found & denied if found else not coverage.spare


def _may_negate(match: Match) -> bool:
    negative = match.usage.negative >= _MAY_NEGATE or NEGATOR.search(match.word.text)
    return bool(negative) or NOT in match.found
