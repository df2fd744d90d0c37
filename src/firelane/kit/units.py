"""What a rule set says about its units: the columns of a roster, and how one unit fires at another."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict

from firelane.kit.inputs import Flag, Input, Length, Measured, Repeated, Whole, marked_inputs
from firelane.kit.points import Degrees, Spot
from firelane.kit.procedure import Chance, RuleSet
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError, quoted

LONGEST_NAME = 100
MOST_A_SIDE = 500
MOST_WEAPONS = 12
UNARMED = "none"
# Sheets that were written before the map may have columns like these, holding anything.
MAP_COLUMNS = ("at", "facing", "move", "arrives", "hidden", "player")

# One row of a roster, by column. Each cell has been read and looked up, and blank ones are left out.
Cells: TypeAlias = Mapping[str, Any]


class Name(Input):
    """A name of the user's own."""

    def read(self, given: object) -> str:
        name = " ".join(str(super().read(given)).split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(f"{quoted(given)} is not allowed. A name has 1 to {LONGEST_NAME} characters.")
        return name


class Count(Whole):
    def read(self, given: object) -> int:
        try:
            return super().read(given.strip("xX\u00d7 ") or given if isinstance(given, str) else given)
        except InputError as error:
            raise InputError(f"{error} That is the limit on a side's units.") from None


class TableLength(Input):
    """A bare number is in the map's own unit. One with a unit is kept as it was typed, for the map to convert."""

    def read(self, given: object) -> float | str:
        amount = Distance.read(given, "in").amount
        return str(given).strip() if Distance.read(given, "").unit else float(amount)


class Several(Repeated):
    """Weapons in one cell: `saw + ppg`, `saw, ppg` or `2x saw`."""

    def read(self, given: object) -> tuple[object, ...]:
        if isinstance(given, str):
            given = [one for part in re.split(r"[+,;&\n]|\band\b", given) for one in _multiplied(part.strip())]
        if isinstance(given, list | tuple) and len(given) > MOST_WEAPONS:
            raise InputError(f"that is past the limit of {MOST_WEAPONS} weapons in one row.")
        return () if given in ([], ()) else super().read(given)


def _multiplied(part: str) -> list[str]:
    if before := re.fullmatch(r"(\d\d?) ?[x\u00d7 ] ?(\D.*)", part, re.IGNORECASE):
        return [before[2]] * int(before[1])
    if after := re.fullmatch(r"(.+) [x\u00d7] ?(\d\d?)", part, re.IGNORECASE):
        return [after[1]] * int(after[2])
    return [part] if part and part.casefold() != UNARMED else []


class CellError(InputError):
    """A fault in one column. `row` counts a unit's own rows from 0."""

    def __init__(self, column: str, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.column, self.row = column, row

    @classmethod
    def of(cls, error: InputError, otherwise: str) -> "CellError":
        """A procedure's own complaint, which as a rule starts with the input that it is about."""
        named = re.fullmatch(r"([a-z-]+): (.*)", str(error), re.DOTALL)
        return cls(named[1].replace("-", "_"), named[2]) if named else cls(otherwise, str(error))


class Warn(Protocol):
    """Reports a cell that loads, but may not mean what its writer meant. `row` counts a unit's own rows from 0."""

    def __call__(self, column: str, message: str, row: int = 0) -> None: ...


def needed(cells: Cells, column: str, advice: str, row: int = 0) -> Any:
    if column not in cells:
        raise CellError(column, f"it is missing. {advice}", row)
    return cells[column]


def refuse(cells: Cells, columns: Sequence[str], reason: str, row: int = 0) -> None:
    """Columns that this kind of unit cannot use. A spreadsheet's FALSE counts as blank."""
    for column in columns:
        if cells.get(column, False) not in (False, ()):
            raise CellError(column, f"{reason} Leave it blank.", row)


class Attack(NamedTuple):
    """One way in which a unit can fire at another. `telling` is the result that takes the target, or part, out.

    `if_harmless` is the reason to give if no roll of the dice would harm the target.
    """

    weapon: str
    situation: Situation
    telling: Chance
    if_harmless: str = "no roll can do any harm at this range"

    def changed(self, **inputs: object) -> "Attack":
        """The same attack with other inputs, checked as if they had been typed."""
        return self._replace(situation=type(self.situation)(**(dict(self.situation) | inputs)))


class Record(BaseModel):
    """A unit or a part of one. Each field that is annotated with an `Input` is a column of the roster."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def columns(cls) -> dict[str, Input]:
        return marked_inputs(cls)

    def cells(self) -> dict[str, Any]:
        """Its columns as plain JSON, without those that hold their default."""
        return self.model_dump(mode="json", include=set(self.columns()), exclude_defaults=True)


_ARRIVES = Whole("The turn that it arrives on, if it is not there at the start.", 1, 100, words="^t(urn)?")


class Unit(Record):
    """What every rule set's unit has."""

    side: Annotated[str, Name("The unit's side. Leave it blank to use the side in the row above.")]
    name: Annotated[str, Name("The unit's name.")]
    count: Annotated[int, Count("How many identical units there are.", 1, MOST_A_SIDE)] = 1
    notes: Annotated[str | None, Input("Your own notes.")] = None
    at: Annotated[str | None, Spot("Where it starts on the map.")] = None
    facing: Annotated[float | None, Degrees("The way that it faces on the map, if not towards the enemy.")] = None
    move: Annotated[
        float | str | None, TableLength("How far it moves in a turn, if that differs from others of its kind.")
    ] = None
    arrives: Annotated[int | None, _ARRIVES] = None
    hidden: Annotated[bool | None, Flag("It starts hidden from the enemy.")] = None
    player: Annotated[str | None, Name("The player who commands it.")] = None
    # The second or a later one of a `count`, which stands beside `at` and not on it.
    beside: bool | None = None

    @classmethod
    def from_rows(cls, rows: Sequence[Cells], rules: Rules, warn: Warn) -> Self:
        """The unit that its rows of a roster describe. A fault raises `CellError`, and a doubt goes to `warn`."""
        return cls(**rows[0])

    def edited(self, cells: Cells, rules: Rules, warn: Warn) -> Self:
        """The same unit with these cells of its first row changed, checked as a roster's are."""
        first, *others = self.rows()
        return self.from_rows([{**first, **cells}, *others], rules, warn)

    def rows(self) -> list[dict[str, Any]]:
        """The rows of a roster that give this unit."""
        return [self.cells()]

    def to_json(self) -> dict[str, Any]:
        """Every field, so that a later change of a default cannot alter a stored unit."""
        return self.model_dump(mode="json", exclude_none=True)

    def names_others(self) -> dict[str, str]:
        """The columns that name another unit of its side, with that name."""
        return {}

    @abstractmethod
    def summary(self, rules: Rules) -> str:
        """Its weapons and protection, in one line."""

    @abstractmethod
    def attacks(self, target: Self, at: Length, rules: Rules) -> list[Attack]:
        """One for each weapon that can be turned on such a target. Its situation may still have no shot."""


U = TypeVar("U", bound=Unit)


class ReadyMade(NamedTuple):
    """A list of units that a roster can name, as a table."""

    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]


class CountedRange(Measured):
    """A range in hexes or squares. It is read as inches, as a map measures it, but is never shown with a unit."""

    def __init__(self, help: str) -> None:
        super().__init__(help, "in")

    def describe(self, rules: Rules) -> dict[str, Any]:
        return super().describe(rules) | {"unit": "", "unit_choices": []}

    def allowed(self, rules: Rules) -> str:
        return "a whole number"


@dataclass(frozen=True, eq=False)
class Units(Generic[U]):
    """A rule set's `units` part.

    `range_in` is the unit of a bare range. With `several_rows`, rows that share a name are one unit.
    `also` has other headings that people give a column. A unit with no name takes it from a column in `named_by`.
    `perhaps` has headings that a sheet may also use for something of its own. A cell under one that does not fit
    is passed over with a warning.
    `scales` has each scale of figures that the game can be played at, with the unit of a bare range at that scale.
    `samples` gives a unit for each side of a template, in a rule set that has no example roster.
    `usual_range` is for a stand-up fight that gives none. Without `has_range`, range plays no part in the game.
    With `counts_range` it is a number of hexes or squares, which is shown with no unit. A map takes each for an inch.
    """

    unit: type[U]
    range_in: str
    parts: tuple[type[Record], ...] = ()
    several_rows: bool = False
    named_by: tuple[str, ...] = ()
    also: Mapping[str, str] = field(default_factory=dict)
    ready_made: Callable[[Rules], ReadyMade] | None = None
    scales: Mapping[str, str] = field(default_factory=dict)
    perhaps: Mapping[str, str] = field(default_factory=dict)
    has_range: bool = True
    counts_range: bool = False
    usual_range: Length | None = None
    samples: Callable[[], Sequence[U]] = tuple

    def typed_range(self, amount: object) -> str:
        """A range in the rule set's own unit, as a scenario gives it."""
        return f"{amount}{'' if self.counts_range else self.range_in}"

    def columns(self) -> dict[str, Input]:
        """A roster's columns, in the order of its template."""
        columns = self.unit.columns()
        for part in self.parts:
            columns = columns | {name: kind for name, kind in part.columns().items() if name not in columns}
        return dict(sorted(columns.items(), key=lambda column: (column[0] == "notes", column[0] in MAP_COLUMNS)))


def units_of(ruleset: RuleSet) -> Units[Any]:
    units = ruleset.part("units", Units)
    if units is None:
        lack = f"{ruleset.title} has no units, so it has no rosters or scenarios."
        raise InputError(f"{lack} {ruleset.why_no('units')}".strip())
    return units
