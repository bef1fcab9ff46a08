"""Generated documents through a model that drops, repeats and shuffles words."""

import random
from collections import Counter
from contextlib import suppress
from itertools import count

import lxml.html
import pysubs2
import pytest
import regex
import webvtt
from documents import (
    HAN,
    WORD,
    Model,
    ass,
    docx,
    epub,
    field,
    member,
    paragraph,
    run,
    sources,
    srt,
    translated,
    untranslated,
    vtt,
    word_tree,
)
from lxml import etree
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from nmt.errors import NmtError

SEEDS = range(25)
WORDS = "我 他 喜欢 猫 狗 茶 书 看 请 和 北京".split()
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"]).use(dollarmath_plugin)
MARKDOWN.use(footnote_plugin, always_match_refs=True, move_to_end=False)
MARKDOWN.add_render_rule("footnote_ref", lambda _, t, n, *rest: f"<q>{t[n].meta['label']}</q>")
ATOM = regex.compile(r"k\d+k")


class Writer:
    """Writes sentences whose atoms are named k1k, k2k… and whose spans are numbered too."""

    def __init__(self, seed, atoms, spans, text=str):
        self.chance, self.ids = random.Random(seed), count(1)
        self.atoms, self.spans, self.text = atoms, spans, text

    def phrase(self, used=()):
        parts = []
        for _ in range(self.chance.randint(1, 3)):
            roll, free = self.chance.random(), [s for s in self.spans if s not in used]
            if roll < 0.3 and free and len(used) < 3:
                span = self.chance.choice(free)
                parts.append(span.format(self.phrase((*used, span)), n=next(self.ids)))
            elif roll < 0.55:
                parts.append(self.chance.choice(self.atoms).replace("@", str(next(self.ids))))
            parts.append(self.text(self.chance.choice(WORDS)))
        return self.text(self.chance.choice(WORDS)) + "".join(parts)

    def sentences(self):
        return [self.phrase() + self.text("。") for _ in range(self.chance.randint(1, 3))]

    def paragraph(self):
        return "".join(self.sentences())


def models(seed):
    return Model(seed, attention=seed % 5 > 0)


def corrections(seed, data, name):
    """For some rows, a text with none of their atoms."""
    return {
        s: "a b c"[: 1 + seed % 5].strip() for s in sources(data, name) if (len(s) + seed) % 4 == 0
    }


def shape(root):
    """Every element with its ancestors and attributes, whatever their order."""
    return {
        (*(e.tag for e in own.iterancestors()), own.tag, own.get("href"), own.get("src"))
        for own in root.iter("*")
    }


def check_tree(old, new):
    before, after = (lxml.html.fragment_fromstring(t, create_parent=True) for t in (old, new))
    assert Counter(ATOM.findall(new)) == Counter(ATOM.findall(old))
    assert shape(after) == shape(before)
    assert sorted(after.xpath(".//@id")) == sorted(before.xpath(".//@id"))
    assert not HAN.search(new)
    for element in after.iter("a", "strong", "em", "b", "u", "s", "del"):
        assert element.text_content() or len(element)
    for struck in after.iter("s", "del"):
        assert struck.text_content().replace("dogs", "").strip() == ""


@pytest.mark.parametrize("seed", SEEDS)
def test_plain_text(seed):
    writer = Writer(seed, ["{{k@k}}", "{k@k}", "%(k@k)s", "${k@k}"], [])
    lines = [writer.sentences() for _ in range(5)]
    text = "\n".join(map("".join, lines))
    assert untranslated(text, "a.txt").decode() == text
    new = translated(text, "a.txt", models(seed), corrections(seed, text, "a.txt"))
    assert not HAN.search(new)
    for sentences, line in zip(lines, new.split("\n"), strict=True):
        found = regex.findall(r"\{\{\w+\}\}|\$?\{\w+\}|%\(\w+\)s", line)
        for sentence in sentences:  # each sentence's atoms come before those of the next
            own = regex.findall(r"\{\{\w+\}\}|\$?\{\w+\}|%\(\w+\)s", sentence)
            assert sorted(found[: len(own)]) == sorted(own)
            found = found[len(own) :]
        assert not found


@pytest.mark.parametrize("seed", SEEDS)
def test_markdown(seed):
    atoms = [
        "`k@k *_`",
        "$k@k_i$",
        "[^k@k]",
        "![猫](k@k.png)",
        "<sup>k@k</sup>",
        "~~狗~~",
        "{{k@k}}",
    ]
    writer = Writer(seed, atoms, ["**{}**", "*{}*", "[{}](l{n}.md)", '<u id="u{n}">{}</u>'])
    blocks = ["{}", "# {}", "- {}\n  - {}", "> {}  \n> {}", "| {} | {} |\n|-|-|", "1. {}\n   {}"]
    text = "\n\n".join(
        writer.chance.choice(blocks).format(writer.paragraph(), writer.paragraph())
        for _ in range(4)
    )
    assert untranslated(text, "a.md").decode() == text
    fixed = corrections(seed, text, "a.md")
    fixed.pop("狗", "")
    check_tree(
        MARKDOWN.render(text), MARKDOWN.render(translated(text, "a.md", models(seed), fixed))
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_html_and_epub(seed):
    atoms = ["<code>k@k</code>", '<img src="k@k" alt="猫"/>', "<sub>k@k</sub>", "<del>狗</del>"]
    atoms += ['<span id="k@k"></span>', "<!-- k@k -->", "<br/>"]
    writer = Writer(seed, atoms, ['<b id="b{n}">{}</b>', '<a href="l{n}">{}</a>', "<em>{}</em>"])
    blocks = ["<p>{}</p>", "<h2>{}</h2>\n", "<ul><li>{}<ul><li>{}</li></ul></li></ul>"]
    text = "".join(
        writer.chance.choice(blocks).format(writer.paragraph(), writer.paragraph())
        for _ in range(4)
    )
    assert untranslated(text, "a.html").decode("utf-8-sig") == text
    check_tree(text, translated(text, "a.html", models(seed)))
    chapter = member(translated(epub([text]), "a.epub", models(seed), both=True), "b/c 0.xhtml")
    ids = [
        element.get("id") for element in etree.fromstring(chapter).iter("*") if element.get("id")
    ]
    assert len(ids) == len(set(ids))
    assert HAN.findall(chapter.decode()) == HAN.findall(text)


def word_file(seed):
    change = 'w:id="{n}" w:author="A"'
    atoms = [
        "<m:oMath><m:r><m:t>k@k</m:t></m:r></m:oMath>",
        run("k@k", '<w:vertAlign w:val="superscript"/>'),
        run("k@k", "<w:vanish/>"),
        run("狗", "<w:strike/>"),
        field("QUOTE k@k", "7"),
        '<w:bookmarkStart w:id="@" w:name="k@k"/><w:bookmarkEnd w:id="@"/>',
        '<w:del w:id="@" w:author="k@k"><w:r><w:delText>狗</w:delText></w:r></w:del>',
        "<w:r><w:tab/></w:r>",
    ]
    spans = [
        '<w:hyperlink w:anchor="l{n}">{}</w:hyperlink>',
        f"<w:ins {change}>{{}}</w:ins>",
        '<w:sdt><w:sdtPr><w:id w:val="{n}"/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>',
        '<w:bookmarkStart w:id="{n}" w:name="b{n}"/>{}<w:bookmarkEnd w:id="{n}"/>',
    ]
    chance = random.Random(seed)
    writer = Writer(seed, atoms, spans, lambda text: run(text, "<w:b/>" * (chance.random() < 0.2)))
    return docx("".join(paragraph(writer.paragraph()) for _ in range(4)))


@pytest.mark.parametrize("seed", SEEDS)
def test_word(seed):
    data = word_file(seed)
    assert untranslated(data, "a.docx") == data
    fixed = corrections(seed, data, "a.docx")
    fixed.pop("狗", "")
    old, new = word_tree(data), word_tree(translated(data, "a.docx", models(seed), fixed))
    assert not HAN.search("".join(new.itertext()))
    for before, after in zip(old.iter("{*}p"), new.iter("{*}p"), strict=True):
        xml = [etree.tostring(each, encoding=str) for each in (before, after)]
        assert Counter(ATOM.findall(xml[1])) == Counter(ATOM.findall(xml[0]))
        for name in "sdt", "bookmarkStart", "bookmarkEnd", "del", "tab", "fldChar":
            assert len(list(after.iter("{*}" + name))) == len(list(before.iter("{*}" + name))), name
        links = [{link.values()[0] for link in p.iter("{*}hyperlink")} for p in (before, after)]
        assert links[0] == links[1]
        for span in after.iter("{*}hyperlink", "{*}ins", "{*}sdtContent"):
            assert len(span)
        steps = "".join(step.values()[0][0] for step in after.iter("{*}fldChar"))
        assert steps == "bse" * (len(steps) // 3)
        opened = set()
        for mark in after.iter("{*}bookmarkStart", "{*}bookmarkEnd"):
            assert (mark.get(f"{{{WORD}}}id") in opened) == mark.tag.endswith("End")
            opened.add(mark.get(f"{{{WORD}}}id"))
        for own in after.iter("{*}r"):
            text = "".join(own.itertext())
            assert own.find(".//{*}vanish") is None or ATOM.fullmatch(text)
            assert own.find(".//{*}strike") is None or not text.replace("dogs", "").strip()
    both = word_tree(translated(data, "a.docx", models(seed), both=True))
    assert HAN.findall("".join(both.itertext())) == HAN.findall("".join(old.itertext()))
    for name in "bookmarkStart", "fldChar", "sdt", "vanish":
        assert len(list(both.iter("{*}" + name))) == len(list(old.iter("{*}" + name)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [srt, vtt, ass])
def test_subtitles(seed, make):
    spans = ["{{\\i1}}{}{{\\i0}}"] if make is ass else ["<i>{}</i>", "<b>{}</b>"]
    writer, name = Writer(seed, ["%(k@k)s"], spans), f"a.{make.__name__}"
    newline = r"\N" if make is ass else "\n"
    cues = [
        newline.join(writer.phrase() for _ in range(writer.chance.randint(1, 2)))
        + writer.chance.choice(["。", "，", ""])
        for _ in range(6)
    ]
    text = make(*cues, gap=seed % 3 * 200)
    assert untranslated(text, name).decode() == text
    new = translated(text, name, models(seed), corrections(seed, text, name))
    assert Counter(ATOM.findall(new)) == Counter(ATOM.findall(text)) and not HAN.search(new)
    before, after = (pysubs2.SSAFile.from_string(each, make.__name__) for each in (text, new))
    assert [(e.start, e.end, e.style, e.name) for e in after] == [
        (e.start, e.end, e.style, e.name) for e in before
    ]
    for old, event in zip(before, after, strict=True):
        assert event.plaintext and event.text.count(r"\N") <= old.text.count(r"\N")
        assert event.text.count(r"\i1") == event.text.count(r"\i0")
    assert ("<i>" in new, r"\i1" in new) == ("<i>" in text, r"\i1" in text)
    assert make is not vtt or len(webvtt.from_string(new, strict=True)) == len(cues)


SCRAPS = [
    *"猫 狗。 ， ？ “ ” a 1 2.1 第一章 - ♪ ± | % { } < > [ ] ( ) ` * ** ~~ $ \\ # &amp;".split(),
    *"<i> </i> <b> </b> <br> <s> </s> <sup> </sup> <p> <v> {\\i1} {\\k1} \\N %s ](#猫)".split(),
    "___",
    *" \t\n\u3000\u200b\u206b\ufffc\u0301",
]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.srt", "a.vtt", "a.ass"])
def test_scraps_of_markup_are_translated_or_refused(name):
    make, done = {"a.srt": srt, "a.vtt": vtt, "a.ass": ass}.get(name, lambda *c: "\n".join(c)), 0
    for seed in range(4 * len(SEEDS)):
        chance = random.Random(seed)
        text = make(*("猫" + "".join(chance.choices(SCRAPS, k=chance.randint(1, 9))) for _ in "ab"))
        with suppress(NmtError):
            fixed = corrections(seed, text, name)
            done += bool(translated(text, name, models(seed), fixed, both=seed % 3 == 0))
    assert done > 3 * len(SEEDS)
