"""How the Document page's work changes: by edits, each of which says what it started from.

The work is a mapping of texts, in which an empty one is absent. An edit takes effect once, however
often it is delivered. If another tab has changed the same thing meanwhile, the edit still takes
effect, and what it displaced is kept as a conflict until the user chooses.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from nmt.documents import term_lines
from nmt.text.characters import tidy

TEXT, GLOSSARY = "text", "glossary"
CORRECTION = "correction "  # before a sentence
TERM = "term:"  # before a term; it stands for that term's lines in the glossary
CONFLICT = "conflict:"  # before a key; its value lists what was displaced there
_APPLIED = "applied"  # the number of each author's last edit
_MOST_AUTHORS = 200

Work = Mapping[str, str]


class Edit(NamedTuple):
    author: str  # a browser tab, from one load of the page to the next
    number: int  # counts the author's edits, from 1
    key: str
    base: str  # the value that the user saw
    value: str


class Conflict(NamedTuple):
    key: str
    current: str
    others: list[str]


def is_typed(key: str) -> bool:
    """Whether the key's value is a user's own writing, which must not be overwritten unseen."""
    return key in (TEXT, GLOSSARY) or key.startswith((CORRECTION, TERM))


def corrections(work: Work) -> dict[str, str]:
    """By sentence, oldest first."""
    return {k.removeprefix(CORRECTION): v for k, v in work.items() if k.startswith(CORRECTION)}


def conflicts(work: Work) -> list[Conflict]:
    found = []
    for key in (k.removeprefix(CONFLICT) for k in work if k.startswith(CONFLICT)):
        current = _get(work, key)
        if others := [other for other in _displaced(work, key) if other != current]:
            found.append(Conflict(key, current, others))
    return found


def last_applied(work: Work) -> dict[str, int]:
    numbers = _parsed(work, _APPLIED, dict).items()
    return {author: number for author, number in numbers if isinstance(number, int)}


def pending(work: Work, edits: Iterable[Edit]) -> list[Edit]:
    """The edits that the work does not have yet."""
    last, new = last_applied(work), []
    for edit in edits:
        if edit.number > last.get(edit.author, 0):
            last[edit.author] = edit.number
            new.append(edit)
    return new


def applied(work: Work, edits: Iterable[Edit]) -> dict[str, str]:
    """The work after these edits."""
    after, last = dict(work), last_applied(work)
    if new := pending(work, edits):
        for edit in new:
            _apply(after, edit)
            last.pop(edit.author, None)  # so that the latest authors come last
            last[edit.author] = edit.number
        # A conflict also ends when the user types the displaced value again.
        still_open = {CONFLICT + conflict.key for conflict in conflicts(after)}
        after |= {key: "" for key in after if key.startswith(CONFLICT) and key not in still_open}
        after[_APPLIED] = json.dumps(dict(list(last.items())[-_MOST_AUTHORS:]))
    return {key: value for key, value in after.items() if value}


def _apply(work: dict[str, str], edit: Edit) -> None:
    key, base, value = edit.key, edit.base, edit.value
    stored = _get(work, key)
    if key == GLOSSARY and stored != base:
        value, lost = term_lines.merge(base, value, stored)
        for term, lines in lost.items():
            _displace(work, TERM + term, lines)
    elif key.startswith(CONFLICT):  # it ends only those that the user saw
        value = value if stored == base else stored
    elif is_typed(key):
        if key.startswith(CORRECTION):
            stored, base, value = map(tidy, (stored, base, value))
        if stored not in ("", base, value):
            _displace(work, key, stored)
    if key.startswith(TERM):
        changes = {key.removeprefix(TERM): value}
        key, value = GLOSSARY, term_lines.replaced(work.get(GLOSSARY, ""), changes)
    work[key] = value


def _get(work: Work, key: str) -> str:
    if key.startswith(TERM):
        return term_lines.by_term(work.get(GLOSSARY, "")).get(key.removeprefix(TERM), "")
    return work.get(key, "")


def _displace(work: dict[str, str], key: str, value: str) -> None:
    values = list(dict.fromkeys([*_displaced(work, key), value]))
    work[CONFLICT + key] = json.dumps(values, ensure_ascii=False)


def _displaced(work: Work, key: str) -> list[str]:
    return list(map(str, _parsed(work, CONFLICT + key, list)))


def _parsed(work: Work, key: str, kind: type) -> Any:
    try:
        value = json.loads(work.get(key, "null"))
    except ValueError:
        value = None
    return value if isinstance(value, kind) else kind()
