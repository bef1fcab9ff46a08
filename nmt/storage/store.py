"""Models and runs by name, and which model is active."""

from pathlib import Path

import regex

from nmt.errors import NmtError
from nmt.paths import bundled, read_text, runs_folder, write_text
from nmt.storage.checkpoint import DESCRIPTION

SHIPPED, REVERSE = "zh-en", "en-zh"
LESSONS = NO_ATTENTION, BAHDANAU, LUONG, TRANSFORMER = tuple(
    f"lesson:{kind}" for kind in ("no-attention", "bahdanau", "luong", "transformer")
)
BUILT_IN = SHIPPED, REVERSE, *LESSONS
PLAN = "run.json"
_NAME = regex.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))\w(?:[\w.-]{0,58}\w)?")
_ALWAYS_REVERSE = f"shipped:{REVERSE}"  # for when a user's own model has the plain name


def reverse() -> str:
    """The name of the shipped model from English to Chinese."""
    return REVERSE if is_built_in(REVERSE) else _ALWAYS_REVERSE


def built_in() -> list[str]:
    return [SHIPPED, reverse(), *LESSONS]


def is_built_in(name: str) -> bool:
    if name.lower() == REVERSE:
        return not any((runs_folder() / name / file).exists() for file in (PLAN, DESCRIPTION))
    return name.lower() in (*BUILT_IN, _ALWAYS_REVERSE)


def folder_of(name: str) -> Path:
    """Where the model or run of this name lies, or would lie."""
    if is_built_in(name):
        return bundled("checkpoints").joinpath(*name.lower().removeprefix("shipped:").split(":"))
    if not _NAME.fullmatch(name):
        raise NmtError(
            "{name!r} cannot be a model's name. Use up to 60 letters, digits, '_', '-' "
            "and '.', with a letter or digit at each end, and no name of a Windows "
            "device.",
            name=name[:80],
        )
    return runs_folder() / name


def names() -> list[str]:
    """The shipped models, then every run and model in the runs folder."""
    found = {
        path.parent.name for file in (PLAN, DESCRIPTION) for path in runs_folder().glob(f"*/{file}")
    }
    return [*built_in(), *sorted(filter(_NAME.fullmatch, found - {SHIPPED}))]


def has_model(name: str) -> bool:
    return (folder_of(name) / DESCRIPTION).exists()


def find(name: str | Path | None = None) -> Path:
    """The folder of the model with this name or path; by default, of the active one."""
    name = active() if name is None else name
    named = isinstance(name, str) and (is_built_in(name) or _NAME.fullmatch(name))
    folder = folder_of(str(name)) if named else Path(name)
    if not folder.is_dir():
        raise NmtError(
            "There is no model folder {folder}. `nmt models` lists the models.", folder=folder
        )
    if (folder / PLAN).exists() and not (folder / DESCRIPTION).exists():
        raise NmtError("The run in {folder} has saved no model yet.", folder=folder)
    return folder


def active() -> str:
    return _chosen(".active")


def previous() -> str:
    """The model that was active before the present one."""
    return _chosen(".previous")


def set_active(name: str) -> None:
    runs_folder().mkdir(parents=True, exist_ok=True)
    if name != active():
        write_text(runs_folder() / ".previous", active())
    write_text(runs_folder() / ".active", name)


def _chosen(file: str) -> str:
    path = runs_folder() / file
    return read_text(path, "replace").strip() if path.exists() else SHIPPED
