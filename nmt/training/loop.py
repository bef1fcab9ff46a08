"""The one training loop, for every preset and device."""

import json
import math
import random
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from nmt import checkpoint
from nmt.checkpoint import Weights
from nmt.config import SNAPSHOT_BYTES
from nmt.corpus import Pair, general_pairs
from nmt.decoding import Decoding
from nmt.engine import Engine
from nmt.errors import NmtError
from nmt.evaluation import Output, calibrated, evaluate, score, translate_pairs
from nmt.model.network import grow
from nmt.paths import replacing
from nmt.training.devices import find_devices
from nmt.training.feed import Feed
from nmt.training.learner import Learner
from nmt.training.rehearsal import lesson
from nmt.training.run import Run, Status
from nmt.training.terms import find_terms
from nmt.translation import Translation
from nmt.translator import Translator, build

_SAVE_SECONDS = 120  # the most work that a crash can cost
_DEV_PAIRS = 1000  # scored at each check
_DEV_PAIRS_A_MINUTE = 50
_FEWEST_TO_CHOOSE_BY = 100  # with fewer dev pairs BLEU is noise, and the last weights are kept


class Trainer:
    """Takes a run from wherever it stands to its end, or until it is asked to stop."""

    _status: Status

    def __init__(self, run: Run, watch: Callable[[Status], None], started: float) -> None:
        """`watch` is told of progress. `started` is when the user began to wait."""
        self._run, self._watch, self._clock = run, watch, started
        self._recipe = run.plan.recipe
        devices = find_devices()
        self._report(replace(run.status(), phase="preparing", device=devices.description, error=""))
        self._pairs = run.pairs()
        pairs, stored, parent = self._pairs.train, run.vocabulary(), None
        self._parent: Translator | None = None
        if run.plan.parent:
            parent = checkpoint.load(run.start)
            with checkpoint.reading(run.start):
                self._parent = build(parent)  # also finds damaged weights before any work is done
            if parent.config.dictionary and not stored:
                terms = find_terms(pairs, self._parent, parent.vocabulary)
                parent = parent._replace(vocabulary=parent.vocabulary.with_terms(terms))
                self._report(replace(self._status, terms=terms))
            pairs = lesson(self._pairs, self._parent, stored or parent.vocabulary, self._recipe)
        self._feed = Feed(
            pairs, run.plan.config, self._recipe, parent and parent.vocabulary, stored
        )
        if not stored:
            self._feed.vocabulary.save(run.folder)
        self._start = grow(parent.weights, self._feed.config) if parent else None
        self._learner = Learner(self._feed.config, self._recipe, devices)
        self._network = self._learner.network
        self._translator = Translator(Decoding(Engine(self._network), self._feed.vocabulary))
        self._status = replace(self._restore(), phase="training", device=devices.description)

    def train(self) -> Status:
        status, learner, recipe = self._status, self._learner, self._recipe
        if not status.checks:
            self._check()
        began: tuple[float, float] | None = None  # time and progress after the first step
        waited = saved = self._clock
        while status.progress < 1:
            batches = self._feed.batches(status.epoch, status.batch, learner.shards)
            loss = learner.learn(batches, recipe.rate(status.steps, status.progress))
            if not math.isfinite(loss):
                raise _diverged(status)
            status.losses.append(loss)
            status.steps, status.batch = status.steps + 1, status.batch + 1
            steps = self._feed.steps(status.epoch, learner.shards)
            progress = (status.epoch + status.batch / steps) / (recipe.epochs or math.inf)
            if status.batch == steps:
                status.epoch, status.batch = status.epoch + 1, 0
            now = self._tick()
            began = began or (now, status.progress)  # the first step compiles, and is slow
            if recipe.minutes:
                budget = recipe.minutes * 60
                span = max(budget / 4, budget - (began[0] - waited) - min(10, budget / 20))
                progress = max(progress, began[1] + (now - began[0]) / span)
            status.progress, stop = learner.agree(min(progress, 1), self._run.stop_request.exists())
            if now > began[0] + 2 and status.progress > began[1]:
                pace = (now - began[0]) / (status.progress - began[1])
                status.seconds_left = (1 - status.progress) * pace
            # Checks lie closer at the start, where attention forms.
            due = status.progress >= (len(status.checks) / recipe.checks) ** 1.5
            if due or status.progress == 1:
                self._check()
            if due or stop or now > saved + _SAVE_SECONDS:
                self._save_state()
                saved = now
            if stop and status.progress < 1:
                return self._report(replace(status, phase="stopped", seconds_left=None))
            self._report(status)
        return self._finish()

    def _check(self) -> None:
        """Score the weights on the dev pairs, and store them if they are the best so far."""
        status, dev = self._status, checked_pairs(self._pairs.dev, self._recipe.minutes)
        learned = weights = self._network.arrays()
        if (start := self._start) and (old := self._recipe.keep_old):
            weights = {
                k: old * start[k].astype(v.dtype) + (1 - old) * v for k, v in learned.items()
            }
        if not all(np.abs(array).max() < np.finfo(np.float16).max for array in weights.values()):
            raise _diverged(status)
        self._network.assign(weights)
        outputs = translate_pairs(self._translator, dev, beam=1)
        bleu = score(outputs, dev).bleu
        by_length = sorted(dev, key=lambda pair: (len(pair.source), pair))
        status.sample_text = by_length[len(dev) // 2].source
        [sample] = self._translator.translate_all([status.sample_text], beam=1)
        self._network.assign(learned)
        if isinstance(sample, Translation):
            status.sample = asdict(sample.sentences[0])
        rivals = [check["bleu"] for check in status.checks[1:]]
        status.checks.append(
            {
                "progress": status.progress,
                "steps": status.steps,
                "seconds": round(status.seconds, 1),
                "loss": float(np.mean(status.losses)) if status.losses else None,
                "bleu": bleu,
                "snapshot": self._snapshot(weights),
            }
        )
        status.losses.clear()
        if status.steps and (len(dev) < _FEWEST_TO_CHOOSE_BY or bleu >= max(rivals, default=0)):
            self._save_model(weights, outputs, dev)

    def _snapshot(self, weights: Weights) -> str | None:
        """Keep these weights for the replay, if they are among those that the budget allows."""
        room = SNAPSHOT_BYTES // (2 * sum(array.size for array in weights.values()) + 10**5)
        number = len(self._status.checks)
        if number not in np.linspace(0, self._recipe.checks, room).round():
            return None
        checkpoint.write_weights(self._run.snapshots / f"{number}.npz", weights)
        return f"{number}.npz"

    def _finish(self) -> Status:
        status = self._report(replace(self._status, phase="scoring", seconds_left=None))
        held_out = self._pairs.held_out
        sets: dict[str, list[Pair]] = {"held_out": held_out}
        if self._start and self._feed.config.languages == "zh-en":
            sets["general"] = general_pairs()
        best = checkpoint.read_weights(self._run.folder / checkpoint.WEIGHTS)
        self._network.assign(best)
        outputs = {name: translate_pairs(self._translator, pairs) for name, pairs in sets.items()}
        for name, pairs in sets.items():
            before = {"before": asdict(evaluate(self._parent, pairs))} if self._parent else {}
            status.scores[name] = before | {"after": asdict(score(outputs[name], pairs))}
        self._tick()
        self._save_model(best, outputs["held_out"], held_out)
        status = self._report(replace(self._status, phase="finished"))
        self._run.tidy()
        return status

    def _save_model(self, weights: Weights, outputs: list[Output], unseen: list[Pair]) -> None:
        """The verdicts' thresholds are set on these weights' `outputs` for the `unseen` pairs."""
        plan, status = self._run.plan, self._status
        record = {
            "parent": plan.parent,
            "data": plan.data,
            "recipe": asdict(plan.recipe),
            "device": status.device,
            "steps": status.steps,
            "seconds": round(status.seconds),
            "dev_bleu": [check["bleu"] for check in status.checks],
            "terms": status.terms,
            "scores": status.scores,
        }
        config = calibrated(self._feed.config, outputs, unseen)
        checkpoint.save(self._run.folder, config, weights, record)

    def _save_state(self) -> None:
        arrays: dict[str, Any] = self._network.arrays() | self._learner.state()
        with replacing(self._run.state) as file:
            np.savez(file, status=json.dumps(asdict(self._status)), **arrays)

    def _restore(self) -> Status:
        if not self._run.state.exists():
            if self._start:
                self._network.assign(self._start)
            return Status(terms=self._status.terms)
        arrays = checkpoint.read_weights(self._run.state)
        with checkpoint.reading(self._run.folder):
            self._network.assign(arrays)
            self._learner.restore(arrays)
            return Status(**json.loads(str(arrays["status"])))

    def _tick(self) -> float:
        now = time.monotonic()
        self._status.seconds += now - self._clock
        self._clock = now
        return now

    def _report(self, status: Status) -> Status:
        self._status = status
        self._run.report(status)
        self._watch(status)
        return status


def checked_pairs(dev: list[Pair], minutes: float | None) -> list[Pair]:
    """The dev pairs for each check: few in a short run, or the checks would use up its time."""
    affordable = max(_FEWEST_TO_CHOOSE_BY, _DEV_PAIRS_A_MINUTE * (minutes or math.inf))
    return random.Random(0).sample(dev, round(min(len(dev), _DEV_PAIRS, affordable)))


def _diverged(status: Status) -> NmtError:
    return NmtError(
        f"The loss or a weight is not a number at step {status.steps + 1}, so training ended. "
        "What was saved before is kept. Try a new run with another --seed."
    )
