"""What a rule set offers the battle referee: the state of its units, and the actions that change it.

An action is a function of its form and a `Play`. It changes the game in place, and the `battle` layer records the
difference. Nothing here reads or writes a log.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, field_serializer

from firelane.core.errors import InputError
from firelane.rulesets.inputs import Flag, Input
from firelane.rulesets.procedure import Procedure, RuleSet
from firelane.rulesets.referee_forms import Order
from firelane.rulesets.situation import Situation
from firelane.rulesets.units import Unit
from firelane.tables.rules import Rules


class Breach(InputError):
    """An action breaks the rules. The referee can overrule that."""

    def __init__(self, reasons: Sequence[str]) -> None:
        self.reasons = list(reasons)
        super().__init__("\n".join(reasons))


class Kept(BaseModel):
    """Something that the log keeps. A field that is added later needs a default, so that old logs still open."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


class Standing(NamedTuple):
    """How a unit stands, in words and in the few figures that every rule set can give."""

    name: str
    side: str
    about: str
    markers: list[str]
    activated: bool
    out: bool
    stands: int
    group: str = ""
    suppression: int = 0
    confidence: str | None = None


class Piece(Kept):
    """A unit in a battle: as it was `listed` in the roster, and what has befallen it.

    The referee can edit each field that is annotated with an `Input`, and the roster's own columns.
    """

    # The roster's columns that an edit cannot change, since its own fields have taken their place.
    unlisted: ClassVar[tuple[str, ...]] = ()

    listed: Unit
    activated: Annotated[bool, Flag("It has acted this turn.")] = False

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
    @abstractmethod
    def out(self) -> bool:
        """Whether it is out of the fight."""

    @abstractmethod
    def losses(self) -> dict[str, int]:
        """How many it has lost of each thing that the report counts, such as men or hit points."""

    @classmethod
    @cache
    def editable(cls) -> dict[str, Input]:
        fields = cls.model_fields.items()
        return {name: mark for name, field in fields for mark in field.metadata if isinstance(mark, Input)}

    def worth_editing(self) -> list[str]:
        """Those fields that mean something for this kind of unit."""
        return list(self.editable())

    def edit(self, name: str, value: Any, rules: Rules) -> None:
        setattr(self, name, value)

    def value_of(self, name: str) -> Any:
        """What an editable field holds, as its input would give it."""
        return getattr(self, name)


class Owed(Kept):
    """A test or a choice that is waiting. With `waits_for`, it falls due when one of those units activates."""

    id: int
    kind: str
    unit: str
    text: str
    waits_for: list[str] = []
    details: dict[str, Any] = {}


P = TypeVar("P", bound=Piece)


class Game(Kept, Generic[P]):
    """Everything that an action can change."""

    turn: int = 1
    units: dict[str, P] = {}
    owed: list[Owed] = []
    last_id: int = 0

    def duplicate(self) -> Self:
        """A copy that can be changed. The roster's units never are, so it shares them."""
        units = {
            name: unit.model_dump(exclude={"listed"}) | {"listed": unit.listed} for name, unit in self.units.items()
        }
        return self.model_validate(self.model_dump(exclude={"units"}) | {"units": units})

    def fighting(self) -> list[P]:
        return [unit for unit in self.units.values() if not unit.out]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(unit.side for unit in self.units.values()))

    def to_act(self, side: str) -> list[str]:
        return [unit.name for unit in self.fighting() if unit.side == side and not unit.activated]

    def due(self) -> list[Owed]:
        return [owed for owed in self.owed if not owed.waits_for]

    def next_turn(self) -> None:
        self.turn += 1
        for unit in self.units.values():
            unit.activated = False

    def tape(self, unit: str) -> str:
        """The unit in which this game measures what its rules give in `unit`."""
        return unit

    def worded(self, text: str) -> str:
        """A rule's own words, with its distances in that unit."""
        return text


G = TypeVar("G", bound=Game[Any])


class Luck(NamedTuple):
    """Something that a side hopes for more of, read off a roll's outcome."""

    side: str
    what: str
    of: Callable[[Any], int]


class Resolved(NamedTuple):
    """A roll's outcome. It has no faces if the referee gave just the result."""

    outcome: Any
    faces: list[Any]


class Play(ABC, Generic[G]):
    """The table during one action."""

    game: G
    rules: Rules
    # Where in the queue the next thing owed goes. None is at its end.
    place: int | None = None
    # The turn that this action belongs to, if that has ended.
    turn: int | None = None

    @abstractmethod
    def tell(self, text: str) -> None:
        """Put a sentence on the record."""

    @abstractmethod
    def breach(self, reason: str) -> None:
        """Note a broken rule. Unless it is overruled, the action is refused before any dice are thrown."""

    @abstractmethod
    def roll(
        self,
        title: str,
        situation: Situation,
        *luck: Luck,
        procedure: Procedure[Any, Any] | None = None,
        kept: Sequence[int] = (),
    ) -> Resolved:
        """Resolve a situation, and put that on the record. `kept` faces stand for the dice of its first pool."""

    def owe(self, kind: str, unit: str, text: str, waits_for: Sequence[str] = (), **details: Any) -> Owed:
        game = self.game
        game.last_id += 1
        owed = Owed(id=game.last_id, kind=kind, unit=unit, text=text, waits_for=list(waits_for), details=details)
        if self.place is None:
            game.owed.append(owed)
        else:
            game.owed.insert(self.place, owed)
            self.place += 1
        return owed

    def end_turn(self) -> None:
        self.game.next_turn()
        self.tell(f"Turn {self.game.turn - 1} ends. Turn {self.game.turn} begins.")


class Action(NamedTuple):
    """Something that the referee can do. Its form's docstring says what."""

    form: type[Order]
    play: Callable[[Any, Play[Any]], None]


class Offer(NamedTuple):
    """An action ready to take: the `values` known already, the inputs to `ask` for, and `more` to fold away."""

    do: str
    label: str
    values: Mapping[str, Any] = {}
    ask: Sequence[str] = ()
    more: Sequence[str] = ()
    choices: Mapping[str, Mapping[Any, str]] = {}
    shot: bool = False
    repeat: bool = False
    danger: bool = False


class AsTarget(NamedTuple):
    """What to fill in, and what to offer, when a unit is picked as a target."""

    values: Mapping[str, Any] = {}
    choices: Mapping[str, Mapping[Any, str]] = {}


class NoSettings(Situation):
    """Most games have none."""


@dataclass(frozen=True, eq=False)
class Referee(Generic[G]):
    """A rule set's `referee` part. The last group of functions is for a game with a turn sequence and things owed.

    `borrows` names the other rule sets whose tables and rulings a battle must keep. `settings` become fields of the
    game. `tidy` runs after every action.
    """

    game: type[G]
    piece: type[Piece]
    actions: Mapping[str, Action]
    standing: Callable[[Any, G, Rules], Standing]
    offers: Callable[[Any, G, Rules], list[Offer]]
    as_target: Callable[[Any, Rules], AsTarget]
    borrows: tuple[str, ...] = ()
    settings: type[Situation] = NoSettings

    table_offers: Callable[[G, Rules], list[Offer]] = field(default=lambda game, rules: [])
    settling: Callable[[Owed, G, Rules], Offer] | None = None
    advice: Callable[[G], str] = field(default=lambda game: "")
    tidy: Callable[[Play[G]], None] = field(default=lambda play: None)


def referee_of(ruleset: RuleSet) -> Referee[Any]:
    referee = ruleset.part("referee", Referee)
    if referee is None:
        raise InputError(f"{ruleset.title} has no referee, so it has no battles.")
    return referee
