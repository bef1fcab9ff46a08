"""The owner's open document, glossary and corrections, in the runs folder."""

import json
from pathlib import Path

from filelock import FileLock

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


def put(key: str, value: str) -> None:
    """One key at a time, so that two tabs keep each other's work. An empty value removes it."""
    _path("").mkdir(parents=True, exist_ok=True)
    with FileLock(_path("lock")):
        kept = {name: text for name, text in (load() | {key: value}).items() if text}
        write_text(_path("work.json"), json.dumps(kept, ensure_ascii=False, indent=0))


def put_file(name: str, data: bytes) -> None:
    _path("").mkdir(parents=True, exist_ok=True)
    with replacing(_path("file")) as file:
        file.write(data)
    put("encoding", "")
    put("file", name)


def file() -> Path:
    return _path("file")
