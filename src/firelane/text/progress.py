"""Progress reports from long work, for a progress bar or the page."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeAlias

Watcher: TypeAlias = Callable[[float, float], None]

# A context variable, because an action's arguments must all be keys of a JSON request.
_WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_IS_STOPPED: ContextVar[Callable[[], bool]] = ContextVar("is_stopped", default=lambda: False)


class NoLongerWanted(BaseException):
    """Whoever asked for the work has stopped it. Like Ctrl-C, no handler of errors should catch it."""


def stop_if_unwanted() -> None:
    """For the inner loops of long work, where reports of progress are far apart."""
    if _IS_STOPPED.get()():
        raise NoLongerWanted


@contextmanager
def until(is_stopped: Callable[[], bool]) -> Iterator[None]:
    before = _IS_STOPPED.set(is_stopped)
    try:
        yield
    finally:
        _IS_STOPPED.reset(before)


def report(done: float, total: float) -> None:
    stop_if_unwanted()
    if watcher := _WATCHER.get():
        watcher(done, total)


def is_watched() -> bool:
    """Whether someone is there to stop the work, so that it needs no limit."""
    return _WATCHER.get() is not None


@contextmanager
def watched_by(watcher: Watcher | None) -> Iterator[None]:
    before = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(before)


def stage(place: int, stages: int) -> AbstractContextManager[None]:
    """Report the progress made inside the block as stage `place`, counted from 0, of `stages` equal stages."""
    outer = _WATCHER.get()
    return watched_by(outer and (lambda done, total: outer(place + done / total, stages)))
