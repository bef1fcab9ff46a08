import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmt.corpus import Pair, parse_corpus
from nmt.documents import bilingual, desk, markdown
from nmt.documents.layout import Layout
from nmt.documents.reader import read_document
from nmt.documents.rows import Row
from nmt.errors import NmtError
from nmt.text.languages import Languages

SRT = "1\n00:00:01,000 --> 00:00:02,500\n<i>我喜欢猫。</i>\n\n"
SRT += "2\n00:00:03,000 --> 00:00:04,000\n- 你好\n- OK\n\n"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def docx(body, **others):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, inner in {"document": f"<w:body>{body}</w:body>", **others}.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="{WORD}">{inner}</w:{name}>')
        archive.writestr("word/media/image1.png", b"picture")
    return file.getvalue()


def read(data, name):
    return read_document(
        data.encode() if isinstance(data, str) else data, name, Languages.of("zh-en")
    )


def rewritten(text, name):
    """With X for each sentence."""
    document = read(text, name)
    layout = Layout(document.paragraphs, "zh-en")
    return document.write(layout.filled("X" * len(layout.sentences)))


def test_lines_keep_their_shape_and_other_lines_stay():
    layout = Layout(["我来了。你呢？", "", "See *you*", "\u3000\u3000走吧", "  好"], "zh-en")
    assert layout.sentences == ["我来了。", "你呢？", "走吧", "好"]
    assert layout.filled("abcd") == ["a b", "", "See *you*", "c", "  d"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_text_as_people_save_it(encoding, ending):
    lines = ["今天天气很好，我们去公园散步吧。", "", "我喜欢猫，也喜欢狗。"]
    assert read(ending.join(lines).encode(encoding), "a.TXT").paragraphs == lines


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# 标题\n\n正文。正文。\n", "# X\n\nX X\n"),
        ("标题\n===\n", "X\n===\n"),
        ("- 一\n  1. 二\n- [x] 三\n> 四。\n> 五。", "- X\n  1. X\n- [x] X\n> X\n> X"),
        ("```\n# 注释\n```\n\n    代码\n\n好", "```\n# 注释\n```\n\n    代码\n\nX"),
        ("---\ntitle: 猫\n---\n猫", "---\ntitle: 猫\n---\nX"),
        ("| 猫 | 猫 |\n|---|---|\n| a\\|b | 狗\\|鸟 |", "| X | X |\n|---|---|\n| a\\|b | X |"),
        ("一句话写在，\n两行里。\n下一句。", "X\nX"),
        ("**重要**\n\n很**重要**的事", "**X**\n\nX"),
        ("**一**和**二**", "X"),
        ("[首页](a.md)\n\n见[这里](b.md)。", "[X](<a.md>)\n\nX [↗](<b.md>)"),
        ("见[这里][a]。\n\n[a]: c.md", "X [↗](<c.md>)\n\n[a]: c.md"),
        ("运行 `X` 和 `ls`。![图](i.png)", "`X` `ls` ![图](<i.png>)"),
        ("Plain *English*\n\n好", "Plain *English*\n\nX"),
    ],
)
def test_markdown_keeps_its_marks(source, expected):
    assert rewritten(source, "a.md").decode() == expected


@given(st.text("猫。 \t\n#>-*`|[]()\\<a1.", max_size=40))
def test_markdown_comes_back_unchanged_if_no_paragraph_changes(text):
    document = markdown.read(text)
    assert document.write(document.paragraphs).decode() == text


@given(st.text("a *_`[]()<>#-\\&;1.!~", min_size=1).filter(lambda text: text == text.strip()))
def test_a_correction_stays_text_in_markdown(text):
    assert markdown.read(markdown.read("猫").write([text]).decode()).paragraphs == [text]


def test_subtitles_keep_their_timings():
    assert rewritten(SRT, "a.srt").decode() == SRT.replace("<i>我喜欢猫。</i>", "X").replace(
        "- 你好", "X"
    )


def test_word_keeps_its_styles_and_loses_no_text():
    heading = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>'
    ruby = (
        f"<w:r><w:ruby><w:rt>{run('māo')}</w:rt><w:rubyBase>{run('猫')}</w:rubyBase></w:ruby></w:r>"
    )
    deleted = "<w:del><w:r><w:delText>不</w:delText></w:r></w:del>"
    data = docx(
        f"<w:p>{heading}{run('标题')}</w:p><w:p/>"
        f"<w:p>{run('我', '<w:b/>')}{deleted}{run('喜欢')}{ruby}<w:r><w:br/></w:r>{run('OK')}</w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('格')}</w:p></w:tc></w:tr></w:tbl>",
        footnotes=f"<w:p/><w:p>{run('注')}</w:p>",
    )
    assert read(data, "a.docx").paragraphs == ["标题", "", "我喜欢猫", "OK", "格", "注"]
    written = rewritten(data, "a.docx")
    assert read(written, "a.docx").paragraphs == ["X", "", "X", "OK", "X", "X"]
    with zipfile.ZipFile(io.BytesIO(written)) as archive:
        body = archive.read("word/document.xml").decode()
        assert heading in body and "<w:tbl>" in body and "māo" not in body
        assert archive.read("word/media/image1.png") == b"picture"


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


def test_the_command_prints_a_line_for_each_line(nmt, tmp_path):
    (file := tmp_path / "a.txt").write_text(
        f"我喜欢猫。\n\nHello\n{'猫，' * 101}。我喜欢猫。\n", "utf-8"
    )
    code, out, notes = nmt("translate", "--file", file)
    assert (code, out) == (0, f"I like cats.\n\nHello\n{'猫，' * 101}。 I like cats.\n")
    assert notes.startswith("Sentence 2: A sentence has 203 words")


def test_the_command_writes_the_format_that_came_in(nmt, tmp_path):
    (file := tmp_path / "a.srt").write_text(SRT, "utf-8")
    assert nmt("translate", "--file", file)[1].splitlines()[::2] == ["I like cats.", "- OK"]
    for name in ("b.srt", "b.xlsx", "b.tmx"):
        assert nmt("translate", "--file", file, "--output", tmp_path / name)[:2] == (0, "")
    assert "00:00:02,500\nI like cats.\n" in (tmp_path / "b.srt").read_text("utf-8")
    assert openpyxl.load_workbook(tmp_path / "b.xlsx").active["B2"].value == "I like cats."
    assert "<seg>I like cats.</seg>" in (tmp_path / "b.tmx").read_text("utf-8")
    for output, cause in (file, "overwrite"), (tmp_path / "b.docx", "cannot become"):
        code, _, note = nmt("translate", "--file", file, "--output", output)
        assert code == 1 and cause in note
    assert file.read_text("utf-8") == SRT


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.md", b"\xef\xbb\xbf\r\n", "is empty"),
        ("a.docx", docx("<w:p/>"), "is empty"),
        ("a.txt", b"Hello", "no Chinese"),
        ("a.txt", "猫".encode() * 100_001, "100,000 characters"),
        ("a.srt", b"1" * 4_000_000, "100,000 characters"),
        ("a.docx", docx(f"<w:p>{run('猫' * 100_001)}</w:p>"), "100,000 characters"),
        ("a.txt", bytes(range(256)) * 9, "not text"),
        ("a.docx", docx(f"<w:p>{run('猫')}</w:p>")[:-40], "damaged"),
        ("a.docx", docx("<w:p>"), "damaged"),
        ("a.docx", "猫".encode(), "not a Word file"),
        ("a.srt", SRT.replace("03,000 -->", "03,000 ->").encode(), "damaged"),
        ("a.srt", "我喜欢猫。".encode(), "not SubRip"),
        ("a.pdf", b"%PDF", "not a .txt"),
    ],
    ids=range(14),
)
def test_a_bad_file_gets_one_line(nmt, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    code, out, note = nmt("translate", "--file", tmp_path / name)
    assert (code, out, note.count("\n")) == (1, "", 1) and cause in note
