"""Edits of the Document page's work: each counts once, and none is lost to another tab's."""

import errno
import os

import pytest

from nmt.documents import desk, edits
from nmt.documents.edits import Conflict, Edit

CATS = "correction 我喜欢猫。"


def test_an_edit_that_comes_again_does_not_restore_an_older_correction():
    first = Edit("a", 1, CATS, "", "Old.")
    work = edits.applied({}, [first, Edit("b", 1, CATS, "Old.", "New.")])
    assert edits.applied(work, [first]) == work
    assert edits.corrections(work) == {"我喜欢猫。": "New."} and not edits.conflicts(work)


@pytest.mark.parametrize("key", [CATS, edits.TEXT])
@pytest.mark.parametrize("value", ["Later.", ""])
def test_what_an_edit_displaces_unseen_is_kept_as_a_conflict(key, value):
    work = edits.applied({key: "Earlier."}, [Edit("a", 1, key, "First.", value)])
    assert edits.conflicts(work) == [Conflict(key, value, ["Earlier."])]
    assert not edits.conflicts(edits.applied(work, [Edit("a", 2, key, value, "Earlier.")]))


@pytest.mark.parametrize(
    ("stored", "edited", "merged", "asked"),
    [
        ("猫=cat\n狗=dog", "猫=cat\n鸟=bird", "猫=cat\n鸟=bird\n狗=dog", []),
        ("", "猫=cat\n鸟=bird", "鸟=bird", []),
        ("猫=lynx", "猫=cat\n鸟", "猫=lynx\n鸟", []),
        ("猫=lynx", "猫 = lynx", "猫 = lynx", []),
        ("猫=lynx", "貓=puss", "貓=puss", ["猫=lynx"]),
        ("猫=lynx", "", "", ["猫=lynx"]),
    ],
)
def test_two_glossaries_merge_by_term(stored, edited, merged, asked):
    work = edits.applied({"glossary": stored}, [Edit("a", 1, "glossary", "猫=cat", edited)])
    assert work.get("glossary", "") == merged
    assert [line for conflict in edits.conflicts(work) for line in conflict.others] == asked


def test_a_full_disk_leaves_the_work_and_the_edit_can_be_tried_again(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    desk.put(CATS, "Old.")
    edit = Edit("a", 1, CATS, "Old.", "New.")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", full)
        desk.apply([edit])
    assert desk.load() == {CATS: "Old."}
    assert desk.apply([edit])[CATS] == desk.load()[CATS] == "New."
