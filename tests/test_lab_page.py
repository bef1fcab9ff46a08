"""The lab, links and languages, on the page."""

import re

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest
from test_page import heatmaps
from toy import ROOT, small_network

from nmt import Lab, Translator
from nmt.runs import catalogue
from nmt.storage import checkpoint, store
from nmt.ui.lab.panel import PARTS
from nmt.views import captions

VIEWS = [{"lab": group, group: part} for group in PARTS for part in PARTS[group]]
EDITS = {"step": "1", "choice": "1", "to": "2", "prefix": "<s> *a*", "own": "$5$ </script> =1+1"}


def opened(link):
    test = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=120)
    test.query_params.update(link)
    return test.run()


def link_of(test):
    """On arrival, a script in the browser writes the URL, so `query_params` is out of date."""
    return test.session_state["link-address"]


def edited(test):
    return any(
        re.match(r":orange-badge\[(Edited|已)", markdown.value) for markdown in test.markdown
    )


def test_a_closed_lab_computes_nothing(monkeypatch):
    monkeypatch.setattr(Lab, "__init__", lambda *_: pytest.fail("the lab ran"))
    test = opened({"text": "他很高。"})
    assert not test.exception and len(heatmaps(test)) == 1


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view[view["lab"]])
def test_each_part_opens_from_a_link_that_it_gives_back(view):
    test = opened({"text": "猫<s>$5$。", "split": "猫<s> $5$ 。", "beam": "3", **view, **EDITS})
    assert not test.exception and not test.error
    assert edited(test) == (view["lab"] in ("what-if", "save"))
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
    assert edited(test) and not edited(test.text_area[0].set_value("我喜欢猫。").run())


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
def test_a_part_that_does_not_apply_says_so(lstm, group, part, note):
    catalogue.use("lstm")
    test = opened({"text": "ka mo ti", "lab": group, group: part})
    assert not test.exception and not test.error
    assert note in [shown.value for shown in (*test.info[1:], *test.caption)]


def test_errors_and_charts_speak_chinese():
    test = opened({"lang": "zh", "lab": "tour"})
    assert test.sidebar.button[0].label == "再训练"
    assert all("注意力" in heatmap["hovertemplate"] for heatmap in heatmaps(test))
    assert "没有中文" in test.text_area[0].set_value("123").run().error[0].value


def shown(test):
    return " ".join(element.proto.body for element in (*test.get("html"), *test.caption))


def test_the_beam_leaves_typed_words_alone():
    test = opened(
        {"text": "他是老师。", "lab": "what-if", "what-if": "own", "own": "He is a teacher"}
    )
    assert link_of(test.sidebar.slider[0].set_value(2).run())["own"] == "He is a teacher"
    assert re.search(r"<td>\(end\)</td><td><span[^>]*>0\.0\d<", shown(test))  # it has no full stop


@pytest.mark.parametrize(
    ("before", "after"),
    [(store.BAHDANAU, store.LUONG), (store.LUONG, store.BAHDANAU), ("", store.NO_ATTENTION)],
)
def test_a_forced_word_keeps_its_meaning_with_another_model_or_is_dropped_aloud(before, after):
    text = "我住在北京。"
    old, new = (Lab(Translator.load(name or None), text).steps() for name in (before, after))
    step, outcomes = 2, set()
    offered = [choice.label for choice in new[step].choices]
    same_start = [s.written.label for s in old[:step]] == [s.written.label for s in new[:step]]
    for number, forced in enumerate(old[step].choices):
        view = {"lab": "what-if", "step": str(step), "choice": str(number), "lesson": before}
        test = opened({"text": text, **view}).button_group(key="lesson").set_value(after).run()
        choice = test.button_group(key="choice").value
        outcomes.add(kept := same_start and forced.label in offered)
        if kept:
            assert offered[choice] == forced.label and link_of(test)["choice"] == str(choice)
        else:
            assert choice is None and not edited(test)
            assert any("is no longer forced" in note.value for note in test.info)
    assert outcomes == {True, False} or not before  # the shipped model's words may change


def test_a_move_of_nothing_is_called_so():
    test = opened(
        {"text": "我喜欢猫。", "lab": "what-if", "what-if": "move", "step": "2", "to": "2"}
    )
    assert "already had" in shown(test) and "looked elsewhere" not in shown(test)


def test_the_tour_shows_the_verdict_that_it_cites():
    page = shown(opened({"lab": "tour", "stop": "failure"}))
    assert "(confidence 0." in page and "negation" in page


def test_a_sentence_too_long_for_the_lab_can_be_taken_away():
    test = opened({"text": "猫，" * 31, "lab": "save"})
    assert not test.error and len(test.get("download_button")) == 2


SCORES = {"bahdanau": r"W_a s_{0} + U_a h", "luong": r"s_{1}^\top h", "pointer": r"W_a s'_{1}"}


def save_untrained(folder, architecture, **changes):
    network = small_network(checkpoint.read_vocabulary(folder), architecture, **changes)
    checkpoint.save(folder, network.config, network.arrays(), {})


def test_every_part_works_for_a_transformer():
    catalogue.use(store.TRANSFORMER)
    for view in VIEWS:
        test = opened({"text": "我有猫。", "split": "我有 猫 。", **view, **EDITS, "step": "0"})
        assert not test.exception and not test.error, view
        assert "4 cross-attention heads of decoder layer 2 of 3" in shown(test)
        assert "First state" not in shown(test) and "Score e" not in shown(test)


@pytest.mark.parametrize(
    ("architecture", "model"),
    [
        ("bahdanau", store.BAHDANAU),
        ("bahdanau", store.NO_ATTENTION),
        ("luong", store.LUONG),
        pytest.param("luong", "", marks=pytest.mark.slow, id="luong-no-attention"),
    ],
)
def test_every_part_works_for_the_papers_with_their_own_equations(request, architecture, model):
    attention = model in (store.BAHDANAU, store.LUONG)
    if model:
        catalogue.use(model)
    else:
        request.getfixturevalue("live")
        save_untrained(request.getfixturevalue("tiny"), architecture, attention=False)
    for view in VIEWS:
        test = opened({"text": "我有猫。", "split": "我有 猫 。", **view, **EDITS, "step": "0"})
        assert not test.exception and not test.error, view
        if view.get("see") == "steps":
            tex = " ".join(equation.value for equation in test.latex)
            found = [name for name, score in SCORES.items() if score in tex]
            assert found == [architecture] * attention and "gloss" not in tex
            assert (r"\overleftarrow{h}_1" in tex) != attention
        if view.get("see") == "numbers":
            assert "backward pass" in shown(test) and "glosses" not in shown(test)


@pytest.mark.parametrize(
    ("view", "keeps"),
    [
        ({"attention": "uniform"}, False),
        ({"attention": "hard"}, True),
        ({"attention": "tempered", "softness": "0.5"}, True),
        ({"lesson": store.TRANSFORMER, "silenced": "cross-2-0"}, True),
    ],
)
def test_other_attention(view, keeps):
    link = {"text": "我昨天在公园看见了她。", "lab": "what-if", "what-if": "attention"}
    test = opened(link | {"lesson": store.BAHDANAU} | view)
    _, own, other = (np.array(trace["z"]) for trace in heatmaps(test))
    assert edited(test) and ("park" in test.text[-1].value) == keeps
    if "attention" in view:
        peak = other.max(1).mean()
        assert {"uniform": peak == pytest.approx(1 / 9), "hard": peak == 1}.get(
            view["attention"], own.max(1).mean() < peak < 1
        )


def test_back_does_not_forget_the_sidebars_model():
    """A run that a further Back cut short would leave the model's callback without its value."""
    keys = opened({"text": "他很高。", "model": "other"}).session_state["link-keys"]
    assert "text" in keys and "model" not in keys
