"""Answering a request that takes a while, and telling the page how far it has got."""

import json
from collections.abc import Callable
from time import monotonic
from typing import Any, TypeAlias

from firelane.text.progress import watched_by

Respond: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
# It is given JSON text.
Tell: TypeAlias = Callable[[str], None]

_SECONDS_BETWEEN_REPORTS, _SECONDS_BETWEEN_FIGURES = 0.2, 1.0
# Drawing the figures takes at most this share of the time.
_SHARE_FOR_FIGURES = 0.05


def with_progress(respond: Respond, tell: Tell) -> Respond:
    """`tell` gets `done` and `total`. For a balance it gets the `stage` too, and now and then the `figures` so far."""

    def work(request: dict[str, Any]) -> dict[str, Any]:
        if request.get("action") == "balance":
            return _balance(request, tell)
        with watched_by(_Reporter(tell)):
            return respond(request)

    return work


def _balance(request: dict[str, Any], tell: Tell) -> dict[str, Any]:
    from firelane.service.live_balance.request import LiveBalance

    balance = LiveBalance(request)
    reporter = _Reporter(tell, lambda: balance.work.stage, balance.so_far)
    with watched_by(reporter):
        balance.work.run()
    return {"figures": balance.so_far()}


class _Reporter:
    def __init__(
        self, tell: Tell, stage: Callable[[], str | None] = lambda: None, figures: Callable[[], object] = lambda: None
    ) -> None:
        self._tell, self._stage, self._figures = tell, stage, figures
        self._report_due = self._figures_due = 0.0
        self._last_stage: str | None = None

    def __call__(self, done: float, total: float) -> None:
        now, stage = monotonic(), self._stage()
        # The next report may be a long way off, so a new stage is always told.
        is_new, self._last_stage = stage != self._last_stage, stage
        if now < self._report_due and not is_new:
            return
        self._report_due = now + _SECONDS_BETWEEN_REPORTS
        progress: dict[str, object] = {"done": done, "total": total, "stage": stage}
        if is_new or now >= self._figures_due:
            with watched_by(None):
                progress |= {"figures": self._figures()}
            if progress["figures"]:
                self._figures_due = now + max(_SECONDS_BETWEEN_FIGURES, (monotonic() - now) / _SHARE_FOR_FIGURES)
        self._tell(json.dumps(progress, separators=(",", ":")))
