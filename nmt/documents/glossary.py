"""A user's terms. They take effect through the dictionary and attention, with no training."""

from collections.abc import Sequence
from functools import lru_cache

from nmt.config import MAX_TERMS
from nmt.corpus import Pair
from nmt.errors import NmtError
from nmt.inference.translator import Translator
from nmt.locale import Message
from nmt.text.characters import HAN, plain, tidy

_LONGEST = {False: 30, True: 80}  # characters of a term, by whether its language has spaces
_LONGEST_TRANSLATION = 300  # well under the cut of a typed line, so that no cut term is used

Terms = tuple[tuple[str, str], ...]


class Glossary:
    """`translator` is the model with these terms. `notes` name those that it cannot use."""

    def __init__(self, translator: Translator, pairs: Sequence[Pair] = ()) -> None:
        self.translator = translator
        self.terms: dict[str, str] = {}
        self.notes: list[str] = []
        self._source, self._target = translator.core.vocabulary.languages
        self.within = lru_cache(20_000)(self._within)
        if not pairs:
            return
        core = translator.core
        if not core.config.dictionary:
            raise NmtError("This model has no dictionary, so it cannot take a glossary.")
        if len(pairs) > MAX_TERMS:
            raise NmtError("A glossary can have {limit:,} terms at most.", limit=MAX_TERMS)
        for term, translation in pairs:
            if self._source.spaced and HAN.search(term):  # one glossary serves both directions
                term, translation = translation, term
            self._add(self._source.term(tidy(term)), tidy(translation))
        vocabulary = core.vocabulary.with_glossary(self.terms)
        for term in [term for term in self.terms if len(vocabulary.split(term)) > 1]:
            del self.terms[term]
            self.notes.append(
                Message("The term {term} is not used, as it is read as several words.", term=term)
            )
        self.translator = Translator(core.with_vocabulary(vocabulary))

    def _add(self, term: str, translation: str) -> None:
        source, target = self._source, self._target
        longest, own = _LONGEST[source.spaced], plain(translation) if target.spaced else translation
        sides = (source, term), (target, own)
        if not all(side.might_be(text) and any(map(str.isalnum, text)) for side, text in sides):
            note = Message("The term {term} is not used: put Chinese, then English.", term=term)
        elif (
            len(term) > longest
            or len(own.split()) > source.slots
            or len(own) > _LONGEST_TRANSLATION
        ):
            note = Message("The term {term} is not used, as it is too long.", term=term[:longest])
        elif (" " in term and not source.spaced) or source.sentences(term)[1:]:
            note = Message(
                "The term {term} is not used, as it is read as several words.", term=term
            )
        elif self.terms.setdefault(term, own) != own:
            note = Message("The term {term} is given twice, and the first counts.", term=term)
        else:
            return
        self.notes.append(note)

    def _within(self, sentence: str) -> Terms:
        """The terms that can change this sentence's translation."""
        text = self._source.term(sentence).replace(" ", "") if self.terms else ""
        end = -1 if self._source.spaced else None  # a plural may have another last letter
        return tuple(own for own in self.terms.items() if own[0].replace(" ", "")[:end] in text)
