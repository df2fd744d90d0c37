"""The map editor's questions: the ground as it is drawn, and a generated map."""

from contextlib import suppress
from functools import partial
from typing import Any

from firelane.forces.battlefields import table_length
from firelane.forces.editing.landscapes import LANDSCAPES, generate
from firelane.forces.editing.outline import Outline
from firelane.forces.editing.places import WHAT, ListedFaults
from firelane.forces.maps import USUAL_RADIUS, Drawn, MapReader
from firelane.forces.scenarios import read_scale
from firelane.kit.map.battlefield import ATTACK, DEFEND
from firelane.kit.map.rules import map_rules_of
from firelane.kit.map.terrain import KINDS
from firelane.kit.procedure import RuleSet
from firelane.render.map import ground_svg
from firelane.render.map_counters import colours_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, blaming
from firelane.text.names import find, pick
from firelane.text.numbers import read_whole

_LARGEST_SEED = 10**9


class _Table:
    def __init__(self, outline: Outline, ruleset: RuleSet, rules: Rules) -> None:
        scale = read_scale(outline["scale"], ruleset) if "scale" in outline else None
        game = map_rules_of(ruleset)
        self.unit, self.figures = game.table_unit(scale), game.figures(rules)
        self.edge = float(self.figures.edge)
        self.length = partial(table_length, ruleset=ruleset, scale=scale, rules=rules)
        # A feature with a fault is left out. The check reports it.
        self.drawn: Drawn = MapReader(self.length, self.edge, WHAT, ListedFaults()).read(outline.get("map"))


def ground_of(outline: Outline, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    """`lengths` has what each length that was typed with a unit comes to on the table."""
    table, lengths = _Table(outline, ruleset, rules), dict[str, float]()
    for thing in (*outline["map"].get("features", []), *outline["map"].get("objectives", [])):
        circle = thing.get("circle")
        for typed in (
            thing.get("width"),
            thing.get("radius"),
            circle[-1] if isinstance(circle, list) and circle else 0,
        ):
            with suppress(InputError):
                lengths |= {typed: table.length(typed)} if isinstance(typed, str) else {}
    first, second, *_ = [*(str(side.get("name", "")) for side in outline.get("side", [])), "", ""]
    return {
        "svg": ground_svg(table.drawn),
        "size": table.drawn.size,
        "unit": table.unit,
        "edge": table.edge,
        "spacing": float(table.figures.spacing),
        "radius": USUAL_RADIUS * table.edge,
        "kinds": KINDS,
        "lengths": lengths,
        "colours": [one._asdict() for one in colours_of([first, f"{second} "]).values()],
    }


def generated(outline: Outline, ruleset: RuleSet, rules: Rules, landscape: object, seed: object) -> dict[str, Any]:
    """`features` and `objectives` for a table of the scenario's size, and where each side would `deploy`."""
    table = _Table(outline, ruleset, rules)
    with blaming("seed"):
        seed = read_whole(seed, 0, _LARGEST_SEED)
    orders = [find(str(side.get("orders")), (ATTACK, DEFEND)) for side in outline.get("side", [])][:2]
    # A side with no orders defends if its enemy attacks.
    defenders = [place for place, own in enumerate(orders) if own == DEFEND or (not own and ATTACK in orders)]
    made = generate(
        table.drawn.size, table.edge, pick("landscape", landscape, LANDSCAPES), seed, defended=bool(defenders)
    )
    return {
        "features": made.features,
        "objectives": made.objectives,
        "deploy": made.areas[::-1] if defenders == [0] else made.areas,
    }
