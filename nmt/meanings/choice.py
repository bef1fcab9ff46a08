"""Choose the reading and the sense that each Chinese word has in its sentence.

Grammar narrows a word's senses. The rest are scored by the corpus's usage among such neighbours,
by the translation, and by their order in the dictionary.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import regex

from nmt.meanings import separable, usage
from nmt.meanings.context import Context, agreement, context
from nmt.meanings.headwords import cleaned, look_up
from nmt.meanings.senses import Sense, everyday, keywords, senses_of
from nmt.text import cedict, names, numbers, pinyin
from nmt.text.characters import HAN
from nmt.text.chinese import Chinese
from nmt.text.dictionary import TERM, Entry
from nmt.text.language import Language

# Added to a sense's log-probability.
_ALIGNED, _ELSEWHERE = 1.5, 1.0  # it is in the English that attended to the word, or in the rest
_LATER, _RARE, _OTHER_READING = -0.15, -2.0, -1.0
_DELIBERATE = 2
_GRAMMAR = 1.5
_CLOSE = 1.0  # a sense that scores within this of the best is shown after it
_MOST_SENSES = 3
# Where these are surnames they are read in another way, and names.py finds them only before titles.
_SURNAMED = regex.compile(f"[单曾仇解朴区][小{names.GIVEN}国文春海][{names.GIVEN}国文东平生]")


def explain(
    language: Language,
    words: Sequence[str],
    aligned: Sequence[Collection[str]],
    translation: Collection[str] = (),
) -> list[tuple[str, str]]:
    """Each word's pinyin and meaning, or blanks if the language is not Chinese.

    `aligned` has the words of the `translation` that attended to each.
    """
    if not isinstance(language, Chinese):
        return [("", "")] * len(words)
    entries = list(map(language.entry, words))
    kinds, whole = [entry.kind for entry in entries], usage.lemmas(translation)
    explained = []
    for place, (word, entry) in enumerate(zip(words, entries, strict=True)):
        found = context(words, kinds, place)
        if not HAN.search(word) or (numbers.glosses(word) and word not in everyday()):
            explained.append((entry.pinyin, "; ".join(cleaned(entry.meaning.split("; ")))))
        elif word.endswith(names.SURNAME) and not found.ruled and (surname := _as_surname(word[0])):
            explained.append(surname)
        elif found.senses and entry.kind != TERM:
            own, fits = (
                usage.lemmas(aligned[place]),
                [agreement(s, words, place) for s in found.senses],
            )
            explained.append(
                _nickname(word, own, language) or _choose(word, entry, found, fits, own, whole)
            )
        else:
            explained.append(_unlisted(word, entry, language))
    for place, gloss in _full_names(words, language):
        explained[place] = gloss
    for start, end, verb in separable.find(words, kinds):
        own = usage.lemmas([*aligned[start], *aligned[end]])
        senses = [s for s in senses_of(verb) if s.text.startswith("to ")] or senses_of(verb)
        reading, meaning = _choose(
            verb, language.entry(verb), Context(senses, [], True), [0] * len(senses), own, whole
        )
        halves = _halves(verb, reading)
        for place, half in zip((start, end), halves, strict=True):
            said = half if words[place] in (verb[0], verb[1:]) else explained[place][0]
            explained[place] = said, separable.entry(verb, reading, meaning)
    return explained


def _choose(
    word: str, entry: Entry, found: Context, fits: list[int], aligned: set[str], whole: set[str]
) -> tuple[str, str]:
    if len(found.senses) == 1:
        return found.senses[0][:2]
    usual = found.senses[0].pinyin if word in everyday() else entry.pinyin
    default = usage.lemmas(entry.glosses[:1])
    scores, places = {}, dict.fromkeys((sense.pinyin for sense in found.senses), 0)
    for sense, fit, score in zip(found.senses, fits, usage.log_chances(word, found), strict=True):
        english = max(_ALIGNED * _attested(sense, aligned), _ELSEWHERE * _attested(sense, whole))
        # A model that is unsure copies the word's first gloss, so any other says more.
        score += english * (1 if _attested(sense, default) == 1 else _DELIBERATE)
        score += _GRAMMAR * fit + _LATER * places[sense.pinyin] + _RARE * sense.rare
        score += _OTHER_READING * (_plain(sense.pinyin) != _plain(usual))
        score += _RARE * (sense.pinyin[0].isupper() != (entry.kind == "name"))
        scores[sense] = score
        places[sense.pinyin] += 1
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
    close = [sense for sense in others if scores[sense] > scores[best] - _CLOSE and not sense.rare]
    alike = [sense.text for sense in (best, *close) if sense.pinyin == best.pinyin]
    meaning = "; ".join(alike[:_MOST_SENSES])
    if rival := next((s for s in close if _plain(s.pinyin) != _plain(best.pinyin)), None):
        meaning += f" (or {rival.pinyin}: {rival.text})"
    return best.pinyin, meaning


def _attested(sense: Sense, english: set[str]) -> float:
    """From 0 to 1. Half of a translation's words are far less than half of the evidence."""
    return max(((len(p & english) / len(p)) ** 2 for p in keywords(sense.text)), default=0)


def _full_names(words: Sequence[str], language: Chinese) -> Iterator[tuple[int, tuple[str, str]]]:
    """The places and glosses of the words in 曾 伟 明, which the segmenter has left apart."""
    for place, word in enumerate(words):
        for end in (place + 2, place + 3) if len(word) == 1 else ():
            if _SURNAMED.fullmatch("".join(words[place:end])) and (surname := _as_surname(word)):
                yield place, surname
                given = language.dictionary.romanise(["".join(words[place + 1 : end])])
                for later, part in enumerate(words[place + 1 : end], place + 1):
                    yield later, (language.entry(part).pinyin, f"{given} (a given name)")


def _as_surname(character: str) -> tuple[str, str] | None:
    senses = ((own.pinyin, sense) for own in look_up(character) for sense in own.senses)
    return next((sense for sense in senses if sense[1].startswith("surname ")), None)


def _nickname(word: str, aligned: set[str], language: Chinese) -> tuple[str, str] | None:
    """小雪 is light snow, unless the translation has taken it for a person."""
    name = language.dictionary.romanise(names.parts(word)) if names.USUAL.fullmatch(word) else ""
    if name and set(name.lower().split()) <= aligned and word[0] in "小老":
        return language.entry(word).pinyin.capitalize(), f"{name} (a name)"
    return None


def _unlisted(word: str, entry: Entry, language: Chinese) -> tuple[str, str]:
    """A name, a user's term or a variant spelling, as the model's own dictionary has it."""
    said, meaning = entry.pinyin, "; ".join(cleaned(entry.meaning.split("; ")))
    if word.endswith("儿") and entry.kind != TERM and (senses := senses_of(word[:-1])):
        return said, meaning or senses[0].text
    parts = names.parts(word) if word not in language.dictionary else []
    if len(parts) == len(spelled := said.split()) == 2:
        place = int(parts[0] in "小老")
        # An older model's dictionary lacks the surnames' own readings.
        if (found := _as_surname(parts[place])) and found[0] != spelled[place]:
            latin = meaning.split()
            spelled[place], latin[place] = found[0], found[1].split()[1]
            said, meaning = " ".join(spelled), " ".join(latin)
    return said, meaning


def _halves(verb: str, reading: str) -> list[str]:
    lines = (line.pinyin for line in cedict.lines_of(verb))
    numbered = max(lines, key=lambda own: pinyin.marked(own) == reading)
    return list(map(pinyin.marked, numbered.split(maxsplit=1)))


@lru_cache(20_000)
def _plain(said: str) -> str:
    """Older models' dictionaries have no capitals, spaces or apostrophes."""
    return regex.sub("[ ']", "", said.lower())
