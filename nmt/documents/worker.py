"""Translates documents in the background. They take turns, a batch at a time."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from nmt.documents.job import Job

_PATIENCE = 150  # seconds with nobody watching; a hidden tab reports only once a minute
_TURNS = ThreadPoolExecutor(1, "documents")


class Worker:
    def __init__(self, job: Job) -> None:
        self.job, self._batches = job, job.batches()
        self._lock, self._until, self._is_queued = threading.Lock(), 0.0, False
        self._failure: Exception | None = None

    def go_on(self) -> None:
        """For a while, so call it again. Raises what the last batch raised."""
        with self._lock:
            if failure := self._failure:
                self._failure, self._batches = None, self.job.batches()
                raise failure
            self._until = time.monotonic() + _PATIENCE
            if not (self._is_queued or self.job.is_finished):
                self._is_queued = True
                _TURNS.submit(self._turn)

    def stop(self) -> None:
        """After the batch in hand."""
        self._until = 0

    def _turn(self) -> None:
        try:
            if time.monotonic() < self._until:
                next(self._batches, None)
        except Exception as error:
            self._failure, self._until = error, 0
        with self._lock:
            self._is_queued = time.monotonic() < self._until and not self.job.is_finished
            if self._is_queued:
                _TURNS.submit(self._turn)
