"""A game's units, with an index of those that pass each test. The rules ask the same few things after every action."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

UnitTest: TypeAlias = Callable[[Any], object]


class IndexedUnits(dict[str, Any]):
    """Only the units that are named in `changed` are tested again, so its owner must name each one that changes."""

    __slots__ = ("_lists", "_passing", "_tests", "changed")

    def __init__(self, units: Mapping[str, Any], changed: set[str]) -> None:
        super().__init__(units)
        self.changed = changed
        # The names of those that pass each test, in order. Copies share these, so they are replaced and not changed.
        self._passing: dict[UnitTest, dict[str, None]] = {}
        self._lists: dict[UnitTest, list[Any]] = {}
        # Every test that it or a copy has been asked about.
        self._tests: set[UnitTest] = set()

    def that(self, test: UnitTest) -> list[Any]:
        names = self._names_passing(test)
        if (units := self._lists.get(test)) is None:
            units = self._lists[test] = list(map(self.get, names))
        return units.copy()

    def index_for(self, copies: Mapping[str, Any]) -> "IndexedUnits":
        """The same index, brought up to date, for copies of its units that will not change."""
        copy = IndexedUnits(copies, set())
        if self.changed or len(self._passing) < len(self._tests):
            for test in tuple(self._tests):
                self._names_passing(test)
        copy._passing, copy._tests = self._passing.copy(), self._tests
        return copy

    def _names_passing(self, test: UnitTest) -> dict[str, None]:
        names = self._passing.get(test)
        if names is None:
            self._tests.add(test)
            names = self._passing[test] = {name: None for name, unit in self.items() if test(unit)}
        for name in self.changed:
            if (name in names) == (not test(self[name])):
                names = self._passing[test] = _toggled(names, name, self)
                self._lists.pop(test, None)
        return names


def _toggled(names: dict[str, None], name: str, order: Mapping[str, Any]) -> dict[str, None]:
    if name not in names:
        return {other: None for other in order if other in names or other == name}
    names = names.copy()
    del names[name]
    return names
