"""Forces as rows again, and a file to start a roster or a scenario from."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from firelane.forces.examples import example_scenario, examples_of
from firelane.forces.loading import read_forces
from firelane.forces.scenarios import TOGETHER, VERSION
from firelane.kit.counts import counted
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import is_game_file_name
from firelane.kit.units import Unit, units_of
from firelane.tables.rules import Rules

Rows: TypeAlias = list[list[str | int | float | None]]


def as_rows(units: Iterable[Unit], ruleset: RuleSet, *, every_column: bool = False) -> Rows:
    """A header and rows that read back as the same units."""
    rows = [row for unit in units for row in _rows_of(unit)]
    header = [name for name in units_of(ruleset).columns() if every_column or any(name in row for row in rows)]
    return [[*header], *([_cell(row.get(name)) for name in header] for row in rows)]


def _rows_of(unit: Unit) -> list[dict[str, Any]]:
    """A name that looks like a count, such as `2x MG team`, is kept as a name by a count beside it."""
    own = {"count": unit.count} if counted(unit.name) else {}
    return [own | row for row in unit.rows()]


def _cell(value: Any) -> str | int | float | None:
    if isinstance(value, list):
        return " + ".join(value)
    return "yes" if value is True else value


def roster_template(ruleset: RuleSet) -> Rows:
    """Every column, with one unit a side to type over."""
    return as_rows(_samples(ruleset), ruleset, every_column=True)


def scenario_template(ruleset: RuleSet) -> str:
    units, example = units_of(ruleset), example_scenario(ruleset)
    at = read_forces(example.text, Rules(), ruleset).range if example else units.usual_range
    lines = [
        f"version = {VERSION}",
        'name = "My scenario"',
        _game_line(ruleset),
        *([f"range = {json.dumps(at or units.typed_range(12))}"] if units.has_range else []),
        f'# first = "{TOGETHER}"     # or the name of the side that fires first',
        "# wasted-shots = false   # true: targets are declared before any dice are rolled",
        "",
        '# A side can give roster = "file.csv" in place of its units, and any of these keys for all of them.',
        *(f"#   {name}: {kind.help}" for name, kind in units.columns().items() if name != "side"),
    ]
    for unit in _samples(ruleset):
        rows = [_inline({key: value for key, value in row.items() if key != "side"}) for row in unit.rows()]
        lines += ["", "[[side]]", f"name = {json.dumps(unit.side)}", "units = [", *rows, "]"]
    return "\n".join(lines) + "\n"


def _game_line(ruleset: RuleSet) -> str:
    """A game that came from no file goes into the scenario whole."""
    if ruleset.text is not None and not is_game_file_name(ruleset.typed_as):
        return f"game = {json.dumps(ruleset.text, ensure_ascii=False)}"
    return f"ruleset = {json.dumps(ruleset.typed_as, ensure_ascii=False)}"


def _inline(row: dict[str, Any]) -> str:
    return "    { " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in row.items()) + " },"


def _samples(ruleset: RuleSet) -> Sequence[Unit]:
    examples = examples_of(ruleset)
    sides = read_forces(examples[0].text, Rules(), ruleset).sides if examples else {}
    return [units[0] for units in sides.values()] or units_of(ruleset).samples()
