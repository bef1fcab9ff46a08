"""The target side: words to the tokens that the decoder writes, and back.

A token is a SentencePiece piece, an ending, or a *copy*: a whole gloss word that has no
piece of its own. Copies are numbered after the pieces, anew for each sentence, as in See et al.
(2017). One step writes a whole copy, so it cannot break off midway.
"""

import codecs
import io
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import regex
import sentencepiece

from nmt.text.characters import HAN
from nmt.text.inflection import ENDINGS
from nmt.text.language import Chunk, Language

PAD, UNKNOWN, START, END, GLUE = range(5)  # GLUE: no space before the next word
_CONTROLS = ["<glue>", *(f"<+{ending}>" for ending in ENDINGS)]
_ENDING_IDS = {ending: GLUE + 1 + index for index, ending in enumerate(ENDINGS)}
_ENDING_OF = {token: ending for ending, token in _ENDING_IDS.items()}
_ADJECTIVE = r"\w{2,}(?:ous|ful|ive|al|ic|less|[ai]ble|ish)$"
# A copy has no embedding, so the network sees the first of these that describes it.
_SHAPES = {
    "<number>": r"-?\d",
    "<Name>": r".*\p{Lu}",
    "<verb>": "to ",
    "<adverb>": r"\w{3,}ly$",
    "<participle>": r"\w{2,}[^e]ed$",
    "<plural>": r"\w{2,}[^sui]s$",
    "<vowel-adjective>": f"[aeiou]{_ADJECTIVE}",
    "<adjective>": _ADJECTIVE,
    "<abstract>": r"[^aeiou]\w+(?:ion|ness|ity|ment|[ae]nce|ism|ing|ship|ogy)$",
    "<vowel>": "[aeiou]",
    "<word>": r"\w",
    "<symbol>": "",
}
_FIRST_SHAPE = GLUE + len(_CONTROLS)
_SHAPE = regex.compile("|".join(f"({pattern})" for pattern in _SHAPES.values()))
UNWRITABLE = [PAD, UNKNOWN, START, *range(_FIRST_SHAPE, _FIRST_SHAPE + len(_SHAPES))]

_LAST_WORD = regex.compile(r"(?r)[\w--\p{Han}]+$", regex.V1)
_COMMON_FORM = 50  # an inflected form seen this often keeps a piece of its own


def shape_id(word: str, verb: bool = False) -> int:
    match = _SHAPE.match("to " * verb + word)
    assert match and match.lastindex
    return int(_FIRST_SHAPE + match.lastindex - 1)


class Pieces:
    """A SentencePiece model, and the words that keep their capital in mid-sentence."""

    def __init__(self, model: bytes, names: Iterable[str], language: Language) -> None:
        self.language = language
        self.model = model
        self.names = frozenset(names)
        self._processor = sentencepiece.SentencePieceProcessor()
        self._processor.LoadFromSerializedProto(model)  # the constructor would pass an empty file
        self._pieces: list[str] = self._processor.id_to_piece(list(range(len(self._processor))))
        self._words = {p[1:]: token for token, p in enumerate(self._pieces) if p.startswith("▁")}

    @classmethod
    def learn(cls, split: Collection[list[Chunk]], size: int, language: Language) -> "Pieces":
        inner = Counter(
            chunk.text
            for sentence in split
            for before, chunk in pairwise(sentence)
            if before.text not in '.?!"'
        )
        names = {w for w, n in inner.items() if w[0].isupper() and n > inner[w.lower()]}
        counts = Counter(
            chunk for sentence in split for chunk in _uncapitalise(sentence, names, {})
        )
        totals: Counter[str] = Counter()
        words = {chunk.text for chunk in counts if chunk.spaced}
        for chunk, count in counts.items():
            known = (stem for stem, _ in language.stems(chunk.text, words))
            word = next(known, chunk.text) if count < _COMMON_FORM else chunk.text
            totals[("▁" if chunk.spaced or word[0].isalnum() else "") + word] += count
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(f"{word}\t{count}" for word, count in totals.items()),
            input_format="tsv",
            model_writer=model,
            model_type="bpe",  # unigram leaves even common words in parts, given one word a line
            vocab_size=size + len(set(HAN.findall("".join(totals)))),  # each needs a piece
            hard_vocab_limit=False,
            pad_id=PAD,
            unk_id=UNKNOWN,
            bos_id=START,
            eos_id=END,
            control_symbols=[*_CONTROLS, *_SHAPES],
            byte_fallback=True,
            split_digits=True,  # so that a number is always a copy
            split_by_unicode_script=False,  # keeps "don't" whole
            add_dummy_prefix=False,
            remove_extra_whitespaces=False,
            normalization_rule_name="identity",
            num_threads=1,
            minloglevel=2,
        )
        return cls(model.getvalue(), names, language)

    def __len__(self) -> int:
        return len(self._pieces)

    def __iter__(self) -> Iterator[str]:
        return iter(self._pieces)

    def spelling(self, piece: str) -> list[int]:
        """The tokens that write another vocabulary's piece."""
        token = self._processor.piece_to_id(piece)
        return [token] if self._pieces[token] == piece else list(self._processor.encode(piece))

    @cached_property
    def continuations(self) -> list[int]:
        """The tokens that would lengthen the word before them."""
        inner = (u for u, p in enumerate(self._pieces) if p[0].isalnum() or p.startswith("<0x"))
        return [GLUE, *_ENDING_OF, *inner]

    @cached_property
    def digits(self) -> frozenset[int]:
        """The tokens that a number is spelled with."""
        written = self._processor.decode([[token] for token in range(len(self))])
        return frozenset(token for token, text in enumerate(written) if text.strip().isdecimal())

    def label(self, token: int, copies: Sequence[str]) -> str:
        """A token by itself. A hyphen stands before one that lengthens a word."""
        if token in _ENDING_OF:
            return "-" + _ENDING_OF[token]
        piece = copies[token - len(self)] if token >= len(self) else self._pieces[token]
        if token < len(self) and self._processor.is_byte(
            token
        ):  # a whole character, or part of one
            piece = self._bytes(token, copies).decode("ascii", "ignore") or piece
        inner = token < len(self) and piece[0].isalnum()
        return "-" * inner + (piece.removeprefix("▁") or "␣")

    def word_id(self, word: str) -> int | None:
        return self._words.get(word)

    def uncapitalise(self, sentence: list[Chunk], offered: Mapping[str, int]) -> list[Chunk]:
        """Take off the capital that a word has only because it opens the sentence."""
        return _uncapitalise(sentence, self.names, offered)

    def recase(self, word: str, offered: Mapping[str, int]) -> str:
        """A word of unknown case, spelled as the model would write it."""
        if word in offered:
            return word
        fitting = (other for other in offered if other.lower() == word.lower())
        name = word.capitalize()
        return next(fitting, name if name in self.names else word.lower())

    def encode(self, chunk: Chunk, offered: Mapping[str, int]) -> list[int]:
        """A chunk's tokens. `offered` gives the token of each gloss word in the source."""
        word = chunk.text
        if not (chunk.spaced or word[0].isalnum() or word in offered):
            return list(self._processor.encode(word))
        glue = [] if chunk.spaced else [GLUE]
        for known in (offered, self._words):
            if token := known.get(word) or self._words.get(word):
                return [*glue, token]
            for stem, ending in self.language.stems(word, known):
                return [*glue, known[stem], _ENDING_IDS[ending]]
        *first, last = self._processor.encode("▁" + word)
        letters = self._pieces[last]
        if letters in ENDINGS and self.language.mended(word.removesuffix(letters), letters) != word:
            # Letter by letter, or a learner's "goed" would be read back as "went".
            return [*glue, *first, *(t for one in letters for t in self._processor.encode(one))]
        return [*glue, *first, last]

    def decode(self, tokens: Sequence[int], copies: Sequence[str]) -> list[tuple[Chunk, list[int]]]:
        """The words and marks that the tokens spell, each with the steps that wrote it."""
        # Half a character is dropped, never shown as a placeholder.
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        text = ""
        writers: list[set[int]] = []  # for each character, its steps
        for step, token in enumerate(tokens):
            ending = _ENDING_OF.get(token, "")
            silent = ending or token in (GLUE, END)
            part = "" if silent else decoder.decode(self._bytes(token, copies))
            ends = ending or (part in ENDINGS and self._ends_word(tokens[step + 1 :], copies))
            if ends and (stem := _LAST_WORD.search(text)):
                join = self.language.inflect if ending else self.language.mended
                steps = {step}.union(*writers[stem.start() :])
                text = text[: stem.start()] + join(stem[0], ending or part)
                writers[stem.start() :] = [steps] * (len(text) - stem.start())
            else:
                text += part.lstrip() if step and tokens[step - 1] == GLUE else part
                writers += [{step}] * (len(text) - len(writers))
        return [
            (Chunk(found[2], bool(found[1])), sorted(set().union(*writers[slice(*found.span(2))])))
            for found in self.language.chunk_pattern.finditer(text)
        ]

    def _ends_word(self, following: Sequence[int], copies: Sequence[str]) -> bool:
        return not following or not self._bytes(following[0], copies)[:1].isalnum()

    def _bytes(self, token: int, copies: Sequence[str]) -> bytes:
        if token >= len(self):
            return b" " + copies[token - len(self)].encode()
        if self._processor.is_byte(token):
            return bytes([int(self._pieces[token][1:-1], 16)])
        return self._pieces[token].replace("▁", " ").encode()


def _uncapitalise(
    sentence: list[Chunk], names: frozenset[str] | set[str], offered: Mapping[str, int]
) -> list[Chunk]:
    for index, chunk in enumerate(sentence):
        word = chunk.text
        if word[0].isalnum():
            lower = word[0].lower() + word[1:]
            if word in names or not lower.islower() or (word in offered and lower not in offered):
                break
            return [*sentence[:index], chunk._replace(text=lower), *sentence[index + 1 :]]
    return sentence
