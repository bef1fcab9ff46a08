"""Folders as each release stored them. They are never made again: a new format adds its own.

Each holds a tiny finished model, a run that was stopped, and what both then gave.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from nmt import Translator
from nmt.documents import desk, edits
from nmt.locale import say
from nmt.runs import jobs
from nmt.storage import checkpoint
from nmt.training.replay import Replay
from nmt.training.run import Run

pytestmark = pytest.mark.slow

FORMATS = Path(__file__).with_name("formats")
DEVICES = {1: "CPU, 2 cores", 2: "CPU，2 核", 3: "CPU，2 核"}  # format 1 stored only English


@pytest.fixture(params=sorted(path.name for path in FORMATS.iterdir()))
def stored(request, home):
    shutil.copytree(FORMATS / request.param, home)
    return int(request.param)


@pytest.fixture
def expected(stored, home):
    return json.loads((home / "expected.json").read_text(encoding="utf-8"))


def test_every_released_format_has_its_folders():
    assert {int(path.name) for path in FORMATS.iterdir()} >= set(range(1, checkpoint.FORMAT))


def test_the_document_its_glossary_and_both_sides_of_a_conflict_open(home):
    shutil.copytree(FORMATS / "3/.document", home / ".document")
    work = desk.load()
    assert (work[edits.TEXT], work[edits.GLOSSARY]) == ("我喜欢猫。\n你有狗。", "猫 = lynx")
    assert edits.corrections(work) == {"你有狗。": "You have a hound."}
    assert [conflict.others for conflict in edits.conflicts(work)] == [["You own a dog."]]


def check(model, sentences):
    translator = Translator.load(model)
    for text, then in sentences.items():
        [now] = translator.translate(text).sentences
        assert (now.text, now.source, now.verdict) == (
            then["text"],
            then["source"],
            then["verdict"],
        )
        np.testing.assert_allclose(now.attention, then["attention"], atol=1e-3)


def test_the_model_opens_whole(expected, home):
    check("model", expected["sentences"])
    assert Replay(Run(home / "model")).translate("我有猫。")[-1].translation.text == "I have cats."


@pytest.mark.parametrize("stored", ["2", "3"], indirect=True)
def test_the_other_architectures_open_whole(expected, live):
    assert expected["architectures"]
    for model, sentences in expected["architectures"].items():
        check(model, sentences)


def test_the_stopped_run_resumes_and_finishes(expected, home, live):
    before = Run(home / "stopped").status()
    after = jobs.resume("stopped", lambda _: lambda _: None)
    assert (before.phase, after.phase) == ("stopped", "finished")
    assert after.checks[: len(before.checks)] == before.checks
    assert after.steps > before.steps
    assert after.checks[-1]["loss"] == pytest.approx(expected["loss"], abs=0.2)  # other batches

    # The folder now holds files of its own format and of the newest.
    assert checkpoint.read_config(home / "stopped").architecture == "pointer"
    moments = Replay(Run(home / "stopped")).translate("我有猫。")
    assert len(moments) == len(expected.get("moments", [0, after.steps]))
    assert moments[-1].translation.text == "I have cats."


def test_a_stopped_retrain_resumes_with_its_parent_and_its_terms(stored, home):
    expected = json.loads((home / "retrain.json").read_text(encoding="utf-8"))
    run = Run(home / "retrain")
    before, plan = run.status(), (run.folder / "run.json").read_bytes()
    assert before.phase == "stopped" and say(before.device, "zh") == DEVICES[stored]
    after = jobs.resume("retrain", lambda _: lambda _: None)
    assert after.checks[: len(before.checks)] == before.checks and after.terms == expected["terms"]
    assert after.steps > before.steps
    assert after.checks[-1]["loss"] == pytest.approx(expected["loss"], abs=0.2)  # other batches
    assert list(after.scores["held_out"]) == ["before", "after"]
    assert (run.folder / "run.json").read_bytes() == plan
    translator = Translator.load("retrain")
    for text, then in expected["translations"].items():
        assert translator.translate(text).text == then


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
