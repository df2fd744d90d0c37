"""Stargrunt in a fight to the finish: a squad's stands, suppression and confidence, and a vehicle's damage."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

from firelane.dice.counting import Counter
from firelane.dice.trace import Working
from firelane.games.dirtside.balance import Condition, vehicle_assumptions
from firelane.games.dirtside.shot import ShotHarm
from firelane.games.dirtside.vehicles import reaches
from firelane.games.stargrunt import consequences
from firelane.games.stargrunt.arms import ranged_as
from firelane.games.stargrunt.consequences import BROKEN, ROUTED, as_damaged
from firelane.games.stargrunt.effects import Effect
from firelane.games.stargrunt.heavy_weapons import Autocannon, is_hail
from firelane.games.stargrunt.nerve import Confidence, Reaction, hold_confidence, react
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE
from firelane.games.stargrunt.units import Troops
from firelane.games.stargrunt.vehicle_fire import PORTABLE_MISSILE, ROCKET
from firelane.kit.fighting import Fighting
from firelane.kit.inputs import Length
from firelane.kit.units import Attack
from firelane.tables.rules import Rules
from firelane.text.limits import Budget

# What a check and a marker are worth, in stands, when picking weapons and targets.
_WORTH_OF_A_CHECK, _WORTH_OF_A_MARKER = 0.2, 0.05


class SquadState(NamedTuple):
    """`fired_on` is kept only for a broken squad, since it matters to no other."""

    stands: int
    markers: int = 0
    confidence: str = consequences.CONFIDENT
    suppressed_before: bool = False
    fired_on: bool = False


class SquadHarm(NamedTuple):
    """`hail` is autocannon fire at close range, whose marker the squad may shed at once."""

    suppressed: bool
    stands_lost: int
    checks: int
    hail: bool


State: TypeAlias = SquadState | Condition
_OUT = SquadState(0)


class _Deployed(Troops):
    """A unit that knows whether the enemy has vehicles, which decides what its anti-tank weapons are worth."""

    faces_vehicles: bool


class StargruntFighting(Fighting[Troops, State]):
    losses_in = "stand"
    largest_unit = 12
    firer_fields = ("quality", "stands", "vehicle", "missile_guidance", "faces_vehicles")
    target_fields = ("armour", "cover", "in_position", "as_stands", "vehicle")
    other_fields = ("leadership", "motivation", "is_detachment")

    def __init__(self, scale: str = USUAL_SCALE) -> None:
        self._scale = scale

    def at_scale(self, scale: str) -> Self:
        return type(self)(scale)

    def assumptions(self, units: Sequence[Troops], rules: Rules) -> list[str]:
        said = []
        if any(unit.stands for unit in units):
            said += [
                "A squad has two actions a round. It uses them to remove suppression markers, and fires if it has an "
                "action left. It fires either a volley, or one GMS-P or IAVR. There is no combined or sustained "
                "fire, overwatch or dangerous space. Nobody rallies, goes in position or assaults.",
                "A squad loses its weakest stand first. Against vehicles, it keeps its anti-tank weapons longest. "
                "Its leader's stand is lost last, so no leader is ever replaced.",
                "A squad tests confidence when it is suppressed, hit or loses stands, but not when a friendly unit "
                "is destroyed.",
                "A broken squad fires only if it has been fired on since it last acted. A routed one is out, and its "
                "stands count as lost.",
            ]
        if any(unit.is_detachment for unit in units):
            said.append(
                "A detachment always has one action and takes its tests at the extra threat. It does not share its "
                "parent's tests."
            )
        if any(unit.vehicle for unit in units):
            said += [*vehicle_assumptions(rules), "A vehicle counts as one stand."]
            said += ["A shell aims at a squad's smallest stand, and harms no other."]
        return said

    def ranges(self, units: Sequence[Troops], rules: Rules) -> Iterable[Fraction | int]:
        """The range bands of the infantry's median quality or, with no infantry, those of the vehicles' weapons."""
        tables = rules.tables(StargruntTables)
        bands = sorted(tables.quality[unit.quality] for unit in units if unit.stands)
        edges = [
            edge * tables.scale.cm_to_the_dirtside_inch
            for unit in units
            for mount in (unit.vehicle.mounts if unit.vehicle else ())
            for edge in reaches(mount._replace(weapon=ranged_as(mount.weapon, rules) or mount.weapon), rules)
        ]
        return [bands[len(bands) // 2] * (band + 1) for band in range(len(tables.range_dice))] if bands else edges

    def distance(self, at: Length, rules: Rules) -> Fraction:
        return TAPES[self._scale].read(at, rules)[0]

    def start(self, unit: Troops) -> State:
        return Condition.WHOLE if unit.vehicle else SquadState(len(unit.stands))

    def is_out(self, state: State) -> bool:
        return state is Condition.OUT or state == _OUT

    def spreads_fire(self, units: Sequence[Troops]) -> bool:
        """Fire is spread when there is infantry, so as to suppress many squads."""
        return any(unit.stands for unit in units)

    def normalised(self, unit: Troops, enemies: Sequence[Troops]) -> Troops:
        stands = (stand.model_copy(update={"support": tuple(sorted(stand.support))}) for stand in unit.stands)
        vehicle = unit.vehicle and unit.vehicle.model_copy(update={"secondary": tuple(sorted(unit.vehicle.secondary))})
        parts = {"stands": tuple(sorted(stands, key=lambda stand: (-stand.men, str(stand)))), "vehicle": vehicle}
        faces_vehicles = any(enemy.vehicle for enemy in enemies)
        return _Deployed.model_construct(None, **dict(unit) | parts, faces_vehicles=faces_vehicles)

    def size(self, unit: Troops) -> int:
        return len(unit.stands) or 1

    def lost(self, unit: Troops, state: State) -> int:
        return len(unit.stands) - state.stands if isinstance(state, SquadState) else super().lost(unit, state)

    def firer_state(self, unit: Troops, state: State, rules: Rules) -> int | Condition | None:
        if isinstance(state, Condition):
            return state
        return state.stands if consequences.will_fire(state.confidence, state.fired_on) else None

    def attacks(
        self, firer: Troops, firing: int | Condition, target: Troops, showing: object, at: Length, rules: Rules
    ) -> list[Attack]:
        left = _reduced(firer, firing, at, rules, self._scale) if isinstance(firing, int) else firer
        return left.attacks(target, at, rules, self._scale)

    def hindered(self, attack: Attack, firing: int | Condition, at: Length, rules: Rules) -> Attack:
        return attack._replace(situation=as_damaged(attack.situation, rules)) if firing is Condition.DAMAGED else attack

    def effect(self, outcome: Effect | ShotHarm, shot: object, rules: Rules) -> SquadHarm | Condition:
        hail = isinstance(shot, Autocannon) and is_hail(shot, rules)
        return SquadHarm(*outcome[1:], hail) if isinstance(outcome, Effect) else Condition.of(outcome)

    def worth(self, target: Troops, effect: SquadHarm | Condition, rules: Rules) -> float:
        if isinstance(effect, Condition):
            return effect.worth
        return effect.stands_lost + effect.checks * _WORTH_OF_A_CHECK + effect.suppressed * _WORTH_OF_A_MARKER

    def after(self, unit: Troops, state: State, effect: Any, rules: Rules) -> Mapping[State, float]:
        if isinstance(state, Condition):
            return {state.then(effect): 1.0}
        return _after_fire(_Morale.of(unit), state, effect, rules)

    def turn(self, unit: Troops, state: State, rules: Rules) -> Mapping[tuple[State, bool], float]:
        """Each action tests to remove a marker. An action that is left over fires."""
        if isinstance(state, Condition):
            return super().turn(unit, state, rules)
        passes = chance_to_react(rules, **_Morale.of(unit).at_threat(consequences.THREAT_TO_REMOVE_A_MARKER, rules))
        markers = {(state.markers, False): 1.0}
        for _ in range(consequences.DETACHMENT_ACTIONS if unit.is_detachment else consequences.ACTIONS):
            before, markers = markers, defaultdict(float)
            for (left, _), chance in before.items():
                if left:
                    markers[left - 1, False] += chance * passes
                    markers[left, False] += chance * (1 - passes)
                else:
                    markers[0, True] += chance
        acted = state._replace(fired_on=False)
        return {(acted._replace(markers=left), fires): chance for (left, fires), chance in markers.items() if chance}


@lru_cache(maxsize=512)  # it is the same at every target
def _reduced(unit: _Deployed, stands: int, at: Length, rules: Rules, scale: str) -> Troops:
    """The squad once it is down to so many stands, having given up the one that costs least each time."""
    if stands == len(unit.stands):
        return unit
    before = _reduced(unit, stands + 1, at, rules, scale).stands
    choices = dict.fromkeys(before[:lost] + before[lost + 1 :] for lost in reversed(range(len(before))))
    left = (unit.model_copy(update={"stands": kept}) for kept in choices)
    return max(left, key=lambda squad: strength_of(squad, at, rules, scale, faces_vehicles=unit.faces_vehicles))


def strength_of(squad: Troops, at: Length, rules: Rules, scale: str, *, faces_vehicles: bool) -> tuple[list[bool], int]:
    """For ranking what would be left of a squad: by the anti-tank weapons that it needs, and then by its fire."""
    carried = [weapon for stand in squad.stands for weapon in stand.support]
    anti_tank = [faces_vehicles and weapon in carried for weapon in (PORTABLE_MISSILE, ROCKET)]
    fire = squad.firepower(at, rules, scale)
    # The hits that a die brings grow about as the square of its sides.
    return anti_tank, fire.impact * sum(sides**2 for sides in fire.dice) if fire else 0


class _Morale(NamedTuple):
    quality: str
    leadership: int
    motivation: str
    is_detachment: bool

    @classmethod
    def of(cls, unit: Troops) -> Self:
        return cls(unit.quality, unit.leadership, unit.motivation, unit.is_detachment)

    def at_threat(self, threat: int, rules: Rules) -> dict[str, Any]:
        threat += consequences.extra_threat(self.is_detachment, rules)
        return {"quality": self.quality, "leadership": self.leadership, "threat": threat}


@lru_cache(maxsize=16_384)  # squads that are armed differently often have the same morale
def _after_fire(morale: _Morale, state: SquadState, effect: SquadHarm, rules: Rules) -> Mapping[State, float]:
    lost, left = effect.stands_lost, state.stands - effect.stands_lost
    first = effect.suppressed and not state.suppressed_before
    if left <= 0:
        return {_OUT: 1.0}
    marked = consequences.markers_when_suppressed(state.markers, rules) if effect.suppressed else state.markers
    markers = {marked: 1.0}
    if effect.hail and (threat := consequences.threat_to_shed_hail(state.markers, rules)) is not None:
        sheds = chance_to_react(rules, **morale.at_threat(threat, rules))
        markers = {marked: 1 - sheds, marked - 1: sheds}
    tests = consequences.confidence_tests(
        morale.motivation, rules, first_suppression=first, checks=effect.checks, stands_lost=lost, stands_left=left
    )
    states: dict[State, float] = defaultdict(float)
    for levels, chance in levels_lost(tests.number, rules, **morale.at_threat(tests.threat, rules)).items():
        confidence = consequences.confidence_after(state.confidence, levels)
        for count, share in markers.items():
            new = SquadState(left, count, confidence, state.suppressed_before or first, confidence == BROKEN)
            states[_OUT if confidence == ROUTED else new] += chance * share
    return {state: chance for state, chance in states.items() if chance}


@lru_cache(maxsize=512)
def levels_lost(tests: int, rules: Rules, **nerve: Any) -> Mapping[int, float]:
    test = hold_confidence(Confidence(**nerve), rules, Working())
    ways = Counter(Budget()).count(lambda dice: dice.repeat(tests, "test", test, lambda lost, one: lost + one[0], 0))
    return {lost: count / ways.total for lost, count in ways.counts.items()}


@lru_cache(maxsize=128)
def chance_to_react(rules: Rules, **nerve: Any) -> float:
    test = react(Reaction(**nerve), rules, Working())
    return float(Counter(Budget()).count(test).chance(lambda result: result.passed))


BALANCE = StargruntFighting()
