"""Prepare a new model's dictionary from CC-CEDICT and jieba's word counts."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import regex
from pypinyin import Style, lazy_pinyin

from nmt.text.characters import HAN, LITERAL, plain, simplify
from nmt.text.dictionary import Dictionary, Entry, is_vulgar
from nmt.text.headwords import cedict_text
from nmt.text.pinyin import marked

_LINE = regex.compile(r"^(\S+) (\S+) \[(.*?)\] /(.*)/\s*$", regex.MULTILINE)
_BRACKETS = regex.compile(r"\((?:[^()]|(?R))*\)|\[.*?\]")
_READING = regex.compile(r"\[.*?\]")
_HEADWORD = regex.compile(r"[\p{Han}A-Z]+")
_REFERENCE = regex.compile(r"(?:variant of|see|same as|also written) (?:\S+\|)?(\p{Han}+)")
_NOTE = regex.compile(
    r"\p{Han}|~|^(?:CL:|classifier |used (?:in|to|as|for|after|before|with) |(?:\w+ )?pr\.|abbr\."
    r"|Kangxi |radical |(?:\w+ ){0,2}particle\b|prefix |suffix |erhua )"
)
_FILLER = regex.compile(
    r"^(?:(?:lit|fig)\. )?(?:to (?:be (?=\w))?|surname (?=[A-Z])|an? |the )?"
    r"|\b(?:sb|sth)\b(?:'s)?|\bone's\b|\betc\b"
)
_INFINITIVE = regex.compile(r"(?:(?:lit|fig)\. )?to (?!be \w)")
_WORD = regex.compile(LITERAL + "(?:'s)?", regex.V1)
_NOT_A_NOUN = regex.compile(
    r"(?:[^e]ed|ful|ous|ive|less|[ai]ble|[^f]ly|ical|ish)$|\b(?:and|or|with|in|on|at|to|for|of)\b"
)
_LONGEST_SENSE = 4  # words; a longer sense explains and does not translate


class _Reading(NamedTuple):
    pinyin: str
    senses: list[str]


@cache
def build_dictionary() -> Dictionary:
    readings: dict[str, list[_Reading]] = defaultdict(list)
    for line in _LINE.finditer(cedict_text()):
        word = simplify(line[2])
        if HAN.search(word) and _HEADWORD.fullmatch(word):
            readings[word].append(_Reading(line[3], line[4].split("/")))

    listing = (files("jieba") / "dict.txt").read_text(encoding="utf-8")
    counts = {word: (int(n), tag) for word, n, tag in map(str.split, listing.splitlines())}
    entries = {
        word: _entry(word, found, *counts.get(word, (3, ""))) for word, found in readings.items()
    }
    for word, entry in entries.items():
        reference = _REFERENCE.search(entry.meaning)
        if not entry.glosses and reference and (other := entries.get(reference[1])):
            entries[word] = entry._replace(
                glosses=other.glosses, meaning=other.meaning, verbs=other.verbs
            )
    for word in ("元", "块", "块钱"):  # the dictionary explains the currency without naming it
        entry = entries.get(word, Entry(1000, pinyin="kuàiqián", meaning="yuan"))
        entries[word] = entry._replace(glosses=("yuan", *entry.glosses))
    return Dictionary().with_entries(entries)


def _entry(word: str, readings: list[_Reading], frequency: int, tag: str) -> Entry:
    readings = _polite(readings)
    if len(readings) > 1:
        usual = " ".join(lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True))
        # Of dōngxī and dōngxi, the one worn down to a neutral tone is the everyday word.
        worn = usual[:-1] + "5"
        usual = worn if len(word) > 1 and any(r.pinyin == worn for r in readings) else usual
        # A surname or a rare reading must not come before the everyday word.
        readings.sort(
            key=lambda r: (
                r.pinyin.lower().replace("u:", "v") != usual,
                "variant of" in r.senses[0] or r.senses[0].startswith("surname"),
                r.pinyin[0].isupper() and tag not in ("ns", "nrt"),
                -len(r.senses),
            )
        )
    senses = [sense for reading in readings for sense in reading.senses]
    glosses, verbs = _glosses(senses)
    kind = ""
    if glosses and readings[0].pinyin[0].isupper() and glosses[0][0].isupper():
        kind = "name"
    elif glosses and glosses[0] in verbs:
        kind = "verb"
    elif glosses and tag in ("a", "z"):
        kind = "adjective"
    elif glosses and not senses[0].startswith("to ") and not _NOT_A_NOUN.search(glosses[0]):
        kind = "noun" if tag == "n" or any("CL:" in sense for sense in senses) else ""
    shown = [_READING.sub("", sense) for sense in senses if not sense.startswith("CL:")]
    pinyin = marked(readings[0].pinyin.lower())
    return Entry(frequency, kind, pinyin, glosses, "; ".join(shown[:3]), verbs)


def _polite(readings: list[_Reading]) -> list[_Reading]:
    """Without vulgar senses, unless the word has no other."""
    kept = [
        reading._replace(senses=[sense for sense in reading.senses if not is_vulgar(sense)])
        for reading in readings
    ]
    if kept == readings:
        return readings
    kept = [reading for reading in kept if reading.senses]
    return kept if any(_glosses(reading.senses)[0] for reading in kept) else readings


def _glosses(senses: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Short translations, and those of them that are verbs."""
    found: dict[str, bool] = {}
    for sense in senses:
        for part in _BRACKETS.sub("", plain(sense)).split(";"):
            head = part.partition(", ")[0].strip()  # "Boston, capital of Massachusetts"
            if not _NOTE.search(head):
                for option in head.split(" or ") if head.count(" ") == 2 else [head]:
                    gloss = " ".join(_WORD.findall(_FILLER.sub("", option)))
                    if gloss and "/" not in gloss:
                        found.setdefault(gloss, bool(_INFINITIVE.match(head)))
    short = [gloss for gloss in found if gloss.count(" ") < _LONGEST_SENSE] or list(found)[:1]
    return tuple(short[:10]), tuple(gloss for gloss in short[:10] if found[gloss])
