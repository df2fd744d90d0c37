"""What a rule set offers the battle referee: the actions that change its game, and what to show of it.

An action is a function of its form and a `Play`. It changes the game in place, and a match keeps the change
only if the action succeeds. Nothing here reads or writes a log.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from firelane.kit.procedure import Procedure, RuleSet
from firelane.kit.referee_forms import Order
from firelane.kit.referee_state import Game, GameResult, Owed, Piece
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.keeping import kept_on_owner


class Breach(InputError):
    """An action breaks the rules. The referee can overrule that."""

    def __init__(self, reasons: Sequence[str]) -> None:
        self.reasons = list(reasons)
        super().__init__("\n".join(reasons))


class NotAllowed(InputError):
    """In a shared battle, something is not that seat's to do."""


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
    referee: "Referee[G]"
    # Where in the queue the next thing owed goes. None is at its end.
    place: int | None = None
    # The turn that this action belongs to, if that has ended.
    turn: int | None = None
    # The units of the player who takes this action. The referee, who acts for any unit, has None.
    own_units: Collection[str] | None = None

    def commands(self, unit: str) -> bool:
        return self.own_units is None or unit in self.own_units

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

    def will_repeat(self, times: int, field: str, after: Callable[[int], Situation | None]) -> None:
        """Say that the next roll is made up to `times` times, so that a preview can give the odds of them all.

        `after` gives the next roll's situation once `field` has added up to so much, or None if the rolls stop there.
        """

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
        self.referee.end_turn(self)

    def next_turn(self) -> None:
        self.game.next_turn()
        self.tell(f"Turn {self.game.turn - 1} ends. Turn {self.game.turn} begins.")
        units = self.game.units.values()
        self.bring_on([unit for unit in units if unit.awaited and (unit.listed.arrives or 1) <= self.game.turn])

    def bring_on(self, reserves: Sequence[Piece]) -> None:
        """With no map. A map has places to find for them too."""
        for unit in reserves:
            unit.awaited = None
            self.tell(f"{unit.side} is joined by {unit.name}.")

    def end_game(self, winner: str | None, reason: str = "") -> None:
        """With no winner, it is a draw."""
        self.game.result = GameResult(winner=winner, reason=reason)
        self.tell(str(self.game.result))


class Action(NamedTuple):
    """Something that the referee can do. Its form's docstring says what."""

    form: type[Order]
    play: Callable[[Any, Play[Any]], None]


class Offer(NamedTuple):
    """An action ready to take: the `values` known already, the inputs to `ask` for, and `more` to fold away.

    One that is `referee_only` is not a legal move for a player: it breaks a rule, or it corrects the record.
    `hint` is a sentence to show above its form. `ask_when` brings some of `more` into view when another input has a
    certain value, as in `{"also": {"move": ["ends_in"]}}`. `ranges_by_weapon` has the choices of range that take the
    place of those in `choices` once a weapon is picked.
    """

    do: str
    label: str
    values: Mapping[str, Any] = {}
    ask: Sequence[str] = ()
    more: Sequence[str] = ()
    choices: Mapping[str, Mapping[Any, str]] = {}
    shot: bool = False
    repeat: bool = False
    danger: bool = False
    referee_only: bool = False
    hint: str = ""
    ask_when: Mapping[str, Mapping[str, Sequence[str]]] = {}
    ranges_by_weapon: Mapping[str, Mapping[Any, str]] = {}


class AsTarget(NamedTuple):
    """What to fill in, and what to offer, when a unit is picked as a target."""

    values: Mapping[str, Any] = {}
    choices: Mapping[str, Mapping[Any, str]] = {}


def keep_secret(units: Iterable[Piece], turn: int) -> None:
    """With no map, hide the new units that the roster hides, and hold back those that arrive after this turn."""
    for unit in units:
        unit.concealed = unit.listed.hidden or None
        unit.awaited = (unit.listed.arrives or 1) > turn or None


class NoSettings(Situation):
    """Most games have none."""


@dataclass(frozen=True, eq=False)
class Referee(Generic[G]):
    """A rule set's `referee` part. The last group of functions is for a game with a turn sequence and things owed.

    `borrows` names the other rule sets whose tables and rulings a battle must keep. `settings` become fields of the
    game. `tidy` runs after every action, and `check` refuses a stored game that is inconsistent.
    `surroundings` gives all that a unit's standing and offers read from the rest of the game. It saves time in a
    large battle, where they are then worked out again only when that or the unit changes.
    """

    game: type[G]
    piece: type[Piece]
    actions: Mapping[str, Action]
    standing: Callable[[Any, G, Rules], Standing]
    offers: Callable[[Any, G, Rules], list[Offer]]
    as_target: Callable[[Any, Rules], AsTarget]
    borrows: tuple[str, ...] = ()
    settings: type[Situation] = NoSettings
    # Whether a unit that is still on the table could ever fire again. A routed or unarmed one cannot.
    can_fight: Callable[[Any, Rules], bool] = field(default=lambda unit, rules: True)

    surroundings: Callable[[Any, G], object] | None = None
    table_offers: Callable[[G, Rules], list[Offer]] = field(default=lambda game, rules: [])
    settling: Callable[[Owed, G, Rules], Offer] = field(default=lambda owed, game, rules: Offer("settle", "Settle"))
    advice: Callable[[G], str] = field(default=lambda game: "")
    # Whether the sequence of play lets a unit act now.
    is_next: Callable[[Any, G], bool] = field(default=lambda unit, game: True)
    # Whether the range that a firer last measured to a target may still be right. It is not if either has moved.
    range_holds: Callable[[Any, Any], bool] = field(default=lambda firer, target: True)
    check: Callable[[G, Iterable[str], Rules], None] = field(default=lambda game, units, rules: None)
    begin: Callable[[Play[G]], None] = field(default=lambda play: keep_secret(play.game.units.values(), 1))
    end_turn: Callable[[Play[G]], None] = field(default=lambda play: play.next_turn())
    to_move: Callable[[G], str | None] = field(default=lambda game: None)
    tidy: Callable[[Play[G]], None] = field(default=lambda play: None)
    # Given a game without its secret units, and the whole game, it takes every mention of them out of the first.
    forget: Callable[[G, G], None] = field(default=lambda game, whole: None)

    def beaten_sides(self, game: G, rules: Rules) -> dict[str, str]:
        """Each side that cannot go on, with a clause that says why. A side that was never armed must be wiped out."""
        beaten = {}
        for side in game.sides():
            units = [unit for unit in game.units.values() if unit.side == side]
            if any(not unit.out and self.can_fight(unit, rules) for unit in units):
                continue
            if all(unit.out for unit in units):
                beaten[side] = f"{side} is wiped out"
            elif any(self.can_fight(self.piece.muster(unit.listed), rules) for unit in units):
                beaten[side] = f"{side} has nothing left that can fight"
        return beaten


@kept_on_owner
def referee_of(ruleset: RuleSet) -> Referee[Any]:
    referee = ruleset.part("referee", Referee)
    if referee is None:
        raise InputError(f"{ruleset.title} has no referee, so it has no battles. {ruleset.why_no('units')}".strip())
    return referee
