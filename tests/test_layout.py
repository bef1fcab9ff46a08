import ast
import tomllib

import pytest
from toy import ROOT

# Imports run down this list, never up.
LAYERS = [
    "__main__ cli ui __init__",
    "lesson",
    "runs",
    "training",
    "documents evaluation lab",
    "inference",
    "storage",
    "model",
    "corpus directions views",
    "meanings",
    "text results",
    "drawing",
    "config errors paths quiet locale",
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
FILES = sorted(path.relative_to(ROOT / "nmt") for path in (ROOT / "nmt").rglob("*.py"))


def imports(file):
    for node in ast.walk(ast.parse((ROOT / "nmt" / file).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("file", FILES, ids=str)
def test_imports_run_down(file):
    own = file.parts[0].removesuffix(".py")
    for package, *rest in imports(file):
        assert package != "nmt" or LEVEL[rest[0]] >= LEVEL[own]
        assert package != "streamlit" or own == "ui"
        assert package != "tensorflow" or own == "quiet"
        assert rest != ["quiet", "tf"] or own in ("inference", "training", "runs")
        if package == "nmt" and rest[0] == "model" and own != "model":
            assert rest[1] in ("network", "architectures"), "only the interface"


def trees():
    return {file: ast.parse((ROOT / "nmt" / file).read_text(encoding="utf-8")) for file in FILES}


def is_private(name):
    return name.startswith("_") and not name.startswith("__") and name != "_"


def test_no_package_touches_anothers_private_members():
    """A private attribute is read from `self`, or from a class of the same file."""
    of_libraries = {"_asdict", "_replace", "_fields", "_make", "_exit", "_repr_html_"}
    of_libraries |= {"_Element", "_ElementTree", "_state", "_new_widget_state"}  # lxml, Streamlit
    found = []
    for file, tree in trees().items():
        nodes = list(ast.walk(tree))
        own = {getattr(node, "name", "") for node in nodes}
        own |= {
            n.attr
            for n in nodes
            if isinstance(getattr(n, "ctx", 0), ast.Store) and hasattr(n, "attr")
        }
        for node in nodes:
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
                names = {node.attr} - own - of_libraries
            else:
                names = {a.name for a in node.names} if isinstance(node, ast.ImportFrom) else ()
            found += [f"{file}: {name}" for name in names if is_private(name)]
    assert not found


def test_only_a_direction_asks_which_languages_a_model_has():
    for file, tree in trees().items():
        compared = (n for n in ast.walk(tree) if isinstance(n, ast.Compare))
        assert not any("'zh-en'" in ast.unparse(node) for node in compared), file


def test_the_server_is_private_and_quiet():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text(encoding="utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["server"]["allowedHosts"] == ["localhost", "127.0.0.1"]
    assert not config["server"]["showEmailPrompt"] and not config["browser"]["gatherUsageStats"]
    assert config["client"]["showErrorDetails"] == "none"
