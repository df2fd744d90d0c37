"""The copy of a game that actions change in place. It is kept from one action to the next, since most change little."""

from collections.abc import Hashable, Mapping
from typing import Any, Generic, TypeVar

from firelane.kit.referee_state import NEVER_CHANGED, Game, Stored

K = TypeVar("K", bound=Hashable)
_EMPTY: Mapping[type, object] = {list: [], dict: {}, set: set()}


class WorkingCopy:
    """Call `reset` before an action, and `snapshot` once it has succeeded."""

    def __init__(self) -> None:
        self._units, self._owed = _Records[str](), _Records[int]()
        self._game: Game[Any] | None = None
        self._equals: Game[Any] | None = None

    def reset(self, game: Game[Any]) -> Game[Any]:
        """A game equal to this one, which shares nothing with it that can be changed."""
        if self._game is None or self._equals is not game:
            owed = self._owed.working_copies({one.id: one for one in game.owed})
            self._game = game.with_records(self._units.working_copies(game.units), list(owed.values()))
        self._equals = None
        self._game.forget_cached()
        return self._game

    def snapshot(self) -> Game[Any]:
        """The game as it is now. It shares each unit that has not changed with the game before the action."""
        game = self._game
        assert game is not None
        owed = self._owed.snapshots({one.id: one for one in game.owed})
        self._equals = game.with_records(self._units.snapshots(game.units), list(owed.values()))
        return self._equals


class _Pair:
    """A `working` record, and the `kept` one that it was equal to. They are still equal while `parts == before`.

    A record can change in two ways: a field is assigned, which pydantic notes in its `model_fields_set`, or a list or
    dict is changed in place. `parts` has those live sets, lists and dicts, of the record and of each record inside
    it, and `before` has what they held. Comparing them is many times quicker than comparing the records.
    """

    __slots__ = ("before", "kept", "parts", "working")

    def __init__(self, working: Stored, kept: Stored) -> None:
        self.working, self.kept = working, kept
        self.parts, self.before = list[Any](), list[Any]()
        waiting: list[Any] = [working]
        for value in waiting:  # it grows as the parts of each are found
            kind = type(value)
            if kind is list or kind is dict:
                self.parts.append(value)
                self.before.append(value.copy() if value else _EMPTY[kind])
                inside = value if kind is list else value.values()
            elif Stored in kind.__mro__:
                self.parts.append(assigned := value.model_fields_set)
                self.before.append(_EMPTY[set])
                assigned.clear()
                inside = value.__dict__.values()
            else:
                continue
            if inside:
                waiting += [one for one in inside if type(one) not in NEVER_CHANGED]


class _Records(Generic[K]):
    """The units, or what is owed. Only those that have changed are copied, in either direction."""

    def __init__(self) -> None:
        self._pairs: dict[K, _Pair] = {}

    def working_copies(self, kept: Mapping[K, Stored]) -> dict[K, Any]:
        known, self._pairs = self._pairs, {}
        for key, record in kept.items():
            pair = known.get(key)
            if pair is None or pair.kept is not record or pair.parts != pair.before:
                pair = _Pair(record.copied(), record)
            self._pairs[key] = pair
        return {key: pair.working for key, pair in self._pairs.items()}

    def snapshots(self, working: Mapping[K, Stored]) -> dict[K, Any]:
        pairs, kept = self._pairs, {}
        for key, record in working.items():
            pair = pairs.get(key)
            if pair is None or pair.working is not record or pair.parts != pair.before:
                pair = pairs[key] = _Pair(record, pair.kept if pair and pair.kept == record else record.copied())
            kept[key] = pair.kept
        return kept
