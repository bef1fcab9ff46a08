from pathlib import Path

import pytest

from nmt import Lab, NmtError, Translator
from nmt.corpus import Pair
from nmt.documents import term_lines
from nmt.documents.glossary import Glossary
from nmt.documents.job import Job
from nmt.documents.memo import Memo
from nmt.text.markup.segments import Segment

ROWS = [
    line.split("\t")
    for line in Path(__file__).with_name("glossary.tsv").read_text("utf-8").splitlines()[1:]
]


def test_terms_are_used_with_no_training(shipped):
    glossary = Glossary(shipped, [Pair(*row[:2]) for row in ROWS])
    cases = [(*row[:2], sentence) for row in ROWS for sentence in row[2:]]
    results = glossary.translator.translate_all([sentence for *_, sentence in cases])
    missed = [
        (term, result.sentences[0])
        for (term, english, _), result in zip(cases, results, strict=True)
        if not all(word in result.text.lower() for word in english.lower().split())
    ]
    assert len(cases) == 100 and len(missed) <= 10
    for term, sentence in missed:  # unless it stood within a longer word
        assert term not in sentence.source or term in sentence.cautions[-1]


def test_a_term_is_written_by_attention_and_the_lab_agrees(shipped):
    translator = Glossary(shipped, [Pair("靈石", "I/O stone")]).translator
    [sentence] = translator.translate("他买了灵石。").sentences
    row = sentence.attention[sentence.target.index("I/O")]
    assert "I/O stone" in sentence.text and sentence.source[row.index(max(row))] == "灵石"
    assert Lab(translator, "他买了灵石。").sentence.text == sentence.text
    assert "I/O" not in shipped.translate("他买了灵石。").text


def test_typed_terms():
    text = "模型 = model\n\n 词元\ttoken \n甲方：Party A\n高铁 bullet train\nT恤＝tee, shirt"
    assert [f"{a}|{b}" for a, b in term_lines.parse(text).pairs] == [
        *("模型|model", "词元|token", "甲方|Party A", "高铁|bullet train", "T恤|tee, shirt")
    ]


@pytest.mark.parametrize("line", ["狗", "狗 =", "= dog", "dog"])
def test_a_line_without_both_sides_costs_only_itself(line):
    terms = term_lines.parse(f"猫 = cat\n{line}\n鸟 = bird")
    assert terms.pairs == [("猫", "cat"), ("鸟", "bird")]
    assert [number for number, _ in terms.skipped] == [2]


def test_a_term_that_cannot_be_used_is_named(shipped):
    pairs = ["猫 a", "猫 b", "cat 猫", "你好。世界 hi", f"{'长' * 31} long"]
    glossary = Glossary(shipped, [Pair(*pair.split()) for pair in pairs])
    assert glossary.terms == {"猫": "a"}
    for note, cause in zip(
        glossary.notes, ("twice", "Chinese, then", "several", "long"), strict=True
    ):
        assert cause in note


def test_a_model_without_a_dictionary_says_so(toy):
    with pytest.raises(NmtError, match="no dictionary"):
        Glossary(Translator.load("toy"), [Pair("猫", "cat")])


def test_a_new_term_spoils_only_its_own_sentences(shipped):
    segments, memo = [Segment.of("我喜欢猫。"), Segment.of("我喜欢狗。")], Memo()
    Job(Glossary(shipped), segments, 5, memo).translate([1, 2])
    new = Job(Glossary(shipped, [Pair("狗", "hound")]), segments, 5, memo)
    new.translate([1, 2], recall_only=True)
    assert new.done == 1
    new.translate([2])
    assert "hound" in new.rows({})[1].english


def test_the_command_takes_a_glossary(nmt, tmp_path):
    (file := tmp_path / "terms.csv").write_bytes("English,中文\r\nhound,狗\r\n".encode("utf-8-sig"))
    assert "hound" in nmt("translate", "--glossary", file, "我有一只狗。")[1]
    assert "hound" in nmt("translate", "--glossary", file, stdin="我有一只狗。\n".encode())[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_the_command_takes_the_pages_lines(nmt, tmp_path, encoding):
    (file := tmp_path / "terms.txt").write_text("狗 = hound\r\n鸟\r\n猫＝lynx, wild", encoding)
    _, output, notes = nmt("translate", "--glossary", file, "我有一只狗。")
    assert "hound" in output and "Skipped line 2 of terms.txt" in notes


def test_a_typed_term_is_never_used_in_part(shipped):
    glossary = Glossary(shipped, term_lines.parse("獭 = " + "o" * 600).pairs)
    assert not glossary.terms and "too long" in glossary.notes[0]


@pytest.mark.parametrize("term", ["约翰·史密斯", "5G网络", "𠮷田", "卡拉OK", "3号线", "ＡＩ助手"])
def test_a_term_can_have_letters_digits_a_dot_or_a_rare_character(shipped, term):
    glossary = Glossary(shipped, [Pair(term, "Snarf")])
    [sentence] = glossary.translator.translate(f"我喜欢{term}。").sentences
    assert not glossary.notes and term in sentence.source and "Snarf" in sentence.text
