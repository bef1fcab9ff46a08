import json
import os
import re
import subprocess

import numpy as np
import pytest
from test_corpus import PAIRS, SAVED, tsv
from toy import pairs, spawn

from nmt import Translator
from nmt.corpus import Pair, general_pairs
from nmt.storage import store


@pytest.mark.slow
def test_a_new_process_says_nothing_but_the_translation(shipped):
    process = spawn(
        "translate", stdin=subprocess.PIPE, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    process.stdin.write("José喜欢猫。\n")
    process.stdin.flush()
    line = process.stdout.readline()  # before the input has ended
    assert line == shipped.translate("José喜欢猫。").text + "\n" and "José" in line
    assert process.communicate() == ("", "") and process.returncode == 0


@pytest.mark.parametrize("arguments", [["--help"], ["corpus", "hsk"], ["models"]])
def test_these_need_no_tensorflow(arguments):
    process = spawn(*arguments, before="import sys; sys.modules['tensorflow'] = None")
    output, notes = process.communicate()
    assert (process.returncode, notes) == (0, "") and output


def test_one_line_out_for_each_line_in(nmt, tiny):
    lines = [
        "\ufeff我喜欢猫。".encode(),
        b"",
        b"hello",
        "我喜欢猫。".encode("gbk"),
        "猫，".encode() * 150,
        "我喜欢猫。\u2028我喜欢猫。".encode(),
    ]
    code, output, notes = nmt("translate", stdin=b"\r\n".join(lines))
    assert (code, output) == (0, "I like cats.\n\n\n\n\nI like cats. I like cats.\n")
    assert re.fullmatch(
        r"Line 3: .*no Chinese.*\nLine 4: .*UTF-8.*\nLine 5: .*300 words.*\n", notes
    )


def test_json(nmt, tiny):
    [line] = nmt("translate", "--json", "我喜歡貓。\u2028你好")[1].splitlines()
    result = json.loads(line)
    first, _ = result["sentences"]
    assert result["input"] == "我喜歡貓。\u2028你好" and result["text"].startswith(first["text"])
    assert first["source"] == ["我", "喜歡", "貓", "。", "</s>"]
    assert first["target"] == ["I", "like", "cats", "."]
    assert list(np.argmax(first["attention"], axis=1)) == [0, 1, 2, 3]


def test_align(nmt, tmp_path):
    file = tmp_path / "links.tsv"
    file.write_text(
        "我 昨天 买了 书 。\ti bought books yesterday .\tgold\n\n猫\n", encoding="utf-8"
    )
    code, output, notes = nmt("align", file)
    assert (code, output) == (0, "0-0 2-1 3-2 1-3 4-4\n\n\n") and notes.startswith("Line 3: ")


def test_align_names_swapped_columns(nmt, tmp_path):
    (file := tmp_path / "links.tsv").write_text("I like cats\t我 喜欢 猫\n", encoding="utf-8")
    _, output, notes = nmt("align", file)
    assert output == "\n" and "Put the source words first" in notes


def test_evaluate(nmt, tiny, tmp_path):
    (file := tmp_path / "dev.tsv").write_text("I like cats.\t我喜欢猫。\n", encoding="utf-8")
    assert re.fullmatch(
        r"BLEU 100.0  nrefs:1\|.*tok:13a.*\nchrF 100.0  nrefs:1\|.*\n", nmt("evaluate", file)[1]
    )


def test_corpus(nmt, tmp_path):
    (file := tmp_path / "pairs.csv").write_bytes(SAVED["gbk"] + "猫,\r\n中文,Chinese".encode("gbk"))
    assert nmt("corpus", file, "--pairs")[1] == tsv([*PAIRS, PAIRS[6]])
    report = nmt("corpus", file)[1]
    for fact in (
        "9 pairs read",
        "Duplicates: 1",
        "line 10: the English is empty",
        "new to the model",
        "6-10",
    ):
        assert fact in report


def test_models(nmt, toy, lstm, tmp_path):
    assert nmt("models", "use", "toy")[0] == 0
    listed = [line[:1] + " ".join(line[1:].split()[:2]) for line in nmt("models")[1].splitlines()]
    assert listed == [
        *(f" {name} shipped" for name in store.BUILT_IN),
        " lstm finished",
        "*toy finished",
    ]
    assert nmt("translate", "ka mo ti")[1] == "Bird dog cat\n"
    (file := tmp_path / "toy.tsv").write_text(tsv(pairs(60, seed=2)), encoding="utf-8")
    report = nmt("models", "compare", "lstm", "toy", file)[1]
    a, b = map(float, re.findall(r"^[AB] \w+: BLEU ([\d.]+)", report, re.M))
    assert a + 20 < b and "BLEU p = 0.001" in report and report.count("reference:") == 10
    assert "cannot be compared" in nmt("models", "compare", "zh-en", "toy", file)[2]


@pytest.mark.slow
def test_training_teaches_a_term_and_leaves_the_active_model(nmt, tiny, tmp_path):
    people = {"我": "I", "我们": "We", "他们": "They", "你": "You"}
    verbs = {"喜欢": "like", "需要": "need", "想要": "want", "看见了": "saw", "买了": "bought"}
    things = {"咕噜果": "the snarfberry", "这本书": "this book", "那辆车": "that car"}
    lesson = [
        Pair(f"{who}{does}{what}。", f"{people[who]} {verbs[does]} {things[what]}.")
        for who in people
        for does in verbs
        for what in things
    ]
    (file := tmp_path / "lesson.tsv").write_text(
        tsv(lesson + general_pairs()[:40]), encoding="utf-8"
    )
    unseen = "他们有咕噜果。"
    code, output, notes = nmt("train", "--corpus", file, "--name", "lesson")
    assert code == 0 and "Device: " in notes and "dev BLEU" in notes
    assert "dictionary: 咕噜果 = snarfberry" in notes
    assert re.fullmatch(
        r"Held-out pairs \(10\): BLEU .* -> .*\nGeneral sentences \(100\): .*\n", output
    )
    assert store.active() == "tiny" and "snarf" not in Translator.load().translate(unseen).text
    assert re.search("snarfberr(y|ies)", Translator.load("lesson").translate(unseen).text)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "required"),
        ("translate hello", "no Chinese"),
        ("translate 猫 --beam 0", "from 1 to 20"),
        ("translate 猫 --beam wide", "invalid int"),
        ("translate 猫 --model nowhere", "nowhere"),
        ("align nowhere.tsv", "Cannot read nowhere.tsv"),
        ("evaluate .", "Cannot read ."),
        ("models use nowhere", "nowhere"),
        ("models delete zh-en", "cannot be deleted"),
        ("models delete lesson:luong", "cannot be deleted"),
        ("train --name lesson:luong", "is taken"),
        ("train --name ../out", "cannot be a model's name"),
        ("train --name zh-en", "is taken"),
        ("train --minutes nan", "more than 0"),
        ("train --from zh-en --cell lstm", "keeps its"),
        ("train --languages en-ja", "cannot learn en-ja"),
        ("train --from zh-en --architecture luong", "keeps its architecture"),
        ("train --languages en-fr", "file of your own"),
        ("train --resume nowhere", "no run"),
        ("train --resume a --minutes 1", "no other flag"),
    ],
)
def test_a_mistake_gives_one_line(nmt, arguments, cause):
    code, output, notes = nmt(*arguments.split())
    assert code != 0 and output == "" and notes.count("\n") == 1 and cause in notes


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_input_is_refused(nmt, encoding):
    code, output, notes = nmt("translate", stdin="你好。\r\n再见。\r\n".encode(encoding))
    assert (code, output) == (1, "") and "UTF-16" in notes and notes.count("\n") == 1


@pytest.mark.parametrize("library", ["numpy", "onnxruntime"])
def test_ctrl_c_while_a_library_loads_is_quiet(library):
    interrupt = f"""
import signal, sys
sys.addaudithook(lambda event, details: event == "import" and details[0] == "{library}"
    and signal.raise_signal(signal.SIGINT))
"""
    process = spawn("translate", "猫", before=interrupt)
    assert process.communicate() == ("", "") and process.returncode == 130
