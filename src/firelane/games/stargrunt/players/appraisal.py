"""How the fight looks to the side that is to act: who could fire at whom, and to what effect."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, repeat
from math import dist, inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.players.fighters import Fighter, fighters_on
from firelane.games.stargrunt.players.odds import MOVED, STILL, SUSTAINED, Duel, Shot
from firelane.games.stargrunt.referee.activation import forbidden
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.movement import TURNS_REMEMBERED
from firelane.kit.map.players import SideView
from firelane.kit.map.shapes import Point
from firelane.kit.map.terrain import FRONT, aspect_of
from firelane.text.keeping import cached_property

# A shot that is worth less than this is no reason to call on a unit.
_FAIR_SHOT = 0.1


class Aim(NamedTuple):
    """A shot that could be taken, and what it is worth."""

    worth: float
    target: Fighter
    shot: Shot
    length: float
    cover: str
    how: str


def best_first(aims: Iterable[Aim]) -> list[Aim]:
    return sorted(aims, key=attrgetter("worth"), reverse=True)


class Appraisal:
    """It reads only the side's own units, the enemies that they can see, and where others were last seen."""

    def __init__(self, view: SideView) -> None:
        self.view = view
        self.game: Stargrunt = view.game
        self.ground = ground_of(self.game)
        self._fighters = fighters = fighters_on(self.ground)
        fighters.catch_up(self.game)
        self.odds, self.fighter, self.fighters = fighters.odds, fighters.of, fighters.all_of
        self._aims: dict[str, list[Aim]] = {}
        self._gaps: dict[Point, float] = {}
        self.lines = view.survey.lines.to

    @cached_property
    def friends(self) -> list[Fighter]:
        return self.fighters(self.view.own)

    @cached_property
    def enemies(self) -> list[Fighter]:
        return self.fighters(self.view.seen)

    @cached_property
    def remembered(self) -> list[tuple[Point, Fighter]]:
        """Unseen enemies, each where it last fired or was fired at. Where it is now must not be read."""
        seen, since, found = {enemy.name for enemy in self.enemies}, self.game.turn - TURNS_REMEMBERED, []
        for name, (x, y, turn) in (self.game.state_of_play.last_seen or {}).items():
            unit = None if name in seen or turn < since else self.game.units.get(name)
            if not unit or unit.side == self.view.side or unit.in_reserve or unit.place.hidden:
                continue
            if (enemy := self.fighter(unit)).can_fight:
                found.append(((x, y), enemy))
        return found

    @cached_property
    def threats(self) -> list[Fighter]:
        """The enemies that are seen, and can fight."""
        return [enemy for enemy in self.enemies if enemy.can_fight]

    @cached_property
    def _threats_at(self) -> list[Point]:
        return [enemy.at for enemy in self.threats]

    def threats_to(self, point: Point) -> list[tuple[float, Fighter]]:
        """Each with how far away it is, the nearest first."""
        return sorted(zip(map(dist, repeat(point), self._threats_at), self.threats, strict=True), key=itemgetter(0))

    def under(self, name: str) -> list[UnitState]:
        """The units that report to a commander."""
        return [self.game.units[other] for other in self._fighters.commands.get(name, ())]

    def gap(self, point: Point) -> float:
        """How far it is to the nearest enemy that is seen, and can fight."""
        if (gap := self._gaps.get(point)) is None:
            gap = self._gaps[point] = min(map(dist, repeat(point), self._threats_at), default=inf)
        return gap

    def nearest_threat(self, point: Point) -> Point:
        """Where the nearest enemy is or, if none is seen, where one was last seen or is expected."""
        places = self._threats_at or [at for at, _ in self.remembered] or self.view.likely_places()
        return min(places, key=lambda other: dist(point, other), default=point)

    def may(self, unit: UnitState, action: str, markers: int | None = None) -> bool:
        return not forbidden(self.game, unit, action, unit.suppression if markers is None else markers)

    def duel(self, firer: Fighter, target: Fighter) -> Duel:
        return self.odds.duels_of(firer.firer)[target.target]

    def weight_of(self, enemy: Fighter) -> float:
        """An enemy that stands on an objective matters more, and most of all as time runs out."""
        return 1.4 + 4 / (1 + self.view.turns_left) if enemy.contests else 1

    def aims(self, firer: Fighter, among: Sequence[Fighter] | None = None, how: str | None = None) -> Iterator[Aim]:
        """Its shots from where it stands, as it would take them now unless `how` says otherwise."""
        unit, at, duels, lines = firer.unit, firer.at, self.odds.duels_of(firer.firer), self.lines
        usual = how or (MOVED if unit.moved else STILL)
        sustained = () if how is not None or unit.moving or unit.moved else unit.last_turns_targets
        for enemy in self.enemies if among is None else among:
            duel, length = duels[enemy.target], dist(at, enemy.at)
            if length <= duel.reach and (line := lines[enemy.at][at]):
                cover, way = enemy.cover[line[0].shelter_there], SUSTAINED if enemy.name in sustained else usual
                aspect = aspect_of(enemy.at, enemy.unit.place.facing, at) if enemy.is_vehicle else FRONT
                shot = duel.shot(length, cover, enemy.in_position, way, aspect)
                if shot.harm:
                    yield Aim(enemy.cost_of(shot) * self.weight_of(enemy), enemy, shot, length, cover, way)

    def best_aim(self, firer: Fighter) -> Aim | None:
        return next(iter(self.best_aims(firer)), None)

    def best_aims(self, firer: Fighter) -> list[Aim]:
        """Its shots as it would take them now, the best first."""
        if firer.name not in self._aims:
            known, enemies = self._fighters.aims_of(firer, self.view.turns_left), self.enemies
            if changed := list(filterfalse(known.__contains__, enemies)):
                known |= dict.fromkeys(changed) | {aim.target: aim for aim in self.aims(firer, changed)}
            self._aims[firer.name] = best_first(filter(None, map(known.get, enemies)))
        return self._aims[firer.name]

    def has_a_shot(self, unit: UnitState) -> bool:
        aim = self.best_aim(self.fighter(unit))
        return aim is not None and aim.worth > _FAIR_SHOT

    def has_time(self, me: Fighter) -> bool:
        """Whether it can stand still for a turn, and still reach its objective with a turn to spare."""
        goal = self.view.goals.get(me.name)
        way = self.view.survey.way_to(self.ground.paths_for(me.unit), goal, me.at) if goal else 0
        return way <= me.move * max(0, self.view.turns_left - 1)
