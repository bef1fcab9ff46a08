"""English endings, by LemmInflect, so that a word from the dictionary can be inflected.

It is imported on first use: its tables are slow to load, and many sentences need none.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

_TAGS = {"s": ("NNS", "VBZ"), "ed": ("VBD", "VBN"), "ing": ("VBG",)}  # the Penn Treebank's
ENDINGS = tuple(_TAGS)


@lru_cache(100_000)
def by_rule(stem: str, ending: str) -> str:
    """Join a stem and an ending with the regular spelling."""
    if not stem.islower():  # names and numbers are never respelled
        return stem + ending
    import lemminflect

    # As a verb even for -s: its guess at a noun's plural can be Latin.
    return str(lemminflect.getAllInflectionsOOV(stem, "VERB")[_TAGS[ending][-1]][0])


@lru_cache(100_000)
def inflect(stem: str, ending: str) -> str:
    """Join a stem and an ending into the form that English has: knives, dying, bought."""
    if not stem.islower():
        return by_rule(stem, ending)
    import lemminflect

    table = lemminflect.getAllInflections(stem)
    if "VBG" not in table:  # a modal's past, as "could", is not what an ending makes
        table.pop("VBD", None)
    forms: list[str] = [form for tag in _TAGS[ending] for form in table.get(tag, ())]
    if ending == "ing":
        forms = [form for form in forms if form != stem]
    # A form that has the ending comes first: "lied", not "lay"; but "men", not "mans".
    fitting = [f for f in forms if f != stem and (ending == "s" or f.endswith(ending))]
    if fitting or forms:
        return (fitting or forms)[0]
    # A listed word with no plural and no third person is an adjective or an adverb.
    return stem if (table and ending == "s") or _is_inflected(stem) else by_rule(stem, ending)


def mended(stem: str, letters: str) -> str:
    """Join a word and its last letters. If they make a verb's false form, give the true one."""
    if letters not in ("ed", "ing") or not stem.islower():
        return stem + letters
    import lemminflect

    false = lemminflect.getAllInflections(stem, "VERB") and not lemminflect.getAllLemmas(
        stem + letters
    )
    return inflect(stem, letters) if false else stem + letters


def _is_inflected(word: str) -> bool:
    """Whether a word has an ending already, so that there are no "cookings" or "tenthses"."""
    return bool(re.search(r"[aeiouy].*(?:ing|[^e]ed)$|[^siua]s$", word))


def cuts(word: str) -> Iterator[tuple[str, str]]:
    """Each (stem, ending) that a regular spelling might have made this word of."""
    for ending in ENDINGS:
        if word.endswith(ending):
            cut = word[: -len(ending)]
            for stem in (cut + "e", cut, cut[:-1], cut[:-1] + "y", cut[:-2] + "y", cut[:-1] + "ie"):
                yield stem, ending


@lru_cache(100_000)
def guesses(word: str) -> list[tuple[str, str]]:
    """What `cuts` gives, and the stems of irregular forms too."""
    import lemminflect

    lemmas = [lemma for some in lemminflect.getAllLemmas(word).values() for lemma in some]
    whole = ((stem, ending) for stem in (*lemmas, word) for ending in ENDINGS)
    return list(dict.fromkeys([*cuts(word), *whole]))
