"""List, activate and delete models, minding the run that may be writing one."""

import os
import shutil
from dataclasses import dataclass

from nmt.errors import NmtError, message_of
from nmt.inference.translator import Translator
from nmt.paths import patiently
from nmt.runs import jobs
from nmt.storage import checkpoint, store
from nmt.training.run import Run


@dataclass(frozen=True)
class Listing:
    name: str
    state: str  # shipped, copied, damaged, or a run's phase
    usable: bool
    summary: str


def listings() -> list[Listing]:
    return [_listing(name) for name in store.names()]


def use(name: str) -> None:
    folder = store.find(store.folder_of(name))
    if jobs.running() == name:
        raise NmtError("{name} is still training. Wait, or stop it.", name=name)
    if store.is_built_in(name):
        name = name.lower()
    else:
        Translator.load(folder)  # a damaged model must not become the active one
    store.set_active(name)


def way_back(name: str) -> str:
    """The model to use in place of this one: the one that was active before it, if that is left."""
    usable = {listing.name for listing in listings() if listing.usable} - {name}
    return store.previous() if store.previous() in usable else store.SHIPPED


def delete(name: str) -> None:
    """Deleting the active model makes the shipped one active."""
    folder = store.folder_of(name)
    if store.is_built_in(name):
        raise NmtError("The shipped model cannot be deleted.")
    if name not in store.names():
        raise NmtError("There is no model {name}. `nmt models` lists the models.", name=name)
    if jobs.running() == name:
        raise NmtError("{name} is still training. Stop it first.", name=name)
    if store.active() == name:
        store.set_active(store.SHIPPED)
    if folder.is_symlink():
        folder.unlink()
    else:  # renamed first, so that no half of a model is ever listed
        doomed = folder.with_name(f".deleted-{os.urandom(4).hex()}")
        patiently(lambda: folder.rename(doomed))
        shutil.rmtree(doomed, ignore_errors=True)


def _listing(name: str) -> Listing:
    folder = store.folder_of(name)
    try:
        if not (folder / store.PLAN).exists():
            state = "shipped" if store.is_built_in(name) else "copied"
            return Listing(name, state, True, checkpoint.read_config(folder).summary)
        run = Run(folder)
        status = jobs.status_of(run)
    except NmtError as error:
        return Listing(name, "damaged", False, message_of(error))
    summary = run.plan.summary
    if status.phase == "finished":
        summary += f", held-out BLEU {status.scores['held_out']['after']['bleu']:.1f}"
    else:
        summary += f", {status.progress:.0%} done"
    return Listing(name, status.phase, store.has_model(name) and not status.going, summary)
