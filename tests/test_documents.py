"""A document's rows, its corrections, its stored translations, and the command."""

import io
import threading
from dataclasses import replace

import openpyxl
import pytest
from documents import Model, docx, opened, outline, paragraph, run, sources, srt, translated
from toy import wait_for

from nmt import Translator
from nmt.corpus import Pair, parse_corpus
from nmt.documents import bilingual, desk, drafts
from nmt.documents.glossary import Glossary
from nmt.documents.job import Job
from nmt.documents.memo import Memo
from nmt.documents.opened import Opened
from nmt.documents.rows import Row
from nmt.documents.worker import Worker
from nmt.errors import NmtError
from nmt.storage import store

SRT = srt("<i>我喜欢猫。</i>", "- 你好\n- OK")
LONG = "\n".join(f"我看{number}书。" for number in range(400))


def job(text, model=None, memo=None, name=""):
    return Job(Glossary(model or Model()), opened(text, "a.txt").segments, 1, memo, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.TXT", "a.md", "a.html", "a.srt"])
def test_a_text_as_people_save_it(encoding, ending, name):
    lines = ["今天天气很好，我们去公园散步吧。", "我喜欢猫，也喜欢狗。"]
    text = srt(*lines) if name == "a.srt" else "\n\n".join(lines)
    assert sources(text.replace("\n", ending).encode(encoding), name) == lines


@pytest.mark.parametrize(
    ("data", "name", "stored"),
    [
        ("\u3000\u3000我来了\u200b。 你  呢？", "a.txt", ["我来了。", "你 呢？"]),
        (
            "第一章 猫\n目  录\n1.\t猫\n你好，{{name}}！",
            "a.txt",
            ["第一章 猫", "目 录", "1. 猫", "你好，{{name}}！"],
        ),
        (
            "## 2.1 看**书**\n\n运行 `a b` 看[这里](x)。![](i)",
            "a.md",
            ["2.1 看书", "运行 a b 看这里。"],
        ),
        (
            "面积是 $S=r^2$。一句话写在，\n两行里。",
            "a.md",
            ["面积是 $S=r^2$。", "一句话写在，两行里。"],
        ),
        (SRT, "a.srt", ["我喜欢猫。", "- 你好"]),
        (
            docx(paragraph("我", run("看", "<w:b/>"), "<w:r><w:footnoteReference/></w:r>", "书。")),
            "a.docx",
            ["我看书。"],
        ),
    ],
    ids=range(6),
)
def test_a_row_has_the_text_that_the_first_release_stored_corrections_under(data, name, stored):
    assert sources(data, name) == stored


@pytest.mark.parametrize(
    ("source", "typed", "written"),
    [
        ("我喜欢**猫**。", "Cats are what I love.", "**Cats** are what I love."),
        (
            "他在[北京](a)工作[^1]。",
            "Beijing is where he works.",
            "[Beijing](a) is where he works[^1].",
        ),
        ("把 `a_b` 改成 `c`。", "Use c in place of a_b.", "Use `c` in place of `a_b`."),
        ("## 第一章 猫", "One: Cats", "## One: Cats"),
    ],
)
def test_a_correction_gets_the_spans_and_atoms_by_a_forced_decode(shipped, source, typed, written):
    [sentence] = sources(source, "a.md")
    assert translated(source, "a.md", shipped, {sentence: typed}) == written


def test_an_atom_that_a_correction_lacks_is_named_and_kept(shipped):
    [segment] = opened(text := "请运行 `ls` 和 `cd`。", "a.md").segments
    assert drafts.lacking(segment, "Run cd, also.") == ["ls"]
    written = translated(text, "a.md", shipped, {segment.source: "Run cd, also."})
    assert (written.count("`ls`"), written.count("`cd`"), written.count("also")) == (1, 1, 1)


def test_a_model_with_or_without_a_pointer_keeps_atoms_and_spans(shipped):
    for model in shipped, Translator.load(store.LUONG):
        text = translated("我喜欢**猫**和 `k1`[^a]，你有{count}本书。", "a.md", model)
        assert [text.count(part) for part in ("**", "`k1`", "[^a]", "{count}")] == [2, 1, 1, 1]


@pytest.mark.slow
def test_a_model_of_other_languages_with_no_attention(lstm):
    model = Translator.load("lstm")
    document = Opened.file(b"one **two** `k1`\nthree.", "a.md", model.core.config.languages)
    list((own := Job(Glossary(model), document.segments, 2)).batches())
    for corrections in {}, {"one two k1 three.": "Mine is this."}:
        text = document.write(own, corrections, ".md").decode()
        assert (text.count("**"), text.count("`k1`")) == (2, 1)


def test_a_lost_stand_in_gets_a_second_try():
    class Forgetful(Model):
        def _sentence(self, text):
            return super()._sentence(text.replace("37", ""))

    assert translated("我看%d书", "a.txt", model := Forgetful()) == "I read %d book"
    assert model.read == ["我看 37 书", "我看 QX 书"]


def test_a_rows_heatmap_shows_its_atoms():
    list((own := job("我看{{ID}}。")).batches())
    draft, sentence = own.study(1)
    assert (draft.read, sentence.text) == ("我看 X1 。", "I read {{ID}}.")
    assert sentence.source[2] == sentence.target[2] == "{{ID}}" and sentence.attention[2][2] == 1


def test_one_changed_character_translates_one_sentence_even_after_a_restart(tmp_path):
    list((first := job(LONG, memo=Memo(tmp_path / "m"))).batches())
    second = job(LONG.replace("我看77", "他看77"), model := Model(), Memo(tmp_path / "m"))
    list(second.batches())
    assert model.read == ["他看77书。"]
    assert second.rows({})[:77] == first.rows({})[:77] and second.study(1) == first.study(1)
    list(job(LONG, model := Model(), Memo(tmp_path / "m"), name="other weights").batches())
    assert len(model.read) == 400


def test_the_memo_is_bounded_and_a_damaged_one_costs_only_time(tmp_path):
    list(job(LONG, memo=(memo := Memo(size=100))).batches())
    list(job(LONG, model := Model(), memo).batches())
    assert len(model.read) == 300
    (tmp_path / "m").write_text("damaged" * 1000)
    list((own := job("猫", memo=Memo(tmp_path / "m"))).batches())
    assert own.rows({})[0].english == "cats"


def test_a_worker_stops_goes_on_and_tells_of_a_failure():
    gate, entered, failures = threading.Event(), threading.Event(), [OSError("once")]

    class Slow(Model):
        def translate(self, sentences, beam):
            entered.set()
            gate.wait()
            if sentences and self.read and failures:
                raise failures.pop()
            return super().translate(sentences, beam)

    (worker := Worker(job(LONG, Slow()))).go_on()
    entered.wait()
    worker.stop()
    gate.set()
    (other := Worker(job("猫"))).go_on()  # its turn comes after any that the first one takes
    wait_for(lambda: other.job.is_finished)
    assert 0 < worker.job.done < 400 and worker.job.rows({})[-1].english == "我看399书。"
    with pytest.raises(OSError, match="once"):
        wait_for(worker.go_on)
    wait_for(lambda: worker.go_on() or worker.job.is_finished)
    assert worker.job.rows({})[-1].english == "I read 399 book."


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.srt", "a.docx"])
def test_a_glance_has_the_first_sentences(name):
    lines = [f"我看{number}书。" for number in range(3000)]
    made = {"a.srt": srt(*lines[:999]).encode(), "a.docx": docx("".join(map(paragraph, lines)))}
    data = made.get(name, "\n\n".join(lines).encode())
    first = [s.source for s in Opened.file(data, name, "zh-en", is_glance=True).segments]
    assert 20 < len(first) < 2500 and first[:20] == lines[:20]


def test_both_languages_hold_no_formula_and_read_back():
    refused = NmtError("Too long.")
    rows = [
        Row(1, "=猫", refused, "=SUM(A1)"),
        Row(2, "狗<a>&", refused, "@dog"),
        Row(3, "长", refused),
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(bilingual.workbook(rows, "zh-en"))).active
    assert [cell.value for cell in sheet[2]] == ["=猫", "=SUM(A1)", "Corrected"]
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert sheet["C4"].value == "Not translated"
    pairs = parse_corpus(bilingual.memory(rows[::2], "zh-en"), "a.tmx").pairs
    assert pairs == [Pair("=猫", "=SUM(A1)")]


def test_the_desk_keeps_each_key(home):
    for key, value in ("a", "1"), ("b", "2"), ("a", ""):
        desk.put(key, value)
    assert desk.load() == {"b": "2"}
    (home / ".document/work.json").write_text("[")
    with pytest.raises(NmtError, match="damaged"):
        desk.put("a", "1")
    assert (home / ".document/work.json").read_text() == "["


@pytest.fixture
def command(nmt, monkeypatch, tmp_path):
    """Runs `translate --file` on a new file, with the model that goes word by word."""
    monkeypatch.setattr(Translator, "load", lambda _: Model())

    def translate(name, data, *arguments):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return nmt("translate", "--file", tmp_path / name, *arguments)

    return translate


def test_the_command_prints_a_line_for_each_line(nmt, tmp_path, shipped):
    (file := tmp_path / "a.txt").write_text(
        f"我喜欢猫。\n\nHello\n{'猫，' * 101}。我喜欢猫。\n", "utf-8"
    )
    code, out, notes = nmt("translate", "--file", file)
    cats = shipped.translate("我喜欢猫。").text
    assert (code, out) == (0, f"{cats}\n\nHello\n{'猫，' * 101}。 {cats}\n")
    assert notes.startswith("Sentence 2: A sentence has 203 words")
    assert "Not translated: sentence 2." in notes


def test_the_command_writes_the_format_that_came_in(command, tmp_path):
    assert command("a.srt", SRT)[1] == "I like cats.\n- you word\n- OK\n"
    for name in ("b.srt", "b.xlsx", "b.tmx"):
        assert command("a.srt", SRT, "--output", tmp_path / name) == (0, "", "")
    assert (tmp_path / "b.srt").read_text("utf-8") == srt("<i>I like cats.</i>", "- you word\n- OK")
    assert openpyxl.load_workbook(tmp_path / "b.xlsx").active["B2"].value == "I like cats."
    assert "<seg>I like cats.</seg>" in (tmp_path / "b.tmx").read_text("utf-8")
    assert (
        command("a.docx", docx(paragraph("猫")), "--both", "--output", tmp_path / "b.docx")[0] == 0
    )
    assert outline((tmp_path / "b.docx").read_bytes()) == ["猫", "cats"]


@pytest.mark.parametrize(
    ("name", "output", "cause"),
    [
        ("a.srt", "a.srt", "overwrite"),
        ("a.srt", "b.docx", "cannot become .docx"),
        ("a.docx", "b.pdf", "cannot become .pdf"),
        ("a.docx", "b.xyz", "cannot become .xyz"),
        ("a.pdf", "b.pdf", "Name a .docx, .txt"),
        ("a.txt", "b.doc", "cannot become .doc"),
        ("a.md", "b.txt", "is empty"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(command, tmp_path, name, output, cause):
    data = "" if name == "a.md" else SRT
    code, out, note = command(name, data, "--output", tmp_path / output)
    assert (code, out, note.count("\n")) == (1, "", 1) and cause in note
    assert [path.read_text("utf-8") for path in tmp_path.glob("?.*")] == [data]


def test_the_command_says_what_is_probably_wrong_and_what_is_left(command, monkeypatch):
    class Doubtful(Model):
        def _sentence(self, text):
            return replace(super()._sentence(text), verdict="poor" if "狗" in text else "good")

    monkeypatch.setattr(Translator, "load", lambda _: Doubtful())
    assert command("a.md", "猫。狗。看狗。\n\n    茶")[2].splitlines() == [
        "Probably wrong: 2 of 3 sentences.",
        "  2: 狗。",
        "  3: 看狗。",
        "Not translated: Code, formulas and fields (1): 茶",
    ]
