"""How much harm a shot can be expected to do. The game's own referee sets the shot up, and its odds are exact."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import floor, fsum
from typing import Any, NamedTuple, TypeAlias

from firelane.dice.faces import Seeded
from firelane.dice.rolling import Rolled
from firelane.kit.fighting import Fighting
from firelane.kit.map.phases import FIRE, PhasedMap
from firelane.kit.map.rules import Measurement, map_of
from firelane.kit.map.terrain import FRONT, OPEN, REAR, SIDE
from firelane.kit.referee import Luck, referee_of
from firelane.kit.referee_state import Piece, Position
from firelane.kit.situation import Situation
from firelane.kit.units import MAP_COLUMNS, Unit, units_of
from firelane.play.match import Match
from firelane.play.quiet import QuietPlay
from firelane.queries.fights import count_for_a_fight
from firelane.queries.query import Query
from firelane.text.distance import Distance
from firelane.text.errors import InputError, NoShot

# A move is weighed as the next of these shares of a full move.
PACES = (0, 0.25, 0.5, 1)
_WHO_IT_IS = {"side", "name", "notes", "beside", *MAP_COLUMNS} - {"move"}
_MOST_KEPT = 1 << 15

# The inputs that the map fills in for a shot, as pairs of name and value.
_Inputs: TypeAlias = tuple[tuple[str, Any], ...]


class Shot(NamedTuple):
    """`harm` is the share of the target that it is expected to take. A `weapon` of None is the firer's only one."""

    harm: float
    chance_to_hurt: float = 0
    chance_to_finish: float = 0
    weapon: str | None = None


NO_HARM = Shot(0)


@dataclass(frozen=True, eq=False)
class Kind:
    """Units that fire alike and are harmed alike. `sample` is one of them."""

    sample: Piece


def pace_of(moved_by: float, move: float) -> float:
    for pace in PACES:
        if moved_by <= pace * move + 1e-6:
            return pace
    return 1


class ShotOdds:
    """For one battlefield. No answer depends on what has been asked before, so all its games can share it."""

    def __init__(self, match: Match) -> None:
        self._map, self._rules, self._referee = map_of(match.game), match.rules, referee_of(match.ruleset)
        self._game = match.game
        self._health = self._map.health if isinstance(self._map, PhasedMap) else None
        fighting = match.ruleset.part("balance", Fighting)  # type: ignore[type-abstract]
        assert fighting is not None
        self._fighting: Fighting[Any, Any] = fighting
        self._range_unit = units_of(match.ruleset).range_in
        edges = self._edges_for([unit.listed for unit in match.game.units.values()])
        last = max(edges, default=self._map.edge)
        self.band_edges = [*edges, *(round(last * further, 1) for further in (1.25, 1.5, 2, 4))]
        self._kinds: dict[Hashable, Kind] = {}
        self._effects: dict[Situation, dict[Hashable, float]] = {}
        self.best_shot = lru_cache(maxsize=2 * _MOST_KEPT)(self._best_shot)
        self._far_edge = cache(self._own_edge)
        self.power = lru_cache(maxsize=_MOST_KEPT)(self._power)
        self.weapons_of, self.as_listed = cache(self._weapons_of), cache(self._as_listed)
        self.blast_of = cache(self._blast_of)
        self.once_moved = cache(lambda kind: self.kind_of(self._after_moving(kind, 1)))
        self._after_moving = cache(self._sample_after_moving)
        self._shot = lru_cache(maxsize=_MOST_KEPT)(self._work_out_shot)
        self._too_near = lru_cache(maxsize=_MOST_KEPT)(self._is_inside_its_least_range)
        self._can_roll = lru_cache(maxsize=_MOST_KEPT)(lambda *shot: self._first_roll(*shot) is not None)

    def _edges_for(self, units: Sequence[Unit]) -> list[float]:
        """The ranges at which these units' odds change, as a tape on this table gives them."""
        ranges = (Distance.read(edge, self._range_unit) for edge in self._fighting.ranges(units, self._rules))
        unit = self._map.table_unit(None)  # a length is the same number at every scale
        return sorted({floor(self._map.on_the_table(edge, unit, self._rules) * 10) / 10 for edge in ranges})

    def _own_edge(self, firer: Kind, band: int) -> float:
        """The bands are cut for every weapon on the table. Those that make up one of the firer's own share its odds."""
        edge = self.band_edges[band]
        return next((own for own in self._edges_for([firer.sample.listed]) if own >= edge), edge)

    def band_of(self, length: float) -> int:
        return min(bisect_left(self.band_edges, length - 1e-7), len(self.band_edges) - 1)

    def kind_of(self, unit: Piece) -> Kind:
        """Wounds that change no roll are left out. `health_of` gives those."""
        if self.health_of(unit) != 1 and self._health:
            unit = unit.model_copy(update={self._health: getattr(unit.listed, self._health)})
        listed = tuple([value for name, value in unit.listed.__dict__.items() if name not in _WHO_IT_IS])
        key = listed, self._map.condition_of(unit)
        if key not in self._kinds:
            self._kinds[key] = Kind(unit.copied())
        return self._kinds[key]

    def _as_listed(self, kind: Kind) -> Kind:
        """By the roster alone, which is all that is known of an enemy that cannot be seen."""
        fresh = self._referee.piece.muster(kind.sample.listed)
        fresh.position = Position()
        return self.kind_of(fresh)

    def health_of(self, unit: Piece) -> float:
        return getattr(unit, self._health) / getattr(unit.listed, self._health) if self._health else 1

    def exact_shot(self, firer: Piece, target: Piece, kinds: tuple[Kind, Kind], weapon: str | None) -> Shot | None:
        """The shot between two units where they stand, or None if the referee would refuse it."""
        measured, (our_kind, their_kind) = self._map.measure(firer, target), map(self.once_moved, kinds)
        inputs = tuple(self._map.shot_inputs(firer, target, measured).items())
        band, length = self.band_of(measured.taped), measured.taped
        ends = round(self.band_edges[band - 1] + 0.1, 1) if band else 0, self._far_edge(our_kind, band)
        # The odds are the same throughout a band, unless a weapon's least or greatest range falls inside it.
        if length <= ends[1] and all(self._can_roll(our_kind, their_kind, end, inputs, weapon) for end in ends):
            length = ends[1]
        return self._shot(our_kind, their_kind, length, inputs, weapon)

    def _best_shot(
        self, firer: Kind, target: Kind, band: int, shelter: tuple[str, ...], aspect: str, paces: tuple[float, float]
    ) -> Shot:
        """With its best weapon. `paces` are how much of a move the firer and the target have made."""
        firing, struck = self._after_moving(firer, paces[0]), self._after_moving(target, paces[1])
        if not self._map.can_fight(firing) or self._map.why_not_fire(firing):
            return NO_HARM
        cover = self._map.cover(struck, shelter, moved=False)
        measured = Measurement(self._far_edge(firer, band), True, cover, aspect)
        inputs = tuple(self._map.shot_inputs(firing, struck, measured).items())
        # The inputs hold the cover, so units that differ only in the cover that they began with share their rolls.
        kinds = self.once_moved(firer), self.once_moved(target)
        shots = (self._shot(*kinds, measured.range, inputs, weapon) for weapon in self.weapons_of(firer))
        usable = [shot for shot in shots if shot and not (shot.harm and self._too_near(*kinds, band, shot.weapon))]
        return max(usable, key=lambda shot: shot.harm, default=NO_HARM)

    def _is_inside_its_least_range(self, firer: Kind, target: Kind, band: int, weapon: str | None) -> bool:
        """A band is judged at its far edge, which may be just where a weapon with a least range begins to fire."""
        middle = round((self.band_edges[band] + (self.band_edges[band - 1] if band else 0)) / 2, 1)
        firing, struck = self._after_moving(firer, 0), self._after_moving(target, 0)
        easiest = Measurement(middle, True, self._map.cover(struck, (OPEN,), moved=False), REAR)
        inputs = tuple(self._map.shot_inputs(firing, struck, easiest).items())
        return not self._can_roll(firer, target, middle, inputs, weapon)

    def _power(self, firer: Kind, targets: frozenset[Kind]) -> float:
        """The harm that it does to such targets in the open: the mean of a near flank shot and a far frontal one."""
        field = self._map.field
        far = min(max(field.size) * 0.3, field.visibility or max(field.size))
        shots = ((self.band_of(far / 3), SIDE), (self.band_of(far), FRONT))
        harms = [
            self.best_shot(firer, target, band, (OPEN,), aspect, (0, 0)).harm
            for target in targets
            for band, aspect in shots
        ]
        return fsum(harms) / len(harms) if harms else 0

    def _blast_of(self, kind: Kind, weapon: str | None) -> float:
        return self._map.blast_radius(kind.sample, weapon) if isinstance(self._map, PhasedMap) else 0

    def _weapons_of(self, kind: Kind) -> Sequence[str | None]:
        offers = [offer for offer in self._referee.offers(kind.sample, self._game, self._rules) if offer.shot]
        weapons: Sequence[str | None] = list(offers[0].choices.get("weapon", ())) if offers else []
        return weapons if weapons[1:] else [None]

    def _sample_after_moving(self, kind: Kind, pace: float) -> Piece:
        unit = kind.sample.copied()
        length = pace * self._map.move_of(unit)
        unit.place.moved_by, unit.place.path = length, [(0, 0), (length, 0)]
        if pace:
            unit.place.has_moved = True
            self._map.leave_cover(unit)
        return unit

    def _work_out_shot(
        self, firer: Kind, target: Kind, length: float, inputs: _Inputs, weapon: str | None
    ) -> Shot | None:
        roll = self._first_roll(firer, target, length, inputs, weapon)
        if roll is None:
            return None
        losses = _added_up(self._losses_from(roll.query, target), roll.times)
        harm = fsum(share * chance for share, chance in losses.items())
        return Shot(harm, 1 - losses.get(0, 0), losses.get(1, 0), weapon)

    def _losses_from(self, query: Query, target: Kind) -> dict[float, float]:
        """The chance that one roll takes each share of the target."""
        shot, fighting, rules = query.situation, self._fighting, self._rules
        if shot not in self._effects:
            if len(self._effects) > _MOST_KEPT // 4:
                self._effects.clear()
            counted = count_for_a_fight(query).read(lambda outcome: fighting.effect(outcome, shot, rules))
            self._effects[shot] = {effect: ways / counted.total for effect, ways in counted.counts.items()}
        struck, losses = self._map.as_it_is(target.sample), defaultdict[float, float](float)
        for effect, chance in self._effects[shot].items():
            losses[fighting.worth(struck, effect, rules) / fighting.size(struck)] += chance
        return losses

    def _first_roll(
        self, firer: Kind, target: Kind, length: float, inputs: _Inputs, weapon: str | None
    ) -> "_Roll | None":
        """Let the referee take the shot between two stand-ins, as far as its dice."""
        units = {"firer": firer.sample.copied(), "target": target.sample.copied()}
        for role, unit in units.items():
            unit.listed, unit.activated = unit.listed.model_copy(update={"name": role, "side": role}), False
        given = {"unit": "firer", "target": "target", "range": f"{length:g}{self._map.field.unit}", **dict(inputs)}
        action, play = self._referee.actions[FIRE], _UpToTheDice(self._rules, Seeded(0))
        play.game = self._referee.game.model_construct(units=units)
        try:
            action.play(action.form(**given, **({"weapon": weapon} if weapon else {})), play)
        except _Roll as roll:
            return roll.with_traceback(None)
        except (NoShot, InputError):
            pass
        return None


def _added_up(losses: Mapping[float, float], times: int) -> dict[float, float]:
    """The chance of each share of a target being lost to several rolls. No more than all of it can be.

    >>> _added_up({0: 0.5, 1: 0.5}, 2)
    {0.0: 0.25, 1.0: 0.75}
    """
    total = {0.0: 1.0}
    for _ in range(times):
        before, total = total, defaultdict(float)
        for lost, chance in before.items():
            for more, next_chance in losses.items():
                total[round(lost + more, 12) if lost + more < 1 - 1e-9 else 1.0] += chance * next_chance
    return dict(total)


class _Roll(Exception):
    def __init__(self, query: Query, times: int) -> None:
        self.query, self.times = query, times


class _UpToTheDice(QuietPlay):
    _times = 1

    def breach(self, reason: str) -> None:
        pass

    def will_repeat(self, times: int, field: str, after: Callable[[int], Situation | None]) -> None:
        self._times = times

    def resolve(self, title: str, query: Query, luck: Sequence[Luck], kept: Sequence[int]) -> Rolled:
        raise _Roll(query, self._times)
