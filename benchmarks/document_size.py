"""The time and the memory that a document takes, by its length and its format."""

import argparse
import io
import random
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import psutil
from markup import cases
from measure import NMT

from nmt.documents.opened import Opened

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_RUN = "<w:r><w:rPr>{}</w:rPr><w:t>{{}}</w:t></w:r>"
_PARAGRAPHS = {
    ".txt": "{}{}{}\n",
    ".md": "{}**{}**{}\n\n",
    ".html": "<p>{}<b>{}</b>{}</p>\n",
    ".srt": "1\n00:00:01,000 --> 00:00:02,000\n{}<b>{}</b>{}\n\n",
    ".docx": f"<w:p>{_RUN.format('')}{_RUN.format('<w:b/>')}{_RUN.format('')}</w:p>",
}


def paragraphs(characters: int, suffix: str) -> Iterator[str]:
    """No two are the same, and each has a span."""
    pairs = list(product([chinese for chinese, _, _ in cases()], repeat=2))
    random.Random(1).shuffle(pairs)
    for first, (before, span, after) in pairs:
        parts = "".join(first)[:-1] + "，" + before, span, after
        text = _PARAGRAPHS[suffix].format(*parts)
        characters -= len(text if suffix in (".txt", ".md") else "".join(parts))
        if characters < 0:
            return
        yield text


def document(characters: int, suffix: str) -> bytes:
    text = "".join(paragraphs(characters, suffix))
    if suffix != ".docx":
        return text.encode()
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        body = f'<w:document xmlns:w="{_WORD}"><w:body>{text}</w:body></w:document>'
        archive.writestr("word/document.xml", body)
    return file.getvalue()


def translate(file: Path) -> str:
    start, peak = time.perf_counter(), 0
    arguments = ["translate", "--file", str(file), "--output", str(file.with_stem("out"))]
    with tempfile.TemporaryFile() as notes:
        process = psutil.Popen([*NMT, *arguments], stderr=notes)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.1)
    if process.returncode:
        sys.exit(f"The command failed on {file.name}.")
    return f"; the command takes {time.perf_counter() - start:.0f} s and {peak / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--formats", nargs="+", choices=_PARAGRAPHS, default=list(_PARAGRAPHS))
    parser.add_argument("--translate", action="store_true", help="also run the command on each")
    options = parser.parse_args()
    for suffix, size in product(options.formats, options.sizes):
        data, start = document(size, suffix), time.process_time()
        count = len(Opened.file(data, "a" + suffix, "zh-en").segments)
        line = f"{suffix}, {size:,} characters: {count:,} sentences"
        line += f" read in {time.process_time() - start:.2f} s of processor time"
        if options.translate:
            with tempfile.TemporaryDirectory() as folder:
                (file := Path(folder, "a" + suffix)).write_bytes(data)
                line += translate(file)
        print(line, flush=True)


if __name__ == "__main__":
    main()
