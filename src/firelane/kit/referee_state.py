"""What a battle's log keeps: each unit's state, what is owed, and the game that holds them."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, field_serializer

from firelane.kit.inputs import Flag, Input, marked_inputs
from firelane.kit.unit_index import IndexedUnits
from firelane.kit.units import Unit
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted


def check_names(record: BaseModel, rules: Rules, but: Collection[str] = ()) -> None:
    """Each name in a record is as the tables in force spell it."""
    for name, kind in marked_inputs(type(record)).items():
        value = None if name in but else getattr(record, name)
        if value is not None and kind.settle(name, value, rules) != value:
            raise InputError(f"{name} cannot be {quoted(value)}.")


class Stored(BaseModel):
    """Something that the log keeps. A field that is added later needs a default, so that old logs still open."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    def __eq__(self, other: object) -> bool:
        """Several times quicker than pydantic's own test."""
        return type(other) is type(self) and self.__dict__ == other.__dict__

    if not TYPE_CHECKING:  # mypy would allow any name to be assigned

        def __setattr__(self, name, value):
            """Quicker than pydantic's own. A field that is given what it holds already is not noted as set."""
            fields = self.__dict__
            if name not in fields:
                super().__setattr__(name, value)
            elif fields[name] is not value:
                fields[name] = value
                self.__pydantic_fields_set__.add(name)

    def copied(self) -> Self:
        """A copy that shares nothing that can be changed in place."""
        return self.holding(_copied_values(self._fields()), set())

    def with_fields(self, given: dict[str, Any]) -> Self:
        """A record that has some fields given, and shares the others with this one."""
        return self.holding(self._fields() | given, set())

    def holding(self, fields: dict[str, Any], fields_set: set[str]) -> Self:
        """A record of the same kind. Pydantic's own copy takes three times as long."""
        twin, put = object.__new__(type(self)), object.__setattr__
        put(twin, "__dict__", fields)
        put(twin, "__pydantic_fields_set__", fields_set)
        put(twin, "__pydantic_extra__", None)
        put(twin, "__pydantic_private__", None)
        return twin

    def _fields(self) -> dict[str, Any]:
        """Without the values of any `cached_property`."""
        values, names = self.__dict__, self.__pydantic_fields__
        return values if len(values) <= len(names) else {name: values[name] for name in names}


# The commonest types of value that cannot be changed in place.
NEVER_CHANGED = frozenset({str, int, float, bool, tuple, type(None)})


def copy_of(value: Any) -> Any:
    """Of a field's value. It shares nothing that can be changed in place."""
    if type(value) in NEVER_CHANGED:
        return value
    if isinstance(value, list):
        return value.copy() if NEVER_CHANGED.issuperset(map(type, value)) else list(map(copy_of, value))
    if isinstance(value, dict):
        return _copied_values(value)
    # `isinstance` is slow for pydantic's classes.
    return value.copied() if Stored in type(value).__mro__ else value


def _copied_values(values: dict[Any, Any]) -> dict[Any, Any]:
    twin = values.copy()
    for key, one in values.items():
        if type(one) not in NEVER_CHANGED:
            twin[key] = copy_of(one)
    return twin


def stored_if_set() -> Any:
    """The default of a field that most games never set, and that their logs leave out."""
    return Field(default=None, exclude_if=lambda value: value is None)


class Position(Stored):
    """Where a unit is on the map. One that has yet to arrive is not `at` any point.

    `path` and `moved_by` are this turn's move and its cost. `before_fire` is its state before this turn's fire, kept
    while it may still fire back.
    """

    at: tuple[FiniteFloat, FiniteFloat] | None = None
    facing: FiniteFloat = 0
    hidden: bool = False
    deploying: bool = False
    has_moved: bool = False
    path: list[tuple[FiniteFloat, FiniteFloat]] = []
    moved_by: FiniteFloat = 0
    before_fire: dict[str, Any] | None = None
    # Where its last move began, in whichever turn. The computer uses it so as not to shuffle to and fro.
    came_from: tuple[FiniteFloat, FiniteFloat] | None = stored_if_set()


class Piece(Stored):
    """A unit in a battle: as it was `listed` in the roster, and what has befallen it.

    The referee can edit each field that is annotated with an `Input`, and the roster's own columns.
    """

    # The roster's columns that an edit cannot change, since its own fields have taken their place.
    unlisted: ClassVar[tuple[str, ...]] = ()

    listed: Unit
    activated: Annotated[bool, Flag("It has acted this turn.")] = False
    position: Position | None = stored_if_set()
    # With no map a unit has no position, so these say that it is hidden, or that it has yet to arrive.
    concealed: bool | None = stored_if_set()
    awaited: bool | None = stored_if_set()

    @field_serializer("listed")
    def _as_stored(self, listed: Unit) -> dict[str, Any]:
        return listed.to_json()

    @classmethod
    def muster(cls, unit: Any) -> Self:
        """A unit as it comes on to the table."""
        return cls(listed=unit)

    @property
    def name(self) -> str:
        return self.listed.name

    @property
    def side(self) -> str:
        return self.listed.side

    @property
    def place(self) -> Position:
        """Its position, in a game that has a map."""
        position = self.position
        assert position is not None
        return position

    @property
    def at(self) -> tuple[float, float]:
        position = self.position
        if position is None or (point := position.at) is None:
            raise InputError(f"{self.name} has not arrived yet.")
        return point

    @property
    def in_reserve(self) -> bool:
        return position.at is None if (position := self.position) else bool(self.awaited)

    @property
    def is_hidden(self) -> bool:
        return self.position.hidden if self.position else bool(self.concealed)

    @property
    def may_act(self) -> bool:
        """When losses come off together, a unit that has just been put out can still fire back."""
        return not self.out or bool(self.position and self.position.before_fire)

    @property
    @abstractmethod
    def out(self) -> bool:
        """Whether it is out of the fight."""

    @abstractmethod
    def losses(self) -> dict[str, int]:
        """How many it has lost of each thing that the report counts, such as men or hit points."""

    @classmethod
    def editable(cls) -> dict[str, Input]:
        return marked_inputs(cls)

    def worth_editing(self) -> list[str]:
        """Those fields that mean something for this kind of unit."""
        return list(self.editable())

    def edit(self, name: str, value: Any, rules: Rules) -> None:
        setattr(self, name, value)

    def value_of(self, name: str) -> Any:
        """What an editable field holds, as its input would give it."""
        return getattr(self, name)


class Owed(Stored):
    """A test or a choice that is waiting. With `waits_for`, it falls due when one of those units activates."""

    id: int
    kind: str
    unit: str
    text: str
    waits_for: list[str] = []
    details: dict[str, Any] = {}


class GameResult(Stored):
    """How a game ended. A draw has no winner. `reason` is a clause, and may be empty."""

    winner: str | None
    reason: str

    def __str__(self) -> str:
        outcome = f"{self.winner} wins" if self.winner else "The game is a draw"
        return f"{outcome}: {self.reason}." if self.reason else f"{outcome}."


class Phase(NamedTuple):
    """A part of a turn on a map, such as one side's move. One that belongs to neither side has "" as its side."""

    side: str
    kind: str


class Progress(Stored):
    """How a game on a map stands: who holds each objective, and the phases that are left in this turn."""

    held: dict[str, str | None]
    phases: list[Phase] = []
    # Where each unit was when the enemy last saw it, and in which turn. It is the computer's memory.
    last_seen: dict[str, tuple[FiniteFloat, FiniteFloat, int]] | None = stored_if_set()


def _is_fighting(unit: Piece) -> bool:
    return not (unit.out or unit.in_reserve)


@lru_cache(maxsize=64)
def _is_yet_to_act_for(side: str) -> Callable[[Piece], bool]:
    return lambda unit: not unit.activated and unit.listed.side == side and _is_fighting(unit)


@lru_cache(maxsize=64)
def _is_an_enemy_known_to(side: str) -> Callable[[Piece], bool]:
    return lambda unit: unit.listed.side != side and _is_fighting(unit) and not unit.is_hidden


P = TypeVar("P", bound=Piece)


class Game(Stored, Generic[P]):
    """Everything that an action can change."""

    turn: int = 1
    units: dict[str, P] = {}
    owed: list[Owed] = []
    last_id: int = 0
    result: GameResult | None = stored_if_set()
    progress: Progress | None = stored_if_set()
    # Its `MapRules`, if it has a map. They never change, so the log has the map in its header and not here.
    map: Any = Field(default=None, exclude=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._fields() | {"map": None} == other._fields() | {"map": None}

    def forget_cached(self) -> None:
        """Drop what a `cached_property` has worked out, since an action may have outdated it."""
        if len(self.__dict__) > len(self.__pydantic_fields__):
            object.__setattr__(self, "__dict__", self._fields())

    def changed_since(self, earlier: Self) -> list[str]:
        """The units that differ. A match's games share each unit until an action changes it."""
        return [name for name, unit in self.units.items() if unit is not earlier.units.get(name)]

    def check(self, units: Iterable[str], rules: Rules) -> None:
        """Refuse a game in which these `units`, or what is owed, name a unit or a table's row that is not there."""
        if not self.units:
            raise InputError("it has no units.")
        for name in units:
            unit = self.units[name]
            if unit.name != name:
                raise InputError(f"unit {quoted(name)} is listed under another name.")
            check_names(unit, rules)
            check_names(unit.listed, rules, but=unit.editable())
        self.check_units(name for owed in self.owed for name in (owed.unit, *owed.waits_for))

    def check_units(self, names: Iterable[str]) -> None:
        if strays := set(names).difference(self.units):
            raise InputError(f"it has no unit {quoted(min(strays))}.")

    def units_that(self, test: Callable[[P], object]) -> list[P]:
        """Those that pass a test, in order. A match keeps each test's results, and tests only the units that change.

        So a test must read nothing but the unit, and be the same function each time that it is asked.
        """
        units = self.units
        return units.that(test) if isinstance(units, IndexedUnits) else list(filter(test, units.values()))

    def fighting(self) -> list[P]:
        """The units that are on the table, and not out of the fight."""
        return self.units_that(_is_fighting)

    def enemies_of(self, side: str) -> list[P]:
        """Those that are fighting, and are not hidden."""
        return self.units_that(_is_an_enemy_known_to(side))

    @property
    def state_of_play(self) -> Progress:
        """Its progress, in a game that has a map."""
        assert self.progress is not None
        return self.progress

    @property
    def phase(self) -> Phase | None:
        return self.progress.phases[0] if self.progress and self.progress.phases else None

    def sides(self) -> list[str]:
        return list({unit.listed.side: None for unit in self.units.values()})

    def yet_to_act(self, side: str) -> list[P]:
        return self.units_that(_is_yet_to_act_for(side))

    def to_act(self, side: str) -> list[str]:
        return [unit.name for unit in self.yet_to_act(side)]

    def has_units_to_act(self, side: str) -> bool:
        return bool(self.yet_to_act(side))

    def due(self) -> list[Owed]:
        return [owed for owed in self.owed if not owed.waits_for]

    def pending(self, id: int | None = None, unit: str | None = None, *, waiting: bool = False) -> list[Owed]:
        """What is owed, in the order of settling: what is due, and then what waits for a unit to activate.

        An `id` or a `unit` picks some out. Those that wait are left out unless they are picked out, or with `waiting`.
        """
        if id is None and unit is None and not waiting:
            return self.due()
        picked = (owed for owed in self.owed if id in (None, owed.id) and unit in (None, owed.unit))
        return sorted(picked, key=lambda owed: bool(owed.waits_for))

    def next_turn(self) -> None:
        self.turn += 1
        for unit in self.units.values():
            unit.activated = False

    def tape(self, unit: str) -> str:
        """The unit in which this game measures what its rules give in `unit`."""
        return unit
