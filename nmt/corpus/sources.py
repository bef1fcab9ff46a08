"""The pairs that Zhuyi can get for itself."""

import os
import time
import urllib.request
from collections.abc import Callable
from functools import reduce
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError

from nmt.corpus import files
from nmt.corpus.pairs import Corpus, Pair
from nmt.corpus.reader import parse_corpus, read_corpus
from nmt.errors import NmtError, message_of
from nmt.locale import Message
from nmt.paths import replacing, runs_folder

HSK, TATOEBA = "hsk", "tatoeba"
HSK_NAME = Message("HSK sentences")
BUILT_IN_LANGUAGES = "zh-en", "en-zh"
_ADDRESSES = (
    "https://object.pouta.csc.fi/OPUS-Tatoeba/v2023-04-12/moses/cmn-en.txt.zip",
    "https://www.manythings.org/anki/cmn-eng.zip",
)
_SILENT_SECONDS = 15
_TOTAL_SECONDS = 600

Progress = Callable[[int, int | None], object]  # bytes so far, and of how many if that is known


def open_corpus(name: str, languages: str, progress: Progress = lambda *_: None) -> Corpus:
    """The pairs in a file, or those of "hsk" or "tatoeba"."""
    if name not in (HSK, TATOEBA) or Path(name).is_file():
        return read_corpus(Path(name).expanduser(), languages)
    if languages not in BUILT_IN_LANGUAGES:
        raise NmtError(
            "The {name} pairs are zh-en. For {languages}, give a file of your own.",
            name=name,
            languages=languages,
        )
    corpus = hsk_corpus() if name == HSK else tatoeba_corpus(progress)
    return corpus._replace(pairs=oriented(corpus.pairs, languages.partition("-")[0]))


def oriented(pairs: list[Pair], source: str) -> list[Pair]:
    """Built-in pairs, with the language `source` first. None, if they do not have it."""
    return {"zh": pairs, "en": [Pair(english, chinese) for chinese, english in pairs]}.get(
        source, []
    )


def hsk_corpus() -> Corpus:
    from hsk_sentences_audio import load_sentences

    pairs = [
        Pair(row["chinese"].strip(), row["translation"]["en"].strip()) for row in load_sentences()
    ]
    return Corpus(HSK_NAME, pairs, [])


def general_pairs(languages: str = "zh-en") -> list[Pair]:
    """Model-written everyday sentences, that show how much a retrained model forgot."""
    return read_corpus(Path(__file__).with_name("general.tsv"), languages).pairs


def tatoeba_file() -> Path:
    return runs_folder() / ".downloads" / "tatoeba.zip"


def tatoeba_corpus(progress: Progress = lambda *_: None) -> Corpus:
    """Downloads once. Only a file that reads as pairs is kept."""
    cached = tatoeba_file()
    if cached.exists():
        return parse_corpus(files.read_bytes(cached), str(cached))._replace(name="Tatoeba")
    mirror = os.environ.get("NMT_TATOEBA_URL")
    causes = []
    for address in [mirror] if mirror else _ADDRESSES:
        try:
            data = _download(address, progress)
            corpus = parse_corpus(data, "the download")
        except HTTPError as error:
            causes.append(Message("{address} answered {code}.", address=address, code=error.code))
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            causes.append(
                Message(
                    "No whole answer from {address} ({cause}). Are you offline?",
                    address=address,
                    cause=cause,
                )
            )
        except NmtError as error:
            causes.append(
                Message("From {address}: {cause}", address=address, cause=message_of(error))
            )
        else:
            cached.parent.mkdir(parents=True, exist_ok=True)
            with replacing(cached) as file:
                file.write(data)
            return corpus._replace(name="Tatoeba")
    tried = reduce(
        lambda first, second: Message("{first} Next: {second}", first=first, second=second), causes
    )
    raise NmtError("Could not download Tatoeba. {tried}", tried=tried)


def _download(address: str, progress: Progress) -> bytes:
    # ManyThings is reported to refuse a library's default User-Agent.
    headers = {"User-Agent": "Mozilla/5.0 (compatible; zhuyi-nmt)", "Accept": "*/*"}
    deadline = time.monotonic() + _TOTAL_SECONDS
    data = bytearray()
    request = urllib.request.Request(address, headers=headers)
    with urllib.request.urlopen(request, timeout=_SILENT_SECONDS) as answer:
        total = int(answer.headers.get("Content-Length", 0)) or None
        while part := answer.read1(2**18):
            data += part
            files.check_size(total or len(data), "the download")
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
            progress(len(data), total)
    if total and len(data) < total:
        raise ConnectionError(f"cut short at {len(data):,} of {total:,} bytes")
    return bytes(data)
