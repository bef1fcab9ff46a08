"""Where things lie, and how a file is written so that it is whole or absent."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "bundled"
_PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1  # seconds
_Result = TypeVar("_Result")


def bundled(name: str) -> Path:
    """A file of the project's top level, in a checkout or installed."""
    return (_IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent) / name


def runs_folder() -> Path:
    if home := os.environ.get("NMT_HOME"):
        return Path(home).expanduser().absolute()
    if _IN_WHEEL.is_dir():
        return platformdirs.user_data_path("zhuyi-nmt", appauthor=False)
    return bundled("checkpoints") / "runs"


def patiently(action: Callable[[], _Result]) -> _Result:
    """Windows refuses to rename a file while another process reads it, and the other way round."""
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def read_text(path: Path, errors: str = "strict") -> str:
    return patiently(lambda: path.read_text(encoding="utf-8", errors=errors))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write under another name, then rename: a crash or a full disk leaves the old file."""
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: partial.replace(path))
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode("utf-8"))
