"""Making a balance's remedy in a scenario's outline."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import count
from typing import NamedTuple

from firelane.forces.editing.outline import Outline
from firelane.kit.units import LONGEST_NAME, Unit
from firelane.text.names import plain


class OutlinedUnit(NamedTuple):
    """A unit as it was read, with the places of its side and of its tables in the outline."""

    unit: Unit
    side: int
    places: list[int]


class Edit(NamedTuple):
    """New `keys` for the scenario, and new `cells` for some of its units, by row. A count of 0 removes the unit."""

    keys: Mapping[str, object] = {}
    cells: Mapping[int, Mapping[str, int]] = {}


def edited(outline: Outline, rows: Sequence[OutlinedUnit], edit: Edit) -> Outline:
    """A copy of the outline. `rows` has its units, in the order in which they were read."""
    outline = deepcopy(outline) | dict(edit.keys)
    removed = [rows[row] for row, cells in edit.cells.items() if cells.get("count") == 0]
    for row, cells in edit.cells.items():
        unit, side, places = rows[row]
        tables = outline["side"][side]["units"]
        own = [tables[place] for place in places]
        if (more := cells.get("count", 0) - unit.count) > 0 and any(_links(other, rows[row]) for other in rows):
            tables += _copies(own, unit, more, rows)  # other units name it, so it has to stay a single unit
            continue
        for table in own:
            table |= {key: cell for key, cell in cells.items() if table is own[0] or key in table}
    for gone in removed:
        for other in rows:
            for column in _links(other, gone):
                for place in other.places:
                    outline["side"][other.side]["units"][place].pop(column, None)
    for side, place in sorted(((gone.side, place) for gone in removed for place in gone.places), reverse=True):
        del outline["side"][side]["units"][place]
    return outline


def _links(source: OutlinedUnit, target: OutlinedUnit) -> list[str]:
    """The columns in which one unit names another, such as its commander."""
    named = source.unit.names_others() if source.side == target.side else {}
    return [column for column, name in named.items() if plain(name) == plain(target.unit.name)]


def _copies(tables: Sequence[Outline], unit: Unit, more: int, rows: Sequence[OutlinedUnit]) -> list[Outline]:
    taken = {plain(row.unit.name) for row in rows}
    names = (f"{unit.name[: LONGEST_NAME - 6]} ({number})" for number in count(2))
    name = next(name for name in names if plain(name) not in taken)
    first, *others = ({key: cell for key, cell in table.items() if key not in ("at", "count")} for table in tables)
    return [first | {"name": name, "count": more}, *(table | {"name": name} for table in others)]
