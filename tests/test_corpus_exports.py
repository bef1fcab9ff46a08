"""Other programs' exports, doubtful files, and the flags that settle them (model-written)."""

import io
import json
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_corpus import PAIRS, excel, jsonl, read, tsv, workbook, zipped

from nmt import NmtError
from nmt.corpus import Choices, Pair, parse_corpus

PLAIN = [
    Pair("雨停了。", "The rain has stopped."),
    Pair("好的，马上来。", "Fine, I am coming."),
    Pair("桥很窄。", "The bridge is narrow."),
    Pair("谁在唱歌？", "Who is singing?"),
]
READINGS = ["Yu ting le.", "Hao de, mashang lai.", "Qiao hen zhai.", "Shei zai changge?"]
WORDS = [Pair("图书馆", "library"), Pair("风筝", "kite"), Pair("火车", "train")]
CARDS = [
    ("Hanzi", "Pinyin", "Meaning", "Example", "Translation"),
    ("雨", "yǔ", "rain", *PLAIN[0]),
    ("桥", "qiáo", "bridge", *PLAIN[2]),
]


def chosen(content, **choices):
    data = content.encode() if isinstance(content, str) else content
    return parse_corpus(data, "f", "zh-en", Choices(**choices))


def parquet(records):
    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), data)
    return data.getvalue()


def tmx(units):
    body = "".join(
        f'<tu><tuv xml:lang="en-US"><seg>{en}</seg></tuv>'
        f'<tuv xml:lang="zh-CN"><seg>{zh}</seg></tuv></tu>'
        for zh, en in units
    )
    return f'<?xml version="1.0"?>\n<tmx version="1.4"><header/><body>{body}</body></tmx>'


def subtitles(cues):
    return "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},500\n" + "\n".join(lines) + "\n\n"
        for n, lines in enumerate(cues, 1)
    )


EXPORTS = {
    "triple bar": "".join(f"{zh} ||| {en}\n" for zh, en in PLAIN),
    "Anki": "#separator:tab\n#html:true\n"
    + tsv(
        (f"<b>{zh}</b>[sound:{n}.mp3]", f"{READINGS[n]}<div>{en.replace(' ', '&nbsp;')}</div>")
        for n, (zh, en) in enumerate(PLAIN)
    ),
    "older Anki": tsv((zh, f"{en}<br>{READINGS[n]}") for n, (zh, en) in enumerate(PLAIN)),
    "toneless pinyin": tsv((zh, READINGS[n], en) for n, (zh, en) in enumerate(PLAIN)),
    "Excel's line end": workbook(
        A=[(zh + "_x000D_", en.replace(" ", "_x000D_\n", 1)) for zh, en in PLAIN]
    ),
    "TMX": tmx((zh, f"<bpt>&lt;b&gt;</bpt>{en}<ept>&lt;/b&gt;</ept>") for zh, en in PLAIN),
    "TMX in UTF-16": tmx(PLAIN).encode("utf-16"),
    "SRT": subtitles((zh[:2], zh[2:], f"<i>{en}</i>") for zh, en in PLAIN),
    "WebVTT": "WEBVTT\n\n" + subtitles(PLAIN).replace(",000", ".000").replace(",500", ".500"),
    "Parquet": parquet([{"id": 1, "translation": {"en": en, "zh": zh}} for zh, en in PLAIN]),
    "two texts": zipped({"a.txt": tsv(p[1:] for p in PLAIN), "b.txt": tsv(p[:1] for p in PLAIN)}),
    "JSON lists": json.dumps([pair[::-1] for pair in PLAIN]),
    "indented JSON lists": "[\n" + ",\n".join(map(json.dumps, PLAIN)) + "\n]",
    "JSON Lines of lists": jsonl(PLAIN),
    "JSON in an object": json.dumps({"version": 1, "data": [p._asdict() for p in PLAIN]}, indent=1),
    "JSON as a glossary": json.dumps(dict(PLAIN), indent=1),
    "instructions": json.dumps(
        [{"task": "请翻译", "q": zh, "a": en} for zh, en in PLAIN], indent=1
    ),
    "WebVTT with names, notes and tags": "WEBVTT - a film\n\nSTYLE\n::cue { color: red }\n\n"
    + "".join(
        f"cue-{n}\n00:0{n}.000 --> 00:0{n}.500 line:0\n<v Li>{zh}</v>\n"
        f"{en.replace(',', '&#44;')}\n\nNOTE a comment\n\n"
        for n, (zh, en) in enumerate(PLAIN)
    ),
    "headed columns beside notes": tsv(
        [("Chinese", "English", "Notes"), *((zh, en, "long " * 9 + en) for zh, en in PLAIN)]
    ),
    "language codes": tsv(("eng", "zho_Hans", en, zh) for zh, en in PLAIN),
    "a long gap": tsv((zh, en.replace(" ", " " * 20_000, 1)) for zh, en in PLAIN),
    "a wide row": tsv([*PLAIN[:3], (*PLAIN[3], *[""] * 20_000, "x")]),
}


@pytest.mark.parametrize("form", EXPORTS)
def test_an_export_gives_clean_pairs(form):
    assert read(EXPORTS[form])[1:3] == (PLAIN, [])


def test_a_word_list_in_both_scripts():
    old = ["圖書館", "風箏", "火車"]
    pleco = tsv(
        (f"{zh}[{old[n].replace('火', '-')}]", "a1 b2", en) for n, (zh, en) in enumerate(WORDS)
    )
    assert read("//Places\n" + pleco)[1:3] == (WORDS, [(1, "only one column")])
    assert read(tsv((zh, old[n], en) for n, (zh, en) in enumerate(WORDS))).pairs == WORDS


def test_markup_in_ordinary_sentences_stays():
    pairs = [*PLAIN, Pair("用<br>换行[可选]", "Break lines with <br> & go on")]
    assert read(tsv(pairs)).pairs == pairs


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    "row", [Pair("学中文", "learn English"), Pair("英文很难", "Chinese is fun")]
)
def test_a_sentence_that_names_languages_is_no_header(row, place):
    pairs = [*PLAIN[:place], row, *PLAIN[place:]]
    assert read(tsv(pairs))[1:4] == (pairs, [], ())


def test_a_pair_above_the_header_is_listed():
    corpus = read(tsv([("Week one", ""), PLAIN[0], ("中文", "English"), *PLAIN[1:]]))
    assert corpus[1:4] == (PLAIN[1:], [(2, "it stands above the columns' headings")], (1, 3))


@pytest.mark.parametrize("separator", [" ||| ", "|", "\t"])
def test_a_quotation_over_two_lines_joins_nothing(separator):
    pairs = [Pair("“天黑了。", '"It is dark.'), Pair("走吧。”", 'Let us go."'), *PLAIN]
    assert read("".join(separator.join(pair) + "\n" for pair in pairs)).pairs == pairs


def test_in_a_csv_file_such_a_line_is_listed():
    corpus = read('天黑了。,"It is dark.\n走吧。,Let us go."\n' + excel(PLAIN))
    assert [line for line, _ in corpus.skipped] == [1] and len(corpus.pairs) == 5


def far_row():
    book = zipfile.ZipFile(io.BytesIO(workbook(A=PLAIN)))
    far = b'<row r="2000000000"><c r="A2000000000"><v>1</v></c></row></sheetData>'
    return zipped({n: book.read(n).replace(b"</sheetData>", far) for n in book.namelist()})


REFUSED = {
    "1 Hanzi; 2 Pinyin; 3 Meaning; 4 Example; 5 Translation": excel(CARDS),
    "could each be the Chinese": excel(row[:1] + row[3:] for row in CARDS),
    "columns 1 and 3 could each": tsv(
        [
            ("Word", "English", "Chinese sentence", "Sentence meaning"),
            *((row[0], *row[2:]) for row in CARDS[1:]),
        ]
    ),
    "only a space divides": "".join(f"{zh} {en}\n" for zh, en in PLAIN),
    "Put a tab": "".join(f"{en} {zh}\n" for zh, en in PLAIN),
    r"several sheets \(A, B\)": workbook(A=PLAIN, B=[(zh[::-1], zh, en) for zh, en in PLAIN]),
    "past Excel's last": far_row(),
    "not valid XML": tmx(PLAIN)[:-9],
    "not valid JSON": json.dumps(PLAIN)[:-9],
    "damaged Parquet": EXPORTS["Parquet"][:-30],
    "no row with two": subtitles(pair[:1] for pair in PLAIN),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_doubtful_file_is_refused_with_its_cause(cause):
    with pytest.raises(NmtError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize("columns", [("4", "5"), ("example", "Translation"), ("Example", "5")])
def test_columns_by_number_or_heading(columns):
    corpus = chosen(excel(CARDS), columns=columns)
    assert corpus[1:3] == ([PLAIN[0], PLAIN[2]], [])
    assert corpus.columns == ("4 Example", "5 Translation")


def test_columns_by_key():
    records = jsonl({"t": {"zh": zh, "en": en, "fr": "Non"}, "note": zh[::-1]} for zh, en in PLAIN)
    assert chosen(records, columns=("zh", "t.en")).pairs == PLAIN


@pytest.mark.parametrize(
    ("content", "choices", "cause"),
    [
        (excel(CARDS), {"columns": ("1", "9")}, "1,9 does not name.*5 Translation"),
        (excel(CARDS), {"columns": ("Hanzi", "1")}, "two different columns"),
        (excel(CARDS), {"columns": ("5", "4")}, "no Chinese in the Chinese column"),
        (workbook(A=PLAIN), {"sheet": "B"}, "Its sheets are: A"),
        (tsv(PLAIN), {"encoding": "klingon"}, "no known encoding"),
        (tsv(PLAIN), {"encoding": "hex"}, "no known encoding"),
        (tsv(PLAIN, "\r").encode() + b"\xff\tbad", {"encoding": "utf-8"}, "Line 5 of f is not"),
    ],
    ids=range(7),
)
def test_a_choice_that_does_not_fit(content, choices, cause):
    with pytest.raises(NmtError, match=cause):
        chosen(content, **choices)


def test_the_flags_and_what_the_audit_says(nmt, tmp_path):
    (file := tmp_path / "f").write_bytes(tsv([("伞", "umbrella"), ("先", "first")]).encode("gbk"))
    assert "Encoding: " in (report := nmt("corpus", file)[1]) and "needs 10 pairs" in report
    assert nmt("corpus", file, "--pairs", "--encoding", "GBK")[1] == "伞\tumbrella\n先\tfirst\n"
    file.write_bytes(workbook(Words=WORDS, Cards=CARDS))
    flags = "--sheet", "cards", "--columns", "1,3"
    assert nmt("corpus", file, "--pairs", *flags)[1] == "雨\train\n桥\tbridge\n"
    assert "Sheet: Cards\nColumns: 1 Hanzi and 3 Meaning\n" in nmt("corpus", file, *flags)[1]
    assert nmt("evaluate", file, *flags)[1].startswith("BLEU")
    assert "These have 2" in nmt("train", "--corpus", file, *flags)[2]
    assert "two columns with a comma" in nmt("corpus", file, "--columns", "1")[2]


CELLS = st.sampled_from(
    ["中文", "English", "学中文", "eng", "zho", "", "7", '"猫', 'cat"', "a, b", "[sound:a]", "#N/A"]
)
ROWS = st.lists(st.sampled_from(PAIRS) | st.lists(CELLS, min_size=1, max_size=4), max_size=12)
WRITERS = {
    "tsv": tsv,
    "csv": excel,
    # It opens quotation marks and closes none, or several lines would rightly be one row.
    "careless csv": lambda rows: "".join(",".join(row) + "\n" for row in rows).replace('t"', "t"),
    "bars": lambda rows: "".join(" ||| ".join(row) + "\n" for row in rows),
    "jsonl": lambda rows: jsonl(dict(zip("abcd", row, strict=False)) for row in rows),
    "xlsx": lambda rows: workbook(A=rows),
}


@pytest.mark.parametrize("form", WRITERS)
@given(ROWS)
def test_every_row_is_read_or_listed(form, rows):
    rows = [row for row in (*rows, *PLAIN) if any(row)]
    try:
        corpus = read(WRITERS[form](rows))
    except NmtError:
        return
    listed = [*corpus.headings, *(line for line, _ in corpus.skipped)]
    assert len(corpus.pairs) + len(set(listed)) == len(corpus.pairs) + len(listed) == len(rows)
    assert not any(rows[line - 1] in (*PLAIN, *PAIRS[:6]) for line in corpus.headings)
