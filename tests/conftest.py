import gc
import io
import os
import shutil
import sys

import pytest
from browsing import address, browser, page  # noqa: F401
from filelock import FileLock
from hypothesis import settings
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.scriptrunner import script_runner
from toy import ROOT, make_run, train

from nmt import Translator
from nmt.__main__ import main
from nmt.storage import store

gc.set_threshold(100_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
SLOWEST = "runs browser corrections cli page formats learn_browser lesson_command notebook".split()
SLOW_FIXTURES = {"browser", "toy_folder", "lstm_folder", "live"}


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    """The slowest files go first, so that the workers end together."""
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in SLOWEST)
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames) or item.path.stem.endswith("_page"):
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def graph_cache(tmp_path_factory):
    """One for all tests and workers, so that each shape of network is exported once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", os.fspath(_shared(tmp_path_factory) / "cache"))
        yield


@pytest.fixture(scope="session", autouse=True)
def quick_pages():
    """Spares each `AppTest` a search of all packages for components, of which we use none.

    And each of its runs a full collection, which Streamlit makes once any test has loaded Keras.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: 0)
        patch.setattr(script_runner, "_clean_problem_modules", lambda: None)
        yield


def _shared(factory):
    """The temporary folders of xdist's workers have one parent."""
    return (
        factory.getbasetemp().parent
        if "PYTEST_XDIST_WORKER" in os.environ
        else factory.getbasetemp()
    )


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("NMT_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NMT_CLASSROOM", raising=False)
    monkeypatch.delenv("TF_CONFIG", raising=False)
    monkeypatch.delenv("NMT_ALLOW_TRAINING", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shipped():
    return Translator.load(store.SHIPPED)


@pytest.fixture(scope="session")
def vocabulary(shipped):
    return shipped.core.vocabulary


def _trained(factory, name, **changes):
    """Once for all workers."""
    home = _shared(factory) / f"trained-{name}"
    with pytest.MonkeyPatch.context() as patch, FileLock(f"{home}.lock"):
        patch.setenv("NMT_HOME", os.fspath(home))
        if not home.exists():
            train(make_run(name, **changes))
    return home / name


@pytest.fixture(scope="session")
def toy_folder(tmp_path_factory):
    return _trained(tmp_path_factory, "toy", epochs=14)


@pytest.fixture(scope="session")
def lstm_folder(tmp_path_factory):
    """An LSTM without attention."""
    return _trained(tmp_path_factory, "lstm", cell="lstm", attention=False)


@pytest.fixture
def live(monkeypatch):
    """Stored models of new shapes run on Keras, since an export takes longer than the test."""
    from nmt.inference import exported, graphs
    from nmt.inference.live import LiveEngine
    from nmt.model.architectures import create_network

    real = exported.ExportedEngine

    def engine(config, weights):
        if (graphs.SHIPPED / graphs.file_name(config)).exists():
            return real(config, weights)
        network = create_network(config)
        network.assign(weights)
        return LiveEngine(network)

    monkeypatch.setattr(exported, "ExportedEngine", engine)
    monkeypatch.setattr("nmt.training.loop.graphs_for", lambda config: None)


@pytest.fixture
def tiny(home):
    """An active Chinese model that knows a few words, and retrains in seconds."""
    folder = shutil.copytree(ROOT / "tests/formats/1/model", home / "tiny")
    store.set_active("tiny")
    return folder


@pytest.fixture
def toy(toy_folder, home):
    """A finished run named toy, in this test's runs folder."""
    return shutil.copytree(toy_folder, home / "toy")


@pytest.fixture
def lstm(lstm_folder, home):
    return shutil.copytree(lstm_folder, home / "lstm")


@pytest.fixture
def nmt(capsys, monkeypatch, shipped):
    """Runs the command in this process, and gives its exit code, output and notes."""
    load = Translator.load

    def cached(model=None):
        return shipped if store.find(model) == store.folder_of(store.SHIPPED) else load(model)

    monkeypatch.setattr(Translator, "load", cached)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            code = exit.code
        return code, *capsys.readouterr()

    return run
