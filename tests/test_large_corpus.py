"""Several files, their weights, the parts of an epoch, and what a corpus teaches the dictionary."""

import random
import sys
from dataclasses import replace
from types import ModuleType

import numpy as np
import pytest
from toy import make_run, pairs, train

from nmt.corpus import Corpus, Pair, general_pairs
from nmt.corpus.sources import combined
from nmt.text.cedict import build_dictionary
from nmt.text.chinese import Chinese
from nmt.text.language import Chunk
from nmt.training import preparation
from nmt.training.data import examples as examples_module
from nmt.training.data import feed as feed_module
from nmt.training.data import workers
from nmt.training.data.augment import Augmenter
from nmt.training.data.batches import group
from nmt.training.data.examples import Example, Examples, make_examples, split_pairs
from nmt.training.data.feed import Feed, Place
from nmt.training.data.senses import ranked_entries
from nmt.training.data.swaps import Swapper
from nmt.training.plan import Request, create_run
from nmt.training.presets import RETRAIN


def examples_of(vocabulary, given, **settings):
    return make_examples(*split_pairs(given, vocabulary.languages), vocabulary, **settings)


def rows(examples):
    return [examples[index] for index in range(len(examples))]


def test_stored_examples_are_the_same(vocabulary, tmp_path):
    (made := examples_of(vocabulary, general_pairs())).save(tmp_path / "examples.npz")
    assert rows(Examples.load(tmp_path / "examples.npz")) == rows(made)


@pytest.mark.slow
def test_several_processes_split_as_one_does(vocabulary, monkeypatch):
    alone = split_pairs(general_pairs(), vocabulary.languages)
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))  # not another test's page
    monkeypatch.setattr(workers, "_PAIRS_FOR_A_WORKER", 40)
    monkeypatch.setattr(workers.joblib, "cpu_count", lambda: 2)
    for one, shared in zip(alone, split_pairs(general_pairs(), vocabulary.languages), strict=True):
        assert one.types == shared.types and list(one) == list(shared)


def test_links_are_found_in_every_part(vocabulary, monkeypatch):
    monkeypatch.setattr(examples_module, "_LINKED_TOGETHER", 100)
    given = [Pair("我喜欢猫。", "I like cats."), Pair("猫吃鱼。", "Fish is what cats eat.")] * 30
    for source, target, links in rows(examples_of(vocabulary, given)):
        assert source[links[target.index(Chunk("cats"))]] == "猫"


def test_margins_on_both_sides_are_left_off(vocabulary):
    given = [Pair("A：“你好。”", 'A: "Hello."'), Pair("“你好。”", "Hello.")]
    assert list(split_pairs(given, vocabulary.languages)[0]) == [
        ["你好", "。"],
        ['"', "你好", "。", '"'],
    ]


@pytest.mark.parametrize(
    ("final", "counts"), [(False, [[2] * 40, [0.5] * 60]), (True, [[2.75] * 40, [0] * 60])]
)
def test_the_parts_of_an_epoch_hold_each_file_by_its_weight(vocabulary, monkeypatch, final, counts):
    monkeypatch.setattr(feed_module, "_PART", 30)
    examples = examples_of(vocabulary, general_pairs(), linked=False, files=[0] * 40 + [1] * 60)
    feed = Feed(examples, vocabulary, replace(RETRAIN, weights=(2, 0.5), final_weights=(1, 0)))
    parts = [feed.chosen(Place(3, part, final)) for part in range(feed.parts)]
    assert feed.parts == 4 and max(map(len, parts)) <= 30
    found = np.bincount(np.concatenate(parts), minlength=100)
    assert np.abs(found - np.concatenate(counts)).max() < 1 and found.sum() == 110


def long_examples():
    return [
        Example(["猫"] * source, [Chunk("the")] * target, [0] * target)
        for target in (19, 21, 23, 26)
        for source in range(1, 20)
    ]


def test_long_sentences_share_a_batch_with_sources_of_their_length(vocabulary):
    for batch in group(long_examples(), vocabulary, 100, random.Random(0)):
        lengths = [len(example.source) for example in batch]
        assert max(lengths) - min(lengths) < 5


def test_a_pair_counts_for_the_first_file_that_has_it(tmp_path):
    general = general_pairs()
    corpus = combined([Corpus("a", general[50:], []), Corpus("b", general[:60], [])])
    run = create_run(Request(preset="quick", weights=(1, 3)), tmp_path / "r", corpus, general[:10])
    assert run.pairs().train == general[50:] + general[10:50]
    assert (run.plan.data["name"], run.plan.data["pairs_by_file"]) == ("a, b", [50, 40])


@pytest.mark.parametrize("weights", ["1", "1,2,3", "0,0", "1,-1", "1,nan", "1,1000"])
def test_weights_must_fit_the_files(nmt, weights):
    code, _, notes = nmt("train", "--corpus", "a", "--corpus", "b", f"--final-weights={weights}")
    assert code == 1 and "one weight for each corpus, 2 in all" in notes


@pytest.mark.slow
def test_a_run_stopped_in_a_later_part_resumes_without_preparing_again(monkeypatch):
    monkeypatch.setattr(feed_module, "_PART", len(pairs()) // 4)
    run = make_run("parts", epochs=1)

    def stop_in_part_two(status):
        if status.part == 2 and status.batch == 1:
            run.stop_request.touch()

    stopped = train(run, stop_in_part_two)
    assert (stopped.phase, stopped.part, stopped.batch) == ("stopped", 2, 2)
    run.stop_request.unlink()
    monkeypatch.setattr(preparation, "read_pairs", lambda *_: pytest.fail("prepared again"))
    feed = preparation.prepare(run).feed
    steps = sum(feed.steps(Place(0, part), 2) for part in range(feed.parts))
    finished = train(run)
    assert (finished.phase, finished.steps) == ("finished", steps) and not run.examples.exists()


def test_the_corpus_ranks_senses_and_adds_glosses_and_names(vocabulary):
    things = {"猫": "cats", "狗": "dogs", "鱼": "fish", "书": "books", "花": "flowers", "茶": "tea"}
    given = general_pairs()
    for zh, en in things.items():
        given += [
            Pair(f"容器里有{zh}。", f"The containers have {en}."),
            Pair(f"{zh}在集群里。", f"In the fleet are {en}."),
            Pair(f"鲍勃喜欢{zh}。", f"Bob likes {en}."),
            Pair(f"{zh}的出生率很高。", f"The birth rate of {en} is high."),
            Pair(f"押看见了{zh}。", f"Joab saw {en}."),
        ]
    vocabulary = vocabulary.with_source(Chinese())  # the shipped dictionary is ranked already
    dictionary = vocabulary.source.dictionary
    entries = ranked_entries(examples_of(vocabulary, given), dictionary)
    assert dictionary.entry("容器").glosses[0] != "container" == entries["容器"].glosses[0]
    assert set(entries["容器"].glosses) == set(dictionary.entry("容器").glosses)
    assert entries["集群"].glosses == ("fleet", *dictionary.entry("集群").glosses)
    assert entries["鲍勃"].glosses == ("Bob",)
    assert entries["出生率"].glosses == ("birth rate", "birthrate")  # and neither of its halves
    assert "Joab" not in entries.get("押", dictionary.entry("押")).glosses


def test_written_glosses_replace_the_dictionarys_and_add_words(vocabulary):
    for dictionary in build_dictionary(), vocabulary.source.dictionary:
        saying, name = dictionary.entry("泼冷水"), dictionary.entry("艾伦")
        assert saying.glosses[0] == saying.verbs[0] == "discourage" and "water" in saying.meaning
        assert (name.glosses[0], name.kind, name.pinyin) == ("Allen", "name", "àilún")


@pytest.mark.parametrize(
    ("word", "first", "absent"),
    [
        ("告诉", "tell", "-"),
        ("东西", "thing", "-"),
        ("丁丁", "Tintin", "penis"),
        ("干", None, "fuck"),
    ],
)
def test_a_new_dictionary_is_everyday_and_polite(word, first, absent):
    entry = build_dictionary().entry(word)
    assert first in (None, entry.glosses[0]) and absent not in f"{entry.glosses} {entry.meaning}"


def test_a_word_with_no_other_sense_keeps_it():
    assert build_dictionary().entry("阴茎").glosses == ("penis",)


def test_an_unlisted_name_is_taught_in_pinyin(vocabulary):
    example = Example(["西米诺夫", "笑"], [Chunk("Siminoff"), Chunk("laughs")], [0, 1])
    taught = Swapper(vocabulary.source.dictionary).with_written_names(example)
    assert taught.target == [Chunk("Ximinuofu"), Chunk("laughs")]


def test_sentences_are_also_taught_without_their_full_stop(vocabulary):
    thanks = Example(["谢谢", "。"], [Chunk("thanks"), Chunk(".", False)], [0, 1])
    recipe = replace(RETRAIN, unstopped=0.2, joined=0, swapped=0, dictionary_pairs=0)
    varied = Augmenter([thanks] * 1000, Swapper(vocabulary.source.dictionary), recipe)
    assert 350 < sum(e.source == ["谢谢"] for e in varied.epoch(random.Random(0))) < 450
