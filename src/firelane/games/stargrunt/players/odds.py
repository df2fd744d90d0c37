"""The exact odds that the players go by. They are counted from the game's own procedures, once for each case."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import ceil, inf
from typing import Any, NamedTuple

from firelane.dice.counting import Counter
from firelane.dice.steps import Die, Throw
from firelane.dice.trace import Working
from firelane.dice.ways import Ways
from firelane.games.dirtside.balance import Condition
from firelane.games.dirtside.mounts import Mount
from firelane.games.dirtside.vehicles import reaches
from firelane.games.stargrunt import effects
from firelane.games.stargrunt.arms import APSW, commonest_impact, ranged_as
from firelane.games.stargrunt.balance import BALANCE, SquadHarm, chance_to_react
from firelane.games.stargrunt.close_combat import CloseCombat, Melee, fight
from firelane.games.stargrunt.consequences import as_damaged
from firelane.games.stargrunt.fire import Fire, firers_against_range, hits_from
from firelane.games.stargrunt.referee.guns import mounts_of
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.troops import SquadDice
from firelane.games.stargrunt.vehicle_fire import VehicleFire
from firelane.kit.map.terrain import FRONT
from firelane.kit.registry import procedure_for
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot, TooMuchWork
from firelane.text.limits import Budget
from firelane.text.memo import Memo

# How a shot is taken. Each but the first is the name of a flag of `fire`.
STILL, MOVED, SUSTAINED, FOLLOW_UP, DANGEROUS_SPACE = "", "moved", "sustained", "follow_up", "dangerous_space"
# A close combat with more stands in all takes long to count, so it is judged by a smaller one.
_MOST_STANDS_IN_A_MELEE = 4


class Shot(NamedTuple):
    """What a shot is expected to do. `harm` is in stands or vehicles, and counts a little for lesser results."""

    harm: float = 0
    suppresses: float = 0
    destroys: float = 0
    weapon: str | None = None


NO_SHOT = Shot()


class Volley(NamedTuple):
    """The dice of one firer."""

    quality: str
    dice: tuple[int, ...]
    impact: int
    band_size: Fraction | None = None


class Setting(NamedTuple):
    """All that the map decides about a shot. `band` counts the firer's own range bands."""

    band: int
    cover: str
    in_position: bool
    how: str
    aspect: str = FRONT


class Duel(Memo[tuple[Any, ...], Shot]):
    """The best shot of one kind of unit at another, in each setting that has been asked about."""

    def __init__(self, edges: Sequence[float], work_out: Callable[[Setting], Shot]) -> None:
        super().__init__(lambda setting: work_out(Setting(*setting)))
        self.edges, self.reach = edges, edges[-1] if edges else -inf

    def shot(self, length: float, cover: str, in_position: bool, how: str = STILL, aspect: str = FRONT) -> Shot:
        if length > self.reach + 1e-7:
            return NO_SHOT
        return self[bisect_left(self.edges, length - 1e-7), cover, in_position, how, aspect]


class Odds:
    """Under one set of rules. Lengths are in the rules' centimetres, which are the map's units at either scale."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.tables = rules, rules.tables(StargruntTables)
        self.cover_shifts = {cover: row.range_die for cover, row in self.tables.cover.items()}
        self._counter = Counter(Budget())
        self._kinds: dict[Hashable, int] = {}
        self._examples: list[UnitState] = []
        # For each kind of firer, its duel with each kind of target.
        self.duels_of = cache(lambda firer: Memo[int, Duel](partial(self._duel, firer)))
        self.volley_of = cache(self._volley_of)
        self._sides = cache(self._quality_and_range_dice)
        self._hits = cache(self._count_hits)
        self._losses = cache(self._count_losses)
        self._volley_shot = lru_cache(maxsize=1 << 15)(self._count_volley)
        self._gun_shot = cache(self._count_gun)
        self._melee = cache(self._count_melee)

    def as_firer(self, unit: UnitState) -> int:
        """A number that is the same for units that fire alike."""
        listed, stands = unit.listed, tuple(sorted((one.men, one.small_arm, *one.support) for one in unit.stands))
        return self._kind(
            unit, ("firer", listed.quality, stands, listed.vehicle, listed.missile_guidance, unit.damaged)
        )

    def as_target(self, unit: UnitState) -> int:
        """A number that is the same for units that are harmed alike."""
        aimed_at = unit.stands[-1].men if unit.stands else 0
        return self._kind(unit, ("target", unit.listed.armour, len(unit.stands), aimed_at, unit.listed.vehicle))

    def _kind(self, unit: UnitState, key: Hashable) -> int:
        if key not in self._kinds:
            self._kinds[key] = len(self._examples)
            self._examples.append(unit)
        return self._kinds[key]

    def _duel(self, firer: int, target: int) -> Duel:
        edges = sorted({float(edge) for edge in self._edges(self._examples[firer], self._examples[target])})
        return Duel(edges, lambda setting: self._best_shot(firer, target, edges[setting.band], setting))

    def _edges(self, firer: UnitState, target: UnitState) -> Iterator[Fraction | int]:
        """Where the odds of any of its weapons change."""
        tables, mounts = self.tables, mounts_of(firer)
        if firer.stands and (mounts or target.stands):
            yield from (tables.quality[firer.listed.quality] * int(band) for band in tables.range_dice)
        for mount in mounts:
            if mount.weapon == APSW and target.stands:
                yield from (tables.volley.apsw_band * int(band) for band in tables.range_dice)
            elif firer.stands and target.is_vehicle and mount.weapon not in tables.support_weapons:
                yield tables.gms_p.reach
            elif firer.is_vehicle and (mount.size or target.is_vehicle):
                with suppress(InputError):
                    gun = mount._replace(weapon=ranged_as(mount.weapon, self.rules) or mount.weapon)
                    inches = reaches(gun, self.rules)
                    point_blank = [edge / 2 for edge in inches[:1] if target.stands]
                    yield from (edge * tables.scale.cm_to_the_dirtside_inch for edge in [*point_blank, *inches])

    def _best_shot(self, firer: int, target: int, length: float, setting: Setting) -> Shot:
        unit, enemy = self._examples[firer], self._examples[target]
        if unit.stands and enemy.stands:
            return self.volley([firer], target, length, setting)
        shots = [NO_SHOT]
        for mount in mounts_of(unit):
            if mount.weapon == APSW:
                shot = self.volley([firer], target, length, setting) if enemy.stands else NO_SHOT
            else:
                how = MOVED if setting.how == MOVED and enemy.is_vehicle else STILL
                shot = self._gun_shot(firer, mount, target, length, setting._replace(band=0, how=how))
            shots.append(shot._replace(weapon=str(mount)))
        return max(shots, key=lambda shot: shot.harm)

    def _volley_of(self, firer: int, length: float) -> Volley | None:
        unit = self._examples[firer]
        if unit.is_vehicle:
            saw = self.tables.support_weapons["saw"]
            return Volley(unit.listed.quality, (saw.die,), saw.impact, self.tables.volley.apsw_band)
        firepower = unit.troops.firepower(f"{length:g}", self.rules)
        return Volley(unit.listed.quality, firepower.dice, firepower.impact) if firepower else None

    def volley(self, firers: Sequence[int], target: int, length: float, setting: Setting) -> Shot:
        """The fire of one squad or APSW, or of several squads as one, at a squad."""
        volleys = [volley for firer in firers if (volley := self.volley_of(firer, length))]
        if len(volleys) < len(firers):
            return NO_SHOT
        qualities = tuple(sorted(volley.quality for volley in volleys))
        sides = self._sides(qualities, volleys[0].band_size, length, *setting[1:4])
        if sides is None:
            return NO_SHOT
        dice = tuple(sorted((sides[0], *(die for volley in volleys for die in volley.dice))))
        impact, enemy = commonest_impact([volley.impact for volley in volleys]), self._examples[target]
        return self._volley_shot(dice, sides[1], impact, enemy.listed.armour, setting.cover, len(enemy.stands))

    def _quality_and_range_dice(
        self, qualities: tuple[str, ...], band: Fraction | None, length: float, cover: str, in_position: bool, how: str
    ) -> tuple[int, int] | None:
        squads = [str(SquadDice(quality, (4,))) for quality in qualities]
        flags: dict[str, Any] = {"in_position": in_position, **({how: True} if how else {})}
        try:
            fire = Fire(squad=squads, range=f"{length:g}", cover=cover, band_size=band, **flags)
            pool = firers_against_range(fire, self.rules, Working())
        except NoShot:
            return None
        return pool.dice[-1].sides, pool.against.sides

    def _count_volley(
        self, dice: tuple[int, ...], range_die: int, impact: int, armour: str, cover: str, stands: int
    ) -> Shot:
        """The hits and what they do are counted apart, since many volleys share each."""
        harm = suppresses = destroys = 0.0
        for (success, hits), chance in self._hits(dice, range_die):
            if success != effects.NONE:
                worth, lost = self._losses(hits, impact, armour, cover, stands)
                harm, suppresses, destroys = harm + chance * worth, suppresses + chance, destroys + chance * lost
        return Shot(harm, suppresses, destroys)

    def _count_hits(self, dice: tuple[int, ...], range_die: int) -> list[tuple[tuple[str, int], float]]:
        pool = effects.against_range([Die(sides, "firer") for sides in dice], Die(range_die, "range"), Working())
        return _chances(self._count(hits_from(pool, self.rules)))

    def _count_losses(self, hits: int, impact: int, armour: str, cover: str, stands: int) -> tuple[float, float]:
        """What so many hits are worth, and the chance that they remove a stand."""
        protection = effects.protected(armour, cover, self.rules, Working())
        strike = effects.impact_roll(effects.Impact(impact), *protection, Working())
        losses = effects.Losses.of(stands, self.rules)
        results = _chances(self._count(lambda dice: dice.repeat(hits, "hit", strike, losses, (0, 0))))
        worth = sum(chance * self._worth(SquadHarm(True, lost, checks, False)) for (lost, checks), chance in results)
        return worth, sum(chance for (lost, _), chance in results if lost)

    def _count_gun(self, firer: int, mount: Mount, target: int, length: float, setting: Setting) -> Shot:
        unit, enemy = self._examples[firer], self._examples[target]
        struck = enemy.troops.model_copy(update={"cover": setting.cover, "in_position": setting.in_position})
        try:
            fire: Situation | None = unit.troops.fire(mount, struck, f"{length:g}", self.rules)
            if fire is None:
                return NO_SHOT
            if isinstance(fire, VehicleFire):
                fire = fire.model_copy(update={"aspect": setting.aspect, "moved": setting.how == MOVED})
            fire = as_damaged(fire, self.rules) if unit.damaged else fire
            outcomes = self._count(procedure_for(fire).rule(fire, self.rules, Working()))
        except (NoShot, InputError):
            return NO_SHOT
        results = _chances(outcomes.read(lambda outcome: BALANCE.effect(outcome, None, self.rules)))
        harm = sum(chance * self._worth(effect) for effect, chance in results)
        if enemy.is_vehicle:
            return Shot(harm, 0, sum(chance for effect, chance in results if effect is Condition.OUT))
        suppresses = sum(chance for effect, chance in results if effect.suppressed)
        return Shot(harm, suppresses, sum(chance for effect, chance in results if effect.stands_lost))

    def _worth(self, effect: SquadHarm | Condition) -> float:
        return BALANCE.worth(self._examples[0].listed, effect, self.rules)

    def to_pass(self, unit: UnitState, threat: int) -> float:
        """Its chance to pass a reaction test, which is also its chance to hold in a confidence test."""
        return chance_to_react(self.rules, quality=unit.listed.quality, leadership=unit.leadership, threat=threat)

    def to_dash(self, troops: str, length: float) -> float:
        """The chance that a combat move covers a length."""
        return _to_roll(self.tables.troops[troops].combat_move, ceil(length))

    def melee(self, attackers: Sequence[str], defenders: Sequence[str], cover: bool, markers: int) -> list[Any]:
        """Each result of one round, with its chance. Each side is given as the tags of its stands."""
        shrink = max(1, (len(attackers) + len(defenders)) / _MOST_STANDS_IN_A_MELEE)
        sides = (tuple(side[: max(1, round(len(side) / shrink))]) for side in (attackers, defenders))
        suppression = self.tables.close_combat.suppressed_at
        return self._melee(*sides, cover, suppression if markers >= suppression else 0)

    def _count_melee(
        self, attackers: tuple[str, ...], defenders: tuple[str, ...], cover: bool, markers: int
    ) -> list[tuple[Melee, float]]:
        combat = CloseCombat(attacker=attackers, defender=defenders, cover=cover, suppression=markers)
        return _chances(self._count(fight(combat, self.rules, Working())))

    def _count(self, throw: Throw[Any]) -> Ways[Any]:
        """One that is too large to count is taken to do nothing."""
        self._counter.budget = Budget()
        try:
            return self._counter.count(throw)
        except TooMuchWork:
            self._counter = Counter(Budget())
            return Ways({}, 1)


def _chances(ways: Ways[Any]) -> list[tuple[Any, float]]:
    return [(result, count / ways.total) for result, count in ways.counts.items()]


@cache
def _to_roll(dice: Any, least: int) -> float:
    totals = Counter(Budget()).count(lambda throw: throw.total(dice, "move"))
    return float(totals.chance(lambda total: total >= least))


@lru_cache(maxsize=4)
def odds_under(rules: Rules) -> Odds:
    return Odds(rules)
