"""What one side knows: its own units, the enemies that it can see, and where the others are likely to be."""

from math import dist, sqrt
from typing import Any

from firelane.kit.map.battlefield import Objective
from firelane.kit.map.deployment import DEPLOY
from firelane.kit.map.phases import MOVE
from firelane.kit.map.shapes import Point, between, centre_of
from firelane.kit.referee_state import Game, Piece
from firelane.play.players.goals import Planner
from firelane.play.players.profile import Profile
from firelane.play.players.survey import Survey
from firelane.text.keeping import cached_property
from firelane.text.memo import Memo

# What any unit is worth, where an average one is 1. The rest of its worth is the harm that it can do.
_LEAST_WORTH = 0.2
# What an enemy on an objective is worth besides, on the last turn.
_IN_THE_WAY = 3.0
# The share of that which is left when the enemy holds the objective, and no unit is near enough to take it.
_OUT_OF_REACH = 0.2


class Outlook:
    """Nothing here reads where an unseen enemy is. Both sides know the other's roster, but for its hidden units."""

    def __init__(self, game: Game[Any], side: str, survey: Survey) -> None:
        self.game, self.side, self.survey, self.map = game, side, survey, survey.map
        self.turns_left = self.map.field.turns - game.turn

    @cached_property
    def profiles(self) -> list[Profile]:
        return self.survey.profiles(self.game)

    @cached_property
    def friends(self) -> list[Profile]:
        side = self.side
        return [unit for unit in self.profiles if unit.side == side and not unit.out]

    @property
    def own(self) -> list[Piece]:
        return [friend.unit for friend in self.friends]

    @cached_property
    def _eyes(self) -> frozenset[Point]:
        return frozenset([friend.at for friend in self.friends])

    @cached_property
    def _known_of(self) -> list[Profile]:
        side = self.side
        return [unit for unit in self.profiles if unit.side != side and not (unit.out or unit.hidden)]

    @cached_property
    def enemies(self) -> list[Profile]:
        """Those that any of its units can see."""
        phase = self.game.phase
        if phase and phase.kind == DEPLOY and self.game.turn == 1:
            return []
        eyes = self._eyes
        return [enemy for enemy in self._known_of if enemy.is_seen_from(eyes)]

    @property
    def seen(self) -> list[Piece]:
        return [enemy.unit for enemy in self.enemies]

    @cached_property
    def unseen(self) -> list[Profile]:
        """The enemies that it knows of and cannot see. Only what the roster says of them may be read."""
        seen = set(self.enemies)
        return [enemy for enemy in self._known_of if enemy.can_fight and enemy not in seen]

    def watches(self, point: Point) -> bool:
        return any(map(self.survey.lines.to[point].__getitem__, self._eyes))

    @cached_property
    def held(self) -> dict[Objective, str | None]:
        """Who holds each objective that is worth any points."""
        held = self.game.state_of_play.held
        return {objective: held[objective.name] for objective in self.map.field.objectives if objective.points}

    @cached_property
    def is_ahead(self) -> bool:
        return sum(one.points * (1 if side == self.side else -1) for one, side in self.held.items() if side) > 0

    @cached_property
    def enemy_start(self) -> Point:
        field = self.map.field
        return centre_of(field.plans[field.enemy_of(self.side)].deploy.corners)

    def likely_places(self) -> list[Point]:
        objectives = sorted(self.map.field.objectives, key=lambda one: -one.points)[:3]
        return [place for objective in objectives for place in self.likely_places_near(objective)]

    def likely_places_near(self, objective: Objective) -> list[Point]:
        """On it unless the side holds it, and on the way there from the enemy's area unless the enemy does."""
        holder = self.game.state_of_play.held[objective.name]
        away = dist(objective.at, self.enemy_start)
        in_sight = min(1, (self.map.field.visibility or away) / away) if away else 0
        shares = (0.35, 0.7) if holder == self.side else (0,) if holder else (0, 0.4)
        places = (between(objective.at, self.enemy_start, share * in_sight) for share in shares)
        return [self.survey.open_ground_near(place) for place in places]

    @cached_property
    def goals(self) -> dict[str, Objective]:
        """The objective that each unit works for. One that cannot fight has none."""
        own, seen = ([unit for unit in units if unit.can_fight] for units in (self.friends, self.enemies))
        if not (own and self.held):
            return {}
        planner = Planner(own, seen, len(self.unseen), self.held, self.turns_left + 1)
        # Most actions change nothing that the plan depends on.
        plans = self.survey.last_plans
        if (last := plans.get(self.side)) is None or last[0] != planner.facts:
            last = plans[self.side] = planner.facts, planner.goals()
        return last[1]

    @cached_property
    def worth(self) -> dict[Profile, float]:
        """What each unit on the table is worth to its side, where an average one is 1."""
        power, seen = self.survey.odds.power, set(self.enemies)
        ours = frozenset([unit.listed_kind for unit in self.friends])
        theirs = frozenset([unit.listed_kind for unit in self._known_of]) or ours
        powers = {unit: power(unit.kind, theirs) for unit in self.friends}
        powers |= {unit: power(unit.kind if unit in seen else unit.listed_kind, ours) for unit in self._known_of}
        average = sum(powers.values()) / max(1, len(powers))
        return {
            unit: _LEAST_WORTH + (1 - _LEAST_WORTH) * (one / average if average else 1) for unit, one in powers.items()
        }

    def objective_under(self, unit: Profile) -> Objective | None:
        """The objective that it holds or contests."""
        for objective in self.held if unit.can_fight else ():
            if dist(unit.at, objective.at) <= objective.radius:
                return objective
        return None

    def prize_for(self, enemy: Profile) -> float:
        """What putting it out is worth. One that is on an objective matters more as time runs out."""
        objective = self.objective_under(enemy)
        return self.worth.get(enemy, 1) + (self._worth_of_clearing[objective] if objective else 0)

    @cached_property
    def _worth_of_clearing(self) -> Memo[Objective, float]:
        held, side, friends, turns_left = self.held, self.side, self.friends, self.turns_left
        moving = bool(self.game.phase and self.game.phase.kind == MOVE)

        def is_near(unit: Profile, objective: Objective) -> bool:
            moves = min(turns_left, 1) + (moving and not unit.has_acted)
            return unit.can_fight and dist(unit.at, objective.at) <= objective.radius + moves * unit.move

        def worth(objective: Objective) -> float:
            at_stake = held[objective] in (side, None) or any(is_near(unit, objective) for unit in friends)
            share = objective.points / max(one.points for one in held) * (1 if at_stake else _OUT_OF_REACH)
            return _IN_THE_WAY * share / sqrt((1 + turns_left) ** 3)

        return Memo(worth)
