"""The columns in which a unit names another of its side, such as its commander."""

import graphlib
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count, islice, pairwise
from typing import Any

from firelane.forces.rows import CellReader, ReadRow
from firelane.kit.units import LONGEST_NAME, Unit
from firelane.text.errors import quoted
from firelane.text.names import find, nearest, plain, run_together


def _why_not(name: str, found: str | None, side: str, friends: Mapping[str, int]) -> str:
    if found:
        return f"there are {friends[found]} called {quoted(name)}. Give each its own row."
    hint = "".join(f" Did you mean {guess}?" for guess in nearest(name, [*friends][:200])[:1])
    return f"{side} has no unit called {quoted(name)}.{hint}"


class Linker:
    def __init__(self, cells: CellReader) -> None:
        self._cells = cells
        # Sides such as 1-1 and 11, which may be one side that is spelled in two ways.
        self._doubtful_sides: set[str] = set()

    def link(self, built: list[tuple[ReadRow, Unit]], others: Sequence[Mapping[str, Any]]) -> list[Unit]:
        """The units, with their links checked. `others` has the cells of further units that they may name."""
        if not any(unit.names_others() for _, unit in built):
            return [unit for _, unit in built]
        built = self._with_commanders_apart(built)
        everyone = [(cells["side"], cells["name"], cells.get("count", 1)) for cells in others if cells["name"]]
        counts: dict[str, dict[str, int]] = {}
        for side, name, several in [*everyone, *((unit.side, unit.name, unit.count) for _, unit in built)]:
            counts.setdefault(plain(side), {})[name] = several
        spellings = {side: {plain(name): name for name in names} for side, names in counts.items()}
        alike = Counter(map(run_together, counts))
        self._doubtful_sides = {side for side in counts if alike[run_together(side)] > 1}
        linked = [
            (read, self._linked(read, unit, counts[plain(unit.side)], spellings[plain(unit.side)]))
            for read, unit in built
        ]
        return self._without_circles(linked)

    def _is_in_doubt(self, read: ReadRow, column: str) -> bool:
        """Whether a link's row, side or cell could have been meant in another way."""
        side = plain(read.cells["side"])
        return bool(read.row.skip_because) or side in self._doubtful_sides or self._cells.may_leave_out(read, column)

    def _reject(self, read: ReadRow, column: str, reason: str) -> None:
        """A bad link is a fault, but one that is in doubt only gets a warning."""
        if self._is_in_doubt(read, column):
            self._cells.warn(read, column, f"it was ignored, because {reason}")
        else:
            self._cells.fault(read, column, reason)

    def _with_commanders_apart(self, built: list[tuple[ReadRow, Unit]]) -> list[tuple[ReadRow, Unit]]:
        """Point each link to a name with a count, such as `2x HQ`, at one unit: the first of them."""
        by_typed_name = {(unit.side, plain(read.typed_name)): unit for read, unit in built if read.typed_name}
        taken = {(unit.side, plain(unit.name)) for _, unit in built}
        numbered: dict[int, list[str]] = {}

        def names_of(unit: Unit) -> list[str]:
            if unit.count > 1 and id(unit) not in numbered:
                names = (f"{unit.name[: LONGEST_NAME - 6]} {number}" for number in count(1))
                free = (name for name in names if (unit.side, plain(name)) not in taken)
                numbered[id(unit)] = list(islice(free, unit.count))
            return numbered.get(id(unit), [unit.name])

        links: list[dict[str, str]] = []
        for read, unit in built:
            links.append({})
            for column, name in unit.names_others().items():
                if other := by_typed_name.get((unit.side, plain(name))):
                    first = links[-1][column] = names_of(other)[0]
                    if other.count > 1:
                        message = f"{quoted(name)} is {other.count} units, so the first, {quoted(first)}, was used."
                        self._cells.warn(read, column, message)
        apart = []
        for (read, unit), link in zip(built, links, strict=True):
            copies = [{"name": name, "count": 1} for name in numbered.get(id(unit), ())] or [{}]
            apart += [(read, unit.model_copy(update=link | copy) if link or copy else unit) for copy in copies]
        return apart

    def _linked(self, read: ReadRow, unit: Unit, friends: Mapping[str, int], spellings: Mapping[str, str]) -> Unit:
        """The unit with each link spelt as the linked unit spells its own name. A bad link is rejected."""
        proper: dict[str, str | None] = {}
        for column, name in unit.names_others().items():
            found = spellings.get(plain(name)) or find(name, friends)
            if not found and (found := next((one for one in friends if run_together(one) == run_together(name)), None)):
                self._cells.warn(read, column, f"there is no {quoted(name)}, so it was read as {quoted(found)}.")
            if found and friends[found] == 1:
                proper[column] = found
            else:
                proper[column] = None
                self._reject(read, column, _why_not(name, found, unit.side, friends))
        return unit.model_copy(update=proper) if proper else unit

    def _without_circles(self, built: list[tuple[ReadRow, Unit]]) -> list[Unit]:
        """Each circle of links is broken at one link, which is rejected."""
        units = [unit for _, unit in built]
        places = {(unit.side, unit.name): place for place, unit in enumerate(units)}
        links = [
            {column: places.get((unit.side, name)) for column, name in unit.names_others().items()} for unit in units
        ]
        while circle := _circle_in(links):
            steps = [
                (place, next(column for column in links[place] if links[place][column] == above))
                for place, above in pairwise(circle)
            ]
            place, column = max(steps, key=lambda step: self._is_in_doubt(built[step[0]][0], step[1]))
            names = ", ".join(units[one].name for one in circle[:10])
            self._reject(built[place][0], column, f"this goes round in a circle: {names}.")
            if not built[place][0].sound:
                break
            del links[place][column]
            units[place] = units[place].model_copy(update={column: None})
        return units


def _circle_in(links: Sequence[Mapping[str, int | None]]) -> list[int]:
    """The places of some units that each name the next, ending with the first again."""
    try:
        graphlib.TopologicalSorter({place: own.values() for place, own in enumerate(links)}).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return []
