"""What differs on Windows, on a Mac and in a read-only home, shown with mocks."""

import errno
import subprocess
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock
from toy import make_run

from nmt.quiet import tf
from nmt.runs import jobs
from nmt.text.dictionary import Dictionary, Entry
from nmt.text.segmenter import Segmenter
from nmt.training.devices import find_devices
from nmt.training.run import Status


@pytest.mark.parametrize("method", ["replace", "read_text"])
def test_a_file_that_another_process_holds_is_waited_for(monkeypatch, method):
    run, real, refusals = make_run("run"), getattr(Path, method), [1, 2, 3]

    def held(*arguments, **options):
        if refusals:
            raise PermissionError(errno.EACCES, f"Access is denied {refusals.pop()}")
        return real(*arguments, **options)

    monkeypatch.setattr(Path, method, held)
    run.report(Status(steps=7))
    assert run.status().steps == 7 and not refusals


def test_a_run_opens_no_console_window(monkeypatch):
    flags = {"DETACHED_PROCESS": 8, "CREATE_NEW_PROCESS_GROUP": 0x200, "CREATE_NO_WINDOW": 1 << 27}
    for name, value in flags.items():
        monkeypatch.setattr(subprocess, name, value, raising=False)

    def popen(*_, creationflags, **__):
        raise SystemExit(creationflags)

    monkeypatch.setattr(subprocess, "Popen", popen)
    with pytest.raises(SystemExit) as asked:
        jobs.restart(make_run("run").name)
    assert asked.value.code == 0x200 | 1 << 27


@pytest.mark.parametrize(
    ("details", "xla"), [({"device_name": "METAL"}, False), ({"compute_capability": (7, 5)}, True)]
)
def test_only_a_cuda_gpu_is_asked_for_xla(monkeypatch, details, xla):
    assert find_devices().xla
    monkeypatch.setattr(tf.config, "get_visible_devices", lambda kind: ["a GPU"])
    monkeypatch.setattr(tf.config.experimental, "get_device_details", lambda gpu: details)
    assert find_devices().xla == xla


def test_models_are_listed_in_a_read_only_home(nmt, toy, home, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    (home / ".running").write_text("toy")
    monkeypatch.setattr(FileLock, "acquire", refuse)
    code, output, _ = nmt("models")
    assert code == 0 and "finished" in output


def test_jieba_neither_logs_nor_leaves_a_cache(tmp_path, monkeypatch, caplog):
    """The segmenter fills jieba's tables itself, which a new jieba could undo."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    dictionary = Dictionary().with_entries({"猫粮": Entry(9), "好吃": Entry(9)})
    words = Segmenter(dictionary).split("猫粮好吃研究")
    assert [word.text for word in words] == ["猫粮", "好吃", "研", "究"]
    assert not list(tmp_path.iterdir()) and not caplog.records
