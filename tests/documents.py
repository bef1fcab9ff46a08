"""Small documents in every format, and a model that does its worst with them."""

import io
import random
import zipfile
from types import SimpleNamespace

import regex
from lxml import etree

from nmt.documents.glossary import Glossary
from nmt.documents.job import Job
from nmt.documents.opened import Opened
from nmt.errors import NmtError
from nmt.results import Sentence
from nmt.text.languages import Languages

HAN = regex.compile(r"\p{Han}")
OFFICE = "http://schemas.openxmlformats.org/"
WORD = OFFICE + "wordprocessingml/2006/main"
RELATIONS = OFFICE + "officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{WORD}" xmlns:m="{OFFICE}officeDocument/2006/math" xmlns:r="{RELATIONS}" '
    f'xmlns:mc="{OFFICE}markup-compatibility/2006" xmlns:a="{OFFICE}drawingml/2006/main" '
    f'xmlns:wp="{OFFICE}drawingml/2006/wordprocessingDrawing"'
)
GLOSSES = dict(
    pair.split("=")
    for pair in "我=I 他=he 你=you 喜欢=like 猫=cats 狗=dogs 茶=tea 书=book 看=read 请=please "
    "不=not 和=and 北京=Beijing 。=. ，=, ？=? ！=! ：=:".split()
)
_WORDS = regex.compile(r"喜欢|北京|[A-Za-z0-9]+|\S")


class Model:
    """Translates word by word. With a `seed` it drops, repeats and shuffles words at random."""

    def __init__(self, seed=None, attention=True, backwards=False):
        self.seed, self.attention, self.backwards = seed, attention, backwards
        self.core, self.read = self, []
        self.config, self.vocabulary = (
            SimpleNamespace(languages="zh-en"),
            SimpleNamespace(glossary={}, languages=Languages.of("zh-en")),
        )

    def translate(self, sentences, beam):
        self.read += sentences
        return [SimpleNamespace(sentence=self._sentence(text)) for text in sentences]

    def read_sentence(self, text):
        raise NmtError("Too long.")

    def _sentence(self, text):
        source, chance = _WORDS.findall(text), random.Random(f"{self.seed} {text}")
        order = list(range(len(source)))
        if self.backwards:
            stops = text.endswith("。")
            order[: len(order) - stops] = order[: len(order) - stops][::-1]
        if self.seed is not None:
            order = chance.choices(order, k=chance.randint(1, len(order) + 2))
        target = [
            GLOSSES.get(source[n], "word" if HAN.match(source[n]) else source[n]) for n in order
        ]
        rows = [
            [
                (n == m) + (self.seed is not None) * chance.random() ** 4
                for m in range(len(source) + 1)
            ]
            for n in order
        ]
        attention = [[weight / sum(row) for weight in row] for row in rows] * self.attention
        english = regex.sub(r" (?=[.,?!:])", "", " ".join(target))
        blanks = [""] * (len(source) + 1)
        sure = [1.0] * len(target)
        return Sentence(
            english,
            [*source, "</s>"],
            target,
            attention,
            blanks,
            blanks,
            [],
            sure,
            1,
            "good",
            False,
        )


def opened(data, name):
    return Opened.file(data.encode() if isinstance(data, str) else data, name, "zh-en")


def sources(data, name):
    return [segment.source for segment in opened(data, name).segments]


def translated(data, name, model=None, corrections=None, both=False, suffix=None):
    document = opened(data, name)
    job = Job(Glossary(model or Model()), document.segments, 1)
    list(job.batches())
    written = document.write(job, corrections or {}, suffix or document.format.written(name), both)
    return written if written.startswith(b"PK") else written.decode().removeprefix("\ufeff")


def untranslated(data, name):
    """Written back before any sentence is translated."""
    document = opened(data, name)
    return document.write(
        Job(Glossary(Model()), document.segments, 1), {}, document.format.written(name)
    )


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def member(data, name):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.read(name)


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts):
    return f"<w:p>{''.join(p if p.startswith('<') else run(p) for p in parts)}</w:p>"


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


def docx(body, main="document", extra=None, **others):
    """`others` are parts such as footnotes, by their content."""
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml."
    roots = {"footer": "ftr", "header": "hdr", main: "document"}
    parts = {main: f"<w:body>{body}</w:body>", **others}
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{kind}'
        f'{"document.main" if name == main else name}+xml"/>'
        for name in parts
    )
    relations = f'<Relationships xmlns="{OFFICE}package/2006/relationships">{{}}</Relationships>'
    relation = f'<Relationship Id="{{}}" Type="{RELATIONS}/{{}}" Target="{{}}"/>'
    link = relation.format("link", "hyperlink", 'https://example.com/" TargetMode="External')
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{OFFICE}package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.'
            f'relationships+xml"/>{types}</Types>',
            "_rels/.rels": relations.format(
                relation.format("m", "officeDocument", f"/word/{main}.xml")
            ),
            f"word/_rels/{main}.xml.rels": relations.format(
                link + "".join(relation.format(name, name, f"{name}.xml") for name in others)
            ),
            **{
                f"word/{name}.xml": f"<w:{roots.get(name, name)} {NAMESPACES}>{inner}"
                f"</w:{roots.get(name, name)}>"
                for name, inner in parts.items()
            },
            **(extra or {}),
        }
    )


def word_tree(data, part="document"):
    return etree.fromstring(member(data, f"word/{part}.xml"))


def outline(data, part="document"):
    """Each paragraph in short, such as `I <b:like> <hyperlink:cats>.`"""

    def short(element):
        name = etree.QName(element).localname
        if name in ("t", "delText", "instrText"):
            return element.text or ""
        if name.endswith("Pr"):
            return ""
        if name == "fldChar":
            return {"begin": "{", "separate": "|", "end": "}"}[
                element.get(f"{{{WORD}}}fldCharType")
            ]
        inner = "".join(map(short, element))
        if name == "r":
            name = "+".join(etree.QName(e).localname for e in element.iterfind("{*}rPr/*"))
        return (
            f"<{name}{':' * bool(inner)}{inner}>" if name not in ("", "p", "sdtContent") else inner
        )

    return [short(each) for each in word_tree(data, part).iter(f"{{{WORD}}}p")]


def epub(chapters, extra=None):
    items = "".join(
        f'<item id="c{n}" href="c%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in range(len(chapters))
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="b/b.opf"/>'
            "</rootfiles></container>",
            "mimetype": "application/epub+zip",
            "b/b.opf": '<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>书'
            f"</dc:title><dc:language>zh</dc:language></metadata><manifest>{items}"
            '<item id="n" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>'
            f"<spine>{spine}</spine></package>",
            "b/toc.ncx": "<ncx><navLabel><text>第一章 猫</text></navLabel></ncx>",
            **{
                f"b/c {n}.xhtml": '<?xml version="1.0" encoding="UTF-8"?>\n<html xmlns="http://'
                f'www.w3.org/1999/xhtml" xml:lang="zh"><body>{body}</body></html>'
                for n, body in enumerate(chapters)
            },
            **(extra or {}),
        }
    )


def pdf(pages, trailer=""):
    """Each page is lines of (x, y, size, text), or raw drawing commands."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts["
        "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)"
        "/Ordering(GB1)/Supplement 2>>/DW 1000/W[1 95 500]>>]>>"
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        text = (
            page
            if isinstance(page, str)
            else " ".join(
                f"BT /F {size} Tf {x} {y} Td <{line.encode('utf-16-be').hex()}> Tj ET"
                for x, y, size, line in page
            )
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 600]/Resources<</Font<</F {font}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream",
        ]
    body, places = "%PDF-1.4\n", []
    for number, own in enumerate(objects, 1):
        places.append(f"{len(body):010} 00000 n \n")
        body += f"{number} 0 obj\n{own}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n0000000000 65535 f \n{''.join(places)}trailer\n"
        f"<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    ).encode()


def srt(*cues, gap=2000):
    def time(ms):
        return f"00:{ms // 60000:02}:{ms // 1000 % 60:02},{ms % 1000:03}"

    return "".join(
        f"{n + 1}\n{time(n * (1000 + gap))} --> {time(n * (1000 + gap) + 1000)}\n{cue}\n\n"
        for n, cue in enumerate(cues)
    )


def vtt(*cues, gap=2000):
    return "WEBVTT\n\n" + regex.sub(r"(?<=:\d\d),", ".", srt(*cues, gap=gap))


def ass(*cues, gap=2000):
    def time(ms):
        return f"0:{ms // 60000:02}:{ms // 1000 % 60:02}.{ms % 1000 // 10:02}"

    return (
        "[Script Info]\n; kept\nScriptType: v4.00+\n\n[Events]\nFormat: Layer, Start, End, Style, "
        "Name, MarginL, MarginR, MarginV, Effect, Text\n"
    ) + "".join(
        f"Dialogue: 0,{time(n * (1000 + gap))},{time(n * (1000 + gap) + 1000)},"
        f"Main,Ann,0,0,0,,{cue}\n"
        for n, cue in enumerate(cues)
    )
