"""The lab, links and languages, on the page."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest
from test_page import heatmaps
from toy import ROOT

from nmt import Lab
from nmt.runs import catalogue
from nmt.ui.lab.panel import PARTS
from nmt.views import captions

VIEWS = [{"lab": group, group: part} for group in PARTS for part in PARTS[group]]
EDITS = {"step": "1", "choice": "1", "to": "0", "prefix": "<s> *a*", "own": "$5$ </script> =1+1"}


def opened(link):
    test = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=120)
    test.query_params.update(link)
    return test.run()


def link_of(test):
    return {key: v if isinstance(v, str) else v[0] for key, v in test.query_params.items()}


def edited(test):
    return any("orange-badge" in markdown.value for markdown in test.markdown)


def test_a_closed_lab_computes_nothing(monkeypatch):
    monkeypatch.setattr(Lab, "__init__", lambda *_: pytest.fail("the lab ran"))
    test = opened({"text": "他很高。"})
    assert not test.exception and len(heatmaps(test)) == 1


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view[view["lab"]])
def test_each_part_opens_from_a_link_that_it_gives_back(view):
    test = opened({"text": "猫<s>$5$。", "split": "猫<s> $5$ 。", "beam": "3", **view, **EDITS})
    assert not test.exception and not test.error and edited(test) == (view["lab"] == "what-if")
    again = opened(link := link_of(test))
    assert (link["text"], link["beam"], link["lab"]) == ("猫<s>$5$。", "3", view["lab"])
    assert heatmaps(again) == heatmaps(test) and link_of(again) == link


def test_nonsense_in_a_link_is_dropped():
    test = opened({"beam": "99", "lab": "what-if", "step": "-1", "choice": "x", "lang": "<s>"})
    assert not test.exception and list(link_of(test)) == ["text", "lab"]


def test_a_link_does_not_change_the_model(toy):
    test = opened({"model": "toy"})
    assert "made with the model toy" in test.info[0].value and "model" not in link_of(test)


def test_a_new_sentence_drops_the_edits_of_the_old():
    test = opened({"lab": "what-if", "what-if": "move", **EDITS})
    assert edited(test) and not edited(test.text_input[0].set_value("我喜欢猫。").run())


def test_one_sentence_of_several_is_studied():
    test = opened({"text": "他很高。我喜欢猫。", "lab": "trust", "sentence": "1"})
    _, second, attention, _ = heatmaps(test)
    np.testing.assert_allclose(attention["z"], second["z"], atol=1e-4)


@pytest.mark.parametrize(
    ("group", "part", "note"),
    [
        ("see", "lines", "This model has no attention, so this does not apply."),
        ("see", "steps", "This model has no dictionary, so nothing came from one."),
        ("what-if", "move", "This model has no attention, so this does not apply."),
        ("what-if", "split", "This model's source is not Chinese, so this does not apply."),
        ("trust", "trust", "This model has no attention, so this does not apply."),
        ("save", "save", captions.NO_HEATMAP),
    ],
    ids=range(6),
)
def test_a_part_that_does_not_apply_says_so(blind, group, part, note):
    catalogue.use("blind")
    test = opened({"text": "ka mo ti", "lab": group, group: part})
    assert not test.exception and not test.error
    assert note in [shown.value for shown in (*test.info[1:], *test.caption)]


def test_errors_and_charts_speak_chinese():
    test = opened({"lang": "zh", "lab": "tour"})
    assert test.sidebar.button[0].label == "再训练"
    assert all("注意力" in heatmap["hovertemplate"] for heatmap in heatmaps(test))
    assert "没有中文" in test.text_input[0].set_value("hello").run().error[0].value
