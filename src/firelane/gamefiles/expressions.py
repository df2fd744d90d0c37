"""Checks a parsed expression, and turns it into the typed tree."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from firelane.dice.notation import DiceSum
from firelane.gamefiles import tree
from firelane.gamefiles.faults import GameFaults, Mistake
from firelane.gamefiles.grammar import VARIABLE_DIE, Node
from firelane.gamefiles.kinds import NAMED, NUMERIC, any_of, either, in_words, type_of
from firelane.gamefiles.library import BROKEN, Library, handful_name, or_number, shown
from firelane.gamefiles.names import Names
from firelane.gamefiles.tables import Cell, GameTable, Heading, Number, fold, read_amount, read_game_dice
from firelane.gamefiles.tokens import FUNCTIONS, READINGS
from firelane.gamefiles.tree import Expression, Kind, Type
from firelane.text.errors import InputError, quoted
from firelane.text.limits import MOST_DICE

_OTHER_FUNCTIONS = {
    **dict.fromkeys(["floor", "int", "trunc"], "Write round_down."),
    **dict.fromkeys(["ceil", "ceiling"], "Write round_up."),
    **dict.fromkeys(["len", "number"], "Write count."),
    "round": "Write round_up or round_down. For the nearest whole number, write round_down(x + 0.5).",
    "sum": "Write total.",
    "any": "Write count(...) > 0.",
}


def constant(value: Cell) -> tree.Constant:
    assert value is not None
    return tree.Constant(value, type=type_of(value))


def fixed(expression: Expression) -> Number | None:
    """The number that an expression is, if it is a constant one."""
    match expression:
        case tree.Constant(int() | Fraction() as value) if expression.type.kind == Kind.NUMBER:
            return value
    return None


def _from(kind: Kind, *parts: Expression | None, fractional: bool = False) -> Type:
    return Type(kind, on_dice=any(part.type.on_dice for part in parts if part), fractional=fractional)


@dataclass
class _EachDie:
    """A per-die test that is being read. `handful` is the first that it names."""

    handful: Expression | None = None


class Expressions:
    """Checks the expressions of one rule. A faulty part is reported, and is then `BROKEN`, which suits any use."""

    def __init__(self, library: Library, names: Names, complain: Callable[[Mistake], None]) -> None:
        self.library, self.names, self.complain = library, names, complain
        self.report = library.report
        self.complaints = 0
        self._each: _EachDie | None = None

    def check(self, node: Node) -> Expression:
        self.library.spend()
        try:
            value: Expression = getattr(self, f"_{node.kind}")(*node.parts)
            return self._as_each_die(value) if self._each and value.type.kind == Kind.HANDFUL else value
        except GameFaults:
            raise
        except (Mistake, InputError) as error:
            return self._broken(error)

    def number(self, node: Node) -> Expression:
        return self._converted(self.library.number, self.check(node))

    def truth(self, node: Node) -> Expression:
        return self._converted(self.library.truth, self.check(node))

    def whole(self, node: Node, what: str) -> Expression:
        """A number of dice or of passes."""
        value = self.number(node)
        if isinstance(fixed(value), Fraction):
            raise Mistake(f"{shown(value)} is not a whole number of {what}.", "Use round_up or round_down.")
        return value

    def per_die(self, node: Node) -> tuple[Expression | None, Expression]:
        """The first handful that an expression names, and the expression with `Face` in its place."""
        with self._reading_each(_EachDie()) as each:
            inside = self.check(node)
        assert each
        return each.handful, inside

    def _converted(self, convert: Callable[[Expression], Expression], value: Expression) -> Expression:
        try:
            return convert(value)
        except Mistake as mistake:
            return self._broken(mistake)

    def _broken(self, error: Mistake | InputError) -> Expression:
        self.complaints += 1
        self.complain(error if isinstance(error, Mistake) else Mistake.of(error))
        return BROKEN

    @contextmanager
    def _reading_each(self, each: _EachDie | None) -> Iterator[_EachDie | None]:
        outer, self._each = self._each, each
        try:
            yield each
        finally:
            self._each = outer

    def _as_each_die(self, handful: Expression) -> Expression:
        assert self._each
        if self._each.handful is None:
            self._each.handful = handful
        elif not (isinstance(handful, tree.Name | tree.Join) and handful == self._each.handful and not rolls(handful)):
            return handful
        return self.library.face(handful.type)

    # Single words

    def _number(self, text: str) -> Expression:
        return constant(read_amount(text))

    def _dice(self, text: str) -> Expression:
        return constant(read_game_dice(text))

    def _text(self, text: str) -> Expression:
        return constant(fold(text[1:-1]))

    def _yes(self) -> Expression:
        return constant(True)

    def _no(self) -> Expression:
        return constant(False)

    def _name(self, name: str) -> Expression:
        return self.names.read(name)

    # Sums and tests

    def _sign(self, sign: str, node: Node) -> Expression:
        value = self.number(node)
        if sign == "+":
            return value
        if (amount := fixed(value)) is not None:
            return constant(-amount)
        return tree.Arithmetic("-", constant(0), value, type=value.type._replace(kind=Kind.NUMBER))

    def _arithmetic(self, first: Node, operator: Any, second: Node) -> Expression:
        left, right = self.check(first), self.check(second)
        if operator in "+-" and (dice := _added_dice(left, operator, right)):
            return dice
        left, right = self._converted(self.library.number, left), self._converted(self.library.number, right)
        if operator == "/" and fixed(right) == 0:
            raise Mistake("This divides by 0.", "Divide by another number.")
        fractional = operator == "/" or left.type.fractional or right.type.fractional
        return tree.Arithmetic(operator, left, right, type=_from(Kind.NUMBER, left, right, fractional=fractional))

    def _compare(self, first: Node, operator: Any, second: Node) -> Expression:
        if operator in ("=", "==", "!="):
            operator = "!=" if operator == "!=" else "="
            left, right = self._alike(self.check(first), self.check(second))
        else:
            left, right = self.number(first), self.number(second)
        return tree.Comparison(operator, left, right, type=_from(Kind.FLAG, left, right))

    def _alike(self, left: Expression, right: Expression) -> tuple[Expression, Expression]:
        """The two sides of `=`, once it is clear that they can be equal."""
        if not left.type.kind or not right.type.kind:
            return BROKEN, BROKEN
        left, right = self.library.one_face(left), self.library.one_face(right)
        left, right = (self.library.number(side) if Kind.HANDFUL in side.type.kind else side for side in (left, right))
        if left.type.kind & NAMED and right.type.kind & NAMED:
            self._check_text(left, right)
            self._check_text(right, left)
            return left, right
        if Kind.DICE in left.type.kind & right.type.kind and tree.Constant in (type(left), type(right)):
            return left, right
        if Kind.DICE not in left.type.kind | right.type.kind:
            if left.type.kind & NUMERIC and right.type.kind & NUMERIC:
                return left, right
            named, other = (left, right) if left.type.kind & NAMED else (right, left)
            if isinstance(named, tree.Constant) or not self.library.spells_numbers(named.type):
                problem = f"{shown(named)} is {in_words(named.type.kind)}, so it can never equal {shown(other)}"
                mend = 'Compare text with quoted text, as in cover = "hard". Numbers, yes and no take no quotes.'
                raise Mistake(f"{problem}, which is {in_words(other.type.kind)}.", mend)
        return self.library.number(left), self.library.number(right)

    def _check_text(self, text: Expression, other: Expression) -> None:
        if not isinstance(text, tree.Constant) or isinstance(other, tree.Constant) or text.value in other.type.words:
            return
        if other.type.kind == Kind.ROW:
            raise self.no_such_row(str(text.value), self.library.tables_of(other.type))
        if self.library.strict and not (isinstance(other, tree.Name) and text.value in self.names.texts(other.name)):
            mend = self.report.suggest(str(text.value), sorted(other.type.words), quote='"')
            die = handful_name(self._each.handful) if self._each and self._each.handful else ""
            raise Mistake(f"{shown(other, die)} is never {shown(text)}.", mend)

    def no_such_row(self, name: str, tables: list[GameTable]) -> Mistake:
        what = "face" if all(table.copies for table in tables) else "row"
        rows = [row.name for table in tables for row in table.rows]
        titles = " or ".join(quoted(table.title) for table in tables)
        return Mistake(f'"{name}" is no {what} of the table {titles}.', self.report.suggest(name, rows, quote='"'))

    def _and(self, first: Node, second: Node) -> Expression:
        left, right = self.truth(first), self.truth(second)
        return tree.Logic("and", left, right, type=_from(Kind.FLAG, left, right))

    def _or(self, first: Node, second: Node) -> Expression:
        left, right = self.truth(first), self.truth(second)
        return tree.Logic("or", left, right, type=_from(Kind.FLAG, left, right))

    def _not(self, node: Node) -> Expression:
        value = self.truth(node)
        return tree.Not(value, type=_from(Kind.FLAG, value))

    # Look-ups

    def _table_named(self, node: Node) -> GameTable | None:
        return self.library.typed.get(node.parts[0]) if node.kind == "name" else None

    def _column(self, node: Node, name: str) -> Expression:
        if (table := self._table_named(node)) and not self.names.has_rows(node.parts[0]):
            example = table.rows[0].name if table.rows else "row"
            mend = f'Choose its row first, as in {node.parts[0]}["{example}"].{name}, or ask for one.'
            raise Mistake(f"{node.parts[0]} is a whole table, and not one of its rows.", mend)
        row = self.check(node)
        if row.type.kind == Kind.HANDFUL and row.type.tables and not row.type.numbered:
            self.library.cell(self.library.face(row.type._replace(column=None)), fold(name))
            return replace(row, type=row.type._replace(column=fold(name)))
        return self.library.cell(row, fold(name)) if self._is_row(row) else BROKEN

    def _is_row(self, value: Expression) -> bool:
        if value.type.kind not in Kind.ROW:
            mend = "Only a row of a table or a named face has columns. Look a row up first, as in chart[key].column."
            raise Mistake(f"{shown(value)} is {in_words(value.type.kind)}, which has no columns.", mend)
        return bool(value.type.kind)

    def _key(self, node: Node, key_node: Node) -> Expression:
        table = self._table_named(node)
        if table and not self.names.has_rows(node.parts[0]):
            return self.row_of(table, self._as_key(key_node))
        row, key = self.check(node), self._as_key(key_node)
        if not key.type.kind or not row.type.kind:
            return BROKEN
        if row.type.kind == Kind.HANDFUL and row.type.tables and not row.type.numbered:
            each = self.library.worth(self._cell_of(self.library.face(row.type._replace(column=None)), key), row)
            return tree.Reading("total", row, each, type=_from(Kind.NUMBER, row, key, fractional=each.type.fractional))
        self._is_row(row)
        if table and not self._reached(table.columns, table.find_column, key):
            return self.row_of(table, key)  # an input has its table's name, and this key can only mean a row
        return self._cell_of(row, key)

    def _as_key(self, node: Node) -> Expression:
        key = self.library.one_face(self.check(node))
        return self._converted(self.library.number, key) if Kind.HANDFUL in key.type.kind else key

    def _reached(self, headings: tuple[Heading, ...], find: Callable[[Any], int | None], key: Expression) -> set[int]:
        """The places of the headings that a key can find."""
        self.library.spend((len(headings) + len(key.type.words)) // 10)
        if isinstance(key, tree.Constant):
            return {find(key.value)} - {None}  # type: ignore[return-value]
        kind = key.type.kind
        by_number = bool(kind & NUMERIC) or (bool(kind & NAMED) and any(word[-1:].isdigit() for word in key.type.words))
        return {
            place
            for place, heading in enumerate(headings)
            if (heading.band and by_number)
            or heading.name in key.type.words
            or (Kind.FLAG in kind and heading.name in ("yes", "no"))
            or (Kind.DICE in kind and heading.name.lstrip("0123456789")[:1] == "d" and heading.name[-1].isdigit())
        }

    def row_of(self, table: GameTable, key: Expression) -> Expression:
        if key.type.kind and not self._reached(table.rows, table.find_row, key):
            if isinstance(key, tree.Constant) and isinstance(key.value, str):
                raise self.no_such_row(key.value, [table])
            self._check_unreached(key, table, "row")
        return tree.RowOf(table.name, key, type=self.library.rows[table.name]._replace(on_dice=key.type.on_dice))

    def _cell_of(self, row: Expression, key: Expression) -> Expression:
        if isinstance(key, tree.Constant) and isinstance(key.value, str):
            return self.library.cell(row, key.value)
        found = []
        for table in self.library.tables_of(row.type):
            places = self._reached(table.columns, table.find_column, key)
            if not places:
                self._check_unreached(key, table, "column")
            self.library.spend(len(places) // 4)
            found += [self.library.column(table, place) for place in places]
        cells = or_number(any_of(found))._replace(on_dice=row.type.on_dice or key.type.on_dice)
        return tree.CellOf(row, key, type=cells)

    def _check_unreached(self, key: Expression, table: GameTable, what: str) -> None:
        """A number may miss every band on purpose, but a key of the wrong kind is a mistake."""
        if Kind.DICE in key.type.kind:
            self.library.number(key)
        if not (key.type.kind & NUMERIC and any(one.band for one in (table.rows if what == "row" else table.columns))):
            problem = f"{shown(key)} is {in_words(key.type.kind)}, and can find no {what} of {quoted(table.title)}."
            mend = "The row's key comes first, and then the column's. A heading of numbers is 7, 2-4, 9+ or up to 12."
            raise Mistake(problem, mend)

    def _otherwise(self, first: Node, second: Node) -> Expression:
        before = self.complaints
        value, fallback = self.check(first), self.check(second)
        if value.type.column is not None:
            value = self.library.number(value)
        if self.complaints > before or not value.type.kind:
            return BROKEN
        if not any(isinstance(part, tree.RowOf | tree.CellOf) for part in tree.walk(value)):
            mend = "Put it straight after the look-up, or put the whole sum before it in brackets."
            raise Mistake(f"`otherwise` follows {shown(value)}, which looks nothing up.", mend)
        if isinstance(value, tree.Roll) and (Kind.DICE in fallback.type.kind or fixed(fallback) == 0):
            # `roll weapon.extra otherwise d6` is still a handful.
            dice = tree.Otherwise(value.dice, fallback, type=either(value.dice.type, fallback.type))
            if any(isinstance(part, tree.RowOf | tree.CellOf) for part in tree.walk(value.dice)):
                return replace(value, dice=dice)
        return tree.Otherwise(value, fallback, type=either(value.type, fallback.type))

    # Dice

    def _roll(self, verb: str, first: Node, second: Node | None) -> Expression:
        if not second and first.kind == "dice" and (none := re.fullmatch(r"0+(d\d+)", first.parts[0], re.IGNORECASE)):
            first, second = Node("number", ("0",)), Node("dice", (none[1],))
        what = second or first
        if what.kind == "column" and self._bag_named(what.parts[0], verb):  # `roll 3 attack_die.hits`
            rolled = Node("roll", (verb, first, what.parts[0]) if second else (verb, what.parts[0], None))
            return self._column(rolled, what.parts[1])
        self.names.rolled, before = True, self.complaints
        with self._reading_each(None):
            count = self.whole(first, "dice") if second else constant(1)
            table = self._bag_named(what, verb)
            dice = None if table else self.check(what)
        if table:
            return self._faces(count, table, verb)
        assert dice
        if dice is BROKEN and self.complaints > before:
            return BROKEN  # it may be a misspelt die with named faces
        if verb == "draw" and dice.type.kind:
            raise Mistake(
                f"{shown(dice)} is not a bag of chits.", "Draw from a table with a copies column: draw 3 pot."
            )
        if dice.type.kind and (Kind.HANDFUL in dice.type.kind or not dice.type.kind & (Kind.DICE | Kind.NUMBER)):
            mend = "Roll dice such as 2d6, a cell that holds dice, or a table with a copies column."
            raise Mistake(f"{shown(dice)} is {in_words(dice.type.kind)}, which cannot be rolled.", mend)
        sides = dice.value.sides if isinstance(dice, tree.Constant) and isinstance(dice.value, DiceSum) else ()
        if second and second.kind == "dice" and "+" in second.parts[0]:
            mend = "Join two rolls, as in roll 2 d6 with roll d8."
            raise Mistake("It is not clear whether the count covers all of these dice, or only the first.", mend)
        _check_size(count, len(sides))
        once = fixed(count) == 1
        handful = Type(Kind.HANDFUL, on_dice=True, numbered=True, single=once and len(sides) == 1)
        handful = handful._replace(grouped=not once and len(sides) > 1, fractional=dice.type.fractional)
        return tree.Roll(count, dice, type=handful)

    def _bag_named(self, node: Node, verb: str) -> GameTable | None:
        """The table that a roll names, unless a name that holds dice or a row hides it."""
        table = self._table_named(node)
        if table and node.parts[0] in self.names.everywhere:
            hidden = Kind.DICE in self.names.kind_of(node.parts[0]) or self.names.kind_of(node.parts[0]) == Kind.ROW
            return None if table.copies is None or (hidden and verb == "roll") else table
        return table

    def _faces(self, count: Expression, table: GameTable, verb: str) -> Expression:
        if table.copies is None:
            mend = "Add a copies column that says how many there are of each row, or look a roll up: chart[roll d6]."
            raise Mistake(
                f"The table {quoted(table.title)} has no copies column, so it cannot be rolled or drawn from.", mend
            )
        _check_size(count, 1)
        if verb == "draw" and (fixed(count) or 0) > sum(table.copies):
            raise Mistake(f"{quoted(table.title)} holds only {sum(table.copies)}.", "Draw fewer, or add copies.")
        handful = self.library.rows[table.name]._replace(kind=Kind.HANDFUL, on_dice=True, single=fixed(count) == 1)
        return tree.RollFaces(count, table.name, verb == "draw", type=handful)

    def _join(self, first: Node, second: Node) -> Expression:
        with self._reading_each(None):
            left, right = self.check(first), self.check(second)
        for side in (left, right):
            if side.type.kind not in Kind.HANDFUL:
                mend = "Write roll on both sides: roll 2 red with roll 3 black. Add a number with +."
                raise Mistake(f"`with` joins two handfuls, but {shown(side)} is {in_words(side.type.kind)}.", mend)
        if left.type.kind and right.type.kind and left.type.column != right.type.column:
            raise Mistake("The two handfuls are read through different columns.", "Join them first: (a with b).value.")
        return tree.Join(left, right, type=either(left.type, right.type)._replace(kind=Kind.HANDFUL, single=False))

    # Functions

    def _call(self, function: Any, *nodes: Node) -> Expression:
        if function in READINGS:
            return self._reading(function, nodes)
        if function.lstrip("0123456789") == "d":
            raise Mistake(VARIABLE_DIE.problem, VARIABLE_DIE.mend)
        if function not in FUNCTIONS:
            mend = _OTHER_FUNCTIONS.get(function) or self.report.suggest(function, FUNCTIONS + READINGS)
            if function in self.library.typed or function in self.names.everywhere:
                mend = f"Look a key up with square brackets, as in {function}[key], or multiply with *."
            raise Mistake(f"There is no function {quoted(function)}.", mend)
        if function in ("min", "max") and len(nodes) < 2:
            mend = f"For the {'best' if function == 'max' else 'worst'} die of a handful, write "
            raise Mistake(
                f"{function} takes two or more numbers.", mend + ("highest." if function == "max" else "lowest.")
            )
        if function not in ("min", "max") and len(nodes) > 1:
            raise Mistake(f"{function} takes one number.", f"Write {function}(x).")
        arguments = tuple(self.number(node) for node in nodes)
        fractional = not function.startswith("round") and any(argument.type.fractional for argument in arguments)
        return tree.Call(function, arguments, type=_from(Kind.NUMBER, *arguments, fractional=fractional))

    def _reading(self, function: Any, nodes: tuple[Node, ...]) -> Expression:
        before = self.complaints
        handful, inside = self.per_die(nodes[0])
        keep = self._keep(function, handful, nodes) if len(nodes) > 1 else None
        if self.complaints > before or not inside.type.kind or (handful is None and self.names.guessed(inside)):
            return BROKEN
        if handful is None:
            if Kind.DICE in inside.type.kind:
                self.library.number(inside)
            mend = "Name a handful, as in throw = roll 3d6. A roll with something added to it is only a number."
            raise Mistake(f"{function} reads a handful of dice, and there is none in {shown(inside)}.", mend)
        value, test = self._value_and_test(function, handful, inside)
        if test or function != "total":
            self.check_faces(handful)
        if function in ("best", "worst"):
            if not handful.type.tables or handful.type.numbered or isinstance(value, tree.Face):
                mend = f"Name a column, as in {function}(cards.value). For ordinary dice, use highest or lowest."
                raise Mistake(f"{function} finds a named face by one of its table's columns.", mend)
            found = Type(Kind.ROW, handful.type.tables, handful.type.words, on_dice=True)
            return tree.Reading(function, handful, self.library.worth(value, handful), test, type=found)
        if function != "count":
            value = self.library.worth(value, handful)
        found = Type(Kind.NUMBER, on_dice=True, fractional=value.type.fractional)
        return tree.Reading(function, handful, value, test, keep, type=found)

    def _keep(self, function: str, handful: Expression | None, nodes: tuple[Node, ...]) -> Expression:
        """The second argument of `highest` or `lowest`, which people also type when they mean `max` or `min`."""
        if function not in ("highest", "lowest", "best", "worst"):
            raise Mistake(f"{function} takes one handful.", f"Write {function}(throw >= 4), or {function}(a with b).")
        other = "max" if function in ("highest", "best") else "min"
        with self._reading_each(None):
            keep = self.check(nodes[1])
        means_max = handful is None or (handful.type.single and fixed(keep) != 1) or Kind.HANDFUL in keep.type.kind
        if means_max or len(nodes) > 2 or function in ("best", "worst"):
            problem = f"{function} reads one handful, and a number after it says how many dice to keep."
            raise Mistake(problem, f"For the {'larger' if other == 'max' else 'smaller'} of two, write {other}(a, b).")
        if isinstance(fixed(keep), Fraction):
            raise Mistake(f"{shown(keep)} is not a whole number of dice.", "Use round_up or round_down.")
        return self.library.number(keep)

    def check_faces(self, handful: Expression) -> None:
        """Refuse to read single dice where the author was thinking of something else."""
        if handful.type.grouped:
            mend = "For several totals, use repeat N: over a line such as hits += 1 if roll 2d6 >= 8."
            raise Mistake("This would test each single die, and not each total such as 2d6.", mend)
        if isinstance(handful, tree.Roll) and handful.dice.type.kind == Kind.NUMBER and self.library.strict:
            problem = f"{shown(handful.dice)} is a number, so this roll has no faces to read."
            raise Mistake(problem, f"Say which dice to roll, as in roll {shown(handful.dice)} d6.")

    def _value_and_test(
        self, function: str, handful: Expression, inside: Expression
    ) -> tuple[Expression, Expression | None]:
        face = self.library.face(handful.type._replace(column=None))
        is_look_up = isinstance(inside, tree.CellOf | tree.Otherwise | tree.RowOf)
        if isinstance(inside, tree.Face) or (is_look_up and function != "count"):
            return inside, None
        if Kind.FLAG not in inside.type.kind:
            mend = f"Test each die, as in {function}(throw >= 4). Add anything else outside the brackets."
            raise Mistake(f"{function} takes a handful or a test of its dice, and this is neither.", mend)
        test = self.library.truth(inside)
        if function == "count" or not handful.type.tables:
            return face, test
        cells = [part for part in _own_parts(inside) if _is_cell_of_face(part)]
        numbers = [cell for cell in cells if Kind.NUMBER in cell.type.kind]
        others = [] if self.library.spells_numbers(face.type) else cells
        return next(iter(numbers or others), face), test


def rolls(expression: Expression) -> bool:
    return any(isinstance(part, tree.Roll | tree.RollFaces) for part in tree.walk(expression))


def _own_parts(expression: Expression) -> Iterator[Expression]:
    """An expression's parts, without those of any reading inside it, whose `Face` is another die."""
    yield expression
    for part in tree.parts_of(expression):
        if not isinstance(part, tree.Reading):
            yield from _own_parts(part)


def _is_cell_of_face(part: Expression) -> bool:
    cell = part.value if isinstance(part, tree.Otherwise) else part
    return isinstance(cell, tree.CellOf) and isinstance(cell.row, tree.Face)


def _added_dice(left: Expression, operator: str, right: Expression) -> Expression | None:
    """`d3 + 1` is dice, as it is in a cell."""
    if isinstance(left, tree.Constant) and isinstance(left.value, DiceSum) and isinstance(bonus := fixed(right), int):
        return constant(left.value.plus(bonus if operator == "+" else -bonus))
    return None


def _check_size(count: Expression, dice_each: int) -> None:
    if (fixed(count) or 0) * dice_each > MOST_DICE:
        raise Mistake(f"This roll is past the limit of {MOST_DICE} dice in a handful.", "Roll fewer.")
