"""What the page's editor needs to know about a rule set: its columns, and the units that it can offer ready made."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

from firelane.forces.battlefields import MOST_TURNS, USUAL_TURNS
from firelane.forces.building import Builder
from firelane.forces.editing.outline import Outline, naming_of
from firelane.forces.editing.places import ListedFaults
from firelane.forces.editing.spreadsheets import stand_columns, table_of
from firelane.forces.examples import examples_of
from firelane.forces.forces import Forces
from firelane.forces.loading import read_forces
from firelane.forces.reports import Warnings
from firelane.forces.scenarios import VERSION, Side
from firelane.kit.inputs import Measured
from firelane.kit.map.rules import map_rules_of
from firelane.kit.procedure import RuleSet
from firelane.kit.units import MAP_COLUMNS, CountedRange, Name, Unit, Units, units_of
from firelane.tables.rules import Rules
from firelane.tables.words import plain_names
from firelane.text.words import sentence, spoken

# In edges, for a game that has no example of a map.
_USUAL_SIZE = (72, 48)
_USUAL_RANGE = 12


def forms_for(ruleset: RuleSet, rules: Rules) -> dict[str, Any]:
    units = units_of(ruleset)
    examples = [read_forces(example.text, Rules(), ruleset) for example in examples_of(ruleset)]
    samples = _samples(examples, units)
    has_maps = ruleset.part("map", type) is not None
    apart = next((forces.range for forces in examples if forces.range), units.typed_range(_USUAL_RANGE))
    sides = [{"name": "Blue", "orders": "attack"}, {"name": "Red", "orders": "defend"}]
    return {
        "name": ruleset.name,
        "title": ruleset.title,
        "columns": list(_columns(units, samples, rules)),
        "catalogue": [group for group in _catalogue(ruleset, samples, rules) if group["entries"]],
        "range": (CountedRange("") if units.counts_range else Measured("", units.range_in)).describe(rules),
        "scales": dict(units.scales),
        "map": _about_maps(ruleset, examples, rules) if has_maps else None,
        "blank": {"version": VERSION, "name": "New scenario", **naming_of(ruleset), "range": apart}
        | ({"turns": USUAL_TURNS, "side": sides} if has_maps else {"side": [{"name": one["name"]} for one in sides]}),
    }


def _about_maps(ruleset: RuleSet, examples: Sequence[Forces], rules: Rules) -> dict[str, Any]:
    from firelane.forces.editing.landscapes import LANDSCAPES

    game = map_rules_of(ruleset)
    edge = float(game.figures(rules).edge)
    sizes = (forces.battlefield.size for forces in examples if forces.battlefield and not forces.battlefield.bare)
    return {
        "size": next(sizes, [edges * edge for edges in _USUAL_SIZE]),
        "length": Measured("", game.table_unit(None)).describe(rules),
        "turns": USUAL_TURNS,
        "most_turns": MOST_TURNS,
        "landscapes": list(LANDSCAPES),
    }


def _samples(examples: Sequence[Forces], units: Units[Any]) -> list[Outline]:
    """Each different unit of the examples, without its number, its commander and its place in a game."""
    samples: dict[str, Outline] = {}
    for unit in [unit for forces in examples for unit in forces.units] or units.samples():
        dropped = {"count", "notes", "cover", "in_position", *MAP_COLUMNS, *unit.names_others()}
        table = {key: cell for key, cell in table_of(unit, units).items() if key not in dropped}
        samples.setdefault(str({**table, "name": ""}), table)
    return list(samples.values())


def _columns(units: Units[Any], samples: Sequence[Outline], rules: Rules) -> Iterator[dict[str, Any]]:
    """A column is `common` if many of the examples' units have it, and the form then shows it without being asked."""
    fields = {name: field for record in (*units.parts, units.unit) for name, field in record.model_fields.items()}
    uses, of_a_stand = Counter(key for table in samples for key in table), stand_columns(units)
    for name, kind in units.columns().items():
        default = fields[name].default
        yield kind.describe(rules) | {
            "name": name,
            "default": default if isinstance(default, str | int) else False if kind.kind == "flag" else None,
            "common": 4 * uses[name] >= len(samples)
            and (name in units.unit.columns() or not of_a_stand)
            and name not in (*MAP_COLUMNS, "notes"),
            "of_stand": name in of_a_stand,
            "of_map": name in MAP_COLUMNS,
            "names_unit": isinstance(kind, Name) and name not in Unit.columns(),
        }


def _catalogue(ruleset: RuleSet, samples: Sequence[Outline], rules: Rules) -> Iterator[dict[str, Any]]:
    """Groups of entries. Picking an entry adds its `units` to a side."""
    units, formations = units_of(ruleset), _formations_of(ruleset)
    yield from ({"title": title, "entries": entries} for title, entries in formations.items())
    if listed := units.ready_made and units.ready_made(rules):
        column, others = listed.header[0], listed.header[1:]
        entries = [
            _entry(name, ", ".join(map(_labelled, others, cells)), {"name": name, column: name})
            for name, *cells in listed.rows
        ]
        yield {"title": f"{sentence(spoken(column))}s", "entries": entries}
    else:
        # Where there are ready-made squads, the examples add only their vehicles.
        tables = (table for table in samples if "weapon" in table or not formations)
        entries = [_entry(table["name"], _summary(table, units, rules), table) for table in tables]
        yield {"title": "From our examples", "entries": entries}
    weapons = units.columns()["weapon"].choices(rules) if "weapon" in units.columns() else []
    names = plain_names(ruleset.tables)
    armed = (_armed_with(weapon, names.get(weapon), samples, units, rules) for weapon in weapons)
    entries = [_entry(table["name"], _summary(table, units, rules), table) for table in armed if table]
    yield {"title": "By weapon", "entries": entries}


def _formations_of(ruleset: RuleSet) -> dict[str, list[dict[str, Any]]]:
    """The squads and platoons that a rule set keeps beside its examples, by heading."""
    file = files(ruleset.package) / "formations.toml" if ruleset.text is None else None
    return tomllib.loads(file.read_text("utf-8")) if file and file.is_file() else {}


def _entry(name: str, about: str, table: Outline) -> dict[str, Any]:
    return {"name": name, "about": about, "units": [table]}


def _labelled(heading: str, cell: str) -> str:
    return f"{heading} {cell}" if cell.isdigit() or not cell else cell


def _built(table: Outline, units: Units[Any], rules: Rules) -> tuple[list[Unit], list[str]]:
    findings = ListedFaults()
    rows = Side.of_tables([table], "", findings).rows
    return Builder(units, rules, findings, Warnings()).build(rows), findings.lines


def _summary(table: Outline, units: Units[Any], rules: Rules) -> str:
    return "".join(unit.summary(rules) for unit in _built(table, units, rules)[0])


def _armed_with(
    weapon: str, name: str | None, samples: Sequence[Outline], units: Units[Any], rules: Rules
) -> Outline | None:
    """The first unit of the examples that can have this weapon instead, without the columns that it can do without."""
    own = {"name": name or sentence(spoken(weapon)), "weapon": weapon}
    tables = (sample | own for sample in [{}, *samples] if "stands" not in sample)
    table = next((table for table in tables if not _built(table, units, rules)[1]), None)
    if table is None:
        return None
    for column in [column for column in table if column not in own]:
        without = {key: cell for key, cell in table.items() if key != column}
        table = table if _built(without, units, rules)[1] else without
    # Its summary shows whether the weapon's name is written in capitals.
    return table | ({"name": weapon.upper()} if weapon.upper() in _summary(table, units, rules) else {})
