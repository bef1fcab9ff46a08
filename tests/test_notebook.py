"""The students' notebooks: as they are handed out, with the solutions, and with mistakes."""

import ast

import nbformat
import pytest
from nbclient import NotebookClient
from toy import ROOT

import nmt

pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the blank notebook, then the solutions and these cells. Gives each cell's result."""
    for variable in ("TMPDIR", "IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))

    def run(name, *cells):
        notebook = nbformat.read(ROOT / f"docs/{name}.ipynb", as_version=4)
        for cell in notebook.cells:
            cell.source = cell.source.replace("--minutes 2", "--minutes 0.05")
        solutions = (ROOT / f"docs/solutions/{name}.py").read_text(encoding="utf-8")
        notebook.cells += map(nbformat.v4.new_code_cell, [solutions, *cells])
        NotebookClient(notebook, timeout=600).execute()
        shown = (o.data for c in notebook.cells for o in c.get("outputs", []) if "data" in o)
        return [data.get("text/html", data["text/plain"]) for data in shown]

    return run


def test_the_first_notebook(run):
    heatmap, blank, refused, unwritten, digits, solved, own, two, wrong, too_many = run(
        "attention",
        "check(attention)",
        "translate(lambda s, h, scores: attention(s, h)[1])",
        "check_best_two(best_two)",
        "check(lambda s, h: attention(0 * s, h))",
        "check_best_two(lambda s, h, scores: softmax(scores))",
    )
    assert "borrow" in heatmap and "<table" in digits
    assert "Write `scores` next" in blank and "Write `best_two` next" in unwritten
    assert "one weight for each source word" in refused
    assert "the model's own numbers" in solved and "differs from the model's at step 1" in wrong
    assert "I saw her in the park yesterday." in own and "edited" not in own
    assert "edited" in two and "should give 0, 0.731" in too_many


def test_the_second_notebook(run):
    heatmap, *results = run(
        "transformer",
        "check_attention(dot_attention)",
        "check_mask(causal_mask)",
        "check_multi_head(multi_head)",
        "check_attention(lambda Q, K, V, mask: dot_attention(Q * 32**0.5, K, V, mask))",
        "check_attention(lambda Q, K, V, mask: dot_attention(Q, K, V, True))",
        "check_mask(lambda steps: causal_mask(steps).T)",
        "check_multi_head(lambda *given: multi_head(*given[:-1], 1))",
        "check_multi_head(lambda x, memory, mask, *rest: multi_head(x, memory, True, *rest))",
    )
    assert "park" in heatmap
    expected = ["Write `"] * 3 + ["Right: "] * 3
    expected += ["differs", "a hidden key", "differs", "differs", "The encoder is right"]
    assert all(part in result for part, result in zip(expected, results, strict=True)), results


@pytest.mark.parametrize("name", ["attention", "transformer"])
def test_a_notebook_imports_only_public_names_and_holds_no_solution(name):
    cells = nbformat.read(ROOT / f"docs/{name}.ipynb", as_version=4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    imports = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom)]
    [ours] = (node for node in imports if node.module.startswith("nmt"))
    assert ours.module == "nmt" and {alias.name for alias in ours.names} <= {*nmt.__all__}
    solutions = (ROOT / f"docs/solutions/{name}.py").read_text(encoding="utf-8").splitlines()
    assert not [line for line in solutions if " = " in line and line in code]
