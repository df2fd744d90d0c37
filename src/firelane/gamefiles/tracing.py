"""Follows a rule with every value that its names can take, to find what can never happen."""

import math
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple, TypeAlias, TypeGuard

from firelane.dice.notation import DiceSum
from firelane.gamefiles import tree
from firelane.gamefiles.possible import (
    ANYTHING,
    MOST_LISTED,
    NOTHING,
    Possible,
    between,
    can_hold,
    combine,
    narrowed,
    one_of,
    rolled,
    rounded,
    size,
    sum_of,
    union,
)
from firelane.gamefiles.tables import GameTable, Number, Row
from firelane.gamefiles.tree import Expression, GameFile, Kind, Statement, every_statement
from firelane.text.errors import TooMuchWork

_MOST_STEPS = 400_000
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}

Values: TypeAlias = dict[str, Possible]


class LookUp(NamedTuple):
    """A key that some line uses on the rows or the columns of a table. `covered` is whether it has an `otherwise`."""

    table: str
    of_rows: bool
    key: Possible
    type: tree.Type
    covered: bool
    line: int


class Tracer:
    """After `trace`, `dead` has each line that can never run with the reason, and `look_ups` has every look-up."""

    def __init__(self, game: GameFile) -> None:
        self.tables = game.table_named
        self.dead: list[tuple[tree.Rule, int, str]] = []
        self.look_ups: list[LookUp] = []
        self._steps = self._line = 0
        self._covered = False
        self._face = ANYTHING

    def trace(self, rule: tree.Rule) -> None:
        self._rule = rule
        empty = one_of([0])._replace(faces=NOTHING, most_dice=0)
        values = {name: empty if kind == Kind.HANDFUL else one_of([0]) for name, kind in rule.starts}
        self._block(rule.body, values | {asked.given_as: self._input(asked) for asked in rule.inputs})

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooMuchWork("The rules are past the limit on the work of looking for lines that can never run.")

    def _input(self, asked: tree.Input) -> Possible:
        self._spend(20)
        if asked.kind == "row":
            return self._rows(self.tables[asked.table])
        if asked.kind == "whole":
            return between(asked.least, asked.most, whole=True)
        known = {"word": one_of(asked.words), "flag": one_of([False, True]), "distance": between(0, math.inf)}
        return known.get(asked.kind, ANYTHING)

    def _rows(self, table: GameTable) -> Possible:
        return one_of(map(table.row, range(len(table.rows)))) if len(table.rows) <= MOST_LISTED else ANYTHING

    # Lines. Each gives the values after it, or None if the rule cannot get past it.

    def _block(self, lines: Iterable[Statement], values: Values | None) -> Values | None:
        for line in lines:
            if values is None:
                self.dead.append((self._rule, line.line, "every shot is refused before it"))
                break
            self._line = line.line
            self._spend(1 + len(values) // 20)
            if isinstance(line, tree.If):
                values = self._branches(line, values)
            elif isinstance(line, tree.Repeat):
                values = self._repeat(line, values)
            else:
                values = self._step(line, values)
        return values

    def _branches(self, first: tree.If, values: Values | None) -> Values | None:
        ends: list[Values | None] = []
        rest: tuple[Statement, ...] = (first,)
        while len(rest) == 1 and isinstance(branch := rest[0], tree.If) and values is not None:
            self._line = branch.line
            taken, values = self._split(branch.condition, values)
            if taken is None:
                reason = "its condition is never true" + ("" if branch is first else " once those above it are false")
                self.dead.append((self._rule, branch.line, reason))
            else:
                ends.append(self._block(branch.then, taken))
            rest = branch.otherwise
        if values is not None:
            ends.append(self._block(rest, values))
        elif rest:
            self.dead.append((self._rule, rest[0].line, "an earlier branch of its `if` is always taken"))
        return reduce(self._merged, ends, None)

    def _repeat(self, loop: tree.Repeat, values: Values) -> Values | None:
        runs = self._value(loop.times, values).high >= 1
        if not runs or (loop.condition and not self._quietly(loop.condition, values).can_be(True)):
            self.dead.append((self._rule, loop.line, "it never makes a pass"))
            return values
        values = values | dict.fromkeys(_changed_by(loop.body), ANYTHING)
        self._block(loop.body, (self._split(loop.condition, values)[0] if loop.condition else None) or values)
        return values

    def _step(self, step: Statement, values: Values) -> Values | None:
        taken, skipped = self._split(step.condition, values) if step.condition else (values, None)
        if taken is None:
            self.dead.append((self._rule, step.line, "its condition is never true"))
            return values
        match step:
            case tree.Assign(name, value):
                taken = taken | {name: self._value(value, taken)}
            case tree.Modify(name, before, sign, amount):
                changed = combine("+" if sign > 0 else "-", self._value(before, taken), self._value(amount, taken))
                taken = taken | {name: changed}
            case tree.Reroll(name, test) | tree.Explode(name, test):
                faces = taken[name].faces or ANYTHING
                if not self._for_each(faces, test, taken).can_be(True):
                    self.dead.append((self._rule, step.line, "no die can meet its test"))
                elif isinstance(step, tree.Explode):
                    taken = taken | {name: between(taken[name].low, math.inf)._replace(faces=faces)}
                else:
                    taken = taken | {name: ANYTHING._replace(faces=faces, most_dice=taken[name].most_dice)}
            case _:
                taken = None
        return self._merged(taken, skipped)

    def _merged(self, one: Values | None, other: Values | None) -> Values | None:
        if one is None or other is None:
            return other if one is None else one
        self._spend(len(one) // 20)
        merged = other | one
        for name, value in other.items():
            if merged[name] is not value:
                self._spend(2 + size(value))
                merged[name] = union(merged[name], value)
        return merged

    def _split(self, test: Expression, values: Values) -> tuple[Values | None, Values | None]:
        """The values if a test is true, and if it is false."""
        self._spend(1 + len(values) // 20)
        if isinstance(test, tree.Not):
            return self._split(test.value, values)[::-1]
        if isinstance(test, tree.Logic):
            yes, no = self._split(test.left, values)
            undecided = yes if test.operator == "and" else no
            then_yes, then_no = (None, None) if undecided is None else self._split(test.right, undecided)
            return (
                (then_yes, self._merged(no, then_no))
                if test.operator == "and"
                else (self._merged(yes, then_yes), then_no)
            )
        if not isinstance(test, tree.Comparison):
            test = tree.Comparison("!=", test, tree.Constant(0, type=test.type), type=test.type)
        sides = [(side, self._value(side, values)) for side in (test.left, test.right)]
        return self._given(test.operator, sides, values), self._given(_OPPOSITE[test.operator], sides, values)

    def _given(self, sign: str, sides: list[tuple[Expression, Possible]], values: Values) -> Values | None:
        (left, ours), (right, theirs) = sides
        if not can_hold(sign, ours, theirs):
            return None
        for side, its_sign, other in ((left, sign, theirs), (right, _MIRRORED[sign], ours)):
            side = side.handful if _is_plain_total(side) else side
            if isinstance(side, tree.Name) and side.name in values:
                self._spend(2 * size(values[side.name]))
                if (left_over := narrowed(values[side.name], its_sign, other)) == NOTHING:
                    return None
                values = values | {side.name: left_over}
        return values

    # Expressions

    def _quietly(self, expression: Expression, values: Values) -> Possible:
        noted = len(self.look_ups)
        value = self._value(expression, values)
        del self.look_ups[noted:]
        return value

    def _value(self, expression: Expression, values: Values) -> Possible:
        value = self._worked_out(expression, values)
        self._spend(2 + size(value))
        return value

    def _worked_out(self, expression: Expression, values: Values) -> Possible:
        match expression:
            case tree.Constant(constant):
                return one_of([constant])
            case tree.Name(name):
                return values.get(name, ANYTHING)
            case tree.Face():
                return self._face
            case tree.Comparison() | tree.Logic() | tree.Not():
                yes, no = self._split(expression, values)
                return one_of(truth for truth, after in ((True, yes), (False, no)) if after is not None)
            case tree.Arithmetic() | tree.Call():
                return self._sum(expression, values)
            case tree.RowOf() | tree.CellOf() | tree.Otherwise():
                return self._look_up(expression, values)
            case tree.Roll() | tree.RollFaces() | tree.Join():
                return self._handful(expression, values)
            case tree.Reading():
                return self._reading(expression, values)
            case _:
                self._value(expression.value, values)
                return ANYTHING

    def _sum(self, expression: tree.Arithmetic | tree.Call, values: Values) -> Possible:
        sign = expression.function if isinstance(expression, tree.Call) else expression.operator
        result, *others = [self._value(part, values) for part in tree.parts_of(expression)]
        for other in others:
            self._spend(min(1_000, size(result) * size(other)))
            result = combine(sign, result, other)
        return result if others else rounded(sign, result)

    def _look_up(self, expression: tree.RowOf | tree.CellOf | tree.Otherwise, values: Values) -> Possible:
        if isinstance(expression, tree.Otherwise):
            before, self._covered = self._covered, True
            found = self._value(expression.value, values)
            self._covered = before
            return union(found, self._value(expression.fallback, values))
        key = self._value(expression.key, values)
        of_rows = isinstance(expression, tree.RowOf)
        for name in sorted(expression.row.type.tables if isinstance(expression, tree.CellOf) else [expression.table]):
            key_type = expression.key.type._replace(on_dice=expression.type.on_dice)
            self.look_ups.append(LookUp(name, of_rows, key, key_type, self._covered, self._line))
            self._spend((1 + size(key)) * len(self.tables[name].rows if of_rows else self.tables[name].columns) // 4)
        if isinstance(expression, tree.RowOf):
            table = self.tables[expression.table]
            if key.values is None:
                return self._rows(table)
            return one_of(table.row(place) for place in map(table.find_row, key.values) if place is not None)
        return self._cells(self._value(expression.row, values), key)

    def _cells(self, rows: Possible, key: Possible) -> Possible:
        if rows.values is None:
            return ANYTHING
        cells = []
        for row in (row for row in rows.values if isinstance(row, Row)):
            table = self.tables[row.table]
            self._spend((1 + size(key)) * (1 + len(table.columns) // 4))
            places = range(len(table.columns)) if key.values is None else map(table.find_column, key.values)
            cells += [table.cells[row.place][place] for place in places if place is not None]
        return one_of(cell for cell in cells if cell is not None)

    def _handful(self, expression: tree.Roll | tree.RollFaces | tree.Join, values: Values) -> Possible:
        first, *others = [self._value(part, values) for part in tree.parts_of(expression)]
        self._spend(100)
        if isinstance(expression, tree.RollFaces):
            return ANYTHING._replace(faces=self._rows(self.tables[expression.table]), most_dice=max(0, first.high))
        if isinstance(expression, tree.Roll):
            return rolled(first, others[0])
        faces = union(first.faces or ANYTHING, others[0].faces or ANYTHING)
        return combine("+", first, others[0])._replace(faces=faces, most_dice=first.most_dice + others[0].most_dice)

    def _for_each(self, faces: Possible, expression: Expression, values: Values) -> Possible:
        outer, self._face = self._face, faces
        value = self._value(expression, values)
        self._face = outer
        return value

    def _reading(self, reading: tree.Reading, values: Values) -> Possible:
        handful = self._value(reading.handful, values)
        if _is_plain_total(reading):
            return handful._replace(faces=None, most_dice=math.inf)
        faces = handful.faces or ANYTHING
        meets = self._for_each(faces, reading.test, values).can_be(True) if reading.test else True
        dice = between(0, handful.most_dice if meets else 0, whole=True)
        worth = self._for_each(faces, reading.value, values)
        kept = self._value(reading.keep, values) if reading.keep else one_of([1])
        if reading.function in ("count", "best", "worst"):
            return dice if reading.function == "count" else faces
        if reading.function == "total":
            return union(one_of([0]), sum_of(dice, worth)) if worth != NOTHING else one_of([0])
        if worth == NOTHING or kept.high < 1:
            return one_of([0])
        # With a test, or a count that is not fixed, the dice can be fewer than those kept.
        if reading.test or not _has_at_least(reading.handful, kept.high):
            worth = union(one_of([0]), worth)
        return sum_of(kept, worth)


def _is_plain_total(expression: Expression) -> TypeGuard[tree.Reading]:
    match expression:
        case tree.Reading("total", _, tree.Face(), None):
            return True
    return False


def _has_at_least(handful: Expression, dice: float | Number) -> bool:
    match handful:
        case tree.Roll(tree.Constant(int(count)), tree.Constant(DiceSum(sides))):
            return count * len(sides) >= dice
        case _:
            return False


def _changed_by(lines: Iterable[Statement]) -> list[str]:
    return [line.name for line in every_statement(lines) if not isinstance(line, tree.If | tree.Repeat | tree.Refuse)]
