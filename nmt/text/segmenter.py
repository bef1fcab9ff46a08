"""How a Chinese sentence divides into words."""

import io
import warnings
from collections.abc import Iterator, Mapping

import regex

from nmt.text import compounds
from nmt.text.characters import HAN, LITERAL, Word, normalise, tidy

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba warns of its own escapes and of pkg_resources
    import jieba


class Segmenter:
    """A jieba tokenizer that knows the given words alone, and rules for numbers and names."""

    def __init__(self, frequencies: Mapping[str, int]) -> None:
        # Taiwan writes 着 as 著. Offering both lets jieba tell 看著 from 显著.
        self._respelled = {
            other: word
            for word in frequencies
            if "着" in word
            and ((other := word.replace("着", "著")) not in frequencies or word == "着")
        }
        counts = {**frequencies, **{other: frequencies[w] for other, w in self._respelled.items()}}
        listing = "".join(f"{word} {count}\n" for word, count in counts.items())
        self._jieba = jieba.Tokenizer()
        # Filled directly: the documented way takes a file, and caches it in a shared folder.
        self._jieba.FREQ, self._jieba.total = self._jieba.gen_pfdict(io.BytesIO(listing.encode()))
        self._jieba.initialized = True
        mixed = [word for word in counts if "A" <= word[0] <= "Z" or "A" <= word[-1] <= "Z"]
        self._runs = regex.compile(
            rf"\L<mixed>(?![A-Za-z])|(?<han>\p{{Han}}+)|{LITERAL}|…+|\.{{2,}}|—+|(?=\S)\X",
            regex.V1,
            mixed=[word for word in mixed if not HAN.match(word)] or ["T恤"],
        )

    def frequency_to_join(self, word: str) -> int:
        """How common a word must be to win against its own parts."""
        return int(self._jieba.suggest_freq(word))

    def split(self, sentence: str) -> list[Word]:
        """The sentence's words. A space always divides."""
        typed = tidy(sentence)
        text, places = normalise(typed)
        spans: list[compounds.Span] = []
        done = 0
        for time in compounds.TIME.finditer(text):
            spans += [*self._spans(text, done, time.start()), time.span()]
            done = time.end()
        spans += self._spans(text, done, len(text))
        return [
            Word(
                self._respelled.get(text[start:end], text[start:end]),
                typed[places[start] : places[end - 1] + 1],
            )
            for start, end in spans
        ]

    def _spans(self, text: str, first: int, last: int) -> Iterator[compounds.Span]:
        spans = []
        for run in self._runs.finditer(text, first, last):
            start = run.start()
            for part in self._jieba.cut(run[0], HMM=False) if run["han"] else [run[0]]:
                spans.append((start, start + len(part)))
                start += len(part)
        return compounds.join_names(text, list(compounds.join_numbers(text, spans)))
