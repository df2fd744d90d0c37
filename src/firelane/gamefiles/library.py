"""The tables that a rule is checked against, and the conversions that depend on what they hold."""

from collections.abc import Iterable, Mapping

from firelane.gamefiles import tree
from firelane.gamefiles.faults import Mistake, Report
from firelane.gamefiles.kinds import NAMED, NUMBER, NUMERIC, UNKNOWN, any_of, in_words, row_of, type_of
from firelane.gamefiles.tables import GameTable, advice_on_units, as_typed, identifier, number_in
from firelane.gamefiles.tree import Expression, Kind, Type
from firelane.gamefiles.writing import written
from firelane.text.errors import quoted

_MOST_STEPS = 150_000  # of checking one file, each about the work of one node of an expression


def shown(expression: Expression, die: str = "") -> str:
    text = written(expression, die) if die else written(expression)
    return text if len(text) <= 60 else text[:60] + "..."


def handful_name(handful: Expression) -> str:
    return shown(handful) if isinstance(handful, tree.Name) else f"({shown(handful)})"


class NotRolled(Mistake):
    """Dice were used as a number. `name` is the name that holds them, if one does."""

    def __init__(self, dice: Expression) -> None:
        mend = f"Write roll {shown(dice)}. To add two rolls, write roll before each."
        super().__init__(f"{shown(dice)} is dice that have not been rolled.", mend)
        self.name = dice.name if isinstance(dice, tree.Name) else ""


class Library:
    """The tables of one file, with the types of their cells. It also counts the work of checking the file.

    `strict` is False under house rules, which may take away the only cell that holds some text.
    """

    def __init__(self, tables: Iterable[GameTable], report: Report, strict: bool) -> None:
        self.tables: Mapping[str, GameTable] = {table.name: table for table in tables}
        self.report, self.strict = report, strict
        self.typed = {as_typed(name): table for name, table in self.tables.items()}
        self.typed |= {identifier(name): table for name, table in self.tables.items()}
        self.rows = {name: row_of(table) for name, table in self.tables.items()}
        self.line = 1
        self._steps = 0
        self._columns: dict[tuple[str, int], Type] = {}

    def spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            problem = "The rules are past the limit on the work of checking one file."
            raise self.report.stop(self.line, problem, "Split the game into several files.")

    def column(self, table: GameTable, place: int) -> Type:
        if (table.name, place) not in self._columns:
            cells = {(type(row[place]), row[place]) for row in table.cells}
            self.spend(len(cells) // 2)
            self._columns[table.name, place] = any_of(type_of(cell) for _, cell in cells)
        return self._columns[table.name, place]

    def tables_of(self, value: Type) -> list[GameTable]:
        return [self.tables[name] for name in sorted(value.tables)]

    def cell(self, row: Expression, name: str) -> Expression:
        """`row.name`."""
        found = []
        for table in self.tables_of(row.type):
            place = table.find_column(name)
            if place is None:
                self.spend(len(table.columns))
                typed = [as_typed(column.name) for column in table.columns]
                if identifier(name) == as_typed(table.corner) and identifier(name) not in typed:
                    return row
                if identifier(name) not in typed:
                    problem = f"The table {quoted(table.title)} has no column {quoted(name)}."
                    raise Mistake(problem, self.report.suggest(name, typed, "" if typed else "Add the column."))
                place = typed.index(identifier(name))
                name = table.columns[place].name
            found.append(self.column(table, place))
        cells = any_of(found)._replace(on_dice=row.type.on_dice)
        return tree.CellOf(row, tree.Constant(name, type=type_of(name)), type=or_number(cells))

    def face(self, handful: Type) -> Expression:
        """Each die of a handful, read through the handful's column if it has one."""
        if not handful.tables:
            return tree.Face(type=NUMBER._replace(on_dice=True, fractional=handful.fractional))
        kind = Kind.ROW | Kind.NUMBER if handful.numbered else Kind.ROW
        face = tree.Face(type=Type(kind, handful.tables, handful.words, on_dice=True))
        return face if handful.column is None else self.cell(face, handful.column)

    def spells_numbers(self, value: Type) -> bool:
        """Whether every row or word that a value can be is a number, as on a die with the faces 2, 3, 3, 4, 4, 5."""
        for word in value.words:
            self.spend()
            if number_in(word) is None:
                return False
        return bool(value.words)

    def number(self, value: Expression) -> Expression:
        """A value where a number is needed."""
        kind = value.type.kind
        if kind in NUMERIC:
            return value
        if Kind.DICE in kind:
            raise NotRolled(value)
        if kind == Kind.HANDFUL:
            each = self.worth(self.face(value.type), value)
            total = Type(Kind.NUMBER, on_dice=value.type.on_dice, fractional=each.type.fractional)
            return tree.Reading("total", value, each, type=total)
        if kind in NAMED and not self.spells_numbers(value.type):
            mend = 'Use a number here. Text can only be compared, as in cover = "hard", or looked up in a table.'
            mend = advice_on_units(value.type.words) or mend
            if kind == Kind.ROW:
                mend = f"Read one of its columns, as in {shown(value)}.{self.a_column(value.type)}."
            raise Mistake(f"{shown(value)} is {in_words(kind)}, and not a number.", mend)
        fractional = value.type.fractional or any("." in word or "/" in word for word in value.type.words)
        return tree.AsNumber(value, type=Type(Kind.NUMBER, on_dice=value.type.on_dice, fractional=fractional))

    def one_face(self, value: Expression) -> Expression:
        """A single named face, which has no total, stands for its row or its cell. Other values are unchanged."""
        held = value.type
        if held.kind != Kind.HANDFUL or not held.single or held.numbered or not held.tables:
            return value
        each = self.face(held).type
        if each.kind not in NAMED or self.spells_numbers(each):
            return value
        row = Type(Kind.ROW, held.tables, held.words, on_dice=True)
        face = tree.Reading("best", value, tree.Constant(0, type=NUMBER), type=row)
        return face if held.column is None else self.cell(face, held.column)

    def worth(self, each: Expression, handful: Expression) -> Expression:
        """What each die of a handful is worth, as a number."""
        name = handful_name(handful)
        if each.type.kind & NAMED and not each.type.kind & NUMERIC and not self.spells_numbers(each.type):
            example = min(each.type.words, default="hit")
            mend = f'Count them, as in count({written(each, name)} = "{example}")'
            if column := self.a_column(handful.type, ""):
                mend += f", or read a column of numbers: total({name}.{column}), or best({name}.{column}) for the row"
            raise Mistake(f"{written(each, name)} has named faces, which have no total, highest or lowest.", mend + ".")
        return self.number(each)

    def a_column(self, value: Type, otherwise: str = "column") -> str:
        """A column of numbers, for an example."""
        for table in self.tables_of(value)[:1]:
            for place, column in enumerate(table.columns[:20]):
                if column.name != "copies" and Kind.NUMBER in self.column(table, place).kind:
                    return as_typed(column.name)
        return otherwise

    def truth(self, value: Expression) -> Expression:
        """A value where yes or no is needed."""
        is_bare_number = isinstance(value, tree.Constant) and value.type.kind == Kind.NUMBER
        if is_bare_number or (value.type.kind and value.type.kind in NAMED):
            mend = 'Write each test in full, as in throw = 5 or throw = 6, or cover = "soft" or cover = "hard".'
            raise Mistake(f"{shown(value)} is {in_words(value.type.kind)}, and not a test.", mend)
        return self.number(value)


def or_number(cells: Type) -> Type:
    """A column that is all blank is taken to hold numbers."""
    return cells if cells.kind else cells._replace(kind=Kind.NUMBER)


BROKEN = tree.Constant(0, type=UNKNOWN)
