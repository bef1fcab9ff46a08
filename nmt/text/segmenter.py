"""How a Chinese sentence divides into words."""

import io
import math
import warnings
from collections.abc import Iterator

import regex

from nmt.text import compounds
from nmt.text.characters import HAN, LITERAL, Word, normalise, tidy
from nmt.text.dictionary import Dictionary

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba warns of its own escapes and of pkg_resources
    import jieba


class Segmenter:
    """A jieba tokenizer that knows the given words alone, and rules for numbers and names."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, frequencies = dictionary, dictionary.frequencies()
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
        """The sentence's words. A space divides, except in a number such as 12 万."""
        typed = tidy(sentence)
        text, places = normalise(typed)
        spans = list(compounds.join_numbers(text, list(self._spans(text)), self._is_adjective))
        words: list[Word] = []
        done = 0
        for start, end, word in compounds.join_names(text, spans, self._log_chance):
            first, last = places[start], places[end - 1] + 1
            if first < done:  # one typed character, such as ㈠, is read as several
                old = words.pop()
                words.append(Word(old.text + word, old.typed + typed[done:last]))
            else:
                words.append(Word(self._respelled.get(word, word), typed[first:last]))
            done = last
        return words

    def _spans(self, text: str) -> Iterator[compounds.Span]:
        for run in self._runs.finditer(text):
            start = run.start()
            for part in self._jieba.cut(run[0], HMM=False) if run["han"] else [run[0]]:
                yield compounds.Span(start, start + len(part), part)
                start += len(part)

    def _is_adjective(self, word: str) -> bool:
        return self._dictionary.entry(word).kind == "adjective"

    def _log_chance(self, word: str) -> float:
        return math.log((self._jieba.FREQ.get(word) or 1) / self._jieba.total)
