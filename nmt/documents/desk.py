"""The owner's open document, glossary and corrections, in the runs folder."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from nmt.documents import edits
from nmt.errors import NmtError
from nmt.paths import read_text, replacing, runs_folder, write_text


def _path(name: str) -> Path:
    return runs_folder() / ".document" / name


def load() -> dict[str, str]:
    if not (path := _path("work.json")).exists():
        return {}
    try:
        return {key: str(value) for key, value in json.loads(read_text(path)).items()}
    except (ValueError, AttributeError) as error:
        raise NmtError("{path} is damaged. Mend it, or move it away.", path=path) from error


def apply(changes: Sequence[edits.Edit]) -> dict[str, str]:
    """Store all of the edits or none, and return the work."""
    return _update(lambda work: edits.applied(work, changes))


def put(key: str, value: str) -> None:
    """Set one key, whatever it held. An empty value removes it."""
    _update(lambda work: work | {key: value})


def put_file(name: str, data: bytes) -> None:
    def opened(work: dict[str, str]) -> dict[str, str]:
        with replacing(file()) as written:
            written.write(data)
        return work | {"encoding": "", "file": name}

    _update(opened)


def file() -> Path:
    return _path("file")


def translations() -> Path:
    return _path("translations.sqlite")


def _update(change: Callable[[dict[str, str]], dict[str, str]]) -> dict[str, str]:
    """Under a lock, so that two tabs keep each other's work."""
    _path("").mkdir(parents=True, exist_ok=True)
    with FileLock(_path("lock")):
        work = {key: text for key, text in change(load()).items() if text}
        write_text(_path("work.json"), json.dumps(work, ensure_ascii=False, indent=0))
    return work
