"""The exact odds of every unit's fire at every enemy, and which targets each unit prefers."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from firelane.analysis.balance.kinds import Kind
from firelane.dice.counting import Counter
from firelane.kit.fighting import Fighting
from firelane.kit.inputs import Length
from firelane.kit.situation import Situation
from firelane.queries.fights import count_for_a_fight
from firelane.queries.query import Query
from firelane.tables.rules import Rules, Ruling
from firelane.text.errors import InputError, NoShot, TooMuchWork
from firelane.text.limits import MOST_WORK, Budget
from firelane.text.progress import stop_if_unwanted

_MOST_WORK_IN_ALL = 4 * MOST_WORK


class ShotOdds:
    """A cache of the exact odds of one scenario's shots, at any range."""

    def __init__(self, fighting: Fighting[Any, Any], rules: Rules) -> None:
        self.fighting, self.rules = fighting, rules
        self.consulted: dict[Ruling, None] = {}
        self._counter = Counter(Budget())
        self._work = 0
        self._effects: dict[Situation, Mapping[Hashable, float] | str] = {}

    def effects(self, situation: Situation) -> Mapping[Hashable, float] | str:
        """The chance of each effect, or why there is no shot."""
        known = self._effects.get(situation)
        if known is None:
            known = self._effects[situation] = self._count(Query(situation, self.rules))
        return known

    def _count(self, query: Query) -> Mapping[Hashable, float] | str:
        if query.throw is None:
            return query.no_shot or ""
        effect_of = partial(self.fighting.effect, shot=query.situation, rules=self.rules)
        if self._work > _MOST_WORK_IN_ALL:
            raise TooMuchWork("working out this fire is past the limit on exact work. Use fewer kinds of unit.")
        budget = self._counter.budget = Budget()
        try:
            ways = count_for_a_fight(query, self._counter).read(effect_of)
        finally:
            self._work += MOST_WORK - budget.left
        self.consulted |= query.rules.consulted
        return {effect: count / ways.total for effect, count in ways.counts.items()}


MOST_PAIRINGS = 8_000
MOST_STEPS = 150_000
# A target is good if a shot at it is worth at least this share of a shot at the firer's best target.
GOOD_TARGET = 1 / 3


class BestShot(NamedTuple):
    """A shot with the best weapon: the chance of each effect, and the mean worth. `why` explains a worth of 0."""

    effects: Mapping[Hashable, float]
    worth: float
    why: str = ""


# The enemy kinds that a firer can hurt, in tiers: good targets that can shoot back, poor ones that can, and the rest.
Choices: TypeAlias = tuple[frozenset[int], ...]
TIERS = 3
Firers: TypeAlias = dict[tuple[Hashable, Hashable], Kind]

_NO_FIRE = BestShot({}, 0.0, "no weapon can harm that kind of target")


class Pairings:
    """The odds of each side's fire at the other, at one range."""

    def __init__(self, sides: Sequence[Sequence[Kind]], at: Length, shot_odds: ShotOdds) -> None:
        self.sides, self.at, self._shot_odds = sides, at, shot_odds
        self.spreads_fire = shot_odds.fighting.spreads_fire([kind.unit for kinds in sides for kind in kinds])
        self._states_explored = 0
        self._fires: dict[Hashable, BestShot] = {}
        self._at_each: dict[Hashable, list[BestShot]] = {}
        self._choices: dict[Hashable, Choices] = {}
        firers, targets = (
            [len({getattr(kind, role) for kind in kinds}) for kinds in sides] for role in ("firer_id", "target_id")
        )
        _check_pairings(firers[0] * targets[1] + firers[1] * targets[0])
        # A kind's danger is the most harm that it can do in a round, divided by its own size.
        self.danger = [[self._danger(side, kind) for kind in sides[side]] for side in (0, 1)]
        self.by_danger = [self._by_danger(side) for side in (0, 1)]

    def fire(self, firer: Kind, firing: Hashable, target: Kind, showing: Hashable) -> BestShot:
        key = (firer.firer_id, firing, target.target_id, showing)
        if key not in self._fires:
            _check_pairings(len(self._fires) + 1)
            try:
                self._fires[key] = self._best_fire(firer, firing, target, showing)
            except InputError as error:
                kind = TooMuchWork if isinstance(error, TooMuchWork) else InputError
                raise kind(f"{firer.name} at {target.name}: {error}") from None
        return self._fires[key]

    def at_each(self, side: int, firer: Kind, firing: Hashable) -> list[BestShot]:
        """A shot at a fresh unit of each enemy kind."""
        key = (side, firer.firer_id, firing)
        if key not in self._at_each:
            self._at_each[key] = [
                _NO_FIRE if firing is None else self.fire(firer, firing, kind, kind.showing[0])
                for kind in self.sides[1 - side]
            ]
        return self._at_each[key]

    def opening_fire(self, side: int, firer: Kind) -> list[BestShot]:
        return self.at_each(side, firer, firer.firing[0])

    def choices(self, side: int, firer: Kind, firing: Hashable) -> Choices:
        key = (side, firer.firer_id, firing)
        if firing is not None and key not in self._choices:
            danger = self.danger[1 - side]
            worth = [fire.worth for fire in self.at_each(side, firer, firing)]
            best = max((amount for amount, threat in zip(worth, danger, strict=True) if threat), default=0.0)
            tiers: list[set[int]] = [set() for _ in range(TIERS)]
            for kind, amount in enumerate(worth):
                if amount:
                    tiers[int(amount < best * GOOD_TARGET) if danger[kind] else 2].add(kind)
            self._choices[key] = tuple(frozenset(tier) for tier in tiers if tier)
        return self._choices.get(key, ())

    def firers(self, side: int) -> Firers:
        """Each way of firing that a side's known states have, with one kind that fires that way."""
        kinds = (self.sides[side][kind] for kind in self.by_danger[side])
        return {(kind.firer_id, firing): kind for kind in kinds for firing in kind.firing if firing is not None}

    def effects_on(self, firers: Firers, target: Kind, showing: Hashable) -> list[Hashable]:
        """Every effect that the enemy's fire can have on a kind."""
        fires = (self.fire(kind, firing, target, showing) for (_, firing), kind in firers.items())
        return list(dict.fromkeys(effect for fire in fires for effect in fire.effects))

    def explore(self) -> None:
        """Discover every state that a unit can reach."""
        if self._states_explored == self._states():
            return
        # Both sides' firers are listed before each pass, so that neither side's states depend on which is first.
        firers: list[Firers] = []
        while firers != (firers := [self.firers(side) for side in (0, 1)]):
            steps = 0
            for side, kinds in enumerate(self.sides):
                effects: dict[Hashable, list[Hashable]] = {}
                for kind in kinds:
                    for state, showing in enumerate(kind.showing):  # the list grows as the loop runs
                        if kind.out[state]:
                            continue
                        if (key := (kind.target_id, showing)) not in effects:
                            effects[key] = self.effects_on(firers[1 - side], kind, showing)
                        steps += len(effects[key])
                        _check_steps(steps)
                        stop_if_unwanted()
                        kind.turn(state)
                        kind.changes(state, effects[key])

        self._states_explored = self._states()

    def _states(self) -> int:
        return sum(len(kind.out) for kinds in self.sides for kind in kinds)

    def is_like(self, other: "Pairings") -> bool:
        """Whether every shot has the same odds at both ranges. Both must have been explored."""
        return self._fires.keys() == other._fires.keys() and all(
            fire.effects == other._fires[key].effects for key, fire in self._fires.items()
        )

    def _danger(self, side: int, kind: Kind) -> float:
        best = max(fire.worth for fire in self.opening_fire(side, kind))
        return round(best * kind.shots[0] / kind.size, 12)

    def _by_danger(self, side: int) -> list[int]:
        """A side's kinds, the most dangerous first.

        A tie goes to the one that threatens more of the enemy's force, and then to the one that is easier to hurt.
        """
        kinds, danger, enemies = self.sides[side], self.danger[side], self.sides[1 - side]

        def threat(kind: Kind) -> float:
            worth = (
                fire.worth * enemy.count for fire, enemy in zip(self.opening_fire(side, kind), enemies, strict=True)
            )
            return round(sum(worth) * kind.shots[0] / kind.size, 9)

        fires = [(enemy.count, self.opening_fire(1 - side, enemy)) for enemy in enemies]
        harm = [round(sum(count * fire[kind].worth for count, fire in fires), 9) for kind in range(len(kinds))]
        return sorted(
            range(len(kinds)), key=lambda kind: (-danger[kind], -threat(kinds[kind]), -harm[kind], kinds[kind].sort_key)
        )

    def _best_fire(self, firer: Kind, firing: Hashable, target: Kind, showing: Hashable) -> BestShot:
        fighting, rules = self._shot_odds.fighting, self._shot_odds.rules
        fires = []
        for attack in fighting.attacks(firer.unit, firing, target.unit, showing, self.at, rules):
            try:
                effects = self._shot_odds.effects(fighting.hindered(attack, firing, self.at, rules).situation)
            except NoShot as reason:
                effects = str(reason)
            if isinstance(effects, str):
                fires.append(BestShot({}, 0.0, effects))
            elif worth := sum(chance * fighting.worth(target.unit, one, rules) for one, chance in effects.items()):
                fires.append(BestShot(effects, worth))
            else:
                fires.append(BestShot({}, 0.0, attack.if_harmless))
        return max(fires, key=lambda fire: fire.worth, default=_NO_FIRE)


def _check_pairings(pairings: int) -> None:
    if pairings > MOST_PAIRINGS:
        raise TooMuchWork(
            f"This is past the limit of {MOST_PAIRINGS:,} pairings of a kind of firer with a kind of target. "
            "Give units that are nearly alike the same figures."
        )


def _check_steps(steps: int) -> None:
    if steps > MOST_STEPS:
        raise TooMuchWork(
            f"This fight is too complex to work out: these units are past the limit of {MOST_STEPS:,} possible "
            "changes of state. Use fewer kinds of unit, or weaker ones."
        )
