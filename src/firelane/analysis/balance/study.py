"""A scenario's balance: at its own range, at other ranges, and with more or fewer units."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from firelane.analysis.balance.fight import Ending, Fight
from firelane.analysis.balance.kinds import Kind, fighting_of, kinds_of
from firelane.analysis.balance.pairings import Pairings, ShotOdds
from firelane.analysis.balance.remedy import EVEN, MOST_TRIES, Remedy, find_remedy
from firelane.analysis.balance.simulating import Precision, simulate
from firelane.analysis.balance.solving import solve
from firelane.analysis.balance.state_arrays import StateArrays
from firelane.forces.forces import Forces
from firelane.kit.fighting import Fighting
from firelane.kit.inputs import Length
from firelane.kit.units import MOST_A_SIDE, units_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, TooMuchWork, quoted
from firelane.text.progress import report, stage
from firelane.text.words import listed

MOST_SHOTS = 2_000
MOST_RANGES = 6
_MANY_PAIRS = 200
_MANY_SHOTS = 300
_FEWEST_FIGHTS = 500


class _WorkAllowed(NamedTuple):
    """The work allowed to the solver, and the precision of the simulation that is used if the solver gives up."""

    effort: int
    precision: Precision

    def for_a_fight_of(self, shots: int) -> "_WorkAllowed":
        """Scale the work down for a very large fight, which would otherwise take minutes."""
        share = min(1.0, _MANY_SHOTS / shots)
        fights = max(round(self.precision.fights * share), _FEWEST_FIGHTS)
        work = round(self.precision.work * share**1.5)
        return self._replace(precision=self.precision._replace(fights=fights, work=work))


_THOROUGH = _WorkAllowed(1_000_000, Precision(2_000, 0.005, 60_000_000))
_QUICK = _WorkAllowed(20_000, Precision(800, 0.02, 1_500_000))


class Study:
    """One scenario, evaluated. `ending` is worked out at once, and the remedy and other ranges when first used."""

    def __init__(self, forces: Forces, rules: Rules, seed: int) -> None:
        self.forces, self.rules, self.seed = forces, rules, seed
        self.names = list(forces.sides)
        self.fighting = _fighting(forces)
        _check_units(forces, self.fighting)
        self.kinds = kinds_of(list(forces.sides.values()), self.fighting, rules, split_up=forces.wasted_shots)
        for name, kinds in zip(self.names, self.kinds, strict=True):
            _check_size(name, kinds)
        self.shot_odds = ShotOdds(self.fighting, rules)
        self._arrays: dict[Pairings, list[StateArrays]] = {}
        self.fight = Fight(
            self._pairings(forces.range or 0),
            tuple(tuple(kind.count for kind in kinds) for kinds in self.kinds),
            None if forces.first is None else self.names.index(forces.first),
            forces.wasted_shots,
        )
        self._shots = sum(kind.count * max(kind.shots[0], 1) for kinds in self.kinds for kind in kinds)
        self.ending = self._run(self.fight, _THOROUGH.for_a_fight_of(self._shots))
        consulted = {**self.shot_odds.consulted, **rules.consulted}
        self.rulings = {ruling.id: rules.option(ruling) for ruling in consulted}

    @property
    def is_large(self) -> bool:
        """Whether the remedy and the other ranges would take much longer than the answer."""
        return self._shots > _MANY_SHOTS or len(self.kinds[0]) * len(self.kinds[1]) > 4 * _MANY_PAIRS

    @cached_property
    def remedy(self) -> Remedy | None:
        if abs(self.ending.lead) <= EVEN:
            return None
        tries = count(1)

        def run(fight: Fight) -> Ending:
            with stage(min(next(tries), MOST_TRIES) - 1, MOST_TRIES):
                report(0, 1)
                return self._run_quickly(fight)

        return find_remedy(self.fight, self.ending, run, set(self._commanders()))

    def _commanders(self) -> Iterator[Kind]:
        """The kinds whose units are all named by others. Nobody wants a platoon with five headquarters, or none."""
        for units, kinds in zip(self.forces.sides.values(), self.kinds, strict=True):
            named = {name for unit in units for name in unit.names_others().values()}
            yield from (kind for kind in kinds if kind.names.keys() <= named)

    @property
    def by_range(self) -> dict[Fraction, Ending]:
        return {edge: ending for edge, (_, ending) in self.at_ranges.items()}

    @cached_property
    def at_ranges(self) -> dict[Fraction, tuple[Fight, Ending]]:
        """The fight at its own range, and at some ranges where the odds change. A range past a limit is left out."""
        own = self.fighting.distance(self.fight.pairings.at, self.rules)
        edges = sorted({Fraction(edge) for edge in self.fighting.ranges(self.forces.units, self.rules)} - {own})
        most = MOST_RANGES if len(self.kinds[0]) * len(self.kinds[1]) < _MANY_PAIRS else MOST_RANGES // 2
        if len(edges) > most:
            edges = [edges[round(n * (len(edges) - 1) / (most - 1))] for n in range(most)]
        known = {own: (self.fight, self.ending)} if edges else {}
        for done, edge in enumerate(edges):
            report(done, len(edges))
            try:
                pairings = self._pairings(f"{edge}{self.forces.range_in}")
            except TooMuchWork:
                continue
            fight = self.fight._replace(pairings=pairings)
            alike = next((ending for other, ending in known.values() if pairings.is_like(other.pairings)), None)
            known[edge] = fight, alike or self._run_quickly(fight)
            self._arrays.pop(pairings, None)
        return dict(sorted(known.items()))

    def _pairings(self, at: Length) -> Pairings:
        pairings = Pairings(self.kinds, at, self.shot_odds)
        pairings.explore()
        return pairings

    def _run_quickly(self, fight: Fight) -> Ending:
        """Evaluate a variant of the fight. If the fight itself was solved, allow more work to solve the variant too."""
        return self._run(fight, _QUICK if self.ending.fights else _QUICK._replace(effort=_THOROUGH.effort // 2))

    def _run(self, fight: Fight, depth: _WorkAllowed) -> Ending:
        if not (fight.at_risk(0) or fight.at_risk(1)):
            return Ending((0.0, 0.0), 0.0, 1.0, 0.0, [[0.0] * len(kinds) for kinds in self.kinds])
        with suppress(TooMuchWork):
            return solve(fight, depth.effort)
        if fight.pairings not in self._arrays:
            fight.pairings.explore()  # another range may have discovered more states
            self._arrays[fight.pairings] = [StateArrays(fight, side) for side in (0, 1)]
        return simulate(fight, self._arrays[fight.pairings], self.seed, depth.precision)


def _fighting(forces: Forces) -> Fighting[Any, Any]:
    fighting = fighting_of(forces.ruleset)
    if len(forces.sides) != 2:
        sides = listed(map(quoted, list(forces.sides)[:10]), "and")
        raise InputError(f"A fight needs two sides, and this has {len(forces.sides)}: {sides}.")
    if forces.range is None and units_of(forces.ruleset).has_range:
        unit = forces.range_label
        raise InputError(f'range is missing. Put range = "12{unit}" at the top of a scenario, or add --range 12{unit}.')
    return fighting.at_scale(forces.scale) if forces.scale else fighting


def _check_units(forces: Forces, fighting: Fighting[Any, Any]) -> None:
    for unit in forces.units:
        if fighting.size(unit) > fighting.largest_unit:
            limit = f"{fighting.largest_unit} {fighting.losses_in}s"
            raise InputError(f"{quoted(unit.name)} is past the limit of {limit} in one unit. Split it.")


def _check_size(name: str, kinds: list[Kind]) -> None:
    units, shots = sum(kind.count for kind in kinds), sum(kind.count * kind.shots[0] for kind in kinds)
    for size, limit, what in ((units, MOST_A_SIDE, "units"), (shots, MOST_SHOTS, "shots a round")):
        if size > limit:
            raise InputError(
                f"{quoted(name)} has {size:,} {what}, which is past the limit of {limit:,} a side. Reduce both sides "
                "in proportion."
            )
