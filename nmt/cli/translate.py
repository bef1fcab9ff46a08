"""`nmt translate`, `nmt align` and `nmt evaluate`."""

import codecs
import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

import regex

from nmt.cli import document
from nmt.cli.corpus import add_choices, load_corpus
from nmt.cli.output import note
from nmt.config import DEFAULT_BEAM, MAX_BEAM, MAX_HTML_SENTENCES
from nmt.corpus import files
from nmt.documents.formats import SUFFIXES
from nmt.errors import NmtError
from nmt.inference.translator import Translator
from nmt.paths import check_output, write_text
from nmt.results import Sentence, Translation
from nmt.storage import checkpoint, store
from nmt.text.languages import Languages

_UTF16_MARKS = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
_MODEL_SUFFIXES = ".json", ".npz", ".model", ".gz"
_UNDECODED = regex.compile(r"\p{Cs}")
# JSON allows these inside a string, but many readers would break the line there.
_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def add_commands(commands: Any) -> None:
    translate = commands.add_parser("translate", help="translate a text, or each line of the input")
    translate.add_argument(
        "text", nargs="?", metavar="TEXT", help="default: standard input, in UTF-8"
    )
    translate.add_argument("--json", action="store_true", help="print the words and attention too")
    translate.add_argument(
        "--prefix", default="", metavar="P", help="words that each translation must begin with"
    )
    translate.add_argument(
        "--html", type=Path, metavar="FILE", help="write the heatmaps to a file that opens offline"
    )
    translate.add_argument(
        "--file", type=Path, metavar="FILE", help=f"a document: {', '.join(SUFFIXES)}"
    )
    translate.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help="for --file: the same format, .txt, .xlsx or .tmx",
    )
    translate.add_argument(
        "--both", action="store_true", help="for --file: each paragraph above its translation"
    )
    translate.add_argument(
        "--glossary",
        metavar="FILE",
        help="terms to use: lines such as 猫 = cat, or a file of pairs",
    )
    translate.set_defaults(run=_translate)

    align = commands.add_parser("align", help="link the words of given translations, by attention")
    align.add_argument(
        "file", type=Path, metavar="FILE", help="lines of: source words<TAB>target words"
    )
    align.set_defaults(run=_align)

    scores = commands.add_parser("evaluate", help="BLEU and chrF on a file of sentence pairs")
    scores.add_argument("file", metavar="FILE", help="a file of pairs, or hsk")
    scores.set_defaults(run=_evaluate)

    for parser in (translate, align, scores):
        parser.add_argument(
            "--model", metavar="NAME", help="a name or a folder (default: the active model)"
        )
    for parser in (translate, scores):
        text = f"the beam's width, from 1 (greedy) to {MAX_BEAM} (default: %(default)s)"
        parser.add_argument("--beam", type=int, default=DEFAULT_BEAM, metavar="K", help=text)
    align.add_argument("--encoding", metavar="NAME", help="such as utf-8, gb18030 or big5")
    add_choices(scores)
    add_choices(translate)


def _translate(options: Namespace) -> None:
    for output in filter(None, (options.output, options.html)):
        check_output(output, *_inputs(options))
    if options.file:
        return document.translate_file(options)
    if options.output or options.both:
        raise NmtError(f"--{'output' if options.output else 'both'} goes with --file.")
    if (options.encoding or options.columns or options.sheet) and not options.glossary:
        raise NmtError("--encoding, --columns and --sheet go with a file. Input must be UTF-8.")
    sentences: list[Sentence] = []
    for translation in _translations(document.load_glossary(options).translator, options):
        if options.html:
            sentences += translation.sentences
        if len(sentences) > MAX_HTML_SENTENCES:
            raise NmtError(f"--html takes {MAX_HTML_SENTENCES} sentences at most.")
    if options.html:
        from nmt.views import exports  # Plotly is slow to load

        if not sentences:
            raise NmtError("There is no text to translate.")
        write_text(options.html, exports.page(sentences))


def _inputs(options: Namespace) -> list[Path]:
    """The files that `translate` reads, with the model's and any that is its standard input."""
    model = checkpoint.vocabulary_folder(store.find(options.model))
    named = [Path(name).expanduser() for name in (options.file, options.glossary) if name]
    stored = [path for path in model.rglob("*") if path.suffix in _MODEL_SUFFIXES]
    return [*named, *stored, Path("/dev/stdin")]


def _translations(translator: Translator, options: Namespace) -> Iterator[Translation]:
    """Prints each as it comes."""
    if options.text is not None:
        translation = translator.translate(options.text, options.beam, prefix=options.prefix)
        _print(translation, options.json, "")
        yield translation
        return
    number = 0
    for lines in _arriving_lines():
        readable = ["" if _UNDECODED.search(line) else line for line in lines]
        results = translator.translate_all(readable, options.beam, prefix=options.prefix)
        for line, result in zip(lines, results, strict=True):
            number += 1
            if isinstance(result, Translation):
                _print(result, options.json, f"Line {number}: ")
                yield result
                continue
            print()
            if _UNDECODED.search(line):
                note(f"Line {number}: This is not UTF-8. Save the file as UTF-8.")
            elif line.strip():
                note(f"Line {number}: {result}")
        sys.stdout.flush()


def _print(translation: Translation, as_json: bool, place: str) -> None:
    print(
        json.dumps(asdict(translation, dict_factory=_shown), ensure_ascii=False).translate(_BREAKS)
        if as_json
        else translation.text
    )
    for sentence in translation.sentences:
        for caution in sentence.cautions:
            note(place + caution)


def _arriving_lines() -> Iterator[list[str]]:
    """As many whole lines as have come: a file is searched in batches, and a typist never waits."""
    utf8 = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
    decoder = io.IncrementalNewlineDecoder(utf8, translate=True)
    rest = ""
    while data := cast(io.BufferedReader, sys.stdin.buffer).read1(2**17):
        if data.startswith(_UTF16_MARKS) or b"\n\0" in data or b"\0\n" in data:
            raise NmtError("The input is UTF-16, as Windows saves “Unicode”. Save it as UTF-8.")
        *lines, last = decoder.decode(data).split("\n")
        if lines:
            lines[0], rest = rest + lines[0], ""
            yield lines
        rest += last
    if rest := rest + decoder.decode(b"", final=True):
        yield [rest.removesuffix("\n")]


def _align(options: Namespace) -> None:
    config = checkpoint.read_config(store.find(options.model))
    if not config.attention:
        raise NmtError("This model has no attention, so it cannot link words.")
    data, languages = files.read_bytes(options.file), Languages.of(config.languages)
    text, _ = files.decode(data, options.file.name, languages, options.encoding)
    if "\t" not in text:
        raise NmtError(f"{options.file} has no line of: source words<TAB>target words.")
    translator = Translator.load(options.model)
    for number, line in enumerate(io.StringIO(text), 1):
        source, target, *_ = (column.split() for column in (*line.split("\t"), ""))
        try:
            links = translator.align(source, target) if line.strip() else []
        except NmtError as error:
            links = []
            note(f"Line {number}: {error}")
        print(" ".join(f"{link}-{position}" for position, link in enumerate(links)))


def _evaluate(options: Namespace) -> None:
    from nmt.evaluation.scores import evaluate  # sacreBLEU is slow to load

    languages = checkpoint.read_config(store.find(options.model)).languages
    corpus = load_corpus(options.file, languages, options)
    scores = evaluate(Translator.load(options.model), corpus.pairs, options.beam)
    if scores.refused:
        note(f"{scores.refused} sentences could not be translated, and count as empty.")
    print(f"BLEU {scores.bleu:.1f}  {scores.bleu_signature}")
    print(f"chrF {scores.chrf:.1f}  {scores.chrf_signature}")


def _shown(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Only a Chinese translation has readings of its own."""
    return {name: value for name, value in fields if value or not name.startswith("target_")}
