"""What an author is told about cells that a rule reads in a way they may not expect. `check` leaves these out."""

from collections.abc import Iterator, Mapping
from itertools import islice

from firelane.gamefiles import tree
from firelane.gamefiles.findings import Finding, findings
from firelane.gamefiles.tables import Cell, GameTable
from firelane.gamefiles.tree import Expression, GameFile, Kind, every_statement
from firelane.gamefiles.writing import written
from firelane.text.words import listed

_MOST_CAUTIONS = 20
_MOST_CELLS = 50_000
_MOST_ROWS_NAMED = 5


def worth_a_look(game: GameFile) -> list[Finding]:
    """The findings and the cautions, in the order of the file."""
    return sorted([*findings(game), *islice(_cautions(game), _MOST_CAUTIONS)], key=lambda finding: finding.line)


def _cautions(game: GameFile) -> Iterator[Finding]:
    cells_read = 0
    for rule in game.rules:
        changed = {line.name for line in every_statement(rule.body) if isinstance(line, tree.Assign)}
        tables = {one.name: game.table_named[one.table] for one in rule.inputs if one.table and one.name not in changed}
        told = set()
        for line, cell, text in _reads(rule):
            column = _column(cell, tables)
            if (cells_read := cells_read + len(column)) > _MOST_CELLS:
                return
            for claim in _claims(cell, text, column):
                if claim not in told:
                    told.add(claim)
                    yield Finding("cell", line, (rule.name,), f"Line {line} {claim}")


def _reads(rule: tree.Rule) -> Iterator[tuple[int, Expression, str]]:
    """What every shot works out, and whatever any line compares with some text, along with that text.

    A blank that is read only under a condition is left alone: it is how a chart says "not at this range".
    """
    for line in rule.body:
        first = line.times if isinstance(line, tree.Repeat) else line.condition
        for part in [first] if first else tree.expressions_in(line):
            yield from ((line.line, inner, "") for inner in _always_read(part))
    for line in every_statement(rule.body):
        for part in (inner for whole in tree.expressions_in(line) for inner in tree.walk(whole)):
            match part:
                case tree.Comparison(_, cell, tree.Constant(str(text))):
                    yield line.line, cell, text


def _always_read(expression: Expression) -> Iterator[Expression]:
    """An expression's parts, without any that it can skip or that have an `otherwise`."""
    if not isinstance(expression, tree.Otherwise):
        yield expression
        for part in [expression.left] if isinstance(expression, tree.Logic) else tree.parts_of(expression):
            yield from _always_read(part)


def _column(cell: Expression, tables: Mapping[str, GameTable]) -> dict[str, Cell]:
    """Each row's cell, if the expression reads a fixed column of the row that an input chooses."""
    match cell.value if isinstance(cell, tree.Otherwise) else cell:
        case tree.CellOf(tree.Name(name), tree.Constant(key)) if name in tables:
            table = tables[name]
            if (place := table.find_column(key)) is not None:
                return {row.written: cells[place] for row, cells in zip(table.rows, table.cells, strict=True)}
    return {}


def _claims(cell: Expression, text: str, column: Mapping[str, Cell]) -> Iterator[str]:
    if isinstance(cell, tree.CellOf) and (blank := [row for row, value in column.items() if value is None]):
        instead = '"none"' if Kind.TEXT in cell.type.kind else "no" if cell.type.kind == Kind.FLAG else "0"
        yield (
            f"reads {written(cell)}, which is blank for {_some(blank)}, and a blank means no shot. "
            f"To carry on instead, write {written(cell)} otherwise {instead}."
        )
    lists = {row: value.split(",") for row, value in column.items() if isinstance(value, str) and "," in value}
    if missed := [row for row, items in lists.items() if text and text in map(str.strip, items)]:
        yield (
            f'compares the whole cell with "{text}", so it does not find it in the list for {_some(missed)}. '
            f"Give the table a column of yes and no for {text}."
        )


def _some(rows: list[str]) -> str:
    more = len(rows) - _MOST_ROWS_NAMED
    return listed([*rows[:_MOST_ROWS_NAMED], *[f"{more:,} more"] * (more > 0)], "and")
