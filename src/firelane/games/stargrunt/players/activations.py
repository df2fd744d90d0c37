"""What the computer does with one unit's activation: stand and fight, move, assault, or go on overwatch."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from firelane.games.stargrunt.consequences import BROKEN, ROUTED, SHAKEN
from firelane.games.stargrunt.map.moves import why_not_move_to
from firelane.games.stargrunt.players import command, shooting, steps
from firelane.games.stargrunt.players.appraisal import Appraisal
from firelane.games.stargrunt.players.assaults import Charge, charges
from firelane.games.stargrunt.players.command import Task
from firelane.games.stargrunt.players.fighters import is_on
from firelane.games.stargrunt.players.odds import MOVED, STILL
from firelane.games.stargrunt.players.positions import CAUTION, Positions, Weighed
from firelane.games.stargrunt.referee.activation import ANY
from firelane.games.stargrunt.referee.movement import troop_type
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.players import Decision, Place
from firelane.kit.map.shapes import Point, bearing

# Places that score within this of each other are as good, so that no two games are the same.
_WHIM = 0.03
# A unit does not give up its hiding place, or a position that it has dug, for less than this.
_SECRECY, _DUG_IN = 0.6, 0.25
# So many places are weighed in full: those that do best by the objective and by cover.
_MOST_PLACES = 8
# A combat move is aimed this far, in normal moves. That is about its mean.
_DASH = 1.4
# What is left of a shot's worth when a friend is near its line.
_MASKED = 0.5
_SHED = "remove-suppression"


class Move(NamedTuple):
    """`tasks` holds the action that goes with it, if any. With `fires_first`, that is fire before it sets off."""

    score: float
    action: str
    place: Place
    there: Weighed
    also: str
    fires_first: bool = False


class Activation:
    """One unit's choices. `slots` is how many actions it has to spend."""

    def __init__(self, unit: UnitState, appraisal: Appraisal, chance: Random) -> None:
        self.unit, self.appraisal, self.chance = unit, appraisal, chance
        self.game, self.me = appraisal.game, appraisal.fighter(unit)
        self.slots = 1 if self.game.parent_of(unit) else 2

    def begin(self) -> Decision:
        """The first action of its activation, which declares the other."""
        unit, me, may = self.unit, self.me, self.appraisal.may
        if unit.suppression:
            return self._shed()
        if unit.confidence == ROUTED:
            return steps.do_nothing(self.game, unit, f"{me.name} is routed, and can only withdraw.")
        if steps.has_something_waiting(self.game, unit) or (unit.assault and not may(unit, "move")):
            return steps.do_nothing(self.game, unit, f"{me.name} is in a close combat, and fights on.")
        positions = Positions(me, self.appraisal, me.move * _DASH)
        here = positions.weigh(me.at, in_position=unit.in_position)
        aim = shooting.pick_target(me, self.appraisal) if may(unit, "fire") else None
        duties = self._duties()
        tasks = [*duties, *self._dig_in(positions, here), *([Task(aim.worth, Decision("fire", {}))] if aim else ())]
        tasks = sorted(tasks, key=lambda task: -task.worth)[: self.slots]
        staying = here.score + sum(task.worth for task in tasks) + 2 * _WHIM
        staying += _SECRECY * (unit.place.hidden and not aim) + self._dug_in(positions)

        moves = self._moves(positions, here, duties, bool(aim)) if may(unit, "move") else ()
        move = max(moves, key=lambda move: move.score, default=None)
        if self.slots == 2 and positions.in_contact and may(unit, "close-assault"):
            better = charges(me, positions, here, max(staying, move.score) if move else staying)
            if charge := max(better, key=lambda charge: charge.score, default=None):
                reason = _why_charge(me.name, charge)
                return Decision("close-assault", {"unit": me.name, "target": charge.target.name}, reason)
        if move and move.score > staying:
            if move.fires_first and (shot := shooting.pick_target(me, self.appraisal, how=self._how(move.place))):
                return shooting.open_fire(me, shot, self.appraisal, also="move", moved=self._how(move.place) == MOVED)
            return self._set_off(move, positions, here, **self._also(move.also))
        if not tasks:
            return self._wait(positions)
        # A call goes first, so that those who are called can join in the commander's fire.
        first, *others = sorted((task.decision for task in tasks), key=lambda decision: decision.action != "comms")
        also = self._also(others[0].action if others else first.action if first.action == "in-position" else "observe")
        if first.action == "fire" and aim:
            return shooting.open_fire(me, aim, self.appraisal, **also)
        return first._replace(inputs={**first.inputs, **also})

    def go_on(self, left: Sequence[str]) -> Decision | None:
        """The next of the actions that it has declared, if any is still worth taking."""
        unit, me, appraisal = self.unit, self.me, self.appraisal
        if ANY in left:
            return self.begin()
        if _SHED in left and unit.suppression:
            return Decision(_SHED, {"unit": me.name}, f"{me.name} is still suppressed.")
        for action, duty in (("comms", command.call), ("rally", command.rally)):
            if action in left and (task := duty(me, appraisal)):
                return task.decision
        if "move" in left and unit.confidence != ROUTED and (step := self._declared_move()):
            return step
        if "fire" in left and (aim := shooting.pick_target(me, appraisal)):
            return shooting.open_fire(me, aim, appraisal)
        if "in-position" in left and not unit.in_position:
            return self._in_position()
        return None

    def _dug_in(self, positions: Positions) -> float:
        """A prepared position is worth most, since the cover that a roster gives is lost for good."""
        shifts = positions.cover_shifts(self.me.at)
        prepared = not self.unit.place.has_moved and self.appraisal.ground.field.defender == self.unit.side
        goal = positions.goal
        must_go_on = goal and self.game.state_of_play.held[goal.name] != self.unit.side
        scale = 1 + 1.5 * shifts if prepared else 1 if shifts and not must_go_on else 0.3
        return _DUG_IN * self.unit.in_position * scale

    def _also(self, action: str) -> dict[str, Any]:
        return {"also": action} if self.slots == 2 else {}

    def _shed(self) -> Decision:
        """With one marker, its other action is what it would do if the test frees it."""
        unit, me, appraisal, also = self.unit, self.me, self.appraisal, _SHED
        if unit.suppression == 1 and self.slots == 2 and unit.confidence != ROUTED:
            positions = Positions(me, appraisal, me.move)
            here = positions.weigh(me.at, in_position=unit.in_position)
            aim = appraisal.best_aim(me) if appraisal.may(unit, "fire", 0) else None
            worth = {_SHED: 0.1, "fire": aim.worth if aim else 0}
            if appraisal.may(unit, "move", 0):
                worth["move"] = max((move.score - here.score for move in self._places(positions, me.move)), default=0)
                worth["move"] -= self._dug_in(positions)
            also = max(worth, key=worth.__getitem__)
        elif self.slots == 2 and (task := command.call(me, appraisal)) and task.worth > me.marker_worth + 0.1:
            also = "comms"
        reason = f"{me.name} is suppressed, and can neither move nor fire until it has removed its suppression markers."
        return Decision(_SHED, {"unit": me.name, **self._also(also)}, reason)

    def _duties(self) -> list[Task]:
        return [task for duty in (command.call, command.rally) if (task := duty(self.me, self.appraisal))]

    def _dig_in(self, positions: Positions, here: Weighed) -> Iterator[Task]:
        unit, odds = self.unit, self.appraisal.odds
        if not unit.in_position and self.appraisal.may(unit, "in-position"):
            where = "position-in-the-open" if unit.cover == "open" else "position-in-cover"
            saved = here.danger - positions.weigh(here.at, in_position=True).danger
            yield Task(
                odds.to_pass(unit, odds.tables.reactions[where]) * (1.3 * CAUTION * saved + 0.04), self._in_position()
            )

    def _in_position(self) -> Decision:
        return Decision(
            "in-position", {"unit": self.me.name}, f"{self.me.name} is harder to hit once it is in position."
        )

    def _wait(self, positions: Positions) -> Decision:
        """With nothing to fire at, it watches the way that the enemy would come."""
        me, appraisal = self.me, self.appraisal
        there = appraisal.nearest_threat(me.at)
        if self.slots == 2 and appraisal.may(self.unit, "overwatch") and there != me.at:
            way = "the nearest enemy" if appraisal.gap(me.at) < float("inf") else "the enemy's likely approach"
            inputs = {"unit": me.name, "facing": round(bearing(me.at, there)) % 360}
            return Decision("overwatch", inputs, f"{me.name} has no shot worth taking yet, so it watches {way}.")
        why = "is broken, and keeps its head down" if self.unit.confidence == BROKEN else "is best off where it is"
        return steps.do_nothing(self.game, self.unit, f"{me.name} {why}.")

    def _how(self, place: Place) -> str:
        return MOVED if place.path.cost > self.me.move / 2 + 1e-6 else STILL

    def _places(self, positions: Positions, length: float) -> Iterator[Move]:
        """The best ends of a move of this length, scored without any other action."""
        unit, me, game = self.unit, self.me, self.game
        places = self.appraisal.view.survey.places(positions.paths, me.at, length, positions.goal)[1:]
        if unit.confidence == BROKEN or self.slots == 1:
            places = [place for place in places if not why_not_move_to(game, unit, place.at)]
        for place in self._likeliest(places, positions):
            there = positions.weigh(place.at, self._how(place))
            target = there.target
            is_a_volley = target and not (me.is_vehicle or target.is_vehicle)
            if target and is_a_volley and any(shooting.friends_in_the_way(me, place.at, target, self.appraisal)):
                there = there._replace(shot=there.shot * _MASKED)
            score = there.score + _WHIM * self.chance.random() - 0.02 * place.pace
            if unit.confidence == SHAKEN and unit.cover != "open" and not positions.is_sheltered(place.at):
                score -= 0.3  # it may fail its test to leave cover
            yield Move(score, "move", place, there, "observe")

    def _likeliest(self, places: Sequence[Place], positions: Positions) -> Sequence[Place]:
        """The best by the objective: some in sight of an enemy on it, in cover, within half a move, and then any."""
        best_first = sorted(places, key=lambda place: -positions.objective_at(place.at))
        most = _MOST_PLACES if positions.in_contact else _MOST_PLACES // 2
        sheltered = (place for place in best_first if positions.is_sheltered(place.at))
        within_half = (place for place in best_first if self._how(place) == STILL)
        picked: dict[Point, Place] = {}
        kinds = [(sheltered, most // 2), (within_half, most // 4), (iter(best_first), most)]
        if holder := positions.in_the_way():
            lines = self.appraisal.lines[holder.at]
            kinds.insert(0, ((place for place in best_first[: 2 * most] if lines[place.at]), most // 4))
        for some, count in kinds:
            free = (place for place in some if place.at in picked or positions.has_room(place.at))
            picked |= {place.at: place for place in islice(free, count)}
        return list(picked.values())[:most]

    def _moves(self, positions: Positions, here: Weighed, duties: Sequence[Task], has_a_shot: bool) -> Iterator[Move]:
        """Each move, with the best action to go with it."""
        unit, me, appraisal = self.unit, self.me, self.appraisal
        fires = self.slots == 2 and appraisal.may(unit, "fire")
        duty = max(duties, key=lambda task: task.worth, default=None) if self.slots == 2 else None
        digs_in = self.slots == 2 and not me.is_vehicle
        far = positions.moves_to(positions.goal, me.at) if positions.goal else 0
        shots_first = {STILL: here.shot, MOVED: positions.weigh(me.at, MOVED).shot} if has_a_shot and fires else {}
        for move in self._ends(positions, far, has_a_shot):
            worth = {"observe": 0.0, "in-position": 0.03 + 0.2 * move.there.danger if digs_in else -1}
            worth |= {"fire": move.there.shot} if fires and move.there.shot else {}
            worth |= {duty.decision.action: duty.worth} if duty else {}
            also = max(worth, key=worth.__getitem__)
            first = shots_first.get(self._how(move.place), 0) if move.action == "move" else 0
            if first > worth[also] + 0.05:
                yield Move(move.score + first, move.action, move.place, move.there, "fire", fires_first=True)
            else:
                yield Move(move.score + worth[also], move.action, move.place, move.there, also)

    def _ends(self, positions: Positions, far: float, has_a_shot: bool) -> Iterator[Move]:
        """A combat move goes farther but may stop short, so it is for a squad that has a long way to go."""
        me = self.me
        may_dash = far > 1 and self.slots == 2 and self.unit.confidence not in (SHAKEN, BROKEN) and not me.is_vehicle
        may_dash = may_dash and self.unit.listed.move is None and not self.unit.listed.power_armour
        under_fire = self.appraisal.gap(me.at) < 4 * me.move
        if under_fire or not may_dash:
            # A vehicle that has a target, or is nearly there, keeps to half its move, which does not spoil its aim.
            creeps = me.is_vehicle and (far < 0.5 or (has_a_shot and far < self.appraisal.view.turns_left / 2))
            yield from self._places(positions, me.move / 2 if creeps else me.move)
        if may_dash and (not under_fire or positions.pull > 1):
            odds, troops = self.appraisal.odds, troop_type(self.unit)
            for move in self._places(positions, me.move * _DASH):
                if move.place.path.cost > me.move:
                    short = (1 - odds.to_dash(troops, move.place.path.cost)) * (0.2 * positions.pull + 0.2 * under_fire)
                    yield move._replace(action="combat-move", score=move.score - short)
                elif not under_fire:
                    yield move

    def _declared_move(self) -> Decision | None:
        me, unit = self.me, self.unit
        positions = Positions(me, self.appraisal, me.move)
        here = positions.weigh(me.at, in_position=unit.in_position)
        allowance = self.appraisal.ground.allowance(unit, self.game, "move", {})
        move = max(self._places(positions, allowance), key=lambda move: move.score, default=None)
        return self._set_off(move, positions, here) if move and move.score > here.score else None

    def _set_off(self, move: Move, positions: Positions, here: Weighed, **also: str) -> Decision:
        facing = round(positions.facing_at(move.place.at)) % 360
        inputs = {"unit": self.me.name, **steps.along(move.place.path), "facing": facing, **also}
        return Decision(move.action, inputs, _why_go(positions, here, move.there))


def _why_charge(name: str, charge: Charge) -> str:
    if charge.target.unit.confidence == BROKEN:
        return f"{charge.target.name} is broken, and will rout if {name} charges."
    return f"If {name} charges, it has a chance of about {charge.wins:.0%} to drive {charge.target.name} off."


def _why_go(positions: Positions, here: Weighed, there: Weighed) -> str:
    """The part of the score that gains the most."""
    name, goal = positions.me.name, positions.goal
    gains = {
        "shot": there.later + there.shot - here.later - here.shot,
        "safety": CAUTION * (here.danger - there.danger),
        "objective": there.objective - here.objective,
    }
    best = max(gains, key=gains.__getitem__)
    if best == "objective" and goal and is_on(there.at, goal) and not is_on(here.at, goal):
        return f"{name} moves on to {goal.name}."
    if best == "objective" and goal and gains[best] > 0:
        return f"{name} closes on {goal.name}{', using the cover' * positions.is_sheltered(there.at)}."
    if best == "safety" and gains[best] > 0:
        return f"{name} is safer there." if there.danger else f"{name} gets away from the nearest enemies' fire."
    if there.target and there.shot > here.shot:
        return f"{name} gets a better shot at {there.target.name}."
    if positions.is_sheltered(there.at) and not positions.is_sheltered(here.at):
        return f"{name} gets into cover."
    return f"{name} has a better field of fire there."
