"""Where things lie, and how a file is written so that it is whole or absent."""

import errno
import os
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

import platformdirs

from nmt.errors import NmtError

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


def cache_folder() -> Path:
    """For what can be made again."""
    return platformdirs.user_cache_path("zhuyi-nmt", appauthor=False)


def child_environment() -> dict[str, str]:
    """For a Python process that must import this very package, wherever it starts."""
    search = filter(None, (str(_PACKAGE.parent), os.environ.get("PYTHONPATH")))
    return os.environ | {"PYTHONPATH": os.pathsep.join(search)}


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


def check_output(output: Path, *inputs: Path) -> None:
    """Refuse a file that cannot be written, or that is one of the `inputs` under any name."""
    if output.is_dir() or not output.resolve().parent.is_dir():
        raise NmtError("Cannot write {path}. Name a file in a folder that exists.", path=output)
    for source in inputs:
        if output.is_file() and source.exists() and output.samefile(source):
            raise NmtError("The output would overwrite {path}. Name another file.", path=source)
    if _is_read_only(output):
        raise NmtError("{path} is read-only. Name another file.", path=output)
    folder = output.resolve().parent
    if (output.is_file() or not output.exists()) and _is_read_only(folder):
        raise NmtError("{path} is read-only. Name another file.", path=folder)


def _is_read_only(path: Path) -> bool:
    """By its mode too, since `os.access` allows an administrator anything."""
    writable = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & writable)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write under another name, then rename: a crash or a full disk leaves the old file.

    A symbolic link stays one, and its target is written. The file keeps its mode.
    """
    if path.exists() and not path.is_file():  # a pipe or a device must not be renamed over
        with path.open("wb") as file:
            yield file
        return
    if _is_read_only(path):  # a rename would get round that
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    path = path.resolve()
    partial = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("wb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: partial.replace(path))
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode("utf-8"))
