"""The model folder: its format, and reading and writing it. It holds no code and no pickle."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile

from nmt.config import ModelConfig
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.paths import patiently, read_text, replacing, write_text
from nmt.storage import checks, migrations
from nmt.text.vocabulary import FILES, Vocabulary

FORMAT = 3
DESCRIPTION = "model.json"  # written last: without it, a folder holds no model yet
LESSON = "lesson.json"
WEIGHTS = "weights.npz"
_LFS_POINTER = b"version https://git-lfs"

Weights = dict[str, np.ndarray]


class Model(NamedTuple):
    config: ModelConfig
    vocabulary: Vocabulary
    weights: Weights


def damaged(folder: Path, cause: str) -> NmtError:
    return NmtError("The model folder {folder} is damaged: {cause}", folder=folder, cause=cause)


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Turn whatever a damaged file raises into a message that names the folder."""
    try:
        yield
    except FileNotFoundError as error:
        name = Path(error.filename).name
        raise damaged(folder, Message("{name} is missing.", name=name)) from error
    except (
        *(OSError, ValueError, LookupError, TypeError, AttributeError, EOFError, RuntimeError),
        *(BadZipFile, zlib.error),
    ) as error:
        raise damaged(folder, _cause(folder, error)) from error


def _cause(folder: Path, error: Exception) -> str:
    for name in (DESCRIPTION, WEIGHTS, *FILES):
        with suppress(OSError), (folder / name).open("rb") as file:
            if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
                return Message(
                    "{name} is a Git LFS pointer. Fetch the file with git lfs pull.", name=name
                )
    said = error.args[0] if error.args else ""
    return said if isinstance(said, Message) else str(error).partition("\n")[0][:120]


def read_versioned(path: Path) -> dict[str, Any]:
    with reading(path.parent):
        content: dict[str, Any] = json.loads(read_text(path))
        if content["format"] > FORMAT:
            raise NmtError(
                "The model folder {folder} has format {found}, and this version of Zhuyi "
                "reads up to {newest}. Upgrade Zhuyi to open it.",
                folder=path.parent,
                found=content["format"],
                newest=FORMAT,
            )
        return migrations.content(content)


def write_versioned(path: Path, content: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMAT, **content}, ensure_ascii=False, indent=1)
    write_text(path, text + "\n")


def read_config(folder: Path) -> ModelConfig:
    with reading(folder):
        return checks.checked_config(read_versioned(folder / DESCRIPTION)["config"])


def read_weights(path: Path) -> Weights:
    with reading(path.parent), patiently(lambda: path.open("rb")) as file:
        try:
            # Not `np.load`, which takes any other file for a pickle and advises opening it.
            with NpzFile(file, allow_pickle=False) as arrays:
                return {migrations.weight_name(n): np.asarray(a) for n, a in arrays.items()}
        except (ValueError, BadZipFile) as error:
            cause = Message("{name} is cut short, or holds a pickle or other data.", name=path.name)
            raise ValueError(cause) from error


def write_weights(path: Path, weights: Weights) -> None:
    """Write the weights as float16, which takes half the space and gives the same scores."""
    halved: dict[str, Any] = {name: array.astype(np.float16) for name, array in weights.items()}
    with replacing(path) as file:
        np.savez(file, **halved)


def vocabulary_folder(folder: Path) -> Path:
    """The folder with a model's vocabularies: its own or, for the lesson's, the one above it."""
    return folder.parent if (folder.parent / LESSON).exists() else folder


@lru_cache(1)  # each has a segmenter, which is slow to make and large
def _shared_vocabulary(folder: Path, version: int) -> Vocabulary:
    return Vocabulary.load(folder, ModelConfig())


def read_vocabulary(folder: Path) -> Vocabulary:
    config = read_config(folder)
    with reading(folder):
        if (shared := vocabulary_folder(folder)) == folder:
            vocabulary = Vocabulary.load(folder, config)
        else:
            vocabulary = _shared_vocabulary(shared, shared.stat().st_mtime_ns)
        if vocabulary.sized(config) != config:
            raise damaged(
                folder, Message("its vocabularies are not those that it was trained with")
            )
    return vocabulary


def load(folder: Path) -> Model:
    model = Model(read_config(folder), read_vocabulary(folder), read_weights(folder / WEIGHTS))
    with reading(folder):
        checks.check_weights(model.weights, model.config)
    return model


def save(folder: Path, config: ModelConfig, weights: Weights, record: dict[str, Any]) -> None:
    """Write a model into a folder that has its vocabularies. `record` tells how it was made."""
    write_weights(folder / WEIGHTS, weights)
    write_versioned(folder / DESCRIPTION, {"config": asdict(config), "record": record})
