"""A unit as the players size it up: what it is worth, how it fires, and what it is like to fire at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from math import dist
from operator import attrgetter, is_not
from typing import Any

from firelane.games.stargrunt.consequences import BROKEN, CONFIDENT, ROUTED, SHAKEN, STEADY
from firelane.games.stargrunt.map.ground import StargruntGround
from firelane.games.stargrunt.players.odds import Shot, odds_under
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.battlefield import Objective
from firelane.kit.map.shapes import Point
from firelane.text.keeping import kept_on_owner
from firelane.text.memo import Memo

# Every worth is in stands of regular infantry.
WORTH_AT = {CONFIDENT: 1, STEADY: 0.92, SHAKEN: 0.78, BROKEN: 0.55, ROUTED: 0.05}
# By the markers that a squad has: what one more is worth, as a share of the squad, and how likely it is to fire.
_MARKER, _READY = (0.1, 0.13, 0.05, 0), (1, 0.7, 0.2, 0.1)
_POWER_ARMOUR = 1.5
# The loss of a whole squad makes its friends test.
_LAST_STAND = 1.35
# A commander is worth this much more for each unit under it, since they all test if it is lost, and it rallies them.
_A_SUBORDINATE, _MOST_SUBORDINATES = 0.15, 4
# All that a unit's kinds depend on, all else that its `Fighter` and the shots at it do, and all else that its own do.
_arms_of = attrgetter("listed", "stands", "damaged")
_state_of = attrgetter(
    *("position.at", "position.facing", "position.has_moved", "cover", "in_position", "suppression", "confidence"),
    *("destroyed", "immobilised", "systems_down"),
)
_footing_of = attrgetter("moving", "moved", "last_turns_targets")


@dataclass(slots=True, eq=False)
class Fighter:
    """`firer` and `target` are its kinds in `Odds`. It `contests` an objective that it stands on.

    `cover` is its cover where it stands, by the shelter that a line of fire finds there.
    """

    unit: UnitState
    name: str
    at: Point
    firer: int
    target: int
    is_vehicle: bool
    can_fight: bool
    contests: bool
    in_position: bool
    subordinates: int
    move: float
    spread: float
    stand_worth: float
    worth: float
    marker_worth: float
    ready: float
    cover: Mapping[tuple[str, ...], str]
    cover_elsewhere: Mapping[tuple[str, ...], str]

    def cost_of(self, shot: Shot) -> float:
        """What its side can expect to lose by a shot at it."""
        return shot.harm * self.stand_worth + shot.suppresses * self.marker_worth


class Fighters:
    """For one map. A match shares a unit's state between games until it changes, so most units are sized up already."""

    def __init__(self, ground: StargruntGround) -> None:
        self._ground, self.odds = ground, odds_under(ground.rules)
        # The units of the game that it was last asked about, and those of them that are sized up, by their `id`.
        self._units: list[UnitState] = []
        self._known: dict[int, Fighter] = {}
        self._latest: dict[str, Fighter] = {}
        self._aims: dict[str, tuple[object, dict[Fighter, Any]]] = {}
        self._grounds_cover = Memo[tuple[str, ...], str](ground.cover_from)
        # The names of the units under each commander. They change only if the roster does.
        self.commands: Mapping[str, Sequence[str]] = {}

    def catch_up(self, game: Stargrunt) -> None:
        """Forget each unit that has changed since the last game."""
        before, self._units = self._units, list(game.units.values())
        same_roster = len(before) == len(self._units)
        for old, new in compress(zip(before, self._units, strict=False), map(is_not, before, self._units)):
            self._known.pop(id(old), None)
            same_roster = same_roster and old.listed is new.listed
        if not same_roster:
            self.commands = {above: [unit.name for unit in under] for above, under in game.commands.items()}
            self._known.clear()
            self._latest.clear()

    def of(self, unit: UnitState) -> Fighter:
        """It stays the same `Fighter` through a change that does not bear on it, so the shots at it stay known."""
        if known := self._known.get(id(unit)):
            return known
        name, odds = unit.name, self.odds
        known = self._latest.get(name)
        if known is None or _arms_of(known.unit) != _arms_of(unit):
            known = self._sized_up(unit, odds.as_firer(unit), odds.as_target(unit))
        elif _state_of(known.unit) != _state_of(unit):
            known = self._sized_up(unit, known.firer, known.target)
        known.unit, self._latest[name], self._known[id(unit)] = unit, known, known
        return known

    def all_of(self, units: Sequence[UnitState]) -> list[Fighter]:
        known = self._known.get
        return [known(id(unit)) or self.of(unit) for unit in units]

    def aims_of(self, firer: Fighter, turns_left: int) -> dict[Fighter, Any]:
        """A place to keep its shot at each enemy. It is emptied when the firer changes, or the turn."""
        kept, facts = self._aims.get(firer.name), (firer, turns_left, _footing_of(firer.unit))
        if kept is None or kept[0] != facts:
            kept = self._aims[firer.name] = facts, {}
        return kept[1]

    def _sized_up(self, unit: UnitState, firer: int, target: int) -> Fighter:
        listed, odds, ground, elsewhere = unit.listed, self.odds, self._ground, self._grounds_cover
        can_fight, subordinates = ground.can_fight(unit), len(self.commands.get(listed.name, ()))
        each = 2 + 0.7 * listed.vehicle.armour if listed.vehicle else _POWER_ARMOUR if listed.power_armour else 1
        each *= 0.6 + 0.05 * odds.tables.quality[listed.quality]
        each *= _LAST_STAND if len(unit.stands) == 1 else 1
        each *= 1 + _A_SUBORDINATE * min(subordinates, _MOST_SUBORDINATES)
        each *= 1 if can_fight else WORTH_AT[ROUTED]
        at, worth, markers = unit.at, each * (len(unit.stands) or 1), min(unit.suppression, len(_READY) - 1)
        return Fighter(
            unit,
            listed.name,
            at,
            firer,
            target,
            listed.vehicle is not None,
            can_fight,
            can_fight and any(is_on(at, objective) for objective in ground.field.objectives),
            unit.in_position,
            subordinates,
            ground.move_of(unit),
            ground.spread_of(unit),
            each,
            worth,
            worth * _MARKER[markers],
            can_fight * _READY[markers] * (0.4 if unit.confidence == BROKEN else 1),
            Memo(partial(ground.cover, unit, moved=False)) if ground.has_cover_of_its_own(unit) else elsewhere,
            elsewhere,
        )


def is_on(point: Point, objective: Objective) -> bool:
    return dist(point, objective.at) <= objective.radius


@kept_on_owner
def fighters_on(ground: StargruntGround) -> Fighters:
    return Fighters(ground)
