"""The terms that a corpus teaches: Chinese words with a steady English that the model lacks.

They enter the new model's dictionary, so that attention can point at them in any sentence. By
gradients alone, a term is learned only in sentences like those that it was shown in.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from sacrebleu import CHRF

from nmt.corpus import Pair
from nmt.evaluation.scores import translate_pairs
from nmt.inference.translator import Translator
from nmt.text.characters import HAN, simplify
from nmt.text.chinese import Chinese
from nmt.text.inflection import cuts
from nmt.text.language import ENGLISH
from nmt.text.vocabulary import Vocabulary

_SEARCHED = 30_000  # pairs
_FEWEST = 3  # pairs with a term
# Chance agreements grow with the corpus, and so must the evidence: 8 pairs of 20,000.
_FEWEST_PER_ROOT = 0.056
# A large corpus has many set phrases of ordinary words, such as 下辖 "under the jurisdiction".
_ORDINARY_SHARE = 0.005  # of the pairs, that such a term needs
# English that the model could have chosen is mostly a matter of style, unless the pairs insist.
_INSISTING, _INSISTING_SHARE = 10, 0.03
_AGREEMENT = 0.8  # Dice's coefficient between the pairs with its Chinese and with its English
_ASKED = 5  # sentences for each candidate, of which the model must get all but a fifth wrong
_CHINESE_WORDS, _ENGLISH_WORDS = 6, 4  # at most; an unknown word falls into many
# A term neither begins nor ends with one of these.
_GRAMMAR = frozenset(
    "的 了 着 过 吗 呢 吧 是 在 有 把 被 给 和 也 都 很 不 没 这 那 一 个 只 一个 一只 这个 那个 "
    "或 就 要 会 能 想 我 你 他 她 它 我们 你们 他们 "
    "a an the this that these those my your his her our their i you he she it we they some "
    "to of in on at for with by from as between than such and or is are was were be".split()
)

_Phrase = tuple[str, ...]


def find_terms(pairs: Sequence[Pair], parent: Translator, vocabulary: Vocabulary) -> dict[str, str]:
    """Chinese -> English, for the terms that the parent gets wrong."""
    pairs = random.Random(0).sample(pairs, min(len(pairs), _SEARCHED))
    sources = [[word.text for word in vocabulary.split(pair.source)] for pair in pairs]
    texts = ["".join(source) for source in sources]
    known = {chunk.text.lower() for pair in pairs for chunk in ENGLISH.chunks(pair.target)}
    rows: dict[_Phrase, list[int]] = defaultdict(list)
    spellings: dict[_Phrase, Counter[str]] = defaultdict(Counter)
    for row, pair in enumerate(pairs):
        for phrase, spelling in _phrases(pair.target, known).items():
            rows[phrase].append(row)
            spellings[phrase][spelling] += 1

    candidates = []
    fewest = max(_FEWEST, round(_FEWEST_PER_ROOT * len(pairs) ** 0.5))
    insisting = max(_INSISTING, _INSISTING_SHARE * len(pairs))
    holding, english = _finder(texts), cache(lambda: _dictionary_english(vocabulary))
    for phrase in rows:
        if len(rows[phrase]) >= fewest and (chinese := _partner(rows[phrase], sources, holding)):
            shared = sorted(holding(chinese).intersection(rows[phrase]))
            examples = [sources[row] for row in shared[:_ASKED]]
            strange = len(shared) >= fewest and _is_strange(phrase, chinese, examples, vocabulary)
            if strange and len(shared) < _ORDINARY_SHARE * len(pairs):
                strange = _is_new_chinese(chinese, vocabulary, holding) or not all(
                    word in english() for word in phrase
                )
            if len(shared) >= insisting or strange:
                candidates.append((chinese, phrase, shared))
    # The commonest first, and a whole phrase before its nearly as common parts.
    candidates.sort(key=lambda found: -len(found[2]) * 1.15 ** len(found[1]))
    asked = sorted({row for *_, shared in candidates for row in shared[:_ASKED]})
    answers = translate_pairs(parent, [pairs[row] for row in asked], beam=1)
    outputs = dict(zip(asked, answers, strict=True))

    terms: dict[str, str] = {}
    for chinese, phrase, shared in candidates:
        written = [phrase in _phrases(outputs[row].text, known) for row in shared[:_ASKED]]
        overlaps = any(chinese in term or term in chinese for term in terms)
        if not overlaps and sum(written) <= len(written) // 5:
            terms[chinese] = _citation_form(phrase, spellings[phrase])
    return terms


def harmless(
    terms: dict[str, str], unseen: Sequence[Pair], parent: Translator, vocabulary: Vocabulary
) -> dict[str, str]:
    """Drop the terms with which the parent does worse on the `unseen` pairs that have them."""
    pairs = [pair for pair in unseen if any(term in simplify(pair.source) for term in terms)]
    if not pairs:
        return terms
    taught = Translator(parent.core.with_vocabulary(vocabulary.with_terms(terms)))
    chrf, gains = CHRF(), Counter[str]()
    for model, sign in (parent, -1), (taught, 1):
        for pair, output in zip(pairs, translate_pairs(model, pairs), strict=True):
            score = round(chrf.sentence_score(output.text, [pair.target]).score)
            gains.update({term: sign * score for term in terms if term in simplify(pair.source)})
    return {term: english for term, english in terms.items() if gains[term] >= 0}


def _spans(words: Sequence[str], longest: int) -> Iterator[slice]:
    for start, first in enumerate(words):
        for end in range(start + 1, min(start + longest, len(words)) + 1):
            if not words[end - 1][0].isalpha() or "/" in words[end - 1]:
                break
            if first not in _GRAMMAR and words[end - 1] not in _GRAMMAR:
                yield slice(start, end)


def _phrases(sentence: str, known: set[str]) -> dict[_Phrase, str]:
    """Each phrase in lower case, less the endings of `known` stems, and how it is spelled."""
    typed = [chunk.text for chunk in ENGLISH.chunks(sentence)]
    lower = [word.lower() for word in typed]
    plain = [_stem(word, known) for word in lower]
    return {tuple(plain[span]): " ".join(typed[span]) for span in _spans(lower, _ENGLISH_WORDS)}


def _stem(word: str, known: set[str]) -> str:
    """The stem of a regular form. The "ground" of "ground floor" must not become "grind"."""
    return next((stem for stem, end in ENGLISH.stems(word, known) if word.endswith(end)), word)


def _is_strange(
    phrase: _Phrase, chinese: str, examples: list[list[str]], vocabulary: Vocabulary
) -> bool:
    """Whether it has a word that is neither everyday English nor in the dictionary.

    The dictionary may give it for this Chinese, or for another word of most of the `examples`.
    """
    around = Counter(gloss for words in examples for gloss in vocabulary.offer(words))
    offered = [
        *vocabulary.offer([word.text for word in vocabulary.split(chinese)]),
        *(gloss for gloss, count in around.items() if 2 * count > len(examples)),
    ]
    listed = {gloss.lower() for gloss in offered}
    return any(
        all(form not in listed and not vocabulary.pieces.word_id(form) for form in forms)
        and not any(len(gloss) > 3 and forms[0].startswith(gloss) for gloss in listed)  # warm-th
        for forms in ([word, *(stem for stem, _ in cuts(word))] for word in phrase)
    )


def _is_new_chinese(
    chinese: str, vocabulary: Vocabulary, holding: Callable[[str], set[int]]
) -> bool:
    """Whether the dictionary lacks it, and it is no phrase of words that are common alone."""
    words = [word.text for word in vocabulary.split(chinese)]
    return (
        not vocabulary.glosses(chinese)
        and _GRAMMAR.isdisjoint(words)
        and any(len(holding(word)) <= 2 * len(holding(chinese)) for word in words)
    )


def _dictionary_english(vocabulary: Vocabulary) -> set[str]:
    """Every word of every gloss and meaning, in lower case."""
    source = vocabulary.source
    entries = map(source.entry, source.dictionary) if isinstance(source, Chinese) else ()
    texts = (text for entry in entries for text in (*entry.glosses, entry.meaning.replace(";", "")))
    return {word for text in texts for word in text.lower().split()}


def _citation_form(phrase: _Phrase, spellings: Counter[str]) -> str:
    """The phrase's plainest spelling: no ending, and capitals only if it always has them."""
    bare = [s for s, _ in spellings.most_common() if tuple(s.lower().split()) == phrase]
    if any(spelling[0].islower() for spelling in spellings):
        return next((spelling for spelling in bare if spelling[0].islower()), " ".join(phrase))
    return bare[0] if bare else spellings.most_common(1)[0][0]


def _finder(texts: list[str]) -> Callable[[str], set[int]]:
    """A function from some characters to the numbers of the texts that hold them."""
    by_character: dict[str, list[int]] = defaultdict(list)
    for row, text in enumerate(texts):
        for character in set(text):
            by_character[character].append(row)

    @lru_cache(1000)
    def holding(span: str) -> set[int]:
        fewest = min((by_character[character] for character in span), key=len)
        return {row for row in fewest if span in texts[row]}

    return holding


def _partner(
    rows: list[int], sources: list[list[str]], holding: Callable[[str], set[int]]
) -> str | None:
    """The Chinese that stands in these pairs and in few others, if only one does."""
    sample = [sources[row] for row in rows[:20]]
    counts = Counter(
        span
        for words in sample
        for span in dict.fromkeys("".join(words[s]) for s in _spans(words, _CHINESE_WORDS))
    )
    # By characters, since an unknown word is not split alike in every sentence.
    agreement = {
        span: 2 * len(holding(span).intersection(rows)) / (len(rows) + everywhere)
        for span, count in counts.items()
        if count > len(sample) / 2 and all(map(HAN.match, span))
        if (everywhere := len(holding(span))) >= _FEWEST
    }
    best = max(agreement.values(), default=0)
    tied = sorted((span for span in agreement if agreement[span] == best), key=len)
    return tied[-1] if best >= _AGREEMENT and all(span in tied[-1] for span in tied) else None
