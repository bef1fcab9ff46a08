import random
import re
from dataclasses import replace

import numpy as np
import pytest
from toy import LONG, WORDS, batch_of, make_run, pairs, small_network, train

from nmt import NmtError, Translator
from nmt.config import SNAPSHOT_BYTES
from nmt.corpus import Corpus, general_pairs, hold_out, hsk_corpus
from nmt.directions import omissions
from nmt.inference.translator import build
from nmt.model.architectures import create_network
from nmt.storage import checkpoint, store
from nmt.training.adapt.rehearsal import off_topic, with_rehearsal
from nmt.training.adapt.weights import inherited
from nmt.training.data.augment import Augmenter
from nmt.training.data.examples import make_examples, split_pairs
from nmt.training.data.frames import frame_pairs
from nmt.training.data.links import NO_LINK, find_links
from nmt.training.data.swaps import Swapper
from nmt.training.plan import Request, create_run
from nmt.training.presets import PRESETS, RETRAIN
from nmt.training.replay import Replay
from nmt.training.run import Run
from nmt.training.scoring import checked_pairs


def test_the_toy_task_is_learned_and_attention_runs_backwards(toy):
    unseen = [pair for pair in pairs(200, seed=1) if pair not in Run(toy).pairs().train]
    results = Translator.load("toy").translate_all(pair.source for pair in unseen)
    right = [r for r, pair in zip(results, unseen, strict=True) if r.text == pair.target]
    assert len(right) > 0.95 * len(unseen)
    for sentence in (result.sentences[0] for result in right):
        assert (
            list(np.argmax(sentence.attention, axis=1)) == list(range(len(sentence.target)))[::-1]
        )


@pytest.mark.slow
def test_it_is_learned_with_the_wide_presets_shards_and_sampled_softmax():
    wide = PRESETS["pointer"]["wide"][1]
    run = make_run("sampled", epochs=4, shards=wide.shards, softmax_stride=wide.softmax_stride)
    assert train(run).scores["held_out"]["after"]["bleu"] > 90


def test_the_replay_shows_attention_forming(toy):
    first, *_, last = Replay(Run(toy)).translate("ka mo ti su")
    assert first.steps == 0 and "Fish bird" not in first.translation.text
    assert last.translation.text == "Fish bird dog cat"
    assert np.max(last.translation.sentences[0].attention, axis=1).min() > 0.8
    assert sum(path.stat().st_size for path in Run(toy).snapshots.iterdir()) < SNAPSHOT_BYTES


def test_a_model_without_attention_translates_with_no_heatmap(lstm):
    translator = Translator.load("lstm")
    [sentence] = translator.translate("ka mo ti").sentences
    assert sentence.attention == [] and sentence.target[0].lower() in WORDS.values()
    with pytest.raises(NmtError, match="no attention"):
        translator.align(["ka"], ["cat"])


def test_links_find_the_reversed_order():
    sources, targets = (
        [sentence.split() for sentence in side] for side in zip(*pairs(300), strict=True)
    )
    links = find_links(sources, targets, lambda word: ())
    # A word too far from the diagonal may stay unlinked, but no link is wrong.
    found = [(link, len(row) - 1 - place) for row in links for place, link in enumerate(row)]
    assert all(link in (right, NO_LINK) for link, right in found)
    assert sum(link == NO_LINK for link, _ in found) < 0.05 * len(found)


def test_swapped_words_stay_translations_of_each_other(vocabulary):
    given = general_pairs() + frame_pairs(200, vocabulary.source.dictionary, [], random.Random(0))
    sources, targets = split_pairs(given, vocabulary.languages)
    examples = make_examples(sources, targets, vocabulary)
    recipe = replace(RETRAIN, swapped=1, joined=0.3)
    old, new = {word for source in sources for word in source}, 0
    swapper = Swapper(vocabulary.source.dictionary)
    augmenter = Augmenter([examples[n] for n in range(len(examples))], swapper, recipe)
    for source, target, links in augmenter.epoch(random.Random(0)):
        assert all(NO_LINK <= link <= len(source) for link in links)
        for position in (p for p, word in enumerate(source) if word not in old):
            linked = [c.text for c, link in zip(target, links, strict=True) if link == position]
            assert vocabulary.glosses(source[position])[0][:1] in "".join(linked)
            new += 1
    assert new > 100


def test_the_default_request_is_retrain():
    assert (Request().parent(), Request().recipe()) == ("zh-en", RETRAIN)
    assert Request().config() == checkpoint.read_config(store.find("zh-en"))


@pytest.mark.parametrize(
    ("request_", "summary"),
    [
        (Request(preset="quick"), "zh-en, GRU"),
        (Request(cell="lstm", dictionary=False), "zh-en, LSTM, no dictionary"),
        (Request(attention=False), "zh-en, GRU, no attention"),
        (Request(architecture="luong", attention=False), "zh-en, Luong, GRU, no attention"),
        (Request(languages="en-zh"), "en-zh, GRU"),
        (Request(languages="fr-zh"), "fr-zh, GRU, no dictionary"),
        (Request(languages="EN-fr"), "en-fr, GRU, no dictionary"),
    ],
)
def test_a_preset_or_a_shape_starts_from_scratch(request_, summary):
    config = request_.config()
    assert (request_.parent(), config.summary, config.dictionary) == (
        None,
        summary,
        summary in ("zh-en, GRU", "en-zh, GRU"),
    )


def test_the_schedule_warms_up_and_ends_at_nothing():
    recipe = PRESETS["pointer"]["full"][1]
    rates = [recipe.rate(step, step / 1000) for step in range(1001)]
    assert 0 < rates[0] < rates[100] == recipe.learning_rate > rates[900] > rates[1000] == 0


@pytest.mark.parametrize(("minutes", "count"), [(None, 1000), (60, 1000), (2.5, 125), (0.1, 100)])
def test_a_short_run_checks_few_pairs_and_always_the_same(minutes, count):
    checked = checked_pairs(pairs(), minutes)
    assert len(checked) == count and checked == checked_pairs(pairs(), minutes)


def test_dev_and_hsk_sentences_are_kept_out(tmp_path):
    general = general_pairs()
    corpus = Corpus("mixed", general + hsk_corpus().pairs[:50], [])
    run = create_run(
        Request(preset="quick", exclude_hsk=True), tmp_path / "run", corpus, general[:10]
    )
    assert run.pairs().train == general[10:]


@pytest.mark.parametrize(("count", "share"), [(200, 0.3), (None, 1)])
def test_few_pairs_are_learned_more_gently(tmp_path, count, share):
    corpus = Corpus("part", hsk_corpus().pairs[:count], [])
    run = create_run(Request(), tmp_path / "run", corpus)
    assert run.plan.recipe.learning_rate == share * RETRAIN.learning_rate


@pytest.mark.parametrize(("count", "stages", "share"), [(None, 1, 0.7), (4000, 0, 1)])
def test_a_further_stage_on_the_same_pairs_is_gentler(tiny, tmp_path, count, stages, share):
    hsk, request = hsk_corpus().pairs, Request(preset="wide", start="tiny")
    first = create_run(request, tmp_path / "first", Corpus("all", hsk, [])).plan
    config, _, weights = checkpoint.load(tiny)
    checkpoint.save(tiny, config, weights, {"data": first.data, "steps": 70})
    second = create_run(request, tmp_path / "second", Corpus("again", hsk[:count], [])).plan
    assert [each["steps"] for each in second.data.get("earlier_stages", [])] == [70] * stages
    assert second.recipe.learning_rate == share * first.recipe.learning_rate


def test_made_up_pairs_keep_their_numbers(vocabulary):
    made = frame_pairs(1500, vocabulary.source.dictionary, [], random.Random(0))
    large = [pair for pair in made if re.search("[万亿](年|天|小时|人|名|个家庭)", pair.source)]
    cold = [pair for pair in made if re.search(r"-\d+度", pair.source)]
    assert len(large) > 20 and len(cold) > 10
    for source, target in large + cold:
        assert not omissions.missing(vocabulary.split(source), target), source


def test_a_grown_model_translates_as_before(shipped):
    config, vocabulary, weights = checkpoint.load(store.find("zh-en"))
    larger = vocabulary.extended([["貔貅", "猫"]] * 3)
    assert list(larger.words) == [*vocabulary.words, "貔貅"]
    config = larger.sized(config)
    weights = inherited(weights, vocabulary, larger, weights)
    assert build(checkpoint.Model(config, larger, weights)).translate(
        "猫看见了貔貅。"
    ) == shipped.translate("猫看见了貔貅。")


@pytest.mark.slow
def test_a_refitted_model_with_a_new_layer_starts_where_its_parent_stood(vocabulary):
    old, new = (small_network(vocabulary, encoder_layers=layers) for layers in (1, 2))
    fresh = create_network(new.config).arrays()
    new.assign(inherited(old.arrays(), vocabulary, vocabulary, fresh))
    batch = batch_of(vocabulary, old, LONG)[:3]
    np.testing.assert_allclose(*(n.loss(*batch, RETRAIN, False) for n in (old, new)), rtol=1e-5)


def test_a_taught_word_is_not_rehearsed_the_old_way(vocabulary):
    others = [
        "我喜欢老师。",
        *(pair.source for pair in general_pairs() if "老师" not in pair.source),
    ]
    kept = off_topic(others, ["老师来了。", "那是老师。", "老师很忙。"], vocabulary)
    assert kept == others[1:]


def test_a_few_pairs_are_repeated_among_the_parents_translations(shipped, vocabulary):
    split = hold_out(general_pairs())
    given = with_rehearsal(split, shipped, vocabulary, replace(RETRAIN, fewest_pairs=600))
    assert given[:170] == split.train * 2 and 560 < len(given) <= 600
    hsk = hold_out(hsk_corpus().pairs)
    assert {source for source, _ in given[170:]} <= {source for source, _ in hsk.train}
    assert given[-1].target == shipped.translate(given[-1].source, beam=1).text
    assert not any(shipped.translate(s, 1).sentences[0].cautions for s, _ in given[170::9])
    assert with_rehearsal(hsk, shipped, vocabulary, RETRAIN) == hsk.train
