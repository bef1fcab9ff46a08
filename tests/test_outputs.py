"""A command writes over no file that it reads, and over no read-only one."""

import os
import stat
from pathlib import Path

import pytest
from toy import spawn

from nmt.paths import write_text


@pytest.fixture
def folder(tmp_path, monkeypatch, tiny):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a.txt": "我喜欢猫。", "g.txt": "猫 = lynx", "locked.txt": "Mine."}.items():
        Path(name).write_text(text, "utf-8")
    Path("locked.txt").chmod(0o444)
    Path("link.txt").symlink_to("g.txt")
    Path("twin.txt").hardlink_to("g.txt")
    Path("lesson.json").symlink_to("g.txt")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


LESSONS = "lessons --corpus a.txt --long a.txt --dev a.txt --links a.txt"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("translate --file a.txt --output home/../a.txt", "overwrite a.txt"),
        ("translate --file a.txt --glossary g.txt --output g.txt", "overwrite g.txt"),
        ("translate --file a.txt --glossary g.txt --output link.txt", "overwrite g.txt"),
        ("translate --file a.txt --glossary g.txt --output twin.txt", "overwrite g.txt"),
        ("translate 猫 --glossary link.txt --html g.txt", "overwrite link.txt"),
        ("translate 猫 --html home/tiny/model.json", "overwrite"),
        ("translate --file a.txt --model home/tiny --output home/tiny/weights.npz", "overwrite"),
        ("translate --file a.txt --output locked.txt", "read-only"),
        ("translate 猫 --html locked.txt", "read-only"),
        ("translate 猫 --html nowhere/a.html", "folder that exists"),
        ("translate 猫 --html home", "folder that exists"),
        (f"{LESSONS} --test g.txt --output .", "overwrite g.txt"),
    ],
)
def test_it_is_refused_and_nothing_changes(nmt, folder, arguments, cause):
    before = contents(folder)
    code, output, notes = nmt(*arguments.split())
    assert (code, output) == (1, "") and cause in notes and notes.count("\n") == 1
    assert contents(folder) == before


def test_standard_input_counts_as_a_file_that_is_read(folder):
    with (folder / "a.txt").open() as text:
        _, notes = spawn("translate", "--html", folder / "a.txt", stdin=text).communicate()
    assert "would overwrite" in notes and (folder / "a.txt").read_text("utf-8") == "我喜欢猫。"


def test_a_link_stays_a_link_and_a_file_keeps_its_mode(nmt, folder):
    Path("g.txt").chmod(0o600)
    assert nmt("translate", "--file", "a.txt", "--output", "link.txt")[0] == 0
    assert Path("link.txt").is_symlink() and Path("g.txt").read_text().strip() == "I like cats."
    assert stat.S_IMODE(Path("g.txt").stat().st_mode) == 0o600


def test_a_pipe_stays_a_pipe_and_a_name_can_be_long(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_text(pipe, "Text.")
        assert reader.read() == "Text." and pipe.is_fifo()
    write_text(long := tmp_path / ("猫" * 84), "Text.")
    assert long.read_text() == "Text."
