"""What house rules may do to Dirtside's tables."""

from firelane.games.dirtside.artillery import VEHICLE
from firelane.kit.conditions import NEW_CONDITIONS
from firelane.kit.map.tables import check_covers
from firelane.tables.draft import Draft, HouseSchema, NewRows, rows_of

_SIZES = [str(size) for size in range(1, 13)]
_CHIT_VALUES = [str(value) for value in range(10)]


def _settle(draft: Draft) -> None:
    check_covers(draft, draft.cells["firefight"])
    check_covers(draft, ["open", *draft.cells["cover"]], "vehicle-cover")
    for name, _ in draft.rows("protection"):
        draft.check_reference(("protection", name, "against"), "weapon", draft.cells["validity"])
    for weapon, sizes in draft.rows("ranges"):
        for size, edges in sizes.items():
            draft.check_rising(("ranges", weapon, size), "The limits of close, medium and long range", edges)
    kinds = [*draft.cells["pot"].values(), draft.cells["special-chits"]]
    if not any(copies for kind in kinds for copies in kind.values()):
        draft.fault(("pot",), "The pot is empty. Leave some chits in it.")


HOUSE = HouseSchema(
    open={
        "conditions": NEW_CONDITIONS,
        "validity": NewRows(),
        "colours": rows_of("validity"),
        "launchers": rows_of("validity"),
        "damage": NewRows(),
        "pot.*": NewRows(lambda draft: _CHIT_VALUES),
        "targets": NewRows(taken=(VEHICLE,)),
        "at-infantry": rows_of("validity", removable=True),
        "firers": NewRows(),
        "firefight": NewRows(),
        "artillery-guns": NewRows(),
        "artillery": NewRows(),
        "artillery-colours": rows_of("artillery"),
        "ranges": rows_of("validity"),
        "ranges.*": NewRows(lambda draft: _SIZES, removable=True),
        "cover": NewRows(taken=("open",)),
    },
    settle=_settle,
    samples={
        "conditions": "smoke = -1",
        "validity": 'railgun = { close = "H/L", medium = "1/L", long = "1/1" }',
        "ranges": "lvc = { 3 = [8, 16, 24], 4 = [10, 20, 30] }",
    },
)
