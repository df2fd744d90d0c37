"""What house rules may do to Large Scale Stargrunt's tables."""

from firelane.dice.ladder import LADDER
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.stargrunt.vehicle_fire import PORTABLE_MISSILE
from firelane.kit.conditions import NEW_CONDITIONS
from firelane.kit.map.tables import check_covers
from firelane.tables.draft import Draft, HouseSchema, NewRows, rows_of


def _settle(draft: Draft) -> None:
    for name, _ in draft.rows("autocannon"):
        draft.check_reference(("autocannon", name, "ranges-as"), "weapon", draft.cells_of(DirtsideTables)["ranges"])
    check_covers(draft, draft.cells["cover"])
    for kind, _ in draft.rows("ground"):
        draft.check_reference(("ground", kind, "terrain"), "terrain", draft.cells["terrain"])
    draft.check_reference(("map", "usual-mobility"), "mobility", draft.cells["base-move"])
    widths = list(draft.cells["overwatch-example"].values())
    if widths != sorted(widths):
        draft.fault(
            ("overwatch-example",),
            f"A lane cannot get narrower with distance, but these figures run {', '.join(map(str, widths))}.",
        )


HOUSE = HouseSchema(
    open={
        "conditions": NEW_CONDITIONS,
        "armour": NewRows(taken=tuple(f"d{sides}" for sides in LADDER)),
        "small-arms": NewRows(),
        "support-weapons": NewRows(taken=(PORTABLE_MISSILE,)),
        "cover": NewRows(),
        "autocannon": NewRows(),
        "troops": NewRows(),
        "base-move": NewRows(),
        "terrain": NewRows(),
        "terrain.*": rows_of("base-move"),
    },
    settle=_settle,
    samples={"conditions": "smoke = -1", "small-arms": 'laser-rifle = { firepower = 3, impact = "d8" }'},
)
