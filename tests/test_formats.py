"""Folders as each release stored them. They are never made again: a new format adds its own.

Each holds a tiny finished model, a run that was stopped, and what both then gave.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from nmt import Translator
from nmt.storage import checkpoint
from nmt.runs import jobs
from nmt.training.replay import Replay
from nmt.training.run import Run

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=range(1, checkpoint.FORMAT + 1))
def expected(request, home):
    shutil.copytree(FORMATS / str(request.param), home)
    return json.loads((home / "expected.json").read_text(encoding="utf-8"))


def test_the_model_opens_whole(expected, home):
    translator = Translator.load("model")
    for text, then in expected["sentences"].items():
        [now] = translator.translate(text).sentences
        assert (now.text, now.source, now.verdict) == (
            then["text"],
            then["source"],
            then["verdict"],
        )
        np.testing.assert_allclose(now.attention, then["attention"], atol=1e-3)
    assert Replay(Run(home / "model")).translate("我有猫。")[-1].translation.text == "I have cats."


def test_the_stopped_run_resumes_on_its_curve(expected, home):
    before = Run(home / "stopped").status()
    after = jobs.resume("stopped", lambda _: lambda _: None)
    assert (before.phase, after.phase) == ("stopped", "finished")
    assert after.checks[: len(before.checks)] == before.checks
    assert after.steps == expected["steps"] > before.steps
    assert after.checks[-1]["loss"] == pytest.approx(expected["loss"], abs=0.05)


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("model/model.json", "translate 猫 --model model"),
        ("model/model.json", "models use model"),
        ("model/model.json", "train --from model"),
        ("stopped/run.json", "train --resume stopped"),
    ],
)
def test_a_newer_format_is_refused(expected, home, nmt, file, command):
    (home / file).write_text(json.dumps({"format": checkpoint.FORMAT + 1}))
    code, _, notes = nmt(*command.split())
    assert code == 1 and "Upgrade Zhuyi" in notes and notes.count("\n") == 1
