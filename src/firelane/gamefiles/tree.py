"""A game file once it has been read and checked: its tables, its prose, and each rule as a syntax tree.

Names are resolved, and every implicit step is explicit. A handful used as a number is wrapped in a `Reading` of its
total, and in a per-die test the die is `Face`. Names of values are written `target_troops`. Text, and the names of
tables, rows and columns, are folded: `killed on`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from firelane.dice.notation import DiceSum
from firelane.gamefiles.tables import GameTable, Number


class Kind(Flag):
    """What a value can be. It can be several of these if a column mixes them, or if branches set a name differently."""

    NUMBER = auto()
    FLAG = auto()  # yes or no
    TEXT = auto()
    DICE = auto()  # not yet rolled
    ROW = auto()
    HANDFUL = auto()


class Type(NamedTuple):
    """What is known of a value before the rule runs."""

    kind: Kind
    tables: frozenset[str] = frozenset()  # that a row, or a handful's named faces, can come from
    words: frozenset[str] = frozenset()  # that text can be
    on_dice: bool = False  # whether the value depends on any dice
    column: str | None = None  # that a handful's named faces are read through, after `values = chits.value`
    numbered: bool = False  # whether a handful can hold ordinary dice
    single: bool = False  # whether a handful is surely one die
    grouped: bool = False  # whether a handful came from a roll such as `roll 2 2d6`
    fractional: bool = False  # whether a number can be a fraction

    @property
    def whole(self) -> bool:
        """Whether a number is surely whole."""
        return not self.fractional


@dataclass(frozen=True)
class _Expression:
    type: Type = field(kw_only=True)


@dataclass(frozen=True)
class Constant(_Expression):
    value: bool | Number | str | DiceSum


@dataclass(frozen=True)
class Name(_Expression):
    """An input, or a name that a line sets. Reading text or a row that is not yet set is a fault."""

    name: str


@dataclass(frozen=True)
class Face(_Expression):
    """Each die of the nearest enclosing `Reading`, `Reroll` or `Explode`: a number, or the `Row` of a named face."""


@dataclass(frozen=True)
class AsNumber(_Expression):
    """A value of mixed kinds where a number is needed.

    A handful gives its total, and a row or text gives the number that it spells. Anything else is a fault.
    """

    value: "Expression"


@dataclass(frozen=True)
class Arithmetic(_Expression):
    """Both sides are numbers or flags. `-x` is held as `0 - x`."""

    operator: Literal["+", "-", "*", "/"]
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True)
class Comparison(_Expression):
    """For `=` and `!=` the sides may be of any kind but a handful, and a row equals its name. Others take numbers."""

    operator: Literal["<", "<=", ">", ">=", "=", "!="]
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True)
class Logic(_Expression):
    """Yes or no. A number other than 0 counts as yes. The right side is skipped if the left side decides."""

    operator: Literal["and", "or"]
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True)
class Not(_Expression):
    value: "Expression"


@dataclass(frozen=True)
class Call(_Expression):
    """A function of numbers."""

    function: Literal["min", "max", "abs", "round_up", "round_down"]
    arguments: tuple["Expression", ...]


@dataclass(frozen=True)
class RowOf(_Expression):
    """`chart[key]`. If no row is found, it is a fault when `type.on_dice`, and otherwise no shot."""

    table: str
    key: "Expression"


@dataclass(frozen=True)
class CellOf(_Expression):
    """`row[key]`, and `row.column` with the column's name as a constant key. It can miss as `RowOf` does."""

    row: "Expression"
    key: "Expression"


@dataclass(frozen=True)
class Otherwise(_Expression):
    """`fallback` is worked out only if a look-up anywhere in `value` finds a blank cell or no heading."""

    value: "Expression"
    fallback: "Expression"


@dataclass(frozen=True)
class Roll(_Expression):
    """`count` copies of some dice, or of a plain number, which rolls as itself. `count` is worked out first."""

    count: "Expression"
    dice: "Expression"


@dataclass(frozen=True)
class RollFaces(_Expression):
    """`count` dice whose faces are a table's rows. With `draw` they are chits, which stay out until the rule ends."""

    count: "Expression"
    table: str
    draw: bool = False


@dataclass(frozen=True)
class Join(_Expression):
    """`left with right`: two handfuls as one."""

    left: "Expression"
    right: "Expression"


@dataclass(frozen=True)
class Reading(_Expression):
    """Something read from the dice of a handful that meet `test`, or from all of them.

    `value` is what each die is worth: `Face` itself, or a look-up on it such as `chits.value`. Any part of `test` or
    `value` with no `Face` of this reading in it is the same for every die, and any dice in it are rolled only once.
    `keep` is the 2 of `highest(throw, 2)`. A handful's bonus counts only in a `total` with no test.
    """

    function: Literal["count", "total", "highest", "lowest", "best", "worst"]
    handful: "Expression"
    value: "Expression"
    test: "Expression | None" = None
    keep: "Expression | None" = None


Expression: TypeAlias = (
    Constant
    | Name
    | Face
    | AsNumber
    | Arithmetic
    | Comparison
    | Logic
    | Not
    | Call
    | RowOf
    | CellOf
    | Otherwise
    | Roll
    | RollFaces
    | Join
    | Reading
)


def parts_of(expression: Expression) -> Iterator[Expression]:
    """The expressions directly inside one."""
    for part in vars(expression).values():
        if isinstance(part, _Expression):
            yield part  # type: ignore[misc]
    if isinstance(expression, Call):
        yield from expression.arguments


def walk(expression: Expression) -> Iterator[Expression]:
    """An expression and everything inside it."""
    waiting = [expression]
    while waiting:
        yield (part := waiting.pop())
        waiting += reversed(list(parts_of(part)))


@dataclass(frozen=True, kw_only=True)
class _Line:
    line: int  # in the file, counted from 1
    text: str  # as typed, without its indent or comment


@dataclass(frozen=True, kw_only=True)
class _Step(_Line):
    """A line that may end in `if CONDITION` and a reason. The condition is worked out first."""

    condition: Expression | None = None
    reason: str = ""


@dataclass(frozen=True)
class Assign(_Step):
    name: str
    value: Expression


@dataclass(frozen=True)
class Modify(_Step):
    """`name += amount`, or `-=` with a sign of -1. `before` reads the name as a number."""

    name: str
    before: Expression
    sign: Literal[1, -1]
    amount: Expression


@dataclass(frozen=True)
class Refuse(_Step):
    """`no shot`. No dice can have been rolled before it."""


@dataclass(frozen=True)
class Reroll(_Step):
    name: str
    test: Expression
    most: Expression | None = None


@dataclass(frozen=True)
class Explode(_Step):
    name: str
    test: Expression


@dataclass(frozen=True)
class If(_Line):
    """An `else if` is an `If` that stands alone in `otherwise`."""

    condition: Expression
    then: tuple["Statement", ...]
    otherwise: tuple["Statement", ...] = ()

    def chain(self) -> list["If"]:
        """This and each `else if` after it. The last one's `otherwise` has the lines under `else`."""
        links = [self]
        while len(rest := links[-1].otherwise) == 1 and isinstance(rest[0], If):
            links.append(rest[0])
        return links


@dataclass(frozen=True)
class Repeat(_Line):
    times: Expression
    condition: Expression | None
    body: tuple["Statement", ...]


Statement: TypeAlias = Assign | Modify | Refuse | Reroll | Explode | If | Repeat


def every_statement(lines: Iterable[Statement]) -> Iterator[Statement]:
    """Some lines and all those indented under them, in the order of the file."""
    waiting = list(lines)[::-1]
    while waiting:
        yield (line := waiting.pop())
        if isinstance(line, If):
            waiting += (*line.then, *line.otherwise)[::-1]
        elif isinstance(line, Repeat):
            waiting += line.body[::-1]


def expressions_in(line: _Line) -> list[Expression]:
    """The expressions of one line, without those of the lines under it."""
    return [part for part in vars(line).values() if isinstance(part, Expression)]


def names_read(*expressions: Expression | None) -> set[str]:
    return {part.name for whole in expressions if whole for part in walk(whole) if isinstance(part, Name)}


@dataclass(frozen=True)
class Input(_Line):
    """An `ask` line. With no default it must be given. A flag's default is False unless the line says otherwise."""

    name: str
    kind: Literal["row", "word", "whole", "distance", "dice", "flag"]
    table: str = ""  # of a row
    words: tuple[str, ...] = ()  # of a word, folded
    least: int = 0  # of a whole number
    most: int = 0
    unit: str = ""  # of a distance: in, cm, m or yd
    default: bool | Number | str | DiceSum | None = None  # a row by its name, and a distance in `unit`
    help: str = ""
    waits: bool = False  # whether the name is set only if and when the line runs, and not from the rule's start

    @property
    def given_as(self) -> str:
        """The name that holds the given value when the rule starts. No rule can write a name with a space in it."""
        return f"given {self.name}" if self.waits else self.name


@dataclass(frozen=True)
class Result(_Line):
    """A field of the outcome, read when the rule ends. It is a number, a flag, text, or a row, which gives its name."""

    name: str
    value: Expression


@dataclass(frozen=True)
class Chance(_Step):
    """A chance to lead with. `test` is read when the rule ends, and rolls nothing. `reason` holds its words.

    A `condition` depends on no dice, and says whether to show the chance at all.
    """

    test: Expression


class Loss(NamedTuple):
    """`target loses kills from figures`. `column` is a roster column, without any `target_`."""

    result: str
    column: str


class Units(NamedTuple):
    """The unit lines: the inputs that each side gives, and what the target loses.

    `unasked` describes each column that the target loses from, and that gives the rule no input.
    """

    firer: tuple[str, ...]
    target: tuple[str, ...]
    losses: tuple[Loss, ...]
    unasked: tuple[Input, ...] = ()


@dataclass(frozen=True)
class Rule:
    """A `rule` block. `starts` has the kind of each name that is 0, no or an empty handful until it is set."""

    name: str  # folded
    title: str  # as written
    line: int  # of the opening fence
    source: str  # the block as typed
    prose: tuple[str, ...]  # the paragraphs under its heading
    inputs: tuple[Input, ...]
    starts: tuple[tuple[str, Kind], ...]
    body: tuple[Statement, ...]
    results: tuple[Result, ...]
    chances: tuple[Chance, ...] = ()
    units: Units | None = None


class Section(NamedTuple):
    """A heading and what stands under it, in order. A string is a paragraph or a list item, as plain text."""

    title: str
    level: int
    line: int
    blocks: tuple[str | GameTable | Rule, ...]


@dataclass(frozen=True)
class GameFile:
    """A checked game. `prose` is the paragraphs under its title, and `sections` is the whole document in order."""

    title: str
    text: str
    prose: tuple[str, ...]
    tables: tuple[GameTable, ...]
    rules: tuple[Rule, ...]
    sections: tuple[Section, ...]

    @cached_property
    def table_named(self) -> dict[str, GameTable]:
        return {table.name: table for table in self.tables}
