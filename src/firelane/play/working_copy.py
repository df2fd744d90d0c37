"""The copy of a game that actions change in place. It is kept from one action to the next, since most change little."""

from collections.abc import Callable, Hashable, Mapping
from itertools import filterfalse
from typing import Any, Generic, TypeVar

from firelane.kit.referee_state import Game, Stored

K = TypeVar("K", bound=Hashable)


class WorkingCopy:
    """Call `reset` before an action, and `snapshot` once it has succeeded."""

    def __init__(self) -> None:
        self._units, self._owed, self._others = _Records[str](), _Records[int](), _Records[str]()
        self._game: Game[Any] | None = None
        self._equals: Game[Any] | None = None

    def reset(self, game: Game[Any]) -> Game[Any]:
        """A game equal to this one, which shares nothing with it that can be changed."""
        if self._game is None or self._equals is not game:
            self._game = self._copied(game, _Records.working_copies)
        self._equals = None
        self._game.forget_cached()
        return self._game

    def snapshot(self) -> Game[Any]:
        """The game as it is now. It shares each unit that has not changed with the game before the action."""
        assert self._game is not None
        self._equals = self._copied(self._game, _Records.snapshots)
        return self._equals

    def _copied(self, game: Game[Any], copies: Callable[..., dict[Any, Any]]) -> Game[Any]:
        owed = list(copies(self._owed, {one.id: one for one in game.owed}).values())
        return game.with_fields(
            copies(self._others, game.records()) | {"units": copies(self._units, game.units), "owed": owed}
        )


class _Pair:
    """A `working` record, and the `kept` one that it was equal to.

    A record can change in two ways: a field is assigned, which pydantic notes in its `model_fields_set`, or a list or
    dict is changed in place. So the two are still equal while the live sets, lists and dicts that were `empty` stay
    so, and those that were `filled` hold what they did `before`. That is many times quicker to test than the records.
    """

    __slots__ = ("before", "empty", "filled", "kept", "working")

    def __init__(self, working: Stored, kept: Stored | None) -> None:
        parts: list[Any] = []
        self.working, copy = working, working.copied(parts)
        self.kept = kept if kept is not None and kept == copy else copy
        for part in parts:
            if type(part) is set:
                part.clear()
        self.empty, self.filled = list(filterfalse(None, parts)), list(filter(None, parts))
        self.before = [part.copy() for part in self.filled]


class _Records(Generic[K]):
    """Some of a game's records, such as its units. Only those that have changed are copied, in either direction."""

    def __init__(self) -> None:
        self._pairs: dict[K, _Pair] = {}

    def working_copies(self, kept: Mapping[K, Stored]) -> dict[K, Any]:
        known, self._pairs = self._pairs, {}
        for key, record in kept.items():
            pair = known.get(key)
            if pair is None or pair.kept is not record or any(pair.empty) or pair.filled != pair.before:
                pair = _Pair(record.copied(), record)
            self._pairs[key] = pair
        return {key: pair.working for key, pair in self._pairs.items()}

    def snapshots(self, working: Mapping[K, Stored]) -> dict[K, Any]:
        pairs, kept = self._pairs, {}
        for key, record in working.items():
            pair = pairs.get(key)
            if pair is None or pair.working is not record or any(pair.empty) or pair.filled != pair.before:
                pair = pairs[key] = _Pair(record, pair.kept if pair else None)
            kept[key] = pair.kept
        return kept
