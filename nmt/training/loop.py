"""The one training loop, for every architecture, preset and device."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from nmt.errors import NmtError
from nmt.inference.graphs import graphs_for
from nmt.storage import checkpoint
from nmt.training import saving
from nmt.training.adapt.weights import blended, inherited
from nmt.training.clock import Clock
from nmt.training.data.feed import Place
from nmt.training.devices import find_devices
from nmt.training.learner import Learner
from nmt.training.preparation import prepare
from nmt.training.run import Run, Status
from nmt.training.scoring import Scorer

_FINAL_SHARE = 0.2  # of a run, that has the recipe's final weights
_SAVE_SECONDS = 120  # the most work that a crash can cost
_CHECK_SPACING = 1.5  # a power: checks lie closer at the start, where attention forms


class Trainer:
    """Takes a run from wherever it stands to its end, or until it is asked to stop."""

    def __init__(self, run: Run, watch: Callable[[Status], None], started: float) -> None:
        """`watch` is told of progress. `started` is when the user began to wait."""
        self._run, self._watch, self._recipe = run, watch, run.plan.recipe
        self._clock = Clock(started, self._recipe.minutes)
        devices = find_devices()
        self._report(replace(run.status(), phase="preparing", device=devices.description, error=""))
        prepared = prepare(run)
        self._feed, self._config = prepared.feed, prepared.config
        self._learner = Learner(prepared.config, self._recipe, devices)
        network = self._learner.network
        self._scorer = Scorer(network, prepared, self._recipe.minutes)
        self._start: checkpoint.Weights = {}
        if parent := prepared.parent:
            vocabularies = parent.vocabulary, self._feed.vocabulary
            self._start = inherited(parent.weights, *vocabularies, network.arrays())
            network.assign(self._start)
        if run.state.exists():
            status = saving.restore_state(run, self._learner)
        else:
            status = Status(terms=prepared.terms)
        status.sample_text = self._scorer.sample_text
        self._status = replace(status, phase="training", device=devices.description)

    def train(self) -> Status:
        status = self._status
        if not status.checks:
            self._check()
        saved = self._clock.tick(status)
        while status.progress < 1:
            progress = max(self._step(), self._clock.progress(status))
            asked = self._run.stop_request.exists()
            status.progress, stop = self._learner.agree(min(progress, 1), asked)
            status.seconds_left = self._clock.seconds_left(status.progress)
            due = status.progress >= (len(status.checks) / self._recipe.checks) ** _CHECK_SPACING
            if due or status.progress == 1:
                self._check()
            now = self._clock.tick(status)
            if due or stop or now > saved + _SAVE_SECONDS:
                saving.save_state(self._run, status, self._learner)
                saved = now
            if stop and status.progress < 1:
                return self._report(replace(status, phase="stopped", seconds_left=None))
            self._report(status)
        return self._finish()

    def _step(self) -> float:
        """Learn from the next batches. Returns the share of the epochs that is done."""
        status, shards = self._status, self._learner.shards
        batches = self._feed.batches(place := _place(status), status.batch, shards)
        loss = self._learner.learn(batches, self._recipe.rate(status.steps, status.progress))
        if not math.isfinite(loss):
            raise _diverged(status)
        status.losses.append(loss)
        status.steps, status.batch = status.steps + 1, status.batch + 1
        steps, parts = self._feed.steps(place, shards), self._feed.parts
        epochs = status.epoch + (status.part + min(1, status.batch / steps)) / parts
        if status.batch >= steps:
            status.epoch, status.part = divmod(status.epoch * parts + status.part + 1, parts)
            status.batch, status.final = 0, status.progress >= 1 - _FINAL_SHARE
        return epochs / (self._recipe.epochs or math.inf)

    def _check(self) -> None:
        """Score the weights on the dev pairs, and store them if they are the best so far."""
        status, weights = self._status, self._learner.network.arrays()
        if self._start and self._recipe.keep_old:
            weights = blended(self._start, weights, self._recipe.keep_old)
        if not all(np.abs(array).max() < np.finfo(np.float16).max for array in weights.values()):
            raise _diverged(status)
        bleu, status.sample, config = self._scorer.check(weights)
        best = self._scorer.is_best(bleu, [check["bleu"] for check in status.checks[1:]])
        status.checks.append(
            {
                "progress": status.progress,
                "steps": status.steps,
                "seconds": round(status.seconds, 1),
                "loss": float(np.mean(status.losses)) if status.losses else None,
                "bleu": bleu,
                "snapshot": saving.save_snapshot(self._run, len(status.checks), weights),
            }
        )
        status.losses.clear()
        if status.steps and best:
            saving.save_model(self._run, status, config, weights)

    def _finish(self) -> Status:
        status = self._report(replace(self._status, phase="scoring", seconds_left=None))
        best = checkpoint.read_weights(self._run.folder / checkpoint.WEIGHTS)
        with ThreadPoolExecutor(1) as beside:  # so that the model's first use is quick
            beside.submit(graphs_for, self._config)
            status.scores, config = self._scorer.final(best)
        self._clock.tick(status)
        saving.save_model(self._run, status, config, best)
        status = self._report(replace(status, phase="finished"))
        self._run.tidy()
        return status

    def _report(self, status: Status) -> Status:
        self._status = status
        self._run.report(status)
        self._watch(status)
        return status


def _place(status: Status) -> Place:
    return Place(status.epoch, status.part, status.final)


def _diverged(status: Status) -> NmtError:
    return NmtError(
        "The loss or a weight is not a number at step {step}, so training ended. What "
        "was saved before is kept. Try a new run with another --seed.",
        step=status.steps + 1,
    )
