"""How a game file was understood, for its author to compare with what they meant."""

from collections.abc import Iterator, Sequence

from firelane.dice.notation import DiceSum
from firelane.gamefiles import tree
from firelane.gamefiles.cautions import worth_a_look
from firelane.gamefiles.kinds import in_words
from firelane.gamefiles.tables import Band, Cell, GameTable, Heading, as_typed
from firelane.gamefiles.writing import written, written_value
from firelane.render.document import Block, Document, Grid, Line
from firelane.text.distance import unit_in_words
from firelane.text.errors import TooMuchWork
from firelane.text.words import count_of, listed, number

_MOST_LISTED = 12


def game_document(game: tree.GameFile) -> Document:
    contents = f"{count_of(len(game.tables), 'table')} and {count_of(len(game.rules), 'rule')}, with no faults."
    sections: list[Sequence[Block]] = [[Line(game.title, "heading"), Line(contents)]]
    sections += (list(_table(table)) for table in game.tables)
    for rule in game.rules:
        sections += _rule(rule, game)
    try:
        doubts = [finding.message for finding in worth_a_look(game)]
    except TooMuchWork as error:
        doubts = [str(error)]
    if doubts:
        sections.append([Line("Worth a look", "heading"), *(Line(doubt, "warning") for doubt in doubts)])
    return sections


def _some(items: Sequence[str]) -> str:
    more = f", and {len(items) - _MOST_LISTED:,} more" if len(items) > _MOST_LISTED else ""
    return ", ".join(items[:_MOST_LISTED]) + more


def _table(table: GameTable) -> Iterator[Block]:
    yield Line(f"Table {as_typed(table.name)} (line {table.line})", "heading")
    yield Line(_some([_heading(row) for row in table.rows]) or "none", label="Rows")
    if table.copies:
        yield Line(f"It can be rolled as a die of {sum(table.copies):,} faces, or drawn from as a bag of chits.")
    columns = [
        (_heading(column) if column.band else as_typed(column.name), _contents([row[place] for row in table.cells]))
        for place, column in enumerate(table.columns)
    ]
    if columns:
        yield Grid(columns[:100], "ll", ("column", "holds"), indent=True)


def _heading(heading: Heading) -> str:
    if heading.band is None:
        return heading.name
    numbers = _band(heading.band)
    return numbers if numbers == heading.written else f"{heading.written} ({numbers})"


def _band(band: Band) -> str:
    low, high = (None if edge is None else number(edge) for edge in (band.low, band.high))
    if high is None:
        return f"over {low}" if band.open_low else f"{low} or more"
    if low is None:
        return f"under {high}" if band.open_high else f"{high} or less"
    return low if low == high else f"{'over ' * band.open_low}{low} to {high}"


def _contents(cells: Sequence[Cell]) -> str:
    """What a column holds, by kind, so that a number which was read as text stands out."""
    kinds: dict[str, dict[str, None]] = {}
    for cell in (cell for cell in cells if cell is not None):
        kind = {bool: "yes or no", str: "text", DiceSum: "dice"}.get(type(cell), "numbers")
        kinds.setdefault(kind, {})[written_value(cell)] = None
    parts = [kind if kind == "yes or no" else f"{kind}: {_some(list(values))}" for kind, values in kinds.items()]
    blanks = sum(cell is None for cell in cells)
    return "; ".join(parts + [count_of(blanks, "blank")] * bool(blanks))


def _rule(rule: tree.Rule, game: tree.GameFile) -> Iterator[Sequence[Block]]:
    heading: list[Block] = [Line(f"Rule {rule.name.replace(' ', '-')} (line {rule.line})", "heading")]
    if rule.inputs:
        inputs = [(f"--{one.name.replace('_', '-')}", _takes(one, game), _default(one)) for one in rule.inputs]
        heading.append(Grid(inputs, "lll", ("input", "takes", "default"), indent=True))
    yield heading
    if rule.body:
        yield [Grid([(str(line), text) for line, text in _steps(rule.body, "")], "rl", ("line", "does"), indent=True)]
    yield list(_outcome(rule))


def _takes(asked: tree.Input, game: tree.GameFile) -> str:
    match asked.kind:
        case "row":
            return f"a row of {game.table_named[asked.table].title}"
        case "word":
            return _some(asked.words)
        case "whole":
            return f"a whole number from {asked.least} to {asked.most}"
        case "distance":
            return f"a distance in {unit_in_words(asked.unit)}"
        case _:
            return "dice or a number" if asked.kind == "dice" else "yes or no"


def _default(asked: tree.Input) -> str:
    return "must be given" if asked.default is None else written_value(asked.default).strip('"')


def _steps(lines: Sequence[tree.Statement], indent: str) -> Iterator[tuple[int | str, str]]:
    inner = indent + "    "
    for line in lines:
        if isinstance(line, tree.If):
            yield from _branches(line, indent)
        elif isinstance(line, tree.Repeat):
            during = f", while {written(line.condition)}" if line.condition else ""
            yield line.line, f"{indent}repeat {written(line.times)} times{during}:"
            yield from _steps(line.body, inner)
        else:
            when = f"if {written(line.condition)}, " if line.condition else ""
            yield line.line, f"{indent}{when}{_action(line)}" + (f' ("{line.reason}")' if line.reason else "")


def _branches(first: tree.If, indent: str) -> Iterator[tuple[int | str, str]]:
    for branch in first.chain():
        yield branch.line, f"{indent}{'if' if branch is first else 'else if'} {written(branch.condition)}:"
        yield from _steps(branch.then, indent + "    ")
    if branch.otherwise:
        yield "", f"{indent}else:"
        yield from _steps(branch.otherwise, indent + "    ")


def _action(step: tree.Assign | tree.Modify | tree.Refuse | tree.Reroll | tree.Explode) -> str:
    match step:
        case tree.Assign(name, value):
            return f"set {name} to {written(value)}, which is {in_words(value.type.kind)}"
        case tree.Modify(name, _, sign, amount):
            return f"add {written(amount)} to {name}" if sign > 0 else f"take {written(amount)} from {name}"
        case tree.Reroll(name, test, most):
            which = f"at most {written(most)} of the dice" if most else "each die"
            return f"reroll {which} of {name}" + ("" if isinstance(test, tree.Constant) else _where(test))
        case tree.Explode(name, test):
            return f"add a fresh die for each die of {name}{_where(test)}"
        case _:
            return "there is no shot"


def _where(test: tree.Expression) -> str:
    return f" where {written(test, 'face')}"


def _outcome(rule: tree.Rule) -> Iterator[Line]:
    results = (f"{result.name} ({in_words(result.value.type.kind)})" for result in rule.results)
    yield Line(", ".join(results), label="Results")
    for chance in rule.chances:
        yield Line(written(chance.test) + (f' ("{chance.reason}")' if chance.reason else ""), label="Chance")
    if units := rule.units:
        for label, names in (("From the firer", units.firer), ("From the target", units.target)):
            if names:
                yield Line(listed(names, "and"), label=label)
        for loss in units.losses:
            yield Line(f"{loss.result} from its {loss.column}", label="The target loses")
