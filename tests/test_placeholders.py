import pytest

from nmt import Lab


@pytest.mark.parametrize("placeholder", ["{{ID}}", "{count}", "%s", "%(n)d", "${name}"])
@pytest.mark.parametrize("sentence", ["订单编号: @", "@你好，欢迎回来。", "你有@条新消息。"])
def test_a_placeholder_comes_back_once(shipped, sentence, placeholder):
    [own] = shipped.translate(sentence.replace("@", placeholder)).sentences
    assert own.text.count(placeholder) == 1 and placeholder in own.source


def test_a_prefix_may_have_the_placeholder(shipped):
    text = shipped.translate("{{name}}你好。", prefix="Dear {{name}},").text
    assert text.startswith("Dear {{name}},") and text.count("{{name}}") == 1


def test_another_segmentation_keeps_the_placeholder(shipped):
    edited = Lab(shipped, "{{name}}喜欢熊猫。").split("{{name}} 喜欢 熊 猫 。")
    assert edited.text.count("{{name}}") == 1 and edited.source[:3] == ["{{name}}", "喜欢", "熊"]
