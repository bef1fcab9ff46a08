"""The page in two languages: no string is missing from either."""

import ast
import re
from string import Formatter

import pytest
from toy import ROOT

from nmt.ui import words_en, words_zh
from nmt.ui.messages_zh import MESSAGES, translate

HAN = re.compile("[\u4e00-\u9fff]")
PROSE = re.compile(r"(?=.* )(?=.*[a-z]{3})[^\n\\|=<]+")
# The command line and a notebook are English, and these files hold words of the model's languages.
ENGLISH = (
    "cli __main__.py notebook.py translation.py words_en.py words_zh.py messages_zh.py".split()
)
PARTS = ", mixed precision", ", {} replicas", "no dictionary", "no attention"  # of longer patterns
NEVER_SHOWN = (
    *("variant of", "held out:", ":gray[{}] {}", ", {} done", ", held-out BLEU {}"),
    *("Mozilla/5.0 (compatible; zhuyi-nmt)", ".*does not support masking.*"),
)


def leaves(value, name=""):
    if isinstance(value, str):
        yield name, value
    else:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, f"{name}/{key}")


def table(module):
    return dict(leaves({name: value for name, value in vars(module).items() if name.isupper()}))


def fields(text):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None)


def strings(node):
    """Each string in the code, with {} for what an f-string fills in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
    elif isinstance(node, ast.Constant):
        yield from [node.value] * isinstance(node.value, str)
    elif not (
        (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))  # a docstring
        or (isinstance(node, ast.Attribute) and node.attr == "split")  # a list of words
    ):
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def code(*skipped):
    return [
        p
        for p in (ROOT / "nmt").rglob("*.py")
        if set(skipped).isdisjoint(p.relative_to(ROOT).parts)
    ]


def test_both_tables_have_the_same_keys_and_blanks():
    english, chinese = table(words_en), table(words_zh)
    assert english.keys() == chinese.keys()
    for key, text in english.items():
        assert fields(text) == fields(chinese[key]), key
        assert HAN.search(chinese[key]) or not re.search("[a-z]{4}", re.sub("{.*?}", "", text)), key


def test_every_word_is_used_and_every_used_word_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in code())
    assert set(re.findall(r"\bwords\.([A-Z_]+)\b", source)) - {"NAMES"} == set(
        filter(str.isupper, vars(words_en))
    )


def test_no_english_in_the_code_lacks_its_chinese():
    found = {
        text
        for path in code(*ENGLISH)
        for text in strings(ast.parse(path.read_text(encoding="utf-8")))
        if PROSE.fullmatch(text)
    }
    assert found - MESSAGES.keys() == {*PARTS, *NEVER_SHOWN}
    assert all(any(pattern.endswith(part) for pattern in MESSAGES) for part in PARTS)


@pytest.mark.parametrize("english", MESSAGES, ids=range(len(MESSAGES)))
def test_no_pattern_hides_another(english):
    values = [f"x{n}" for n in range(english.count("{}"))]
    chinese = translate(english.format(*values))
    assert chinese == MESSAGES[english].format(*values) and all(v in chinese for v in values)


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        (
            "{0}.csv has no usable pair. On line 3: the English is empty.",
            "{0}.csv 中没有可用的句对。第 3 行：英文为空。",
        ),
        (
            "Could not download Tatoeba. a answered 404. Next: b answered 406.",
            "无法下载 Tatoeba。a 返回了 404。然后：b 返回了 406。",
        ),
        (
            "zh-en, GRU, no attention, from scratch, on HSK sentences",
            "zh-en, GRU，无注意力，起点：从零开始，数据：HSK 例句",
        ),
    ],
)
def test_messages_within_messages(english, chinese):
    assert translate(english) == chinese
