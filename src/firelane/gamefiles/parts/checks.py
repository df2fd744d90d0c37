"""What `firelane check` finds in a game file."""

from collections.abc import Iterator
from functools import partial

from firelane.gamefiles.findings import findings
from firelane.gamefiles.parts.map import kinds_in
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.unit_lines import column_of, fire_rule
from firelane.gamefiles.tree import GameFile
from firelane.kit.checks import Checks, Found
from firelane.kit.map.terrain import KINDS, OPEN
from firelane.tables.rules import Rules
from firelane.text.names import unknown


def _found(game: GameRuleSet, rules: Rules) -> Iterator[Found]:
    in_force = rules.tables(game.tables).game
    for finding in findings(in_force):
        yield Found(finding.kind, tuple(name.replace(" ", "-") for name in finding.where), finding.message)
    yield from _strange_ground(in_force)


def _strange_ground(game: GameFile) -> Iterator[Found]:
    """The map would pass over a kind of ground that it does not have."""
    rule = fire_rule(game)
    for asked in rule.inputs if rule else ():
        table = game.table_named.get(asked.table) if column_of(asked.name) == "cover" else None
        column = table.find_column("ground") if table else None
        if table is None or column is None:
            continue
        for row, cells in zip(table.rows, table.cells, strict=True):
            for kind in (kind for kind in kinds_in(cells[column]) if kind not in (OPEN, *KINDS)):
                where = tuple(name.replace(" ", "-") for name in (table.name, row.name, "ground"))
                yield Found("unreachable", where, f"No map has this. {unknown('kind of ground', kind, KINDS)}")


def make(game: GameRuleSet) -> Checks:
    return Checks([partial(_found, game)])
