"""How a Chinese sentence divides into words."""

import io
import math
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any

import regex

from nmt.text import compounds
from nmt.text.characters import HAN, LITERAL, Word, normalise, tidy
from nmt.text.dictionary import Dictionary

# jieba can do without pkg_resources, which is slow to load and warns of its own end.
_hidden = sys.modules.setdefault("pkg_resources", None) is None  # type: ignore[arg-type]
with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba's own escapes
    import jieba
if _hidden:
    del sys.modules["pkg_resources"]

_LONGEST_TERM = 12  # words; a longer one wins by its count alone


class Segmenter:
    """jieba finds the dictionary's words in a text, and the likeliest row of them is chosen.

    A word's chance depends on the word before it, where the dictionary has counted that. Rules then
    join numbers and names.
    """

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self._counts = dictionary, dictionary.frequencies()
        # Taiwan writes 着 as 著. Offering both lets jieba tell 看著 from 显著.
        self._respelled = {
            other: word
            for word in self._counts
            if "着" in word
            and ((other := word.replace("着", "著")) not in self._counts or word == "着")
        }
        self._counts |= {other: self._counts[word] for other, word in self._respelled.items()}
        self._unmet: dict[str, list[str]] = defaultdict(list)  # words, by their first character
        for word in self._counts:
            self._unmet[word[0]].append(word)
        # Filled by `_meet`: the documented way takes a file, and caches it in a shared folder.
        self._jieba = jieba.Tokenizer()
        self._jieba.total, self._jieba.initialized = sum(self._counts.values()), True
        self._terms: set[str] = set()
        self._followers = lru_cache(30_000)(self._read_followers)
        self._kind = lru_cache(10_000)(lambda word: dictionary.entry(word).kind)
        foreign = (w for first, own in self._unmet.items() if not HAN.match(first) for w in own)
        mixed = [word for word in foreign if "A" <= word[0] <= "Z" or "A" <= word[-1] <= "Z"]
        self._runs = regex.compile(
            rf"\L<mixed>(?![A-Za-z])|(?<han>\p{{Han}}+)|{LITERAL}|…+|\.{{2,}}|—+|(?=\S)\X",
            regex.V1,
            mixed=mixed or ["T恤"],
        )

    def frequency_to_join(self, word: str) -> int:
        """How common a word must be to win against its own parts."""
        self._meet(word)
        return int(self._jieba.suggest_freq(word))

    def split(self, sentence: str) -> list[Word]:
        """The sentence's words. A space divides, except in a number such as 12 万."""
        typed = tidy(sentence)
        text, places = normalise(typed)
        spans = list(self._with_terms(text, list(self._spans(text))))
        spans = list(compounds.join_numbers(text, spans, self._kind))
        words: list[Word] = []
        done = 0
        for start, end, word in compounds.join_names(text, spans, self._log_chance, self._kind):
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
            for part in self.cut(run[0]) if run["han"] else [run[0]]:
                yield compounds.Span(start, start + len(part), part)
                start += len(part)

    def cut(self, run: str, bonus: Callable[[str], float] | None = None) -> list[str]:
        """A run of characters as its likeliest words. `bonus` adds to a word's log-probability."""
        self._meet(run)
        counts, total = self._counts, self._jieba.total
        # For each place, the paths that end there: score, last word, its followers, path before.
        paths: list[list[Any]] = [[(0.0, "", ({}, 1.0), None)], *([] for _ in run)]
        for start, ends in self._jieba.get_DAG(run).items():
            for end in ends if paths[start] else ():
                word = run[start : end + 1]
                chance, best, before = (counts.get(word) or 1) / total, -math.inf, None
                for path in paths[start]:
                    shares, rest = path[2]
                    score = path[0] + math.log(shares.get(word, 0) + rest * chance)
                    if score > best:
                        best, before = score, path
                best += bonus(word) if bonus else 0
                paths[end + 1].append((best, word, self._followers(word), before))
        words, path = [], max(paths[-1], key=lambda path: path[0])
        while path[1]:
            words.append(path[1])
            path = path[3]
        return words[::-1]

    def with_names(self, words: list[str]) -> list[str]:
        """The words of a `cut`, with the parts of each name joined."""
        ends = list(accumulate(map(len, words)))
        spans = list(map(compounds.Span, [0, *ends], ends, words))
        joined = compounds.join_names("".join(words), spans, self._log_chance, self._kind)
        return [span.text for span in joined]

    def _meet(self, text: str) -> None:
        """Give jieba the words that begin with these characters. All at once would slow a start."""
        for first in text:
            if words := self._unmet.get(first):
                listing = "".join(f"{word} {self._counts[word]}\n" for word in words)
                self._jieba.FREQ.update(self._jieba.gen_pfdict(io.BytesIO(listing.encode()))[0])
                self._terms.update(filter(self._dictionary.is_term, words))
                self._unmet.pop(first, None)  # last, so that no other thread sees half of them

    def _read_followers(self, word: str) -> tuple[dict[str, float], float]:
        """A word's followers, and the share that they leave to all other words."""
        shares = self._dictionary.followers(word)
        return shares, 1 - sum(shares.values())

    def _with_terms(self, text: str, spans: list[compounds.Span]) -> Iterator[compounds.Span]:
        """A user's term is one word, whatever its parts: 5G网络 and 约翰·史密斯 too."""
        self._meet(text)
        first = 0
        while first < len(spans):
            start = spans[first].start
            ahead = spans[first : first + (_LONGEST_TERM if self._terms else 1)]
            texts = [text[start : span.end] for span in ahead]
            last = max((n for n, word in enumerate(texts) if word in self._terms), default=0)
            yield compounds.Span(start, ahead[last].end, texts[last])
            first += last + 1

    def _log_chance(self, word: str) -> float:
        return math.log((self._counts.get(word) or 1) / self._jieba.total)
