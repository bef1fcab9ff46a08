"""Runs as processes: one at a time, stoppable, and outliving whoever started them."""

import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from nmt.corpus import Corpus, Pair
from nmt.errors import NmtError, cause, message_of
from nmt.locale import Message
from nmt.paths import child_environment, read_text, runs_folder, write_text
from nmt.storage import store
from nmt.training.cluster import is_chief
from nmt.training.plan import Request, create_run
from nmt.training.run import Run, Status

Watch = Callable[[Status], None]
# Not DETACHED_PROCESS, with which a virtual environment's launcher opens a console window.
_WINDOWS_FLAGS = "CREATE_NO_WINDOW", "CREATE_NEW_PROCESS_GROUP"

_TRAINING = ".lock"  # held by the process that writes a run
_STARTING = ".starting"  # held by whoever starts that process, until it has its own lock


class BusyError(NmtError):
    """Another run is training, or is being started."""


def latest() -> Run | None:
    """The run that last took the lock, unless it has been deleted."""
    with suppress(NmtError):
        return Run(store.folder_of(_last_name()))
    return None


def running() -> str | None:
    """The name of the run that is starting or training."""
    # In this order, since a run takes the second lock before its starter lets go of the first.
    return _last_name() if _last_name() and (_is_held(_STARTING) or _is_held(_TRAINING)) else None


def status_of(run: Run) -> Status:
    """The run's own report, but "interrupted" if it claims to be going and its process is gone."""
    # The lock first: a run reports its end before it lets go.
    alive = _last_name() == run.name and running() == run.name
    status = run.status()
    if alive and status.phase in ("stopped", "failed"):
        return replace(status, phase="preparing", error="")
    if not alive and status.going:
        return replace(status, phase="interrupted", seconds_left=None)
    return status


def check_free() -> None:
    if is_chief() and _last_name() and _is_held(_TRAINING):
        raise _busy()


def train(
    name: str,
    request: Request,
    corpus: Corpus,
    dev: list[Pair] | None,
    watch: Callable[[Run], Watch],
) -> Status:
    """Make a run and train it in this process."""
    started = time.monotonic()
    with _own_folder(name) as folder:
        run = create_run(request, folder, corpus, dev)
        return _work(run, watch(run), started)


def resume(name: str, watch: Callable[[Run], Watch]) -> Status:
    """Go on with a run in this process."""
    started, run = time.monotonic(), _resumable(name)
    with _own_folder(name) as folder:
        if folder != run.folder:
            run = Run(shutil.copytree(run.folder, folder))
        return _work(run, watch(run), started)


def start(
    request: Request,
    corpus: Corpus,
    dev: list[Pair] | None = None,
    terms: Mapping[str, str] | None = None,
) -> Run:
    """Make a run, and train it in a process of its own. `terms` join those that it finds."""
    with _lock(_STARTING):
        name = request.new_name()
        with _own_folder(name) as folder:
            run = create_run(request, folder, corpus, dev)
            if terms:
                run.report(Status(terms=dict(terms)))
        return _launch(run)


def restart(name: str) -> Run:
    """Go on with a run in a process of its own."""
    run = _resumable(name)
    check_free()
    with _lock(_STARTING):
        with _own_folder(name):
            run.stop_request.unlink(missing_ok=True)
        return _launch(run)


def stop(run: Run) -> None:
    """Ask the run to save its state and end, which it does after its next step."""
    run.stop_request.touch()


def _launch(run: Run) -> Run:
    """Returns once the run's process has taken the lock."""
    name = run.name
    with (run.folder / "log.txt").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "nmt", "train", f"--resume={name}"],
            env=child_environment(),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            # Apart from the server's terminal, so that Ctrl-C there leaves the run alone.
            start_new_session=True,
            creationflags=sum(getattr(subprocess, flag, 0) for flag in _WINDOWS_FLAGS),
        )
    threading.Thread(target=process.wait, daemon=True).start()  # or it would stay as a zombie
    while process.poll() is None and not (_last_name() == name and _is_held(_TRAINING)):
        time.sleep(0.1)
    if process.returncode:
        said = (run.folder / "log.txt").read_text(encoding="utf-8", errors="replace").strip()
        reason = run.status().error or said.rpartition("\n")[2]
        raise NmtError("The run {name} could not start. {reason}", name=name, reason=reason)
    return run


def _last_name() -> str:
    path = runs_folder() / ".running"
    return read_text(path, "replace") if path.exists() else ""


def _resumable(name: str) -> Run:
    run = Run(store.folder_of(name))
    if run.status().phase == "finished":
        raise NmtError(
            "The run {name} has finished. To train it further, use --from {name}.", name=name
        )
    if store.active() == name:
        raise NmtError(
            "{name} is the active model, which a run never changes. Use another first.", name=name
        )
    return run


def _busy() -> BusyError:
    return BusyError(
        Message(
            "The run {name} is training, and only one can at a time. Wait, or stop it.",
            name=_last_name(),
        )
    )


def _is_held(lock: str) -> bool:
    """The system frees the lock of a dead process."""
    try:
        with FileLock(runs_folder() / lock, timeout=0.05, poll_interval=0.01):
            return False
    except Timeout:
        return True
    except OSError:  # a folder that cannot be written, and so cannot be training
        return False


@contextmanager
def _lock(name: str) -> Iterator[None]:
    runs_folder().mkdir(parents=True, exist_ok=True)
    lock = FileLock(runs_folder() / name, timeout=1)  # outwaits a look by `_is_held`
    try:
        lock.acquire()
    except Timeout:
        raise _busy() from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _own_folder(name: str) -> Iterator[Path]:
    """Where this process, and no other, may write the run."""
    if not is_chief():  # the other workers of a cluster leave nothing behind
        with tempfile.TemporaryDirectory() as scratch:
            yield Path(scratch) / name
        return
    # While a run is being started, Stop can be pressed already, and that request must stay.
    stop_is_old = not _is_held(_STARTING)
    with _lock(_TRAINING):
        before = _last_name()
        try:
            for leftover in runs_folder().glob(".partial-*"):
                shutil.rmtree(leftover, ignore_errors=True)
            if stop_is_old:
                with suppress(NmtError):
                    Run(store.folder_of(name)).stop_request.unlink(missing_ok=True)
            write_text(runs_folder() / ".running", name)
            yield store.folder_of(name)
        finally:
            if not store.folder_of(name).exists():  # the run was refused, so the last one still is
                with suppress(OSError):
                    write_text(runs_folder() / ".running", before)


@contextmanager
def _stopping_on_signals(run: Run) -> Iterator[None]:
    """Ctrl-C stops the run in good order. A second one ends it at once."""

    def handle(number: int, _: object) -> None:
        signal.signal(number, before[signal.Signals(number)])
        stop(run)

    before = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _work(run: Run, watch: Watch, started: float) -> Status:
    with _stopping_on_signals(run):
        from nmt.quiet import tf
        from nmt.training.loop import Trainer

        try:
            return Trainer(run, watch, started).train()
        except NmtError as error:
            message = message_of(error)
        except OSError as error:
            message = Message(
                "Cannot write to {folder}: {cause}. Mend that, then resume.",
                folder=run.folder,
                cause=cause(error),
            )
        except (MemoryError, tf.errors.ResourceExhaustedError):
            message = Message("Training ran out of memory. Try a smaller preset or fewer pairs.")
        except (tf.errors.UnavailableError, tf.errors.AbortedError):
            message = Message(
                "Another machine of the cluster stopped answering. Resume on all of them."
            )
        with suppress(OSError):  # on a full disk, the run shows as interrupted
            run.report(replace(run.status(), phase="failed", error=message, seconds_left=None))
        raise NmtError(message)
