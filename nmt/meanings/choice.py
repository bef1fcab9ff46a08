"""Choose the reading and the sense that each Chinese word has in its sentence.

Grammar narrows a word's senses. The rest are scored by the corpus's usage among such neighbours,
by the translation, and by their order in the dictionary.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

import regex

from nmt.meanings import people, separable, usage
from nmt.meanings.context import Context, agreement, context
from nmt.meanings.headwords import cleaned
from nmt.meanings.senses import Gloss, Sense, everyday, keywords, senses_of
from nmt.text import cedict, names, numbers, pinyin
from nmt.text.characters import HAN
from nmt.text.chinese import Chinese
from nmt.text.dictionary import TERM, Dictionary
from nmt.text.language import Language

# Added to a sense's log-probability.
_ALIGNED, _ELSEWHERE = 2.5, 1.5  # it is in the English that attended to the word, or in the rest
_COPIED = 0.3  # what is left of those for the word's first gloss, which an unsure model copies
_GRAMMAR, _LATER, _RARE, _OTHER_READING = 1.5, -0.15, -2.0, -1.0
_CLOSE, _RIVAL = 1.0, 1.25  # within these of the best, another sense or reading is shown too
_MOST_SENSES = 3
# These may stand anywhere in a translation, so only the attention ties them to a word.
_VAGUE = frozenset("about be by do for from get go have in make of on take to up with".split())


def explain(
    language: Language,
    words: Sequence[str],
    aligned: Sequence[Collection[str]],
    translation: Collection[str] = (),
) -> list[Gloss]:
    """Each word's pinyin and meaning, or blanks if the language is not Chinese.

    `aligned` has the words of the `translation` that attended to each.
    """
    if not isinstance(language, Chinese):
        return [("", "")] * len(words)
    sentence = _Sentence(language.dictionary, words, usage.lemmas(translation) - _VAGUE)
    linked = list(map(usage.lemmas, aligned))
    explained = [sentence.gloss(place, linked[place]) for place in range(len(words))]
    for place, gloss in people.full_names(words, language.dictionary):
        explained[place] = gloss
    for start, end, verb in separable.find(words, sentence.kinds):
        senses = [s for s in senses_of(verb) if s.text.startswith("to ")] or senses_of(verb)
        found, own = Context(senses, [], True), linked[start] | linked[end]
        reading, meaning = sentence.choose(verb, found, own)
        for place, half in zip((start, end), _halves(verb, reading), strict=True):
            said = half if words[place] in (verb[0], verb[1:]) else explained[place][0]
            explained[place] = said, separable.entry(verb, reading, meaning)
    return explained


class _Sentence:
    def __init__(self, dictionary: Dictionary, words: Sequence[str], english: set[str]) -> None:
        self.dictionary, self.words, self.english = dictionary, words, english
        self.entries = {word: dictionary.entry(word) for word in words}
        self.kinds = [self.entries[word].kind for word in words]

    def gloss(self, place: int, aligned: set[str]) -> Gloss:
        word = self.words[place]
        entry, found = self.entries[word], context(self.words, self.kinds, place)
        stored = entry.pinyin, "; ".join(cleaned(entry.meaning.split("; ")))
        if entry.kind == TERM or not HAN.search(word) or numbers.glosses(word):
            return stored
        if found.senses:
            return (
                people.nickname(word, aligned, self.dictionary)
                or self._apart(place, aligned)
                or self.choose(word, found, aligned, place)
            )
        if word[1:] == "半" and senses_of(word[0]):  # as in 两年半
            unit, half = (senses_of(part)[0] for part in word)
            return f"{unit.pinyin} {half.pinyin}", f"{word[0]} {unit.text} + 半 {half.text}"
        if word.endswith(names.SURNAME):
            return people.surname(word[0]) or stored
        if word.endswith("儿") and not stored[1] and (senses := senses_of(word[:-1])):
            return entry.pinyin, senses[0].text
        return people.unlisted(word, self.dictionary) or stored

    def choose(
        self, word: str, found: Context, aligned: set[str], place: int | None = None
    ) -> Gloss:
        if len(found.senses) == 1:
            return found.senses[0][:2]
        entry = self.entries.get(word) or self.dictionary.entry(word)
        usual = found.senses[0].pinyin if word in everyday() else entry.pinyin
        copied = usage.lemmas(entry.glosses[:1])
        scores, earlier = {}, dict.fromkeys((sense.pinyin for sense in found.senses), 0)
        for sense, score in zip(found.senses, usage.log_chances(word, found), strict=True):
            english = max(
                _ALIGNED * _attested(sense, aligned), _ELSEWHERE * _attested(sense, self.english)
            )
            score += english * (_COPIED if _attested(sense, copied) == 1 else 1)
            score += 0 if place is None else _GRAMMAR * agreement(sense, self.words, place)
            score += _LATER * earlier[sense.pinyin] + _RARE * sense.rare
            score += _OTHER_READING * (_plain(sense.pinyin) != _plain(usual))
            scores[sense] = score + _RARE * (sense.pinyin[0].isupper() != (entry.kind == "name"))
            earlier[sense.pinyin] += 1
        return _shown(scores)

    def _apart(self, place: int, aligned: set[str]) -> Gloss | None:
        """Two everyday words that spell a rare one, as 加 and 点 do, if the English has them."""
        word = self.words[place]
        if len(word) != 2 or not all(half in everyday() for half in word) or word in everyday():
            return None
        senses, english = senses_of(word), aligned | self.english
        if len(senses) < 2 or usage.is_known(word) or any(_attested(s, english) for s in senses):
            return None
        if not any(_attested(s, aligned - _VAGUE) == 1 for half in word for s in senses_of(half)):
            return None
        words = [*self.words[:place], *word, *self.words[place + 1 :]]
        apart = _Sentence(self.dictionary, words, self.english)
        (said, first), (later, second) = (apart.gloss(at, aligned) for at in (place, place + 1))
        return f"{said} {later}", f"{word[0]} {first.split('; ')[0]} + {word[1]} {second}"


def _shown(scores: dict[Sense, float]) -> Gloss:
    """The best sense, and those that came close."""
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
    close = [sense for sense in others if scores[sense] > scores[best] - _CLOSE and not sense.rare]
    alike = [sense.text for sense in (best, *close) if sense.pinyin == best.pinyin]
    meaning = "; ".join(alike[:_MOST_SENSES])
    rivals = (s for s in others if scores[s] > scores[best] - _RIVAL and not s.rare)
    if rival := next((s for s in rivals if _plain(s.pinyin) != _plain(best.pinyin)), None):
        meaning += f" (or {rival.pinyin}: {rival.text})"
    return best.pinyin, meaning


def _attested(sense: Sense, english: set[str]) -> float:
    """From 0 to 1. Half of a translation's words are far less than half of the evidence."""
    return max(((len(p & english) / len(p)) ** 2 for p in keywords(sense.text)), default=0)


def _halves(verb: str, reading: str) -> list[str]:
    lines = (line.pinyin for line in cedict.lines_of(verb))
    numbered = max(lines, key=lambda own: pinyin.marked(own) == reading)
    return list(map(pinyin.marked, numbered.split(maxsplit=1)))


@lru_cache(20_000)
def _plain(said: str) -> str:
    """Older models' dictionaries have no capitals, spaces or apostrophes."""
    return regex.sub("[ ']", "", said.lower())
