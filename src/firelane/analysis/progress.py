"""Long work says how far it has got, to whoever is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

Watcher: TypeAlias = Callable[[int, int], None]

# Not an argument, since an action's arguments are the keys of a JSON request.
_WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(done: int, total: int) -> None:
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
