import errno
import json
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
    assert (store.active(), store.names(), toy.exists()) == ("zh-en", [*store.BUILT_IN], False)


def test_a_damaged_model_cannot_become_active(toy):
    (toy / "weights.npz").write_bytes(b"x")
    with pytest.raises(NmtError, match="damaged"):
        catalogue.use("toy")
    assert store.active() == "zh-en"


def configure(folder, **changes):
    stored = json.loads((folder / "model.json").read_text(encoding="utf-8"))
    stored["config"] |= {"architecture": "pointer"} | changes
    (folder / "model.json").write_text(json.dumps(stored | {"format": 2}), encoding="utf-8")


def reweigh(folder, change):
    weights = checkpoint.read_weights(folder / "weights.npz")
    np.savez(folder / "weights.npz", **{name: change(array) for name, array in weights.items()})


LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
FAULTS = [
    (lambda f: configure(f, decoder_units=10_000_000), "do not fit its configuration"),
    (lambda f: configure(f, attention_units=10_000_000), "do not fit its configuration"),
    (lambda f: configure(f, cell="lstm"), "do not fit its configuration"),
    (lambda f: configure(f, architecture="bahdanau"), "do not fit its configuration"),
    (lambda f: configure(f, fair_from="0.5"), "fair_from cannot be '0.5'"),
    (lambda f: configure(f, penalties={"losses": -1.0}), "penalties cannot be"),
    (lambda f: configure(f, embedding=-1), "embedding cannot be -1"),
    (lambda f: configure(f, dropout=float("nan")), "dropout cannot be nan"),
    (lambda f: configure(f, attention="no"), "attention cannot be 'no'"),
    (lambda f: configure(f, architecture="other"), "architecture cannot be 'other'"),
    (lambda f: configure(f, languages="zh"), "languages cannot be 'zh'"),
    (lambda f: reweigh(f, lambda array: array * np.nan), "not numbers"),
    (lambda f: reweigh(f, lambda array: array.astype(str)), "not numbers"),
    (lambda f: reweigh(f, np.transpose), "do not fit its configuration"),
    (lambda f: (f / "weights.npz").write_bytes(LFS), "weights.npz is a Git LFS pointer"),
    (lambda f: (f / "pieces.model").write_bytes(LFS), "pieces.model is a Git LFS pointer"),
]


@pytest.mark.slow  # a changed shape has to be exported
@pytest.mark.parametrize(("spoil", "cause"), FAULTS, ids=range(len(FAULTS)))
def test_a_bad_folder_is_neither_opened_nor_made_active(nmt, tiny, spoil, cause):
    store.set_active("zh-en")
    spoil(tiny)
    for command in ("translate 猫 --model tiny", "models use tiny"):
        code, _, notes = nmt(*command.split())
        assert code == 1 and cause in notes and notes.count("\n") == 1
    assert store.active() == "zh-en"


def test_the_way_back_is_to_the_model_that_was_in_use(tiny, toy):
    for name in ("toy", "toy"):
        catalogue.use(name)
    assert catalogue.way_back("toy") == "tiny"
    catalogue.delete("tiny")
    assert catalogue.way_back("toy") == "zh-en"
