"""`firelane measure`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from firelane.cli.options import Json, RulesFile, Rulings, in_force, option
from firelane.cli.output import show

SUMMARY = "Measure a shot on a map: its range, line of sight, cover and aspect."
ORDER = 64


def run(
    file: Annotated[Path, Parameter(help="A scenario with a map, or a battle on one.")],
    /,
    *,
    unit: Annotated[str, option("The unit to measure from.", "NAME")],
    target: Annotated[str, option("The unit to measure to.", "NAME")],
    ruling: Rulings = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    from firelane.files.forces import read_scenario_or_battle
    from firelane.service.measure import measure

    show(measure(unit, target, **read_scenario_or_battle(file), **in_force(ruling, rules)), as_json=json)
