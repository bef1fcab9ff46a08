"""How well attention places a span, and how often an atom needs a second try or a repair."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import regex

from nmt import Translator
from nmt.config import DEFAULT_BEAM
from nmt.documents import drafts
from nmt.documents.glossary import Glossary
from nmt.documents.job import Job
from nmt.storage import store
from nmt.text.markup.paragraph import Run, Span, shown
from nmt.text.markup.reading import Reading
from nmt.text.markup.segments import Segment

_WORD = regex.compile(r"\w+(?:[-'.]\w+)*")
_TOGETHER = 4  # sentences that are joined, for a long one with several atoms

Case = tuple[list[str], list[str], list[str]]  # each side cut at its brackets; other right words


def cases() -> list[Case]:
    lines = (Path(__file__).parent / "spans.tsv").read_text(encoding="utf-8").splitlines()
    rows = ([*line.split("\t"), ""] for line in lines if not line.startswith("#"))
    return [(regex.split(r"[][]", a), regex.split(r"[][]", b), c.split()) for a, b, c, *_ in rows]


def _has(text: str, case: Case) -> bool:
    """Whether it has the span's last word or another right one, in any inflection."""
    stems = [word.removesuffix("s") for word in (_WORD.findall(case[1][1].lower())[-1], *case[2])]
    return any(word.startswith(tuple(stems)) for word in _WORD.findall(text.lower()))


def _is_right(runs: Sequence[Run], case: Case) -> bool:
    covered = shown(run for run in runs if run.spans)
    return _has(covered, case) and len(_WORD.findall(covered)) <= len(case[1][1].split()) + 2


def spans(translator: Translator, verbose: bool) -> None:
    every, span = cases(), (Span(None),)
    segments = [
        Segment("".join(c), [run for run in (Run(c[0]), Run(c[1], span), Run(c[2])) if run.content])
        for c, _, _ in every
    ]
    job = Job(Glossary(translator), segments, DEFAULT_BEAM)
    list(job.batches())
    for title, is_forced in ("The model's translation", False), ("A corrected row", True):
        right = present = 0
        for number, (segment, case) in enumerate(zip(segments, every, strict=True), 1):
            runs = job.runs(number, segment, "".join(case[1]) * is_forced)
            right, present = right + _is_right(runs, case), present + _has(shown(runs), case)
            if verbose and not _is_right(runs, case):
                print(" ", case[0][1], "".join(f"[{c}]" if own else str(c) for c, own in runs))
        print(f"{title}: {right} of {len(every)} spans right; {present} have the word at all")


def atoms(translator: Translator) -> None:
    """The same sentences, with a placeholder for each span."""
    short = [before + "{{A}}" + after for (before, _, after), _, _ in cases()]
    long = [
        "，".join(text[:-1] for text in short[start : start + _TOGETHER]) + "。"
        for start in range(0, len(short), _TOGETHER)
    ]
    for title, texts in ("One atom", short), (f"{_TOGETHER} atoms", long):
        readings = [Reading(Segment.of(text)) for text in texts]
        first, last = (
            sum(isinstance(draft, drafts.Draft) and draft.faults > 0 for draft in made)
            for made in (
                drafts.attempt(translator, readings, DEFAULT_BEAM, again=False),
                drafts.translate(translator, readings, DEFAULT_BEAM),
            )
        )
        print(f"{title}: of {len(texts)} sentences, {first} need a second try and {last} a repair")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=store.SHIPPED)
    parser.add_argument("--verbose", action="store_true", help="print each wrong span")
    options = parser.parse_args()
    translator = Translator.load(options.model)
    spans(translator, options.verbose)
    atoms(translator)


if __name__ == "__main__":
    main()
