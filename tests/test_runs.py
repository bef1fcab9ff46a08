"""Nothing is lost: stopping, crashes, full disks, and several devices."""

import errno
import itertools
import json
import os
import signal
import socket
import subprocess
import time
from types import SimpleNamespace

import numpy as np
import pytest
from toy import make_run, spawn, train

from nmt import NmtError
from nmt.corpus import Corpus, general_pairs
from nmt.runs import catalogue, jobs
from nmt.storage import checkpoint, store
from nmt.training import clock, saving, scoring
from nmt.training.learner import Learner
from nmt.training.plan import Request
from nmt.training.run import Run

pytestmark = pytest.mark.slow
CHECKS = 7


def losses(run):
    return [check["loss"] for check in run.status().checks[1:]]


def weights(run):
    return checkpoint.load(run.folder).weights


@pytest.fixture(scope="module")
def straight(tmp_path_factory):
    """The run that nothing disturbs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NMT_HOME", str(tmp_path_factory.mktemp("straight")))
        run = make_run("straight", checks=CHECKS)
        train(run)
    return run


def test_after_a_crash_a_full_disk_and_a_stop_it_goes_on_along_the_same_curve(
    straight, tiny, monkeypatch
):
    run = make_run("troubled", checks=CHECKS)
    # Dies with no warning in the middle of writing its state, after a whole save.
    in_a_save = """
import os, numpy
save, states = numpy.savez, []
def dying(file, *unnamed, **arrays):
    states.extend({"status"} & set(arrays))
    if len(states) == 2:
        file.write(b"half"); file.flush(); os.kill(os.getpid(), 9)
    save(file, *unnamed, **arrays)
numpy.savez = dying
"""
    process = spawn("train", "--resume", "troubled", before=in_a_save)
    process.communicate()
    assert process.returncode == -signal.SIGKILL and list(run.folder.glob(".state.*.partial"))
    assert jobs.status_of(run).phase == "interrupted" and jobs.running() is None

    def full_disk(file, **arrays):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    before = weights(run)
    with monkeypatch.context() as patch, pytest.raises(NmtError, match="No space left"):
        patch.setattr(np, "savez", full_disk)
        train(run)
    assert jobs.status_of(run).phase == "failed"
    np.testing.assert_equal(weights(run), before)

    def stop_after_a_while(status):
        if status.steps == 19:
            for refused in (lambda: train(make_run("other")), lambda: catalogue.delete(run.name)):
                with pytest.raises(NmtError, match=r"troubled is (still )?training"):
                    refused()
            jobs.stop(run)

    status = train(run, stop_after_a_while)
    assert (status.phase, status.steps) == ("stopped", 20)

    assert train(run).phase == "finished" and store.active() == "tiny" and checkpoint.load(tiny)
    # Not to the last bit: TensorFlow may add up in another order.
    np.testing.assert_allclose(losses(run), losses(straight), rtol=1e-3)
    for name, array in weights(straight).items():
        np.testing.assert_allclose(weights(run)[name], array, atol=2e-3)
    assert not run.state.exists() and not list(run.folder.glob(".*.partial"))


def test_a_loss_that_is_no_number_keeps_the_best_model(monkeypatch):
    run, learn, best = make_run("nan", checks=CHECKS), Learner.learn, {}

    def explode(self, batches, rate):
        if len(run.status().checks) < 6:
            return learn(self, batches, rate)
        best.update(best or weights(run))
        return learn(self, batches, float("nan"))

    # The dev score peaks at the second check after the start.
    scores = iter([0, 5, 9, 3, 2, 1])
    monkeypatch.setattr(scoring, "score", lambda *_: SimpleNamespace(bleu=next(scores)))
    monkeypatch.setattr(scoring, "_FEWEST_TO_CHOOSE_BY", 1)
    monkeypatch.setattr(Learner, "learn", explode)
    with pytest.raises(NmtError, match="not a number"):
        train(run)
    assert jobs.status_of(run).phase == "failed" and store.active() == "zh-en"
    np.testing.assert_equal(weights(run), best)
    np.testing.assert_equal(best, checkpoint.read_weights(run.snapshots / "2.npz"))


def test_the_clock_ends_a_run_and_snapshots_keep_to_their_budget(monkeypatch):
    monkeypatch.setattr(saving, "SNAPSHOT_BYTES", 700_000)
    # A clock that goes a second forward whenever it is read.
    seconds = itertools.count(time.monotonic())
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=seconds.__next__))
    run = make_run("timed", epochs=None, minutes=1, checks=6)
    assert train(run).progress == 1 and 55 <= run.status().seconds <= 65
    sizes = [path.stat().st_size for path in run.snapshots.iterdir()]
    assert len(sizes) >= 2 and sum(sizes) <= 700_000
    assert run.status().checks[0]["snapshot"] and run.status().checks[-1]["snapshot"]


def test_two_devices_learn_what_one_does(straight):
    run = make_run("mirrored", checks=CHECKS)
    two = """
from nmt.quiet import tf
[cpu] = tf.config.list_physical_devices("CPU")
tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
"""
    _, notes = spawn("train", "--resume", "mirrored", before=two).communicate()
    assert "2 replicas" in notes and "Finished" in notes, notes
    np.testing.assert_allclose(losses(run), losses(straight), rtol=5e-3)


def test_two_workers_learn_what_one_does_and_only_the_chief_writes(straight, tmp_path, monkeypatch):
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        cluster = {"worker": [f"127.0.0.1:{server.getsockname()[1]}" for server in (one, two)]}
    workers, runs = [], []
    for index in range(2):
        monkeypatch.setenv("NMT_HOME", str(tmp_path / f"machine{index}"))
        runs.append(make_run("shared", checks=CHECKS))
        place = json.dumps({"cluster": cluster, "task": {"type": "worker", "index": index}})
        workers.append(spawn("train", "--resume", "shared", env=os.environ | {"TF_CONFIG": place}))
    try:
        for worker in workers:
            _, notes = worker.communicate(timeout=300)
            assert worker.returncode == 0 and "2 replicas" in notes, notes
    finally:
        for worker in workers:
            worker.kill()
    np.testing.assert_allclose(losses(runs[0]), losses(straight), rtol=5e-3)
    left = {path.name for path in (tmp_path / "machine1").rglob("*") if path.is_file()}
    assert weights(runs[0]) and left == {"run.json", "pairs.json.gz"}


def test_a_finished_run_is_not_resumed(tiny):
    with pytest.raises(NmtError, match="has finished"):
        train(Run(tiny))


def test_a_refused_start_leaves_the_last_run_as_the_latest(tiny, home):
    (home / ".running").write_text("tiny")
    with pytest.raises(NmtError, match="needs 10 pairs"):
        jobs.start(Request(), Corpus("few", general_pairs()[:5], []))
    assert jobs.latest().name == "tiny"


def test_a_run_that_is_starting_is_alive_and_keeps_a_second_one_out(tiny, monkeypatch):
    corpus = Corpus("general", general_pairs(), [])

    def before_the_process(*_, **__):
        assert jobs.running() == "first" and jobs.status_of(jobs.latest()).phase == "preparing"
        jobs.start(Request("second"), corpus)

    monkeypatch.setattr(subprocess, "Popen", before_the_process)
    with pytest.raises(NmtError, match="first is training"):
        jobs.start(Request("first"), corpus)
    assert "second" not in store.names()
