"""Caching on the object that a result belongs to, so that both are freed together."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar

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


class cached_property(Generic[T]):  # noqa: N801
    """As in `functools`, but without the lock that makes that one slow in Python 3.11."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = self._work(owner)
        setattr(owner, self._name, value)
        return value
