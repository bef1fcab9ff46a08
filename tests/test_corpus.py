"""Files as people save them. The sentences are model-written."""

import csv
import gzip
import io
import json
import random
import zipfile

import openpyxl
import pytest

from nmt import NmtError
from nmt.corpus import (
    Corpus,
    Pair,
    files,
    general_pairs,
    hold_out,
    hsk_corpus,
    parse_corpus,
    without,
)
from nmt.corpus.audit import audit
from nmt.corpus.split import sentence_key
from nmt.text.languages import Languages

PAIRS = [
    Pair("我的猫在窗台上睡觉。", "My cat sleeps on the windowsill."),
    Pair("你好，老师！", "Hello, teacher!"),
    Pair("他说：“快走。”", '"Hurry," he said.'),
    Pair("這是一個舊的水壺。", "This is an old kettle."),
    Pair("门开着；灯亮着。", "The door is open; the light is on."),
    Pair("她只写了一半。", '"She wrote only half.'),
    Pair("中文", "Chinese"),
    Pair("我们明天去爬山吧。", "Let's climb the hill tomorrow."),
]
FLIPPED = [pair[::-1] for pair in PAIRS]


def tsv(rows, end="\n"):
    return "".join("\t".join(map(str, row)) + end for row in rows)


def excel(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(list(row))
    book.save(data)
    return data.getvalue()


def read(content, languages="zh-en"):
    return parse_corpus(content.encode() if isinstance(content, str) else content, "f", languages)


SAVED = {
    "Chinese first": tsv(PAIRS),
    "English first": tsv(FLIPPED),
    "CRLF": tsv(PAIRS, "\r\n"),
    "CR": tsv(PAIRS, "\r"),
    "empty rows": tsv(PAIRS, "\n\n\t\n"),
    "spaces": tsv((f" {zh}\u3000", f"{en}\xa0") for zh, en in PAIRS),
    "credits": tsv((*p, f"CC-BY 2.0 Attribution: #{i}") for i, p in enumerate(FLIPPED)),
    "ids": tsv((i, zh, f"s{i}", en) for i, (zh, en) in enumerate(PAIRS)),
    "labels": tsv(("easy", *pair) for pair in PAIRS),
    "pinyin": tsv((zh, f"wǒ de māo {'a' * i}", en) for i, (zh, en) in enumerate(PAIRS)),
    "named notes": tsv([("Notes", "中文", "English"), *((en[::-1], zh, en) for zh, en in PAIRS)]),
    "header twice": tsv([("zh", "en"), *PAIRS[:4], ("zh", "en"), *PAIRS[4:]]),
    "title": excel([("Week one", ""), ("", ""), ("Chinese", "English"), *PAIRS], delimiter=";"),
    "sep line": "sep=;\n" + excel([("source", "target"), *PAIRS], delimiter=";"),
    "all quoted": excel(FLIPPED, quoting=csv.QUOTE_ALL),
    "line break in a cell": excel((zh, en.replace(" on ", "\non ")) for zh, en in PAIRS),
    "Unicode text": excel(PAIRS, delimiter="\t").encode("utf-16"),
    **{
        encoding: excel([("中文", "英文"), *PAIRS]).encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "gbk", "gb18030", "utf-16", "utf-16-be")
    },
    "flat JSON": jsonl({"id": i, "english": en, "chinese": zh} for i, (zh, en) in enumerate(PAIRS)),
    "nested JSON": jsonl({"id": "7", "translation": {"en": en, "zh": zh}} for zh, en in PAIRS),
    "JSON array": json.dumps([{"a": zh, "b": en} for zh, en in PAIRS], indent=1),
    "xlsx": workbook(
        Notes=[("Read me",)],
        Pairs=[("Title",), (), ("No.", "英语", "汉语"), *((1, *p) for p in FLIPPED)],
    ),
    "gzip": gzip.compress(tsv(PAIRS).encode()),
    "zip": zipped({"_about.txt": "x", "d/cmn.txt": tsv(FLIPPED), "__MACOSX/d/._cmn.txt": "x"}),
    "zipped xlsx": zipped({"a.xlsx": workbook(Pairs=PAIRS)}),
    "two files": zipped(
        {
            "README": "x",
            "T.en": tsv(p[1:] for p in PAIRS),
            "T.cmn": tsv(p[:1] for p in PAIRS),
            "T.xml": "x",
        }
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_pairs(form):
    assert read(SAVED[form])[1:3] == (PAIRS, [])


def test_big5():
    pairs = [
        Pair("這是一個舊的水壺。", "This is an old kettle."),
        Pair("我們明天去爬山。", "We climb tomorrow."),
    ]
    assert read(excel(pairs).encode("cp950")).pairs == pairs


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "gbk") for text in ("谢谢你", "你好", "再见！", "早上好", "請坐")),
        *((text, "cp950") for text in ("謝謝你", "早安", "好～我們走吧。")),
        ("佢哋喺屋企。我們明天再見吧。", "big5hkscs"),
        ("我們明天再見吧。" * 20 + "佢哋喺屋企。", "big5hkscs"),
    ],
    ids=range(10),
)
def test_a_short_or_a_hong_kong_file_is_read_in_its_encoding(text, encoding):
    data = f"{text}\n".encode(encoding)
    assert files.decode(data, "f", Languages.of("zh-en"), None)[0] == f"{text}\n"


def test_bytes_that_are_common_characters_in_two_encodings_get_a_question():
    data = "好\n".encode("gbk")  # 疑 in Big5
    with pytest.raises(NmtError, match="tell GBK from Big5"):
        files.decode(data, "f", Languages.of("zh-en"), None)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("order", [1, -1])
def test_another_language_pair(encoding, order):
    pairs = [
        Pair("The café is closed.", "Le café est fermé."),
        Pair("It is the end of summer.", "C’est la fin de l’été."),
    ]
    assert read(tsv(pair[::order] for pair in pairs).encode(encoding), "en-fr").pairs == pairs


def test_bad_rows_are_told_by_line():
    corpus = read(
        tsv(PAIRS) + "no tab\n\n\tOnly English.\n猫\t狗\n猫\t#N/A\n" + "猫" * 201 + "\tCats.\n"
    )
    assert corpus.pairs == PAIRS
    assert corpus.skipped == [
        (9, "only one column"),
        (11, "the Chinese is empty"),
        (12, "no English in the English column"),
        (13, "no English in the English column"),
        (14, "more than 200 characters of Chinese"),
    ]


def test_a_bad_csv_row_costs_only_itself():
    corpus = read('猫,"A cat.\n' + excel(PAIRS) + "是的，谢谢。,Yes, thanks.\n")
    assert corpus.pairs == PAIRS
    assert [(line, reason[:14]) for line, reason in corpus.skipped] == [
        (1, "a quotation ma"),
        (10, "too many cells"),
    ]


REFUSED = {
    "is empty": b"",
    "no row with two sentences": tsv(pair[:1] for pair in PAIRS),
    "no column of Chinese": tsv((en, en) for _, en in PAIRS),
    "no column of English": tsv((zh, zh) for zh, _ in PAIRS),
    "question marks": excel(PAIRS).encode("ascii", "replace"),
    "columns 2 and 3 could each be the English": tsv((zh, en, en[::-1]) for zh, en in PAIRS),
    "several sheets": workbook(A=PAIRS, B=PAIRS),
    "holds: a.tsv, b.tsv": zipped({"a.tsv": tsv(PAIRS), "b.tsv": tsv(PAIRS)}),
    "have 2 and 1 lines": zipped({"t.zh": "猫\n狗\n", "t.en": "Cat\n"}),
    "cut short": SAVED["gzip"][:-20],
    "damaged": SAVED["xlsx"][:-50],
    "not text": random.Random(0).randbytes(999),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(NmtError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"a": data})])
def test_the_size_limit_counts_unpacked_bytes(pack, monkeypatch):
    monkeypatch.setattr(files, "MAX_CORPUS_BYTES", 10**6)
    with pytest.raises(NmtError, match="limit of 1 MB"):
        read(pack(b"a" * (10**6 + 1)))


def test_the_limit_on_pairs(monkeypatch):
    monkeypatch.setattr(files, "MAX_CORPUS_PAIRS", 16)
    assert len(read(tsv([("zh", "en"), *PAIRS * 2], "\n\n")).pairs) == 16
    for copies in (3, 30):
        with pytest.raises(NmtError, match="limit of 16 pairs"):
            read(tsv(PAIRS * copies))


def test_held_out_pairs_share_no_sentence_and_never_change():
    pairs = [
        Pair(f"{zh}{n}", f"{en} {n}")
        for n in range(60)
        for zh, en in [("貓", "Cat"), ("猫！", "Puss"), ("咪", "puss,")]
    ]
    split = hold_out(pairs)
    assert list(map(len, split)) == [153, 9, 18]
    keys = [{sentence_key(sentence) for pair in part for sentence in pair} for part in split]
    assert sum(map(len, keys)) == len(set.union(*keys))
    assert hold_out(pairs[::-1] * 2) == split


def test_too_few_pairs():
    with pytest.raises(NmtError, match="needs 10 pairs"):
        hold_out(PAIRS)


def test_retrain_never_trains_on_the_general_sentences():
    assert without(general_pairs(), hsk_corpus().pairs) == general_pairs()


def test_audit(vocabulary):
    pairs = [Pair("我喜欢刺猬。", "I like hedgehogs."), Pair("你好", "Hi"), Pair("你好", "Hi")]
    found = audit(Corpus("f", pairs, []), vocabulary.source, vocabulary)
    assert (found.duplicates, found.lengths) == (1, {"1-5": 2, "6-10": 1})
    assert (found.new_share, found.new_words) == (1 / 5, ["刺猬"])
