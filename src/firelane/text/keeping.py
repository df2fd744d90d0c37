"""Caching that lets a game be freed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")


def kept_on_owner(work: Callable[[Any], T]) -> Callable[[Any], T]:
    """Like `functools.cache`, for a function of one class or rule set, but the result is stored on that argument.

    A game file makes its classes at run time. An ordinary cache would keep every game that a server has ever seen.
    """
    key = f"__kept_{work.__qualname__}__"

    @wraps(work)
    def kept(owner: Any) -> T:
        try:
            return owner.__dict__[key]  # type: ignore[no-any-return]
        except KeyError:
            result = work(owner)
            (type.__setattr__ if isinstance(owner, type) else object.__setattr__)(owner, key, result)
            return result

    return kept
