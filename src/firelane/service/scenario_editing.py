"""The `scenario` requests of the page's editor. The page holds the scenario, so none of these keeps anything."""

import base64
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from firelane.forces.editing.outline import Outline, Outliner, naming_of
from firelane.forces.editing.spreadsheets import sheet_of, sides_in_sheet
from firelane.forces.examples import find_example
from firelane.forces.game_files import ruleset_named
from firelane.forces.loading import called, opened_file, rosters_named, ruleset_of
from firelane.forces.reports import Warnings
from firelane.forces.scenarios import VERSION, check_versions, scenario_key
from firelane.forces.templates import roster_template
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruleset, game_files_among, is_game_file_name
from firelane.kit.units import units_of
from firelane.render.exports import csv_bytes, xlsx_bytes
from firelane.service.options import rules_in_force, with_game_loaded
from firelane.service.roster_editing import as_text_file
from firelane.service.scenario_check import ScenarioCheck
from firelane.tables.rules import Rules
from firelane.text.decoding import from_base64
from firelane.text.errors import InputError, quoted
from firelane.text.names import find, pick

if TYPE_CHECKING:
    from firelane.battle.battle import Battle

Request = Mapping[str, Any]


def about_a_scenario(request: Request) -> dict[str, Any]:
    question = _QUESTIONS[pick("question about a scenario", request.get("about"), _QUESTIONS)]
    if battle := _battle_in(request):
        return question(request, battle.match.ruleset, battle.match.rules)
    ruleset = find_ruleset(with_game_loaded(request).get("ruleset"))
    return question(request, ruleset, _rules_for(request, ruleset))


def _battle_in(request: Request) -> "Battle | None":
    """Reinforcements are read under the rules of the battle that they join."""
    if not request.get("log"):
        return None
    from firelane.service.battle import open_battle

    return open_battle(request["log"])


def _rules_for(request: Request, ruleset: RuleSet) -> Rules:
    return rules_in_force(request.get("rulings"), request.get("rules"), ruleset)


def _open(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    """A file's `content` in base64, some `text` or an `example`, as a draft for the rule set that it names.

    Text that cannot be taken apart into sides and units has no `outline`, and `fault` says why. It may be that it
    `needs` a game file.
    """
    what, notes = called(request.get("file_name"), "The roster"), list[str]()
    if "example" in request:
        text = find_example(request["example"]).text
    elif "content" in request:
        text, notes = as_text_file(from_base64(request.get("content", "")), ruleset, rules, what)
    else:
        text = _text_in(request)
    draft: dict[str, Any] = {"text": text, "notes": notes}
    try:
        ruleset = _told_by(text, ruleset, rules, what, may_guess=bool(request.get("guess")))
        rules, rosters = rules if request.get("log") else _rules_for(request, ruleset), _rosters_in(request)
        outline, warnings = _outline_of(text, ruleset, rules, what)
        for side in outline["side"]:
            if isinstance(name := side.get("roster"), str) and name in rosters:
                side["units"] = [*_units_in_roster(side, rosters[name], ruleset, rules), *side.get("units", [])]
        draft |= {"outline": outline, "notes": [*notes, *_not_repeated(warnings, outline, ruleset, rules)]}
    except InputError as error:
        draft["fault"] = str(error)
        with suppress(InputError):
            draft["needs"] = next(filter(is_game_file_name, rosters_named(text, what)), None)
    return draft | {"ruleset": ruleset.name, "game": ruleset.text, "title": ruleset.title}


def _told_by(text: str, chosen: RuleSet, rules: Rules, what: str, *, may_guess: bool) -> RuleSet:
    """The rule set that a file names, or that its columns point to. Otherwise it is the one that was chosen."""
    content = opened_file(text, what, Warnings())
    if isinstance(content, Mapping):
        keys = {scenario_key(key) or key: value for key, value in content.items()}
        if named := ruleset_named(keys, {}, None if "game" in keys else chosen, what):
            return named
    with suppress(InputError):  # the columns could be for several, or have a fault that is reported later
        found, is_sure = ruleset_of(text, rules, what)
        return found if chosen.text is None and (is_sure or may_guess) else chosen
    return chosen


def _outline_of(text: str, ruleset: RuleSet, rules: Rules, what: str) -> tuple[Outline, list[str]]:
    content = opened_file(text, what, Warnings())
    if not isinstance(content, Mapping):
        sides, warnings = sides_in_sheet(text, ruleset, rules, what)
        return {"version": VERSION, **naming_of(ruleset), "side": sides}, warnings
    check_versions([content], what, "scenario")
    outline = Outliner(units_of(ruleset)).outline(content)
    outline.setdefault("side", [])
    outline |= {} if outline.keys() & {"ruleset", "game"} else naming_of(ruleset)
    ScenarioCheck(outline, ruleset, rules)  # it raises any fault that has no place in the editor
    return outline, []


def _not_repeated(warnings: list[str], outline: Outline, ruleset: RuleSet, rules: Rules) -> list[str]:
    """The file's warnings, without those that the editor will show beside a unit."""
    beside = (
        [one["text"][1:] for one in ScenarioCheck(outline, ruleset, rules).to_json()["warnings"]] if warnings else []
    )
    return [warning for warning in warnings if not warning.endswith(tuple(beside))]


def _units_in_roster(side: Outline, text: str, ruleset: RuleSet, rules: Rules) -> list[Outline]:
    """A side takes its own units from a roster that has several sides, and all of any other."""
    name = side["roster"]
    by_name = {str(one.get("name")): one for one in _outline_of(text, ruleset, rules, name)[0]["side"]}
    own = find(str(side.get("name")), by_name) if len(by_name) > 1 else next(iter(by_name), None)
    if own is None:
        raise InputError(f"{name} has no units of the side {quoted(side.get('name'))}. It has {', '.join(by_name)}.")
    columns = units_of(ruleset).columns().keys() - {"name"}
    shared = {key: cell for key, cell in by_name[own].items() if key in columns}
    return [shared | unit for unit in by_name[own].get("units", [])]


def _roster(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    """The file that a scenario's sides name: its `text`, and the `units` that it gives each side."""
    outline = _outline_in(request, ruleset)
    name = called(request.get("file_name"), "The roster")
    text, notes = as_text_file(from_base64(request.get("content", "")), ruleset, rules, name)
    sides = outline.get("side", [])
    units = [_units_in_roster(side, text, ruleset, rules) if side.get("roster") == name else [] for side in sides]
    return {"text": text, "units": units, "notes": notes}


def _check(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    outline = _outline_in(request, ruleset)
    present = [piece.listed for piece in battle.state.units.values()] if (battle := _battle_in(request)) else []
    return ScenarioCheck(outline, ruleset, rules, present).to_json()


def _write(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    """The scenario's `text` in TOML, and the names of the `rosters` that it still needs beside it.

    A side keeps its roster file for as long as those units are unchanged. After that they are written in the scenario.
    """
    from firelane.forces.editing.writing import written  # tomlkit is slow to import

    outline, text, rosters = _outline_in(request, ruleset), _text_in(request), _rosters_in(request)
    for side in outline.get("side", []):
        if isinstance(name := side.get("roster"), str) and name in rosters:
            listed, units = None, side.pop("units", [])
            with suppress(InputError):  # the side has been renamed, so the file no longer has its units
                listed = _units_in_roster(side, rosters[name], ruleset, rules)
            if listed is not None and units[: len(listed)] == listed:
                units = units[len(listed) :]
            else:
                del side["roster"]
            side |= {"units": units} if units else {}
    is_toml = isinstance(opened_file(text, "The scenario", Warnings()), Mapping)
    named = [side.get("roster") for side in outline.get("side", [])]
    return {
        "text": written(text if is_toml else "", outline, Outliner(units_of(ruleset))),
        "rosters": [name for name in rosters if name in named],
    }


def _sheet(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    """The units as a spreadsheet's `content`, in base64. With no units, it is a template to fill in."""
    outline = _outline_in(request, ruleset)
    sides = outline.get("side", [])
    rows = sheet_of(sides, ruleset) if any(side.get("units") for side in sides) else roster_template(ruleset)
    content = xlsx_bytes({"Roster": rows}) if request.get("as") == "xlsx" else csv_bytes(rows)
    return {"content": base64.b64encode(content).decode()}


def _forms(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    from firelane.service.scenario_forms import forms_for

    return forms_for(ruleset, rules)


def _ground(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    from firelane.service.scenario_maps import ground_of

    outline = _outline_in(request, ruleset)
    return ground_of(outline, ruleset, rules)


def _generate(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    from firelane.service.scenario_maps import generated

    outline = _outline_in(request, ruleset)
    return generated(outline, ruleset, rules, request.get("landscape"), request.get("seed"))


def _house_rules(request: Request, ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    """The house rules and rulings in force, as the `text` of one file."""
    from firelane.kit.house_rules import house_rules_toml, read_house_rules, with_cells

    games = game_files_among(ruleset)
    house = read_house_rules(request.get("rules") or {}, games)
    return {"text": house_rules_toml(with_cells(house, {}, rulings=request.get("rulings"), games=games))}


def _outline_in(request: Request, ruleset: RuleSet) -> Outline:
    if not isinstance(outline := request.get("outline"), Mapping):
        raise InputError(f"outline: give a scenario as a table, not {quoted(outline)}.")
    return Outliner(units_of(ruleset)).outline(outline)


def _text_in(request: Request) -> str:
    if not isinstance(text := request.get("text", ""), str):
        raise InputError(f"text: give a file's text, not {quoted(text)}.")
    return text


def _rosters_in(request: Request) -> Mapping[str, str]:
    rosters = request.get("rosters") or {}
    if not (isinstance(rosters, Mapping) and all(isinstance(text, str) for text in rosters.values())):
        raise InputError(f"rosters: give a table of file names and their text, not {quoted(rosters)}.")
    return rosters


_QUESTIONS: dict[str, Callable[[Request, RuleSet, Rules], dict[str, Any]]] = {
    "open": _open,
    "roster": _roster,
    "check": _check,
    "write": _write,
    "sheet": _sheet,
    "house-rules": _house_rules,
    "forms": _forms,
    "ground": _ground,
    "generate": _generate,
}
