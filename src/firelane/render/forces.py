"""Rosters, their columns and the examples, for reading."""

from collections.abc import Sequence

from firelane.forces.examples import Example
from firelane.forces.forces import Forces
from firelane.kit.procedure import RuleSet
from firelane.kit.units import ReadyMade, Unit, units_of
from firelane.render.document import Document, Grid, Line, Section
from firelane.tables.rules import Rules
from firelane.text.words import count_of


def setting_of(forces: Forces) -> str:
    """`Rapid Decision gunnery, at 12 in`."""
    at = "" if forces.range is None else f", at {'' if forces.range_label else 'range '}{forces.own_range_in_words()}"
    figures = f", with {forces.scale} figures" if forces.scale else ""
    return f"{forces.name}: " * bool(forces.name) + forces.ruleset.title + at + figures


def forces_document(forces: Forces, rules: Rules) -> Document:
    sides: list[Section] = [
        [
            Line(f"{side}: {count_of(sum(unit.count for unit in units), 'unit')}", "heading"),
            Grid([(str(unit.count), unit.name, _about(unit, rules)) for unit in units], "rll", indent=True),
        ]
        for side, units in forces.sides.items()
    ]
    return [[Line(setting_of(forces), "answer")], *sides, [Line(note, "warning") for note in forces.notes]]


def _about(unit: Unit, rules: Rules) -> str:
    links = (f"{column.replace('_', ' ')} {name}" for column, name in unit.names_others().items())
    return "; ".join([unit.summary(rules), *links])


def column_rows(ruleset: RuleSet, rules: Rules) -> list[tuple[str, str, str]]:
    """Each column's name, its meaning and what it takes."""
    columns = units_of(ruleset).columns().items()
    return [(name, kind.help, "yes or no" if kind.kind == "flag" else kind.allowed(rules)) for name, kind in columns]


def columns_document(ruleset: RuleSet, rules: Rules) -> Document:
    return [
        [Line(f"The columns of a roster for {ruleset.title}", "answer")],
        [Grid(column_rows(ruleset, rules), "lll", ("column", "meaning", "values"))],
        [Line(f"firelane roster template {ruleset.typed_as} -o roster.xlsx", "command", "To start one")],
    ]


def ready_made_document(units: ReadyMade) -> Document:
    return [[Line(units.title, "answer")], [Grid(units.rows, "l" * len(units.header), units.header)]]


def examples_document(examples: Sequence[Example]) -> Document:
    return [
        [Grid([(example.name, example.title) for example in examples], "ll", ("example", "what it is"))],
        [Line(f"firelane roster example {examples[0].name} -o forces.csv", "command", "To copy one")],
    ]
