import errno
import shutil

import numpy as np
import pytest

from nmt import NmtError, Translator
from nmt.runs import catalogue
from nmt.storage import checkpoint, store

FILES = ["model.json", "weights.npz", "vocabulary.json", "pieces.model", "lexicon.tsv.gz"]


@pytest.fixture
def copy(home):
    return shutil.copytree(store.folder_of(store.SHIPPED), home / "copy")


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", ["missing", "empty", "half"])
def test_a_damaged_folder_is_named(copy, name, damage, capfd):
    data = (copy / name).read_bytes()
    (copy / name).unlink()
    if damage != "missing":
        (copy / name).write_bytes(data[: len(data) // 2 * (damage == "half")])
    with pytest.raises(NmtError) as error:
        Translator.load("copy")
    assert f"{copy} is damaged" in str(error.value) and "\n" not in str(error.value)
    assert capfd.readouterr().err == ""


def test_another_models_weights_are_refused(copy, toy):
    shutil.copy(toy / "weights.npz", copy)
    with pytest.raises(NmtError, match="copy is damaged"):
        Translator.load("copy")


def test_a_pickle_is_never_opened(copy):
    np.savez(copy / "weights.npz", trap=np.array([{}], dtype=object))
    with pytest.raises(NmtError, match=r"damaged.*pickle"):
        Translator.load("copy")


def test_a_missing_folder_is_named(home):
    with pytest.raises(NmtError, match=r"no model folder .*nowhere"):
        Translator.load("nowhere")


def test_a_save_cut_short_leaves_the_old_model_whole(toy, monkeypatch):
    before = {path: path.read_bytes() for path in toy.iterdir() if path.is_file()}

    def fill_the_disk(file, **arrays):
        file.write(b"PK half")
        raise OSError(errno.ENOSPC, "No space left on device")

    config, _, weights = checkpoint.load(toy)
    monkeypatch.setattr(np, "savez", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        checkpoint.save(toy, config, weights, {})
    assert {path: path.read_bytes() for path in toy.iterdir() if path.is_file()} == before


@pytest.mark.parametrize(
    "name",
    ["", ".", "..", "../x", "a/b", "a\\b", "/x", "C:x", ".lock", "nul", "a.", "a\n", "x" * 61],
)
def test_a_name_cannot_lead_outside(name):
    for action in (store.folder_of, catalogue.use, catalogue.delete):
        with pytest.raises(NmtError, match="cannot be a model's name"):
            action(name)


@pytest.mark.parametrize("name", ["zh-en", "ZH-EN"])
def test_the_shipped_model_cannot_be_deleted(name):
    with pytest.raises(NmtError, match="cannot be deleted"):
        catalogue.delete(name)


def test_use_and_delete(toy):
    catalogue.use("toy")
    assert store.find() == toy
    catalogue.delete("toy")
    assert (store.active(), store.names(), toy.exists()) == ("zh-en", ["zh-en"], False)


def test_a_damaged_model_cannot_become_active(toy):
    (toy / "weights.npz").write_bytes(b"x")
    with pytest.raises(NmtError, match="damaged"):
        catalogue.use("toy")
    assert store.active() == "zh-en"
