import nbformat
import pytest
from nbclient import NotebookClient
from toy import ROOT

pytestmark = pytest.mark.slow

WRONG = "check(lambda s, h: solution(0 * s, h))"


def test_the_students_notebook_runs(tmp_path, monkeypatch):
    for variable in ("TMPDIR", "IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    notebook = nbformat.read(ROOT / "docs/attention.ipynb", as_version=4)
    [training] = (cell for cell in notebook.cells if "--minutes 2" in cell.source)
    training.source = training.source.replace("--minutes 2", "--minutes 0.1")
    notebook.cells.append(nbformat.v4.new_code_cell(WRONG))
    NotebookClient(notebook, timeout=600).execute()
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    heatmap, blank, solved, code, own, wrong = (o.data for o in outputs if "data" in o)
    assert "borrow" in heatmap["text/html"] and "<table" in own["text/html"]
    assert "Write `scores` next" in blank["text/plain"]
    assert "the model's own numbers" in solved["text/plain"]
    assert "differs from the model's at step 1" in wrong["text/plain"]
    assert code["text/plain"] == "0"
