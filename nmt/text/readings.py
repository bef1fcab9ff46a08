"""The reading and the meaning that each Chinese word has in its sentence.

The words around it decide first, by the rules in readings.tsv. Then comes the English that the
model aligned to it, and last the word's usual reading.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import regex

from nmt.text import inflection, numbers
from nmt.text.characters import HAN
from nmt.text.dictionary import Dictionary, Entry, is_vulgar
from nmt.text.headwords import Reading, cleaned, look_up

_CONTEXT = 4  # words on each side
_SENSES = 3  # shown for a word
_COUNTER = rf"(?:{numbers.NUMERAL}|[0-9这那哪每几半某各整])"
_COUNTS = regex.compile(rf"{_COUNTER}$")
_PERSON = "[我你您他她它咱们谁]"
_ASIDES = regex.compile(r"\([^()]*\)")
_NO_EVIDENCE = frozenset("a an the this that one to of be is it s sb sth in on at for and".split())
_RARE = regex.compile(r"surname |\((?:literary|archaic|old|dialect|Tw|onom\.|bound form)\)")
_SPECIAL = regex.compile(r"\((?:literary|archaic|old|dialect|slang|math\.|chemistry|Buddhism)\)")


class _Rule(NamedTuple):
    pinyin: str
    before: regex.Pattern[str]
    after: regex.Pattern[str]
    meaning: str
    sure: bool  # a rule with no context only names the usual reading


def explain(
    words: Sequence[str], aligned: Sequence[Collection[str]], dictionary: Dictionary
) -> list[tuple[str, str]]:
    """Each word's pinyin and meaning. `aligned` has the English words that attended to each."""
    entries = list(map(dictionary.entry, words))
    kinds = ["", *(entry.kind for entry in entries), ""]
    explained = []
    for place, (word, entry) in enumerate(zip(words, entries, strict=True)):
        before = " ".join(words[max(0, place - _CONTEXT) : place])
        after = " ".join(words[place + 1 : place + 1 + _CONTEXT])
        fitting = (
            rule
            for rule in _rules().get(word, ())
            if rule.before.search(before) or rule.before.fullmatch(kinds[place] or "-")
            if rule.after.match(after) or rule.after.fullmatch(kinds[place + 2] or "-")
        )
        counted = len(word) == 1 and bool(_COUNTS.search(before))
        english = frozenset(map(str.lower, aligned[place]))
        explained.append(_explain(word, entry, next(fitting, None), counted, english))
    return explained


@cache
def _rules() -> dict[str, list[_Rule]]:
    rules = defaultdict(list)
    for line in Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            line = line.replace("NUMBER", _COUNTER).replace("PERSON", _PERSON)
            words, pinyin, before, after, meaning = (*line.split("\t"), "", "", "", "")[:5]
            patterns = regex.compile(f"(?:{before})$"), regex.compile(after)
            for word in words.split():
                rules[word].append(_Rule(pinyin, *patterns, meaning, bool(before or after)))
    return dict(rules)


@lru_cache(20_000)
def _explain(
    word: str, entry: Entry, rule: _Rule | None, counted: bool, english: frozenset[str]
) -> tuple[str, str]:
    if rule and rule.sure and rule.meaning:
        return rule.pinyin or entry.pinyin, rule.meaning
    readings = look_up(word) if HAN.search(word) and not numbers.glosses(word) else ()
    if not readings:
        return entry.pinyin, "; ".join(cleaned(entry.meaning.split("; ")))
    stems = {stem for each in english for stem, _ in inflection.guesses(each)} - _NO_EVIDENCE
    usual = (rule and rule.pinyin) or entry.pinyin

    def attested(sense: str) -> float:
        """The share of the sense's words that the English has."""
        return max(len(part & stems) / len(part) if part else 0 for part in _parts(sense))

    def evidence(reading: Reading) -> bool:
        named = [s for s in reading.senses if reading.pinyin.istitle() or not _RARE.match(s)]
        return any(attested(sense) == 1 for sense in named)

    def likelihood(reading: Reading) -> tuple[bool, ...]:
        same = _plain(reading.pinyin) == _plain(usual)
        # Of dōngxī and dōngxi, the one worn down to a neutral tone is the everyday word.
        worn = not rule and len(word) > 1 and _is_worn(reading.pinyin, usual)
        named = reading.pinyin.istitle() == (entry.kind == "name")
        return same and bool(rule and rule.sure), evidence(reading), worn, same, named

    best, *others = sorted(readings, key=likelihood, reverse=True) if readings[1:] else readings
    rank = {gloss.lower(): place for place, gloss in enumerate(entry.glosses)}

    def order(sense: str) -> tuple[float, ...]:
        measures = sense.lstrip("(").startswith("classifier")
        known = (place for gloss, place in rank.items() if _parts(gloss)[0] in _parts(sense))
        return measures != counted, -attested(sense), min(known, default=len(rank))

    everyday = [s for s in best.senses if not _SPECIAL.search(s) or attested(s) == 1]
    senses = sorted(everyday or best.senses, key=order)[:_SENSES]
    if counted and "classifier" in senses[0]:
        senses = senses[:1]
    # A term, or a gloss that the model's corpus taught.
    elif (own := next(iter(entry.glosses), "")) and attested(own) == 1 > attested(senses[0]):
        senses = [own, *senses[: _SENSES - 1]] if not is_vulgar(own) else senses
    meaning = "; ".join(senses)
    if others and not ((rule and rule.sure) or (evidence(best) and not any(map(evidence, others)))):
        meaning += "".join(f" (or {r.pinyin}: {r.senses[0]})" for r in _rivals(word, best, others))
    return best.pinyin, meaning


def _rivals(word: str, best: Reading, others: list[Reading]) -> list[Reading]:
    """The other everyday readings."""
    ruled = {rule.pinyin for rule in _rules().get(word, ())}
    return [
        other
        for other in others
        if other.pinyin.lower() != best.pinyin.lower() and not _RARE.match(other.senses[0])
        if len(ruled) < 2 or other.pinyin in ruled
    ]


@lru_cache(50_000)
def _parts(sense: str) -> list[set[str]]:
    """The telling words of each translation within a sense."""
    parts = regex.split("[;,]", _ASIDES.sub("", sense).lower().removeprefix("surname "))
    return [set(regex.findall(r"\w+(?:'an)?", part)) - _NO_EVIDENCE for part in parts]


@lru_cache(20_000)
def _plain(pinyin: str) -> str:
    """Older models' dictionaries have no capitals, spaces or apostrophes."""
    return regex.sub("[ ']", "", pinyin.lower())


def _is_worn(pinyin: str, usual: str) -> bool:
    """Whether they differ in one letter, which has lost its tone mark."""
    changed = [a for a, b in zip(_plain(pinyin), _plain(usual), strict=False) if a != b]
    return len(changed) == 1 and changed[0] in "aeiouü"
