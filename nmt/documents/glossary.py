"""A user's terms. They take effect through the dictionary and attention, with no training."""

from collections.abc import Sequence
from functools import lru_cache

from nmt.config import MAX_TERMS
from nmt.corpus import Pair
from nmt.errors import NmtError
from nmt.inference.translator import Translator
from nmt.locale import Message
from nmt.text.characters import HAN, normalise, plain, tidy
from nmt.text.vocabulary import SLOTS

_LONGEST = 30  # characters of a term
_LONGEST_ENGLISH = 300  # well under the cut of a typed line, so that no cut term is used

Terms = tuple[tuple[str, str], ...]


class Glossary:
    """`translator` is the model with these terms. `notes` name those that it cannot use."""

    def __init__(self, translator: Translator, pairs: Sequence[Pair] = ()) -> None:
        self.translator = translator
        self.terms: dict[str, str] = {}
        self.notes: list[str] = []
        self.within = lru_cache(20_000)(self._within)
        if not pairs:
            return
        core = translator.core
        if not core.config.dictionary:
            raise NmtError("This model has no dictionary, so it cannot take a glossary.")
        if len(pairs) > MAX_TERMS:
            raise NmtError("A glossary can have {limit:,} terms at most.", limit=MAX_TERMS)
        for pair in pairs:
            self._add(normalise(tidy(pair.source))[0], plain(tidy(pair.target)))
        vocabulary = core.vocabulary.with_glossary(self.terms)
        for term in [term for term in self.terms if len(vocabulary.split(term)) > 1]:
            del self.terms[term]
            self.notes.append(
                Message("The term {term} is not used, as it is read as several words.", term=term)
            )
        self.translator = Translator(core.with_vocabulary(vocabulary))

    def _add(self, term: str, english: str) -> None:
        if not HAN.search(term) or not any(map(str.isalnum, english)) or HAN.search(english):
            note = Message("The term {term} is not used: put Chinese, then English.", term=term)
        elif (
            len(term) > _LONGEST or len(english.split()) > SLOTS or len(english) > _LONGEST_ENGLISH
        ):
            note = Message("The term {term} is not used, as it is too long.", term=term[:_LONGEST])
        elif " " in term or self.translator.core.vocabulary.source.sentences(term)[1:]:
            note = Message(
                "The term {term} is not used, as it is read as several words.", term=term
            )
        elif self.terms.setdefault(term, english) != english:
            note = Message("The term {term} is given twice, and the first counts.", term=term)
        else:
            return
        self.notes.append(note)

    def _within(self, sentence: str) -> Terms:
        """The terms that can change this sentence's translation."""
        text = normalise(sentence)[0] if self.terms else ""
        return tuple(item for item in self.terms.items() if item[0] in text)
