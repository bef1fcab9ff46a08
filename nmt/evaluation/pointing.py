"""Pointing accuracy: how often attention peaks on a word that people linked."""

from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import regex

from nmt.corpus import files
from nmt.errors import NmtError
from nmt.inference.translator import Translator
from nmt.text.languages import Languages

_LINK = regex.compile(r"(\d{1,4})[-p](\d{1,4})")  # sure, or possible


class Linked(NamedTuple):
    source: list[str]
    target: list[str]
    links: set[tuple[int, int]]


def read_links(path: Path) -> list[Linked]:
    """Each line has source words, target words and links such as 0-1, with tabs between."""
    text, _ = files.decode(files.read_bytes(path), path.name, Languages.of("zh-en"), None)
    found = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        source, target, written, *_ = (column.split() for column in (*line.split("\t"), "", ""))
        matches = list(filter(None, map(_LINK.fullmatch, written)))
        links = {(int(match[1]), int(match[2])) for match in matches}
        outside = any(s >= len(source) or t >= len(target) for s, t in links)
        if not links or len(matches) < len(written) or outside:
            raise NmtError(
                "Line {line} of {name} needs source words, target words and links between them "
                "such as 0-1, with a tab between each.",
                line=number,
                name=path.name,
            )
        found.append(Linked(source, target, links))
    if not found:
        raise NmtError("{name} is empty.", name=path.name)
    return found


def pointing_accuracy(translator: Translator, sentences: list[Linked]) -> float:
    """Of the target words that have a link, the percentage whose attention peaks on one."""
    hits = []
    for source, target, links in sentences:
        found = translator.align(source, target)
        hits += [(found[word], word) in links for word in {word for _, word in links}]
    return 100 * fmean(hits)
