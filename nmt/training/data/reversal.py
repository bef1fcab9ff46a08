"""A dictionary from English to Chinese: the shipped one, turned round and fitted to a corpus."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import opencc
import regex

from nmt.corpus import Pair
from nmt.storage import store
from nmt.text.characters import HAN, plain, simplify
from nmt.text.chinese import Chinese
from nmt.text.dictionary import Dictionary, Entry, is_vulgar
from nmt.text.english import GlossedEnglish
from nmt.text.language import Language
from nmt.text.languages import Languages
from nmt.training.data.examples import Examples
from nmt.training.data.senses import linked_words

_WORD = regex.compile(r"[A-Za-z]+(?:(?:-|'(?!s\b))[A-Za-z]+)*")
_INNER = regex.compile(rf"(?<=[\w,] ){_WORD.pattern}")
_HEADWORD = regex.compile(rf"{_WORD.pattern}(?: {_WORD.pattern}){{0,2}}")
_FEWEST_TO_RANK, _FEWEST_TO_ADD, _SHARE_TO_ADD = 2, 3, 0.02  # links, and their share of the uses
_AGREEING = 0.5  # of the pairs with a phrase, that must have its Chinese


def reversed_languages(languages: Languages, pairs: Sequence[Pair]) -> Languages:
    """Both sides, each with its dictionary. The glosses are in the script of most of the pairs."""
    chinese = Chinese().load(store.folder_of(store.SHIPPED))
    entries = _with_stems(_turned(chinese.dictionary), languages.source)
    sample = [pair.target for pair in pairs[:: len(pairs) // 500 + 1]]
    if 2 * sum(simplify(text) != text for text in sample) > len(sample):
        convert = opencc.OpenCC("s2t").convert
        entries = {
            w: e._replace(glosses=tuple(map(convert, e.glosses))) for w, e in entries.items()
        }
    borne_out = _borne_out(entries, pairs)
    kept = {w: e for w, e in entries.items() if " " not in w or w.istitle() or w in borne_out}
    english = languages.source.with_dictionary(Dictionary().with_entries(kept))
    return Languages(english.with_entries(_counted(english, pairs)), chinese)


def _counted(english: Language, pairs: Sequence[Pair]) -> dict[str, Entry]:
    """How often each word stands within a sentence, where its capital means something."""
    counts = Counter(word for pair in pairs for word in _INNER.findall(plain(pair.source)))
    entries = {}
    for word, count in counts.items():
        if count >= _FEWEST_TO_ADD or word in english.dictionary:
            entry = english.entry(word)
            glosses = tuple(gloss for gloss in entry.glosses if gloss != word)
            entries[word] = entry._replace(frequency=1 + count, glosses=glosses)
    return entries


def _turned(dictionary: Dictionary) -> dict[str, Entry]:
    """For each gloss, its Chinese words: first the common ones of which it is an early sense."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    kinds = {}
    for word in dictionary:
        entry = dictionary.entry(word)
        if entry.frequency and not is_vulgar(entry.meaning):
            for rank, gloss in enumerate(filter(_HEADWORD.fullmatch, entry.glosses)):
                # A single character is mostly met within words, and seldom stands alone.
                found[gloss][word] = (
                    round(entry.frequency**0.5 * (10 if word[1:] else 3)) >> 2 * rank
                )
                kinds[gloss, word] = "" if rank else entry.kind
    entries = {}
    for gloss, counts in found.items():
        words = tuple(word for word, _ in counts.most_common(GlossedEnglish.slots))
        entries[gloss] = Entry(1 + gloss.islower(), kinds[gloss, words[0]], glosses=words)
    return entries


def _with_stems(entries: dict[str, Entry], english: Language) -> dict[str, Entry]:
    """An inflected form that is listed for a rare sense, as "running" is, gets its stem's too."""
    half, joined = GlossedEnglish.slots // 2, {}
    for word, entry in entries.items():
        stems = english.stems(word, entries) if word.islower() else []
        more = [gloss for stem, _ in stems for gloss in entries[stem].glosses]
        glosses = tuple(dict.fromkeys((*entry.glosses[:half], *more[:half], *entry.glosses, *more)))
        joined[word] = entry._replace(glosses=glosses[: GlossedEnglish.slots])
    return joined


def _borne_out(entries: dict[str, Entry], pairs: Sequence[Pair]) -> set[str]:
    """The phrases that the pairs translate as one word, as "ice cream" and not "take in"."""
    uses, agreed = Counter[str](), Counter[str]()
    for source, target in pairs:
        words = _WORD.findall(source.lower())
        phrases = (
            " ".join(words[n : n + size]) for size in (2, 3) for n in range(len(words) - size + 1)
        )
        for phrase in filter(entries.__contains__, phrases):
            uses[phrase] += 1
            agreed[phrase] += any(word in target for word in entries[phrase].glosses if word[1:])
    return {
        phrase
        for phrase, count in agreed.items()
        if entries[phrase].kind == "noun" and count >= _AGREEING * uses[phrase]
    }


def ranked_entries(examples: Examples, languages: Languages) -> dict[str, Entry]:
    """Each used word's entry, which has first the Chinese words that it is linked to."""
    entries = {}
    for word, uses, linked in linked_words(examples):
        old = languages.source.entry(word)
        listed = [gloss for gloss in old.glosses if gloss != word]
        seen = [
            gloss
            for gloss, count in linked.most_common()
            if count >= (_FEWEST_TO_RANK if gloss in listed else _FEWEST_TO_ADD)
            if count >= _SHARE_TO_ADD * uses and HAN.search(gloss) and "/" not in gloss
        ]
        if (seen or listed) and _HEADWORD.fullmatch(word):
            glosses = tuple(dict.fromkeys(seen + listed))[: GlossedEnglish.slots]
            frequency = old.frequency * (word.islower() or word in languages.source.dictionary)
            entries[word] = Entry(frequency, old.kind * (glosses[0] in listed), glosses=glosses)
    return entries
