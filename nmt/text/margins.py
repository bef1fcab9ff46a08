"""What stands around a sentence and needs no translation: a speaker's label, a bullet, quotes.

The model reads the sentence without them, and they are put back around what it wrote.
"""

from typing import NamedTuple

import regex

from nmt.text.characters import plain

_LABEL = regex.compile(
    r"(?:[-–•·*] |[•●■◆]|(?:[0-9]{1,2}|[A-Za-z])(?:[.．](?![0-9A-Za-z])|[、)）])"
    r"|[(（][0-9]{1,2}[)）]|[甲乙丙丁][:：]"
    r"|[\p{Latin}][\p{Latin}0-9-]{0,19}(?: [\p{Latin}0-9]{1,20})? ?[:：](?![/\\:])) ?"
)
_BULLET = regex.compile(r"(?:[-–•·*●■◆]|\(?[0-9]{1,2}[.)]|\(?[a-z]\)) (?=.*\p{L})")
_IN_ENGLISH = str.maketrans("、甲乙丙丁", ".ABCD")
_OPENING, _CLOSING, _STRAIGHT = "“「『", "”」』", '"＂'
_MARK = regex.compile(f"[{_OPENING}{_CLOSING}{_STRAIGHT}]")
_UNCLOSED = regex.compile(r'(?<![^\s(])"[^"]*$')


class Margins(NamedTuple):
    before: str = ""
    after: str = ""
    paired: bool = False  # whether the sentence has quotation marks within it, all in pairs

    def around(self, translation: str) -> str:
        """Put the margins back, and give a quotation mark that was left single its partner."""
        if self.paired and translation.count('"') % 2:
            translation = translation + '"' if _UNCLOSED.search(translation) else '"' + translation
        return self.before + translation + self.after

    def within(self, translation: str) -> str:
        """A user's translation, with or without the margins, as the model would write it."""
        inner = translation.strip().removeprefix(self.before.rstrip())
        return (inner.removesuffix(self.after) if self.after else inner).strip() or translation


def peel_label(sentence: str) -> tuple[str, Margins]:
    """Only a bullet or a number, for a language in which a word before a colon is to be read."""
    label = _BULLET.match(sentence)
    return (sentence[label.end() :], Margins(label[0])) if label else (sentence, Margins())


def peel(sentence: str) -> tuple[str, Margins]:
    before = after = ""
    rest = sentence
    if label := _LABEL.match(rest):
        before, rest = plain(label[0]).translate(_IN_ENGLISH).rstrip() + " ", rest[label.end() :]
    marks = [mark.start() for mark in _MARK.finditer(rest)]
    last = len(rest) - 1
    # A quotation over several sentences leaves one mark in the first and one in the last.
    if marks in ([0], [0, last]) and rest[0] not in _CLOSING:
        before += '"'
    if marks in ([last], [0, last]) and rest[-1] not in _OPENING:
        after = '"'
    rest = rest[before.endswith('"') : len(rest) - len(after)].strip()
    if not any(map(str.isalnum, rest)):
        return sentence, Margins()
    inner = len(_MARK.findall(rest))
    return rest, Margins(before, after, paired=inner > 0 and inner % 2 == 0)
