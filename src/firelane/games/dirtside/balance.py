"""Dirtside in a fight to the finish: an element is whole, damaged or out of the fight."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction

from firelane.games.dirtside.consequences import as_damaged
from firelane.games.dirtside.harm import DESTROYED, NO_HARM, Harm, added_up
from firelane.games.dirtside.rulings import DAMAGE
from firelane.games.dirtside.shot import ShotHarm
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.dirtside.units import Element, inches
from firelane.games.dirtside.vehicles import Fittings, reaches
from firelane.kit.fighting import Fighting
from firelane.kit.inputs import Length
from firelane.kit.units import Attack
from firelane.tables.rules import Rules


class Condition(Enum):
    """A vehicle's state, and also the worst that a shot does to it."""

    WHOLE = NO_HARM
    DAMAGED = Harm(damaged=True)
    OUT = DESTROYED

    @classmethod
    def of(cls, harm: Harm | ShotHarm) -> "Condition":
        return cls.OUT if harm.destroyed or harm.systems_down else cls.DAMAGED if harm.damaged else cls.WHOLE

    def then(self, effect: "Condition") -> "Condition":
        return self.of(added_up(self.value, effect.value))

    @property
    def worth(self) -> float:
        return 1.0 if self.value.destroyed else 0.2 if self.value.damaged else 0.0


def vehicle_assumptions(rules: Rules) -> list[str]:
    said = [
        "A vehicle fires only its best weapon each round, and every hit on it strikes the front.",
        "A damaged vehicle fires its guns as if one band farther. One whose systems go down is out of the fight, "
        "as nothing is repaired. Being immobilised makes no difference.",
    ]
    if rules.option(DAMAGE) == "chits":
        said.append("A chit that would put the firer's systems down only cancels that shot.")
    return said


class DirtsideFighting(Fighting[Element, Condition]):
    losses_in = "element"
    firer_fields = ("kind", "weapon", "size", "secondary", "reach", "validity", "fire_control", "guidance")
    target_fields = ("kind", "armour", "cover", *Fittings().as_target())

    def assumptions(self, units: Sequence[Element], rules: Rules) -> list[str]:
        said = [] if all(unit.is_infantry(rules) for unit in units) else vehicle_assumptions(rules)
        if any(unit.kind in rules.tables(DirtsideTables).targets for unit in units):
            said.append(
                "A gun fires at infantry out to its long range, with no roll to hit. Small arms fire at any range, "
                "unless the roster gives them a limit. There are no close assaults and no artillery."
            )
        return said

    def ranges(self, units: Sequence[Element], rules: Rules) -> Iterable[Fraction]:
        small_arms = [inches(unit.reach, rules) for unit in units if unit.reach is not None]
        return [*small_arms, *(edge for unit in units for mount in unit.mounts for edge in reaches(mount, rules))]

    def distance(self, at: Length, rules: Rules) -> Fraction:
        return inches(at, rules)

    def start(self, unit: Element) -> Condition:
        return Condition.WHOLE

    def is_out(self, state: Condition) -> bool:
        return state is Condition.OUT

    def normalised(self, unit: Element, enemies: Sequence[Element]) -> Element:
        return unit.model_copy(update={"secondary": tuple(sorted(unit.secondary))})

    def firer_state(self, unit: Element, state: Condition, rules: Rules) -> Condition:
        return state

    def hindered(self, attack: Attack, firing: Condition, at: Length, rules: Rules) -> Attack:
        return as_damaged(attack, at, rules) if firing is Condition.DAMAGED else attack

    def effect(self, outcome: Harm | ShotHarm, shot: object, rules: Rules) -> Condition:
        return Condition.of(outcome)

    def worth(self, target: Element, effect: Condition, rules: Rules) -> float:
        return effect.worth

    def after(self, unit: Element, state: Condition, effect: Condition, rules: Rules) -> Mapping[Condition, float]:
        return {state.then(effect): 1.0}


BALANCE = DirtsideFighting()
