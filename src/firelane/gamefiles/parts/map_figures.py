"""The figures that a game file needs for a map. They are ours, and house rules can change them."""

from typing import TYPE_CHECKING, Any

from firelane.kit.map.tables import Cost
from firelane.tables.cells import Positive

if TYPE_CHECKING:
    from firelane.tables.shapes import Shape

LENGTHS, COSTS = "map", "ground-costs"
MAP_TABLES = {
    LENGTHS: "On a map: the depth of a wood's edge, the gap between units, and the move in one turn",
    COSTS: "On a map: the cost of moving through each kind of ground",
}

# By the unit of the game's range: edge, spacing and move.
_LENGTHS = {"in": (1, 2, 6), "cm": (2, 5, 15), "m": (5, 10, 30), "yd": (5, 10, 30)}
_NAMES = ("edge", "spacing", "move")
_COSTS = {
    "open": 1,
    "wood": 1.5,
    "building": 1,
    "bunker": 1,
    "hill": 1.5,
    "field": 1,
    "rough": 1.5,
    "swamp": 2,
    "hedge": 1,
    "wall": 1,
    "road": 1,
    "river": "X",
}


def map_cells(unit: str) -> dict[str, Any]:
    lengths = dict(zip(_NAMES, _LENGTHS[unit], strict=True))
    # The cost of a hedge or a wall is the length of move that crossing it takes.
    return {LENGTHS: lengths, COSTS: _COSTS | dict.fromkeys(("hedge", "wall"), lengths["edge"])}


def map_shapes() -> "dict[str, Shape]":
    from firelane.tables.shapes import CellShape, RowShape, TableShape  # only house rules need them

    return {LENGTHS: RowShape(dict.fromkeys(_NAMES, CellShape(Positive))), COSTS: TableShape(CellShape(Cost))}
