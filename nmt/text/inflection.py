"""Regular English endings, so that a word from the dictionary can be inflected."""

import re
from collections.abc import Iterator

ENDINGS = ("s", "ed", "ing")


def inflect(stem: str, ending: str) -> str:
    if not stem.islower():  # names and numbers are never respelled
        return stem + ending
    if ending != "ing" and re.search("[^aeiou]y$", stem):
        return stem[:-1] + ("ies" if ending == "s" else "ied")
    if ending == "s":
        return stem + ("es" if re.search("([sxz]|[cs]h)$", stem) else "s")
    if stem.endswith("e") and (ending == "ed" or not re.search("[eoy]e$", stem)):
        return stem[:-1] + ending
    if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", stem):
        return stem + stem[-1] + ending
    return stem + ending


def stems(word: str) -> Iterator[tuple[str, str]]:
    """Every (stem, ending) that `inflect` would turn into this word."""
    for ending in ENDINGS:
        if word.endswith(ending):
            cut = word[: -len(ending)]
            for stem in (cut + "e", cut, cut[:-1], cut[:-1] + "y", cut[:-2] + "y"):
                if len(stem) > 2 and inflect(stem, ending) == word:
                    yield stem, ending
