"""Where things lie, and how a file is written so that it is whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "bundled"


def bundled(name: str) -> Path:
    """A file of the project's top level, in a checkout or installed."""
    return (_IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent) / name


def runs_folder() -> Path:
    if home := os.environ.get("NMT_HOME"):
        return Path(home).expanduser().absolute()
    if _IN_WHEEL.is_dir():
        return platformdirs.user_data_path("zhuyi-nmt", appauthor=False)
    return bundled("checkpoints") / "runs"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write under another name, then rename: a crash or a full disk leaves the old file."""
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode("utf-8"))
