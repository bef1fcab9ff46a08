"""Translated sentences, kept small so that a long document fits, and stored so that it goes on."""

import hashlib
import json
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from nmt.documents.drafts import Draft
from nmt.errors import NmtError, message_of
from nmt.locale import from_json, to_json
from nmt.results import Sentence

_TABLE = "translations_1"  # a change to how sentences are read or packed needs a new name
_NOTHING: list[Any] = []  # shared, to save memory


class Translated(NamedTuple):
    result: Sentence | NmtError  # its text and verdict, without the words and their attention
    packed: bytes = b""

    @classmethod
    def of(cls, draft: Draft, restored: Sentence) -> "Translated":
        rounded = [[round(weight, 4) for weight in row] for row in draft.sentence.attention]
        whole = [draft.read, draft.stand_ins, _plain(replace(draft.sentence, attention=rounded))]
        lists: dict[str, Any] = dict.fromkeys(
            (name for name, own in vars(restored).items() if isinstance(own, list)), _NOTHING
        )
        del lists["cautions"]
        return cls(replace(restored, **lists), zlib.compress(json.dumps(whole).encode()))

    @property
    def draft(self) -> Draft:
        read, stand_ins, sentence = json.loads(zlib.decompress(self.packed))
        return Draft(read, stand_ins, _sentence(sentence))


class Memo:
    """The newest `size` translations, in a file or in memory. Threads may share it.

    It only saves time, so a full disk or a damaged file is passed over.
    """

    def __init__(self, path: Path | None = None, size: int = 250_000) -> None:
        self._lock, self._size = threading.Lock(), size
        try:
            self._base = _connect(path or ":memory:")
        except sqlite3.Error:
            self._base = _connect(":memory:")

    def find(self, keys: Iterable[str]) -> dict[str, Translated]:
        found = {}
        with self._lock, suppress(sqlite3.Error), self._base:
            for key in keys:
                query = f"SELECT result, packed FROM {_TABLE} WHERE key = ?"
                for result, packed in self._base.execute(query, [_digest(key)]):
                    stored = json.loads(result)
                    own = _sentence(stored) if packed else NmtError(from_json(stored))
                    found[key] = Translated(own, packed)
        return found

    def keep(self, translations: Mapping[str, Translated]) -> None:
        rows = [
            (_digest(key), json.dumps(_plain(result)), packed)
            for key, (result, packed) in translations.items()
        ]
        with self._lock, suppress(sqlite3.Error), self._base:
            self._base.executemany(f"INSERT OR REPLACE INTO {_TABLE} VALUES (?, ?, ?)", rows)
            self._base.execute(
                f"DELETE FROM {_TABLE} WHERE rowid <= (SELECT max(rowid) FROM {_TABLE}) - ?",
                [self._size],
            )


def _connect(path: Path | str) -> sqlite3.Connection:
    base = sqlite3.connect(path, check_same_thread=False)
    base.execute(f"""CREATE TABLE IF NOT EXISTS {_TABLE}
        (key PRIMARY KEY, result, packed)""")
    return base


def _digest(key: str) -> bytes:
    return hashlib.blake2b(key.encode(errors="surrogatepass"), digest_size=16).digest()


def _plain(result: Sentence | NmtError) -> Any:
    if isinstance(result, NmtError):
        return to_json(message_of(result))
    return vars(result) | {"cautions": list(map(to_json, result.cautions))}


def _sentence(stored: dict[str, Any]) -> Sentence:
    fields: dict[str, Any] = {k: _NOTHING if v == [] else v for k, v in stored.items()}
    return replace(Sentence(**fields), cautions=list(map(from_json, stored["cautions"])))
