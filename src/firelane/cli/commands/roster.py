"""`firelane roster`."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from firelane.cli.options import (
    Force,
    Json,
    RuleSetOfFile,
    RulesFile,
    Rulings,
    forces_in,
    in_force,
    named_ruleset,
    output_option,
    ruleset_argument,
)
from firelane.cli.output import show, show_document
from firelane.files.writing import check_replaceable, write_bytes
from firelane.kit.registry import all_rulesets, find_ruleset, is_game_file_name
from firelane.render.document import Line
from firelane.service.requests import answer
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.names import pick

SUMMARY = "Start a roster or a scenario, or check one."
ORDER = 60

RuleSetName = Annotated[str, ruleset_argument()]
Output = Annotated[Path | None, output_option("Write a new .csv or .xlsx roster, or a .toml scenario.")]


def show_units(
    file: Annotated[Path, Parameter(help="A roster (CSV or xlsx) or a scenario (TOML).")],
    /,
    *,
    ruleset: RuleSetOfFile = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Show the units in a file, or all of its faults."""
    content, rosters = forces_in(file, ruleset)
    request = {"action": "roster", "roster": content, "rosters": rosters, "file_name": str(file)}
    show(answer(request | {"ruleset": named_ruleset(ruleset)} | in_force(ruling, rules)), as_json=json)


def template(ruleset: RuleSetName, /, *, output: Output = None, force: Force = False) -> None:
    """Write every column, with one unit a side to type over."""
    from firelane.forces.templates import roster_template, scenario_template
    from firelane.gamefiles.parts.ruleset import GameRuleSet
    from firelane.render.exports import csv_bytes, xlsx_bytes
    from firelane.render.forces import column_rows

    found, kind = find_ruleset(named_ruleset(ruleset)), _kind(output)
    game_file = ruleset if isinstance(found, GameRuleSet) else None
    if output and kind == ".toml":
        if isinstance(found, GameRuleSet):  # a scenario names its game file from its own folder
            found = replace(found, file=Path(os.path.relpath(ruleset, output.parent)).as_posix())
        _write(output, scenario_template(found).encode(), force)
    elif kind == ".csv":
        _write(output, csv_bytes(roster_template(found)), force, game_file)
    else:
        table = roster_template(found)
        # Rows formatted as text, so that what is typed in them is never turned into a date.
        blank = [[""] * len(table[0])] * 200
        guide = [("column", "meaning", "values"), *column_rows(found, Rules())]
        filled = [["" if cell is None else cell for cell in row] for row in table]
        _write(output, xlsx_bytes({"Roster": [*filled, *blank], "Columns": guide}), force, game_file)


def example(
    name: Annotated[str | None, Parameter(help="The example. Leave it out to list them.")] = None,
    /,
    *,
    output: Output = None,
    force: Force = False,
) -> None:
    """Write an example roster or scenario."""
    from firelane.forces.examples import example_scenario, find_example
    from firelane.forces.loading import read_forces
    from firelane.forces.templates import as_rows
    from firelane.render.exports import csv_bytes, xlsx_bytes

    if name is None:
        if output:
            raise InputError("Name the example to write. `firelane roster example` lists them.")
        show(answer({"action": "roster"}), as_json=False)
        return
    if is_game_file_name(name):
        raise InputError(f"To start forces for your own game, run: firelane roster template {name} -o FILE.toml")
    found, kind = find_example(name), _kind(output)
    if (kind, found.kind) == (".toml", "roster"):
        found = example_scenario(found.ruleset) or found
    if output and kind == ".toml" and found.game is not None:
        check_replaceable(output, force=force, must_be_new=True)
        _write_game_beside(output, f"{found.ruleset_name}.md", found.game)
        _write(output, found.own_text.encode(), force)
    elif output is None or kind == ".toml" or (kind, found.kind) == (".csv", "roster"):
        _write(output, found.text.encode(), force)
    else:
        table = as_rows(read_forces(found.text, Rules()).units, found.ruleset)
        _write(output, xlsx_bytes({"Roster": table}) if kind == ".xlsx" else csv_bytes(table), force)


def _write_game_beside(scenario: Path, name: str, text: str) -> None:
    """A game file that is there already may have been edited, so it stays, and the scenario plays by it."""
    game = scenario.with_name(name)
    if game.exists():
        show_document([[Line(f"The scenario plays by {game}, which is there already.")]])
    else:
        write_bytes(game, text.encode(), must_be_new=True)
        show_document([[Line(f"Wrote {game}, which is the scenario's game.")]])


def columns(ruleset: RuleSetName, /, *, rules: RulesFile = None, json: Json = False) -> None:
    """Explain a rule set's columns."""
    show(answer({"action": "roster", "ruleset": named_ruleset(ruleset), **in_force(None, rules)}), as_json=json)


def vehicles(
    ruleset: Annotated[str | None, ruleset_argument()] = None,
    /,
    *,
    rules: RulesFile = None,
) -> None:
    """List the vehicles that a roster can name."""
    from firelane.kit.units import Units
    from firelane.render.forces import ready_made_document
    from firelane.service.options import rules_in_force

    house = rules_in_force(**in_force(None, rules))
    parts = [
        one.part("units", Units) for one in ([find_ruleset(named_ruleset(ruleset))] if ruleset else all_rulesets())
    ]
    lists = [units.ready_made(house) for units in parts if units and units.ready_made]
    if not lists:
        raise InputError(f"There is no list of vehicles for {ruleset}. `firelane roster columns` says how to give one.")
    show_document([section for listed in lists for section in ready_made_document(listed)])


def _kind(output: Path | None) -> str:
    kind = output.suffix.casefold() if output else ".csv"
    if kind not in (".csv", ".xlsx", ".toml"):
        raise InputError(f"Cannot tell what to write to {output}. End its name with .csv, .xlsx or .toml.")
    return kind


def _write(output: Path | None, content: bytes, force: bool, game_file: str | None = None) -> None:
    """A roster cannot name its `game_file`, so the command that checks it must."""
    if output is None:
        print(*content.decode("utf-8-sig").splitlines(), sep="\n")
        return
    write_bytes(output, content, force=force, must_be_new=True)
    check = f"firelane roster show {output}" + (f" --ruleset {game_file}" if game_file else "")
    show_document([[Line(f"Wrote {output}. Edit it, and then check it with: {check}")]])


_ACTIONS: dict[str, Callable[..., None]] = {
    "show": show_units,
    "template": template,
    "example": example,
    "columns": columns,
    "vehicles": vehicles,
}


def build(app: App, words: list[str] | None) -> None:
    for order, (name, action) in enumerate(_ACTIONS.items()):
        app.command(action, name=name, sort_key=order)
    if words and not words[0].startswith("-"):
        if Path(words[0]).suffix:  # a file
            words.insert(0, "show")
        words[0] = pick("roster command", "show" if words[0] == "check" else words[0], _ACTIONS)
