"""The page in two languages: no message is missing from the Chinese catalogue."""

import ast
import copy
import json
import pickle
import re
from dataclasses import asdict
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from toy import ROOT, make_run

from nmt import NmtError
from nmt.corpus import parse_corpus
from nmt.directions import direction_of
from nmt.errors import message_of
from nmt.locale import Message, from_json, say, to_json
from nmt.training.run import Plan, Status

HAN = re.compile("[\u4e00-\u9fff]")
PROSE = re.compile(r"(?=.* )(?=.*[a-z]{3})[^\n\\|=<]+")
# The command line and a notebook are English.
ENGLISH = "cli __main__.py results".split()
NEVER_SHOWN = (
    *("Zhuyi 注意", "variant of", "held out:", ":gray[{}] {}", ", {} done", ", held-out BLEU {}"),
    *("Mozilla/5.0 (compatible; zhuyi-nmt)", ".*does not support masking.*"),
    *(":{}-badge[{}: {}]", "correction ", "surname ", "{} degrees"),
    *(".*softmax over axis", "rows of {}", "zhuyi {} {} {}"),
    *direction_of("en-zh").examples,
    "the file has pairs, not checks",
    # The English of glosses and meanings.
    *(" are", " have", " not", " will", " would", "can not", "will not", "(after a verb"),
    *("surname {}", "{} (a given name)", "{} (a name)", "{}% off"),
)
MARKERS = dict.fromkeys(["_", "Message", "NmtError"])
IDS = {
    found[2]
    for found in extract_from_dir(
        ROOT / "nmt", [("cli/**", "ignore"), ("**.py", "python")], keywords=MARKERS
    )
}
with (ROOT / "nmt/locale/zh/LC_MESSAGES/messages.po").open("rb") as file:
    CHINESE = {message.id: message.string for message in read_po(file) if message.id}


def fields(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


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


def trees():
    return [
        ast.parse(path.read_text(encoding="utf-8"))
        for path in (ROOT / "nmt").rglob("*.py")
        if set(ENGLISH).isdisjoint(path.relative_to(ROOT).parts)
    ]


def test_the_catalogue_has_every_message_and_no_other():
    assert CHINESE.keys() == IDS


def test_each_translation_is_chinese_and_has_the_same_blanks():
    for english, chinese in CHINESE.items():
        assert fields(english) == fields(chinese), english
        assert say(Message(english), "zh") == chinese, english
        assert HAN.search(chinese) or not re.search("[a-z]{4}", re.sub("{.*?}", "", english))


def test_no_english_in_the_code_lacks_its_chinese():
    found = {text for tree in trees() for text in strings(tree) if PROSE.fullmatch(text)}
    assert found - IDS == set(NEVER_SHOWN)


def test_no_message_hides_from_the_extractor():
    """Babel misses one that is in an f-string, or an argument of another."""
    calls = [node for tree in trees() for node in ast.walk(tree) if isinstance(node, ast.Call)]
    ids = [call.args[0] for call in calls if getattr(call.func, "id", "") in MARKERS and call.args]
    assert {node.value for node in ids if isinstance(node, ast.Constant)} <= IDS


def test_every_message_is_given_just_its_blanks():
    for call in (node for tree in trees() for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if getattr(call.func, "id", "") in MARKERS and call.keywords and call.keywords[0].arg:
            [text] = call.args
            if isinstance(text, ast.Constant):
                assert {k.arg for k in call.keywords} == {f[0] for f in fields(text.value)}


def test_an_error_has_an_id_and_arguments_and_reads_as_english():
    with pytest.raises(NmtError) as caught:
        parse_corpus("猫\t#N/A\n".encode(), "{0}.csv")
    message = message_of(caught.value)
    assert message.id == "{name} has no usable pair. On line {line}: {reason}."
    assert (
        str(caught.value)
        == "{0}.csv has no usable pair. On line 1: no English in the English column."
    )
    for same in (
        message,
        pickle.loads(pickle.dumps(message)),
        from_json(json.loads(json.dumps(to_json(message)))),
    ):
        assert say(same, "zh") == "{0}.csv 中没有可用的句对。第 1 行：英文列里没有英文。"
    assert type(copy.deepcopy(message)) is str


@pytest.mark.parametrize("arguments", [(), ("a {brace",), ("two", 2), (OSError("no"),)])
def test_a_program_may_raise_the_error_as_any_other(arguments):
    assert str(NmtError(*arguments)) == str(Exception(*arguments))
    assert str(pickle.loads(pickle.dumps(NmtError(*arguments)))) == str(Exception(*arguments))


def test_a_users_text_is_never_translated():
    assert say(Message("{name} is empty.", name="Retrain"), "zh") == "Retrain 是空的。"


def test_a_runs_messages_reach_the_page_from_another_process():
    run = make_run("run", attention=False)
    error = Message("There is no step {step}.", step=3)
    run.report(Status(error=error, device=Message("CPU, {count} cores", count=2)))
    assert [say(text, "zh") for text in (run.status().error, run.status().device)] == [
        "没有第 3 步。",
        "CPU，2 核",
    ]
    assert asdict(run.status())["error"] == "There is no step 3."
    plan = Plan(run.plan.config, run.plan.recipe, None, {"name": "HSK sentences"})
    assert say(plan.summary, "zh") == "xx-en，GRU，无注意力，起点：从零开始，数据：HSK 例句"
