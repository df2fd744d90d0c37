"""The copy of a game that actions change in place. It is kept from one action to the next, since most change little."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any, Generic, TypeVar

from firelane.kit.referee_state import Game, Stored, copy_of
from firelane.kit.unit_index import IndexedUnits, UnitTest
from firelane.play.watched import ChangedFields, reporting

K = TypeVar("K", bound=Hashable)
S = TypeVar("S", bound=Stored)

# A game's units and what is owed are copied one by one, and its map never changes.
_APART = frozenset({"units", "owed", "map"})


class WorkingCopy:
    """Call `reset` before an action, and `snapshot` once it has succeeded."""

    _game: "_Pair[Game[Any]]"

    def __init__(self) -> None:
        self._units, self._owed = _Records[str](), _Records[int]()
        self._equals: Game[Any] | None = None

    def reset(self, game: Game[Any]) -> Game[Any]:
        """A game equal to this one, which shares nothing with it that can be changed."""
        if self._equals is not game:
            units = _WorkingUnits(self._units.working_copies(game.units), self._units.changed)
            owed = list(self._owed.working_copies({one.id: one for one in game.owed}).values())
            working = game.with_fields({"units": units, "owed": owed})
            self._game = _Pair(working, game, ChangedFields(None, set()), but=_APART)
        self._equals, working = None, self._game.working
        working.forget_cached()
        return working

    def snapshot(self) -> Game[Any]:
        """The game as it is now. It shares each unit that has not changed with the game before the action."""
        game, changed = self._game.working, self._game.changed
        owed = list(self._owed.snapshots({one.id: one for one in game.owed}).values())
        self._owed.changed.clear()
        units = self._snapshot_of_units(game)
        changed.difference_update(_APART)
        self._equals = self._game.kept = self._game.kept.with_fields(self._game.news() | {"units": units, "owed": owed})
        return self._equals

    def _snapshot_of_units(self, game: Game[Any]) -> dict[str, Any]:
        units, records = game.units, self._units
        if isinstance(units, _WorkingUnits) and units.are_the_same_units:
            kept = units.index_for(self._game.kept.units)
            kept.update(records.snapshots({name: units[name] for name in records.changed}))
        else:
            game.units = units = _WorkingUnits(units, records.changed)
            kept = units.index_for(records.snapshots(units))
        records.changed.clear()
        return kept


@reporting
class _WorkingUnits(IndexedUnits):
    """Once an action has added or removed a unit, the index is not used until the next."""

    are_the_same_units = True

    def report(self) -> None:
        self.are_the_same_units = False

    def that(self, test: UnitTest) -> list[Any]:
        return IndexedUnits.that(self, test) if self.are_the_same_units else list(filter(test, self.values()))


class _Pair(Generic[S]):
    """A `working` record, and the `kept` one that it equals except in the fields that have `changed`."""

    __slots__ = ("changed", "kept", "working")

    def __init__(self, working: S, kept: S, changed: ChangedFields, but: Collection[str] = ()) -> None:
        self.working, self.kept, self.changed = working, kept, changed
        changed.watch(working, working.__dict__.keys() - but)

    def news(self) -> dict[str, Any]:
        """A copy of each field that now differs. From here on, only further changes count."""
        now, before = self.working.__dict__, self.kept.__dict__
        news = {name: copy_of(now[name]) for name in self.changed if now[name] != before[name]}
        self.changed.watch(self.working, self.changed)
        return news


class _Records(Generic[K]):
    """Some of a game's records, such as its units. Only those that have `changed` are copied, in either direction."""

    def __init__(self) -> None:
        self._pairs: dict[K, _Pair[Stored]] = {}
        self.changed = set[K]()

    def working_copies(self, kept: Mapping[K, Stored]) -> dict[K, Any]:
        known, self._pairs = self._pairs, {}
        for key, record in kept.items():
            pair = known.get(key)
            if pair is None or pair.kept is not record or pair.changed:
                pair = _Pair(record.with_fields({}), record, ChangedFields(key, self.changed))
            self._pairs[key] = pair
        self.changed.clear()
        return {key: pair.working for key, pair in self._pairs.items()}

    def snapshots(self, working: Mapping[K, Stored]) -> dict[K, Any]:
        pairs, kept = self._pairs, {}
        for key, record in working.items():
            pair = pairs.get(key)
            if pair is None or pair.working is not record:
                copy = pair.kept if pair and pair.kept == record else record.copied()
                pair = pairs[key] = _Pair(record, copy, ChangedFields(key, self.changed))
            elif pair.changed and (news := pair.news()):
                pair.kept = pair.kept.with_fields(news)
            kept[key] = pair.kept
        return kept
