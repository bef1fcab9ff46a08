import csv
import io
import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from lxml import etree

from nmt import NmtError, Sentence, Translation
from nmt.views import captions, drawings, exports, plots

MARKUP = ["<s>", "$5$", "*a*", "=1+1", "</script>", "@A1", "-2", '"\\N&amp;', "007"]
COUNT = len(MARKUP) + 2
SENTENCE = Sentence(
    text=" ".join(MARKUP),
    source=["猫", *MARKUP, "</s>"],
    target=MARKUP,
    attention=np.eye(COUNT)[1:-1].tolist(),
    pinyin=[""] * COUNT,
    meanings=[*MARKUP, "", ""],
    cautions=[],
    probabilities=[1.0] * len(MARKUP),
    confidence=1.0,
    verdict="",
    edited=True,
)


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += "" if self.cdata_elem else data


def test_the_csv_is_for_excel_and_has_no_formula():
    data = exports.weights_csv(SENTENCE, "en")
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8")))
    assert data.startswith(b"\xef\xbb\xbf") and header[1:3] == ["[1] 猫", "[2] <s>"]
    assert [row[0].split(" ", 1)[1] for row in rows] == MARKUP
    assert [list(map(float, row[1:])) for row in rows] == SENTENCE.attention
    assert not any(cell.startswith(tuple("=+-@")) for row in (header, *rows) for cell in row)


@pytest.mark.parametrize(
    ("draw", "scripts"),
    [
        (lambda: exports.page([SENTENCE]), 3),
        (lambda: drawings.lines(SENTENCE, "end"), 0),
        (Translation("", "", [SENTENCE])._repr_html_, 0),
    ],
    ids=["page", "lines", "notebook"],
)
def test_markup_stays_text(draw, scripts):
    parsed = Parsed(draw())
    assert "s" not in parsed.tags and parsed.tags.count("script") <= scripts
    assert all(word in parsed.text for word in MARKUP)


def test_a_notebook_shows_the_weights_and_gives_mathjax_nothing():
    page = SENTENCE._repr_html_()
    weights = [float(weight) for weight in re.findall(r'title="([\d.]+)"', page)]
    assert weights == np.ravel(SENTENCE.attention).tolist()
    assert "$5$" not in page and "<mark>edited" in page


def sentence_of(words):
    count = len(words)
    return replace(
        SENTENCE,
        source=[*words, "</s>"],
        target=["word"] * count,
        attention=np.eye(count, count + 1).tolist(),
        pinyin=["" if word.isascii() else "túshūguǎn" for word in words] + [""],
        meanings=[""] * (count + 1),
        probabilities=[1.0] * count,
    )


@pytest.mark.parametrize("count", [25, 45, 100])
def test_a_square_heatmap_is_saved_square(count):
    layout = exports.picture(sentence_of(["图书馆"] * count), "en").layout
    assert 0.75 < layout.width / layout.height < 1.5


@pytest.mark.parametrize("count", [2, 45])
def test_a_latin_name_is_not_cut(count):
    sentence = sentence_of(["Anna", "Schwarzenegger", *["图书馆"] * count])
    for figure in plots.heatmap(sentence, "end", "", fitted=True), exports.picture(sentence, "en"):
        labels = [*figure.layout.xaxis.ticktext, *(a.text for a in figure.layout.annotations)]
        assert {"Anna", "Schwarzenegger"} <= {label.split("<br>")[0] for label in labels}
    assert ">Schwarzenegger</text>" in drawings.lines(sentence, "end", 320)


def test_the_trees_labels_stay_labels():
    assert r'label="\"\\N&amp;amp;  50%"' in drawings.tree([(None, MARKUP[7], 0.5, "won")], "")


def test_prefix_html_and_json_together(nmt, tmp_path):
    file = tmp_path / "猫.html"
    code, out, _ = nmt(
        "translate", "--prefix=We", "--json", "--html", file, stdin="我喜欢猫。\n\n你好！".encode()
    )
    first, empty, second = out.splitlines()
    [sentence] = json.loads(first)["sentences"]
    assert code == 0 and not empty and json.loads(second)["text"].startswith("We")
    assert (
        sentence["text"].startswith("We ") and sentence["edited"] and 0 < sentence["confidence"] < 1
    )
    parsed = Parsed(file.read_text(encoding="utf-8"))
    assert parsed.tags.count("section") == 2 == parsed.text.count(captions.EDITED)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("no/a.html", "猫", "folder that exists"),
        (".", "猫", "folder"),
        ("a.html", "猫。" * 201, "200 sentences"),
    ],
    ids=range(3),
)
def test_html_that_cannot_be_written(nmt, tmp_path, name, text, cause):
    code, _, notes = nmt("translate", text, "--html", tmp_path / name)
    assert code == 1 and cause in notes and not list(tmp_path.glob("*.html"))


def test_a_sentence_saves_its_heatmap(shipped, tmp_path):
    [sentence] = shipped.translate("猫<s>&").sentences
    for name in "a.svg", "a.html":
        sentence.save(str(tmp_path / name))
    titles = etree.parse(tmp_path / "a.svg").xpath("//*[@fill]/*[not(*)]/text()")
    weights = [float(title.rpartition(": ")[2]) for title in titles if "←" in title]
    assert weights == [round(weight, 2) for row in sentence.attention for weight in row]
    assert (tmp_path / "a.svg").read_bytes() in (tmp_path / "a.html").read_bytes()
    for own, name, cause in (
        (sentence, "a.png", "as .svg or .html"),
        (sentence, "none/a.svg", "a folder that exists"),
        (replace(sentence, attention=[]), "b.svg", "no attention"),
    ):
        with pytest.raises(NmtError, match=cause):
            own.save(tmp_path / name)
    assert len(list(tmp_path.iterdir())) == 2
