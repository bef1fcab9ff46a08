"""How far a run has come by the clock, and how long it has left."""

import time

from nmt.training.run import Status

_SCORING_SECONDS = 10  # of a time budget, left for the last check; or a twentieth, if that is less


class Clock:
    def __init__(self, started: float, minutes: float | None) -> None:
        """`started` is when the user began to wait, and `minutes` the run's time budget."""
        self._started = self._last = started
        self._budget = minutes and minutes * 60
        self._first: tuple[float, float] | None = None  # time and progress after the first step

    def tick(self, status: Status) -> float:
        now = time.monotonic()
        status.seconds += now - self._last
        self._last = now
        return now

    def progress(self, status: Status) -> float:
        """The used share of the time budget, or 0 if there is none. Call it after each step."""
        now = self.tick(status)
        self._first = self._first or (now, status.progress)  # the first step compiles, and is slow
        if not self._budget:
            return 0
        began, progress = self._first
        span = self._budget - (began - self._started) - min(_SCORING_SECONDS, self._budget / 20)
        return progress + (now - began) / max(span, self._budget / 4)

    def seconds_left(self, progress: float) -> float | None:
        began, before = self._first or (self._last, progress)
        if self._last <= began + 2 or progress <= before:  # too early to tell
            return None
        return (1 - progress) * (self._last - began) / (progress - before)
