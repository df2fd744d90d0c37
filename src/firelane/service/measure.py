"""`measure`: what the map says about a shot from one unit at another."""

from collections.abc import Mapping

from firelane.kit.map.rules import map_of
from firelane.render.document import Grid, Line
from firelane.service.documents import PlainResult
from firelane.service.matches import match_in
from firelane.service.options import HouseRulesGiven
from firelane.service.result import Result
from firelane.text.errors import blaming
from firelane.text.names import pick
from firelane.text.words import spoken


def measure(
    unit: str,
    target: str,
    scenario: object = None,
    battle: object = None,
    rosters: Mapping[str, object] | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    file_name: str | None = None,
) -> Result:
    """Measure in a scenario as it starts, or in a battle as it stands."""
    opened = match_in(scenario, battle, rosters, rulings, rules, file_name)
    units, table, warnings = opened.match.game.units, map_of(opened.match.game), list(opened.warnings)
    with blaming("unit"):
        unit = pick("unit", unit, units)
    with blaming("target"):
        target = pick("unit", target, units)
    found, hidden = table.measure(units[unit], units[target]), units[target].place.hidden
    json = found._asdict() | {"range": round(found.range, 6), "unit": table.field.unit, "hidden": hidden}
    rows = [["Range", table.shown(found.taped)], ["Cover", spoken(found.cover)], ["Aspect", found.aspect]]
    answer = [Line(f"{unit} {'has' if found.sight else 'does not have'} a line of sight to {target}", "answer")]
    answer += [Line(f"{target} is hidden, so it is not a target yet.", "quiet")] * hidden
    notes = [Line(warning, "warning") for warning in warnings]
    return PlainResult(json | {"warnings": warnings}, lambda: [answer, [Grid(rows, "ll")], notes])
