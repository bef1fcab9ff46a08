import html
import json
import re
import shutil
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest
from toy import ROOT, make_run, train

from nmt import Sentence
from nmt.corpus import general_pairs
from nmt.directions import direction_of
from nmt.documents import desk, edits
from nmt.runs import catalogue, jobs
from nmt.storage import store
from nmt.training import plan
from nmt.ui.compare import page as compare_page
from nmt.views import captions, plots, word_list

EXAMPLES = direction_of("zh-en").examples


def app():
    return AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=120).run()


def page(name, module="page"):
    script = f"from nmt.ui.{name}.{module} import show\nshow()"
    return AppTest.from_string(script, default_timeout=120).run()


def heatmaps(test):
    traces = [json.loads(chart.proto.spec)["data"][0] for chart in test.get("plotly_chart")]
    return [trace for trace in traces if trace["type"] == "heatmap"]


def heatmap_layouts(test):
    return [json.loads(chart.proto.spec)["layout"] for chart in test.get("plotly_chart")]


def english(test):
    markup = next(h.proto.body for h in test.get("html") if '<p class="nmt-english' in h.proto.body)
    return html.unescape(re.sub("<.*?>", "", markup))


def typed(text):
    return app().text_area[0].set_value(text).run()


def button(test, label):
    return next(b for b in test.button if b.label.replace("\\", "") == label)


def test_it_opens_on_the_models_own_translation_and_attention(shipped):
    test = app()
    expected = shipped.translate(EXAMPLES[0])
    assert not test.exception and english(test) == expected.text
    [heatmap] = heatmaps(test)
    assert heatmap["z"] == expected.sentences[0].attention
    assert (heatmap["zmin"], heatmap["zmax"]) == (0, 1)
    assert test.sidebar.button[0].label == "Retrain" and test.sidebar.slider[0].value == 5


@pytest.mark.slow
def test_the_first_page_loads_no_tensorflow():
    code = f"""
import sys
from streamlit.testing.v1 import AppTest
test = AppTest.from_file({str(ROOT / "streamlit_app.py")!r}, default_timeout=120).run().run()
print(len(test.get("plotly_chart")), "tensorflow" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"1", b"False"]


def test_each_sentence_has_a_heatmap(tiny):
    test = typed("我喜欢猫。" * 12)
    assert english(test) == " ".join(["I like cats."] * 12) and len(heatmaps(test)) == 10
    assert len(heatmaps(test.main.selectbox[0].set_value(11).run())) == 2
    assert test.query_params["first"] in ("11", ["11"])


def test_lines_keep_their_shape_and_a_long_sentence_costs_no_other(tiny):
    test = typed(f"我喜欢猫。\n<b>OK</b>\n\n{'猫，' * 101}\n我喜欢猫。")
    assert english(test) == f"I like cats.\n<b>OK</b>\n\n{'猫，' * 101}\nI like cats."
    assert (
        "Sentence 2 (猫，猫" in test.error[0].value.replace("\\", "") and len(heatmaps(test)) == 2
    )


def test_a_lone_word_has_its_entry_beside_the_translation():
    assert "huà" not in str([text.value for text in app().text])
    test = typed("畫蛇添足")
    assert test.text[0].value.startswith("畫蛇添足 huàshétiānzú: lit. draw legs on a snake")
    assert any("not from the model" in caption.value for caption in test.caption)


def test_the_word_list_has_levels(shipped):
    items = word_list.items(shipped.translate("我喜歡刺猬，我！").sentences[0])
    assert [(item.word, item.level) for item in items] == [("我", "1"), ("喜歡", "1"), ("刺猬", "")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no text"),
        ("123", "no Chinese"),
        ("猫。" * 2501, "5,002 characters"),
        ("猫，" * 101, "202 words"),
    ],
    ids=range(4),
)
def test_bad_text_gets_one_line(text, cause):
    test = typed(text)
    [error] = test.error
    assert cause in error.value.replace("\\", "") and not test.exception and not heatmaps(test)


def test_switching_models(toy, lstm):
    test = app().sidebar.selectbox[0].set_value("toy").run()
    assert store.active() == "toy" and len(heatmaps(test)) == 1
    assert english(test.text_area[0].set_value("ka mo ti").run()) == "Bird dog cat"
    test.sidebar.selectbox[0].set_value("lstm").run()
    assert test.info[0].value == captions.NO_HEATMAP and not heatmaps(test)


def test_new_weights_under_an_old_name_are_loaded(toy, lstm):
    catalogue.use("toy")
    test = app()
    assert heatmaps(test)
    shutil.rmtree(toy)
    lstm.rename(toy)
    assert not heatmaps(test.run()) and not test.exception


def test_a_lost_model_is_named_and_another_can_be_chosen(toy):
    catalogue.use("toy")
    shutil.rmtree(toy)
    test = app()
    assert "no model folder" in test.error[0].value and "toy" in test.error[0].value
    assert heatmaps(test.sidebar.selectbox[0].set_value("zh-en").run())


def test_the_training_page_audits_the_hsk_sentences():
    test = page("training")
    assert not test.exception and test.metric[0].value == "4,354"
    test.text_input[0].set_value("../out").run()
    assert "cannot be a model" in button(test, "Start training").click().run().error[0].value


def test_the_slider_replays_a_run(toy):
    test = page("training", "run_panel")
    test.text_input[0].set_value("ka mo ti su").run()
    assert test.text[0].value == "Fish bird dog cat"
    [trained] = heatmaps(test)
    assert test.select_slider[0].set_value(0).run().text[0].value != "Fish bird dog cat"
    assert trained not in heatmaps(test) and not test.exception


def test_a_dead_run_shows_as_interrupted():
    make_run("dead")
    test = page("training", "run_panel")
    assert test.get("progress")[0].proto.text.startswith("Interrupted") and button(test, "Resume")


def test_compare_then_delete(toy, lstm):
    test = page("compare")
    test.selectbox[0].set_value("lstm").run()
    button(test, "Compare").click().run()
    assert not test.exception and len(heatmaps(test)) == 1
    assert captions.NO_HEATMAP in [caption.value for caption in test.caption]
    button(test, "Delete lstm for good").click().run()
    assert store.names() == [*store.BUILT_IN, "toy"]


def test_two_models_that_translate_alike_still_show_their_heatmaps(toy):
    shutil.copytree(toy, toy.with_name("twin"))
    test = page("compare")
    test.selectbox[0].set_value("toy").run()
    button(test, "Compare").click().run()
    assert (
        test.info[0].value == "Both models translate every sentence alike."
        and len(heatmaps(test)) == 2
    )


def test_repeated_words_numbers_and_markup_keep_their_columns():
    source = ["猫", "猫", "12", "<s>", "</s>"]
    sentence = Sentence(
        "",
        source,
        ["<b>", "$5$"],
        [[0.2] * 5] * 2,
        [""] * 5,
        ["a <i>"] * 5,
        [],
        [1, 1],
        1,
        "",
        False,
    )
    figure = plots.heatmap(sentence, "end", "attention")
    assert figure.layout.xaxis.tickvals == figure.data[0].x == (0, 1, 2, 3, 4)
    assert figure.layout.xaxis.ticktext == ("猫", "猫", "12", "&lt;s&gt;", "end")
    assert figure.layout.yaxis.ticktext == ("&lt;b&gt;", "&#36;5&#36;")
    assert "a &lt;i&gt;" in figure.data[0].text[0][0]


def test_an_unfinished_run_that_is_active_can_be_resumed(tiny, home, monkeypatch):
    shutil.copytree(ROOT / "tests/formats/1/stopped", home / "stopped")
    (home / ".running").write_text("stopped")
    store.set_active("stopped")
    restarted = []
    monkeypatch.setattr(jobs, "restart", lambda name: restarted.append((name, store.active())))
    test = app()
    assert button(test, "Go back to tiny")
    button(test, "Resume").click().run()
    assert restarted == [("stopped", "tiny")] and "tiny is in use" in test.success[0].value


def test_retrain_is_one_click_on_the_hsk_sentences(tiny, monkeypatch):
    monkeypatch.setattr(jobs, "_launch", lambda run: run)
    assert not button(app(), "Retrain").click().run().exception
    asked = jobs.latest().plan
    assert (asked.parent, asked.data["name"], store.active()) == ("tiny", "HSK sentences", "tiny")


def test_the_form_asks_for_the_architecture(monkeypatch):
    asked = []
    monkeypatch.setattr(jobs, "start", lambda request, _: asked.append(request) or make_run("new"))
    test = page("training").selectbox("start-from").set_value("").run()
    button(test.radio("architecture").set_value("bahdanau").run(), "Start training").click().run()
    assert asked[0].config().summary == "zh-en, Bahdanau, GRU"


def document(text):
    desk.put("text", text)
    return AppTest.from_string(
        "from nmt.ui import sidebar\nfrom nmt.ui.document import page\n"
        "from nmt.ui.shared import link\nwith link.followed(): sidebar.show(); page.show()",
        default_timeout=120,
    ).run()


def said(test):
    return [re.sub(r"[\\\u2060]", "", text.value) for text in (*test.markdown, *test.caption)]


@pytest.mark.slow
def test_retraining_learns_every_correction_and_the_page_follows_the_model(tiny, monkeypatch):
    monkeypatch.setattr(plan, "RETRAIN", replace(plan.RETRAIN, fewest_pairs=0, checks=1))
    # The page runs in a thread, which cannot take signals.
    monkeypatch.setattr(jobs, "_stopping_on_signals", nullcontext)
    monkeypatch.setattr(jobs, "_launch", lambda run: train(run) and run)
    mine = {"你有书。": "From an earlier document.", "我喜欢狗。": "Dogs are my joy."}
    for source, english in mine.items():
        desk.put(edits.CORRECTION + source, english)
    desk.put("glossary", "獭 = otter")
    test = button(document("我喜欢猫。\n我喜欢狗。"), "Retrain on my corrections").click().run()
    run = jobs.latest()
    assert run.pairs().train == [*mine.items(), ("獭", "otter")]
    assert run.status().terms == {"獭": "otter"} and "Translated by tiny" in said(test)
    test.button("document-use").click().run()
    assert f"Translated by {run.name}" in said(test) and "sentences that changed" in str(said(test))
    test.button("sidebar-back").click().run()
    assert "Translated by tiny" in said(test) and store.active() == "tiny"
    assert edits.corrections(desk.load()) == mine and not test.exception


def test_a_lessons_model_holds_for_the_document_page_of_this_tab_only(tiny):
    test = document("我喜欢猫。").selectbox("model").set_value(store.LUONG).run()
    assert f"Translated by {store.LUONG}" in said(test) and store.active() == "tiny"
    assert "Translated by tiny" in said(button(test, "Go back to tiny").click().run())


def test_a_correction_translates_nothing_again(tiny, monkeypatch):
    test = document("我喜欢猫。\n你有狗。")
    monkeypatch.setattr(
        "nmt.inference.core.Core.translate", lambda *_: pytest.fail("it translated")
    )
    desk.put("correction 我喜欢猫。", "Cats!")
    test.button_group("order").set_value("doubt").run()
    assert said(test).count(":blue-badge[Corrected]") == 1 and not test.exception


def test_a_correction_that_is_too_long_to_train_on_is_counted(tiny):
    desk.put("correction 我喜欢猫。", "cats " * 101)
    assert "too long to train on, or in another language: 1" in str(said(document("你有狗。")))


def test_a_second_click_on_delete_is_no_error(tiny, home):
    shutil.copytree(tiny, home / "spare")
    test = AppTest.from_string(
        "from nmt.ui.shared import models\nmodels.delete_button('spare', 'delete')"
    ).run()
    for _ in range(2):
        test.button[0].click().run()
        assert "error" not in test.session_state and "spare" not in store.names()


def test_six_pairs_get_no_empty_chart(tiny, home, monkeypatch):
    shutil.copytree(tiny, home / "twin")
    monkeypatch.setattr(compare_page, "_choose_pairs", lambda _: (general_pairs()[:6], "six"))
    test = page("compare").selectbox("model-A").set_value("tiny").run()
    button(test, "Compare").click().run()
    assert len(test.get("plotly_chart")) == len(heatmaps(test)) == 2
    assert "too few for a chart" in str(said(test))
