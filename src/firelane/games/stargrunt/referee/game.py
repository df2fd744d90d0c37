"""What the referee remembers about the game as a whole: the turn, the tape and the chain of command."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, FiniteFloat

from firelane.games.stargrunt.consequences import CONFIDENT
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE, Tape
from firelane.kit.inputs import Length
from firelane.kit.referee_state import Game, Stored, stored_if_set
from firelane.text.distance import Distance


class Volley(Stored):
    """The last volley, kept for the squads in its dangerous space. `faces` are the firers', if they are known."""

    firers: list[str]
    inputs: dict[str, Any]
    standard: bool
    faces: list[int]
    turn: int | None = None
    targets: list[str]


class ShotOnTheMap(Stored):
    """The last shot, to be drawn: where each firer stood, the point fired at, and any burst's x, y and radius."""

    firers: dict[str, tuple[FiniteFloat, FiniteFloat]]
    at: tuple[FiniteFloat, FiniteFloat]
    burst: tuple[FiniteFloat, FiniteFloat, Annotated[FiniteFloat, Field(gt=0)]] | None = None


class Stargrunt(Game[UnitState]):
    """`active` are the units of the latest activation, and `standard` says that volleys are `standard-fire`."""

    scale: str = USUAL_SCALE
    standard: bool = False
    active: list[str] = Field(default_factory=list)
    last_side: str | None = None
    volley: Volley | None = None
    last_shot: ShotOnTheMap | None = stored_if_set()

    def next_turn(self) -> None:
        for unit in self.units.values():
            if self.was_fired_on(unit) and not (unit.activated or unit.returning_fire):
                unit.fired_on_in = self.turn  # it has not acted, so that fire still counts next turn
            unit.orders, unit.heading_for, unit.route, unit.declared = None, None, None, []
            unit.moving = unit.moved = unit.kept_to_cover = unit.returning_fire = False
            unit.targets, unit.last_turns_targets = [], unit.targets
            # Sorting out who carries what need not hold up the turn.
            unit.actions_left = [action for action in unit.actions_left if action == "reorganise"]
        self.active, self.last_side, self.last_shot = [], None, None
        super().next_turn()

    def was_fired_on(self, unit: UnitState) -> bool:
        """Whether it has been fired on since it last acted. Older logs never cleared the turn, so its age counts."""
        return unit.returning_fire or (unit.fired_on_in or -1) >= self.turn - 1

    def begin_to_act(self, unit: UnitState) -> None:
        """The fire that a unit has taken lets it fire back this turn, and no later."""
        unit.returning_fire, unit.fired_on_in = self.was_fired_on(unit), None

    @property
    def table_tape(self) -> Tape:
        """Reads and words this game's distances."""
        return TAPES[self.scale]

    def tape(self, unit: str) -> str:
        return self.table_tape.unit if unit == "cm" else unit

    def measured(self, given: Length) -> Length:
        """A distance as the rules take it. With 25 mm figures, each inch of the table is one of their centimetres."""
        distance = Distance.read(given, self.tape("cm"))
        return given if self.tape("cm") == "cm" or distance.on_the_ground else str(distance.to("in"))

    def parent_of(self, unit: UnitState) -> UnitState | None:
        """A detachment whose parent is destroyed carries on as a unit of its own."""
        parent = self.units.get(unit.listed.detached_from or "")
        return parent if parent and not (parent.out or parent.in_reserve) else None

    def detachments(self) -> list[UnitState]:
        return self.units_that(_is_a_detachment)

    def detachments_of(self, unit: UnitState) -> list[UnitState]:
        detached = [other for other in self.detachments() if other.listed.detached_from == unit.name]
        return [other for other in detached if not (other.out or other.in_reserve)]

    def commander_of(self, unit: UnitState) -> UnitState | None:
        if above := unit.listed.reports_to:
            return self.units.get(above)
        parent = self.units.get(unit.listed.detached_from or "")
        return self.units.get((parent and parent.listed.reports_to) or "")

    def subordinates_of(self, unit: UnitState) -> list[UnitState]:
        under = self.commands.get(unit.name, ())
        return [other for other in under if not (other.out or other.in_reserve or self.parent_of(other))]

    @cached_property
    def commands(self) -> dict[str, list[UnitState]]:
        """The units under each commander. The match forgets this after each action, so it is never stale."""
        under: dict[str, list[UnitState]] = {}
        for unit in self.units.values():
            if commander := self.commander_of(unit):
                under.setdefault(commander.listed.name, []).append(unit)
        return under

    def chain_above(self, unit: UnitState) -> list[str]:
        """Its commander, that one's commander, and so on."""
        chain: list[str] = []
        while (above := self.commander_of(unit)) and above.name not in chain:
            chain.append((unit := above).name)
        return chain

    def can_be_rallied_by(self, unit: UnitState) -> list[str]:
        """Those above it in the chain of command, and a detachment's parent."""
        parent = self.parent_of(unit)
        return [*self.chain_above(unit), *([parent.name] if parent else ())]

    @cached_property
    def to_rally(self) -> dict[str, list[UnitState]]:
        """For each commander, the units that it could rally and that have lost confidence."""
        needy: dict[str, list[UnitState]] = {}
        for unit in self.units_that(_needs_a_rally):
            for name in self.can_be_rallied_by(unit):
                needy.setdefault(name, []).append(unit)
        return needy

    def forget_ranges_to(self, mover: UnitState) -> None:
        """Once a unit has moved, the ranges last measured to it and from it no longer hold."""
        name = mover.name
        for unit in self.units_that(_has_a_range):
            if unit is mover or name in (unit.targets or unit.last_turns_targets)[-1:]:
                unit.last_range = None

    def platoon_of(self, unit: UnitState) -> str:
        """Its platoon, by the commander's name. A commander heads their own, and some units have none."""
        unit = self.units.get(unit.listed.detached_from or "", unit)
        return unit.name if unit.name in self.commands else unit.listed.reports_to or ""

    def pending_losses(self, unit: UnitState) -> int:
        """Stands that are lost, but that the defender has yet to pick."""
        return sum(owed.details["count"] for owed in self.owed if owed.kind == "loss" and owed.unit == unit.name)


def _is_a_detachment(unit: UnitState) -> bool:
    return bool(unit.listed.detached_from)


def _needs_a_rally(unit: UnitState) -> bool:
    return unit.confidence != CONFIDENT and not (unit.out or unit.in_reserve)


def _has_a_range(unit: UnitState) -> bool:
    return bool(unit.last_range)
