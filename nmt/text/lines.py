"""The lines of a text become sentences, and their translations become the same lines."""

from collections.abc import Callable, Iterable, Sequence

from nmt.errors import NmtError
from nmt.text.characters import tidy
from nmt.text.languages import Languages


class Lines:
    def __init__(self, lines: Sequence[str], languages: str) -> None:
        """Raises `NmtError` if there is nothing for a model of these `languages`."""
        source, self._target = Languages.of(languages)
        self._lines = lines
        self._split = [source.sentences(line) if source.reads(line) else [] for line in lines]
        self.sentences = [sentence for own in self._split for sentence in own]
        if not self.sentences:
            if text := tidy(" ".join(lines)):
                source.check(text, languages)
            raise NmtError("There is no text to translate.")

    def filled(self, translations: Iterable[str], kept: Callable[[str], str] = str) -> list[str]:
        """The translated lines, with their indents. One with no sentence goes through `kept`."""
        rest, join = iter(translations), self._target.separator.join
        return [
            line.removesuffix(line.lstrip(" \t")) + join(next(rest) for _ in own)
            if own
            else kept(line)
            for line, own in zip(self._lines, self._split, strict=True)
        ]
