"""The Tatoeba pairs, downloaded once with Pooch."""

import os
import time
from collections.abc import Callable
from functools import reduce
from pathlib import Path

from nmt.corpus import files
from nmt.corpus.pairs import Corpus
from nmt.corpus.reader import parse_corpus
from nmt.errors import NmtError, message_of
from nmt.locale import Message
from nmt.paths import runs_folder

_ADDRESSES = (
    "https://object.pouta.csc.fi/OPUS-Tatoeba/v2023-04-12/moses/cmn-en.txt.zip",
    "https://www.manythings.org/anki/cmn-eng.zip",
)
# ManyThings is reported to refuse a library's default User-Agent.
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; zhuyi-nmt)"}
_SILENT_SECONDS = 15
_TOTAL_SECONDS = 600
_NAME = Message("the download")

Progress = Callable[[int, int | None], object]  # bytes so far, and of how many if that is known


def tatoeba_file() -> Path:
    return runs_folder() / ".downloads" / "tatoeba.zip"


def tatoeba_corpus(progress: Progress = lambda *_: None) -> Corpus:
    """Download Tatoeba's pairs, once. A file is kept only if it reads as pairs."""
    if not (path := tatoeba_file()).exists():
        _fetch(path, progress)
    return parse_corpus(files.read_bytes(path), str(path))._replace(name="Tatoeba")


def _fetch(path: Path, progress: Progress) -> None:
    import pooch  # slow to load
    import requests

    def download(address: str, temporary: str, _: object) -> None:
        fetch = pooch.HTTPDownloader(
            _Meter(progress), 2**16, headers=_HEADERS, timeout=_SILENT_SECONDS
        )
        fetch(address, temporary, None)
        parse_corpus(files.read_bytes(Path(temporary)), _NAME)

    pooch.get_logger().setLevel("WARNING")
    mirror, causes = os.environ.get("NMT_TATOEBA_URL"), []
    for address in [mirror] if mirror else _ADDRESSES:
        try:
            pooch.retrieve(address, None, path.name, path.parent, downloader=download)
            return
        except requests.RequestException as error:
            if error.response is not None:
                code = error.response.status_code
                causes.append(Message("{address} answered {code}.", address=address, code=code))
                continue
            causes.append(
                Message(
                    "No whole answer from {address} ({cause}). Are you offline?",
                    address=address,
                    cause=_failure(error),
                )
            )
        except NmtError as error:
            causes.append(
                Message("From {address}: {cause}", address=address, cause=message_of(error))
            )
    tried = reduce(lambda a, b: Message("{first} Next: {second}", first=a, second=b), causes)
    raise NmtError("Could not download Tatoeba. {tried}", tried=tried)


def _failure(error: Exception) -> str:
    """Why a download failed, in plain words. Requests' own text is a nest of objects."""
    if "timed out" in str(error).lower():
        return Message("timed out")
    return Message("cut short") if "IncompleteRead" in str(error) else Message("no connection")


class _Meter:
    """A progress bar as Pooch wants one. It also holds the download to our limits."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._done, self._total = progress, 0, 0
        self._deadline = time.monotonic() + _TOTAL_SECONDS

    @property
    def total(self) -> int:
        return self._total

    @total.setter
    def total(self, size: int) -> None:
        """Pooch sets it before it reads a byte."""
        files.check_size(size, _NAME)
        self._total = size

    def update(self, size: int) -> None:
        self._done += size
        files.check_size(self._done, _NAME)
        if time.monotonic() > self._deadline:
            raise NmtError("timed out")
        if self._done < self.total or not self.total:  # a last, short part counts as a whole one
            self._progress(self._done, self.total or None)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        if self.total:
            self._progress(self.total, self.total)
