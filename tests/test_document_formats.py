"""Each format's own traps, with a model that translates word by word."""

import resource
import shutil
import subprocess
import sys
import zipfile
from io import BytesIO

import pypdfium2
import pytest
from documents import (
    HAN,
    Model,
    ass,
    docx,
    epub,
    field,
    member,
    opened,
    outline,
    paragraph,
    pdf,
    run,
    sources,
    srt,
    translated,
    vtt,
    zipped,
)
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from markdown_it import MarkdownIt
from toy import ROOT

from nmt.errors import NmtError

BOLD, STRUCK, HIDDEN = "<w:b/>", "<w:strike/>", "<w:vanish/>"
RAISED = '<w:vertAlign w:val="superscript"/>'
NOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>'


def backwards():
    return Model(backwards=True)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("我看书。他看书。\n\nSee *you*\n  猫", "I read book. he read book.\n\nSee *you*\n  cats"),
        ("{{ID}}喜欢%s和{count}。", "{{ID}} like %s and {count}."),
        ("我看{{a?b}}和%(n)d和${x}。", "I read {{a?b}} and %(n)d and ${x}."),
        ("猫\t狗", "cats\tdogs"),
        ("第十二章 猫", "Chapter 12 cats"),
        ("第3条：我看书。", "Article 3: I read book."),
        ("第一章", "Chapter 1"),
        ("一、猫\n（二）狗", "1. cats\n(2) dogs"),
        ("图 2-1 猫", "Figure 2-1 cats"),
        ("目  录", "Contents"),
        ("北　　京：____", "Beijing:____"),
        ("♪ 我喜欢你 ♪", "♪ I like you ♪"),
        ("[猫]", "[cats]"),
    ],
)
def test_plain_text(source, expected):
    assert translated(source, "a.txt") == expected


@pytest.mark.parametrize("text", ["3.5 米", "5 个猫", "2024 年", "第一章的猫。", "3 猫和狗。"])
def test_a_number_that_counts_is_the_models_to_read(text):
    translated(text, "a.txt", model := Model())
    assert model.read == [text]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("我喜欢**猫**。", "**cats** like I."),
        ("[我*喜欢*](a.md '书')猫。", "cats [*like* I](a.md 'book')."),
        ("我喜欢茶[^1]。\n\n[^1]: 猫", "tea[^1] like I.\n\n[^1]: cats"),
        ("我看`a_b`和$x_1$。", "$x_1$ and `a_b` read I."),
        (
            "我看<a href='x'>书</a><br>10<sup>3</sup>猫",
            "<a href='x'>book</a> read I<br>cats 10<sup>3</sup>",
        ),
        ("看H<small>2</small>O。", "H<small>2</small>O read."),
        ("## 2.1 看 pip", "## 2.1 pip read"),
        ("我看~~狗~~猫。", "~~dogs~~ cats read I."),
    ],
)
def test_spans_and_atoms_follow_their_words(source, expected):
    assert translated(source, "a.md", backwards()) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("猫\n===\n", "cats\n===\n"),
        (
            "- 猫\n  1. 狗\n- [x] 茶\n> 猫。\n> 狗。",
            "- cats\n  1. dogs\n- [x] tea\n> cats.\n> dogs.",
        ),
        ("```\n# 猫\n```\n\n    猫\n\n猫", "```\n# 猫\n```\n\n    猫\n\ncats"),
        ("---\ntitle: 猫\n---\n猫", "---\ntitle: 猫\n---\ncats"),
        ("---\n\n猫\n\n---\n", "---\n\ncats\n\n---\n"),
        (
            "| 猫 | 猫 |\n|-|-|\n| a\\|b | 看`a\\|b` |",
            "| cats | cats |\n|-|-|\n| a\\|b | read `a\\|b` |",
        ),
        ("我喜欢，\n猫。\n狗。", "I like, cats.\ndogs."),
        ("猫\\\n狗  \n茶", "cats\\\ndogs  \ntea"),
        ("**猫：**我看书。", "**cats:** I read book."),
        ("~~我看书。~~他看书。", "~~I read book.~~ he read book."),
        ("看[猫]。\n\n[猫]: c.md '狗'", "read [cats][猫].\n\n[猫]: c.md 'dogs'"),
        ("[![猫](i.png)](b) 看<https://a.b/c>。", "[![cats](i.png)](b) read <https://a.b/c>."),
        (
            "[猫](#猫) [狗](#q)\n\n# 猫\n# 狗 {#q}",
            "[cats](#cats) [dogs](#q)\n\n# cats\n# dogs {#q}",
        ),
        ("[a](#%E7%8C%AB-1)\n\n# 猫\n# 猫", "[a](#cats-1)\n\n# cats\n# cats"),
        (
            "::: tip 猫\n狗\n:::\n\n> [!tip] 猫\n> 狗",
            "::: tip cats\ndogs\n:::\n\n> [!tip] cats\n> dogs",
        ),
        ('!!! note "猫"\n\n    狗', '!!! note "cats"\n\n    dogs'),
        ("$$\n猫\n$$\n\n<p>\n  <b>猫</b>\n</p>", "$$\n猫\n$$\n\n<p>\n  <b>cats</b>\n</p>"),
        ("> <div>\n> 猫\n> </div>", "> <div>\n> cats\n> </div>"),
        ("看 {{ a | b }} 和 [[c_d]]", "read {{ a | b }} and [[c_d]]"),
        (
            "".join(f"{'  ' * n}- 猫\n" for n in range(30)),
            "".join(f"{'  ' * n}- cats\n" for n in range(30)),
        ),
    ],
)
def test_markdown_keeps_its_marks(source, expected):
    assert translated(source, "a.md") == expected


@given(st.text("a *_`[]()<>#-\\&;1.!~:=", min_size=1).map(lambda text: " ".join(text.split())))
def test_a_correction_stays_text_in_markdown_and_html(text):
    for name in "a.md", "a.html":
        written = translated("猫", name, corrections={"猫": text})
        page = (
            MarkdownIt().enable("strikethrough").render(written)
            if name == "a.md"
            else f"<p>{written}</p>"
        )
        assert etree.fromstring(page).text == (text or "cats")


@given(st.text("猫。 \t\n#>-*~`|[]()\\<a1.$!:/{}^", max_size=40))
def test_any_markdown_is_translated_or_listed(text):
    try:
        written = translated(text, "a.md")
    except NmtError as error:
        assert "猫" not in text or "nothing that can be translated" in str(error)
    else:
        left = opened(text, "a.md").untranslated or any(
            mark in text for mark in ("](", "]:", "[^", "<", ":::", "|", "!!!")
        )
        assert left or not HAN.search(written)


def test_html_changes_only_its_text():
    page = (
        '<!DOCTYPE html>\n<html lang="zh-CN"><meta charset=gbk><title>猫</title><style>p{}</style>'
        "<script>if (a<b) x='猫'</script><P CLASS=a>\n我喜欢\n<ruby>猫<rt>māo</rt></ruby>&nbsp;。"
        "<span hidden>狗</span><p><img alt='猫' src=i><input type=submit value=看><pre>茶</pre>"
        '<div translate="no">书</div>'
    )
    assert translated(page.encode("gbk", "ignore").replace(b"m\xa8\xa1o", b"mao"), "a.html") == (
        '<!DOCTYPE html>\n<html lang="en"><meta charset=utf-8><title>cats</title><style>p{}</style>'
        "<script>if (a<b) x='猫'</script><P CLASS=a>\nI like <ruby>cats</ruby>."
        '<span hidden>狗</span><p><img alt="cats" src=i><input type=submit value="read">'
        "<pre>茶</pre>"
        '<div translate="no">书</div>'
    )
    assert opened(page, "a.html").untranslated == {
        "Code, formulas and fields": ["if (a<b) x='猫'", "茶"],
        "Hidden text": ["狗"],
        "Text marked as not to be translated": ["书"],
    }


def test_an_epub_comes_back_as_one():
    note = '<a epub:type="noteref" xmlns:epub="e" href="#n">1</a>'
    book = translated(
        epub(["<h1>猫</h1>", f"<p>我喜欢茶{note}。</p>"], {"b/i.png": b"i"}), "a.epub", backwards()
    )
    first = zipfile.ZipFile(BytesIO(book)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)
    assert f'xml:lang="en"><body><p>tea{note} like I.</p>' in member(book, "b/c 1.xhtml").decode()
    assert b"Chapter 1 cats" in member(book, "b/toc.ncx") and member(book, "b/i.png") == b"i"
    assert b"book</dc:title><dc:language>en<" in member(book, "b/b.opf")


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["我喜欢", run("猫", BOLD), "。"], "<b:cats> like I."),
        (
            ["我看", f'<w:hyperlink r:id="link">{run("书")}</w:hyperlink>', "。"],
            "<hyperlink:book> read I.",
        ),
        (["我喜欢茶", NOTE, "。"], "tea<footnoteReference> like I."),
        (["看书。", NOTE, "看猫。"], "book read.<footnoteReference> cats read."),
        (["看10", run("6", RAISED), "猫"], "cats 10<vertAlign:6> read"),
        (["看10", run("6", '<w:position w:val="8"/>'), "猫"], "cats 10<position:6> read"),
        (["看3", "<w:r><w:noBreakHyphen/><w:t>5</w:t></w:r>"], "3<noBreakHyphen>5 read"),
        (["看", field("PAGE", "2"), "书"], "book {PAGE|2} read"),
        (["看", field("HYPERLINK a", "书"), "。"], "{HYPERLINK a|book} read."),
        (["看", "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>"], "<oMath:x> read"),
        (["看", run("狗", HIDDEN), "书。"], "book read<vanish:狗>."),
        (["看", run("狗", '<w:rStyle w:val="Secret"/>'), "书。"], "book read<rStyle:狗>."),
        (["看", run("狗", STRUCK), "猫。"], "<strike:dogs> cats read."),
        (
            [
                "看",
                "<w:del><w:r><w:delText>狗</w:delText></w:r></w:del>",
                f"<w:ins>{run('猫')}</w:ins>",
            ],
            "<del:dogs><ins:cats> read",
        ),
        (["书：", run("   ", "<w:u/>")], ": book <u:   >"),
        (
            [
                "看",
                f"<w:r><w:ruby><w:rt>{run('māo')}</w:rt><w:rubyBase>{run('猫')}</w:rubyBase></w:ruby></w:r>",
            ],
            "cats read",
        ),
        (["看喜", "<w:proofErr/>", run("欢", '<w:rFonts w:hint="eastAsia"/>')], "like read"),
    ],
)
def test_word_keeps_what_is_in_a_paragraph(parts, expected):
    styles = f'<w:style w:styleId="Secret"><w:rPr>{HIDDEN}</w:rPr></w:style>'
    [line] = outline(translated(docx(paragraph(*parts), styles=styles), "a.docx", backwards()))
    assert line == expected


def test_many_bookmarks_are_no_deep_nesting():
    starts, ends = (
        "".join(f'<w:bookmark{side} w:id="{n}"/>' for n in range(300)) for side in ("Start", "End")
    )
    [line] = outline(translated(docx(paragraph(starts, "猫", ends)), "a.docx"))
    assert line == "<bookmarkStart>" * 300 + "cats" + "<bookmarkEnd>" * 300


NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val='
    '"chineseCounting"/><w:lvlText w:val="第%1章"/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
NUMBERED = '<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>'


def test_word_has_text_in_many_parts():
    box = f"<w:txbxContent>{paragraph('狗')}</w:txbxContent>"
    drawing = (
        '<w:r><mc:AlternateContent><mc:Choice><w:drawing><wp:docPr descr="茶"/>'
        f"{box}</w:drawing></mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    emoji = f"<mc:Choice/><mc:Fallback>{run('😀')}</mc:Fallback>"
    emoji = f"<mc:AlternateContent>{emoji}</mc:AlternateContent>"
    bound = "<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr>"
    bound += f"<w:sdtContent>{paragraph('书')}</w:sdtContent></w:sdt>"
    data = docx(
        paragraph(NUMBERED, "猫", drawing, emoji) + bound,
        main="document2",
        extra={"word/media/a.png": b"i", "word/charts/chart1.xml": "<c><v>猫</v></c>"},
        numbering=NUMBERING,
        comments=paragraph("我"),
        footer=paragraph("他"),
    )
    assert sources(data, "a.docx") == ["猫", "狗", "书", "我", "他", "茶", "猫", "第%1章"]
    assert opened(data, "a.docx").untranslated == {"Any text in pictures": ["a.png"]}
    with zipfile.ZipFile(BytesIO(translated(data, "a.docx"))) as archive:
        text = b"".join(map(archive.read, archive.namelist())).decode()
    assert not HAN.search(text) and "dataBinding" not in text and "😀" in text
    assert '"decimal"/><w:lvlText w:val="Chapter %1"' in text


def test_plain_text_leaves_out_what_is_hidden_or_struck():
    data = docx(
        paragraph("看", run("狗", STRUCK), "猫", run("茶", HIDDEN)) + "<w:p/>" + paragraph("OK")
    )
    assert translated(data, "a.docx", suffix=".txt") == "read cats\n\nOK\n"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on the PATH")
def test_word_files_as_libreoffice_shows_them(tmp_path):
    footer = paragraph("看", field("PAGE", "9"), "和", field("NUMPAGES", "9"))
    data = docx(
        paragraph(NUMBERED, "猫")
        + paragraph(
            "我看",
            run("狗", HIDDEN),
            f'<w:hyperlink r:id="link">{run("书", BOLD)}</w:hyperlink>',
            NOTE,
            "。",
        )
        + '<w:sectPr><w:footerReference w:type="default" r:id="footer"/></w:sectPr>',
        numbering=NUMBERING,
        footer=footer,
        footnotes=f'<w:footnote w:id="1">{paragraph("茶")}</w:footnote>',
    )
    files = {
        "one": translated(data, "a.docx"),
        "both": translated(data, "a.docx", both=True),
        "pdf": translated(pdf([[(50, 500, 10, "我看书。")]]), "a.pdf"),
    }
    for name, content in files.items():
        (tmp_path / f"{name}.docx").write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "pdf",
        *(f"{n}.docx" for n in files),
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    shown = {
        name: "".join(
            pypdfium2.PdfDocument(tmp_path / f"{name}.pdf")[0]
            .get_textpage()
            .get_text_range()
            .split()
        )
        for name in files
    }
    assert shown["one"] == "Chapter1catsIreadbook1.1tearead1and1"
    assert shown["both"].startswith("第一章猫cats我看书1。Ireadbook.1茶tea看1和1")
    assert shown["pdf"] == "Ireadbook."


@pytest.mark.parametrize("make", [srt, vtt, ass])
def test_a_subtitles_sentence_is_translated_whole(make):
    name, newline = f"a.{make.__name__}", r"\N" if make is ass else "\n"
    cues = f"我不喜欢{newline}猫和狗。", "我看书，", "他看猫。", "茶"
    assert sources(make(*cues, gap=100), name) == ["我不喜欢猫和狗。", "我看书，他看猫。", "茶"]
    assert sources(make(*cues, gap=5000), name)[1:3] == ["我看书，", "他看猫。"]
    assert sources(make("我看书", "他看猫", gap=0), name) == ["我看书", "他看猫"]
    expected = f"I not like{newline}cats and dogs.", "I read book,", "he read cats.", "tea"
    assert translated(make(*cues, gap=100), name) == make(*expected, gap=100)
    assert translated(make("我看书，", "他看猫。", gap=0), name, both=True) == make(
        f"我看书，{newline}I read book,", f"他看猫。{newline}he read cats.", gap=0
    )


@pytest.mark.parametrize(
    ("make", "cue", "expected"),
    [
        (srt, "{\\an8}<i>我看<b>书</b></i>", "{\\an8}<i>I read <b>book</b></i>"),
        (srt, "- 我看书\n- 他看猫", "- I read book\n- he read cats"),
        (srt, "-我看书 -他看猫", "-I read book -he read cats"),
        (srt, "我看<Titanic>", "I read <Titanic>"),
        (srt, "我看书\n42", "I read book\n42"),
        (srt, "北京 --> 猫", "Beijing --> cats"),
        (srt, "猫\nThe cat", "cats\nThe cat"),
        (vtt, "<v Ann>我和<c.red>猫</c> &amp; 狗", "<v Ann>I and <c.red>cats</c> &amp; dogs"),
        (vtt, "我<00:00:00.500>看", "I <00:00:00.500>read"),
        (
            ass,
            r"{\pos(1,2)}我看{\c&HFF&}书{\r}和猫",
            r"{\pos(1,2)}I read {\c&HFF&}book{\r} and cats",
        ),
    ],
)
def test_subtitles_keep_their_styles_and_words(make, cue, expected):
    assert translated(make(cue), f"a.{make.__name__}").rstrip() == make(expected).rstrip()


def test_what_is_not_a_cues_text_stays():
    text = "WEBVTT x\n\nSTYLE\n::cue { color: red }\n\nNOTE 狗\n\n"
    text += "name\n00:01.000 --> 00:02.000 line:0\n猫\n"
    assert translated(text, "a.vtt") == text.replace("猫", "cats")
    assert opened(text, "a.vtt").untranslated == {"Text outside the cues": ["NOTE 狗"]}
    text = "7\n00:00:01,000 --> 00:00:02,000 X1:1 X2:2\n猫\n42"
    assert translated(text, "a.srt") == text.replace("猫", "cats")


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.txt", "猫。狗。\nOK", "猫。狗。\ncats. dogs.\nOK"),
        ("a.md", "# 猫\n> 看**书**[^1]", "# 猫<br>cats\n> 看**书**[^1]  \n> read **book**"),
        (
            "a.html",
            '<p><b id="a">猫</b></p>',
            '<p><b id="a">猫</b><br/><span lang="en"><b>cats</b></span></p>',
        ),
    ],
)
def test_both_languages(name, source, expected):
    assert translated(source, name, both=True) == expected


def test_a_pdf_comes_in_as_paragraphs():
    full = "我喜欢猫他喜欢狗" * 3 + "我看书和猫"

    def page(number, *lines):
        return [(50, 570, 8, "北京的书"), *lines, (190, 30, 8, f"- {number} -")]

    data = pdf(
        [
            page(
                1,
                (150, 520, 16, "猫和狗"),
                (70, 490, 10, full[:-1]),
                (50, 475, 10, "。"),
                (70, 460, 10, full[:-1]),
            ),
            page(
                2,
                (50, 520, 10, "茶。"),
                (70, 505, 10, "看10"),
                (90, 509, 6, "6"),
                (94, 505, 10, "猫。"),
            ),
        ]
    )
    assert sources(data, "a.pdf") == ["猫和狗", full[:-1] + "。", full[:-1] + "茶。", "看10⁶猫。"]
    assert opened(data, "a.pdf").untranslated == {"Running heads, which are left out": ["北京的书"]}
    assert translated(data, "a.pdf", suffix=".txt").endswith("tea.\nread 10⁶ cats.\n")
    assert b'"superscript"/></w:rPr><w:t xml:space="preserve">6<' in member(
        translated(data, "a.pdf"), "word/document.xml"
    )


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'00' * 32}>/U<{'00' * 32}>>>/ID[<00><00>]"
DRM = {"META-INF/encryption.xml": '<e><CipherReference URI="b/c%200.xhtml"/></e>'}
BAD = [
    ("a.txt", b"", "is empty"),
    ("a.md", b"\xef\xbb\xbf\r\n", "is empty"),
    ("a.docx", docx("<w:p/>"), "is empty"),
    ("a.txt", "Hello", "no Chinese"),
    ("a.md", "`猫`", "It has only: Code"),
    ("a.txt", bytes(range(256)) * 9, "not text"),
    ("a.docx", docx(paragraph("猫"))[:-40], "damaged"),
    ("a.docx", docx("<w:p>"), "damaged"),
    ("a.docx", "猫", "not a Word file"),
    ("a.docx", b"\xd0\xcf\x11\xe0....", "encrypted, or is an old .doc"),
    ("a.srt", srt("猫", "狗").replace("03,000 -->", "03,000 ->"), "line 6 of a.srt is damaged"),
    ("a.srt", "我喜欢猫。", "not SubRip"),
    ("a.vtt", vtt("猫", "狗").replace("03.000 -->", "03 -->"), "line 8 of a.vtt is damaged"),
    ("a.vtt", srt("猫"), "not WebVTT"),
    ("a.ass", ass("猫").replace("0:00:01", "x"), "line 7 of a.ass is damaged"),
    ("a.epub", zipped({"a": "猫"}), "not an EPUB"),
    ("a.epub", epub(["猫"], DRM), "DRM"),
    ("a.pdf", "%PDF", "not a PDF file, or is damaged"),
    ("a.pdf", pdf(["400 0 0 600 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"]), "is a scan"),
    ("a.pdf", pdf([[(50, 500, 10, "猫")]], LOCK), "is encrypted"),
    ("a.doc", "猫", "Save it as .docx"),
    ("a.pptx", "猫", "Export it as a PDF"),
    ("a.zip", "猫", "It reads .txt, .md, .docx"),
]


@pytest.mark.parametrize(("name", "data", "cause"), BAD, ids=range(len(BAD)))
def test_a_bad_file_is_refused_by_name(name, data, cause):
    with pytest.raises(NmtError, match=cause):
        opened(data, name)


def past_the_limits():
    """Each with the limit that it is past."""
    long, characters, levels = "猫" * 1_000_001, "1,000,000 characters", "100 levels"
    yield "a.txt", long, characters
    yield "a.md", long, characters
    yield "a.html", long, characters
    yield "a.srt", srt(long), characters
    yield "a.ass", "1" * 31_000_000, characters
    yield "a.docx", docx(paragraph(long)), characters
    yield "a.epub", epub([long[:400_000]] * 3), characters
    yield "a.docx", docx("<w:p/>" * 2_100_000), "tags of markup"
    yield "a.html", "<i>" * 2_100_000, "tags of markup"
    yield "a.docx", docx("", extra={"word/media/a": bytes(201 * 10**6)}), "MB unpacked"
    yield "a.pdf", pdf([""] * 5001), "5,000 pages"
    yield "a.md", ">" * 5000 + "猫", levels
    yield "a.md", "- " * 5000 + "猫", levels
    yield "a.md", "*a " * 5000 + "猫" + " a*" * 5000, levels
    yield "a.html", "<b>" * 50_000 + "猫", levels
    yield "a.html", "<del>" * 5000 + "猫" + "</del>" * 5000, levels
    yield "a.srt", srt("猫<b>" * 5000 + "猫"), levels
    yield "a.docx", docx(paragraph("<w:ins>" * 150 + run("猫") + "</w:ins>" * 150)), levels
    yield "a.docx", docx("<w:tbl>" * 5000 + "</w:tbl>" * 5000), levels


def check_limits():
    for name, data, cause in past_the_limits():
        with pytest.raises(NmtError, match=cause):
            opened(data, name)
    # Each of these takes quadratic time in a careless reader, and so minutes.
    for start in "猫", "[", "<a ", "*猫", "$猫", "{{", "猫 ", "猫。", "猫`a`", "\\(", " ", "`":
        for name in "a.md", "a.html":
            assert opened("猫。\n\n" + start * 20_000 + "猫", name).segments


@pytest.mark.slow
def test_the_limits_hold_in_little_memory_and_time():
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    code = (
        "import sys; sys.path[:0] = ['tests']; from test_document_formats import *; check_limits()"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, preexec_fn=cap, check=True)


def test_a_space_at_the_end_of_a_subtitles_line_is_no_pause():
    assert sources(srt("我觉得他是 \n好人\t").encode(), "a.srt") == ["我觉得他是好人"]
