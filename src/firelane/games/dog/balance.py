"""Death or Glory in a fight to the finish: a character's state is the hit points left."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from firelane.games.dog.shot import Wounds
from firelane.games.dog.tables import DogTables
from firelane.games.dog.units import Character
from firelane.kit.fighting import Fighting
from firelane.kit.inputs import Length
from firelane.tables.rules import Rules
from firelane.text.distance import Distance


class DogFighting(Fighting[Character, int]):
    losses_in = "character"
    firer_fields = ("weapon", "skill", "burst", "shots", "ammo", "secondary", "secondary_skill")
    target_fields = ("hp", "armour", "speed", "size", "visibility")

    def assumptions(self, units: Sequence[Character], rules: Rules) -> list[str]:
        weapons = rules.tables(DogTables).weapons
        said = [
            "Damage adds up, and a character is out at 0 hit points. Until then, wounds do not affect their shooting.",
            "Each character keeps the speed, size and visibility given in the roster. Ammunition never runs out.",
        ]
        if any(weapons[weapon].blast for unit in units for weapon in unit.skills):
            said.append("A blast harms only the character who is hit.")
        return said

    def ranges(self, units: Sequence[Character], rules: Rules) -> Iterable[Fraction]:
        carried = [rules.tables(DogTables).weapons[weapon] for unit in units for weapon in unit.skills]
        return [span.high for weapon in carried for span in weapon.bands.values()]

    def distance(self, at: Length, rules: Rules) -> Fraction:
        return Distance.read(at, "m").to("m")

    def start(self, unit: Character) -> int:
        return unit.hp

    def is_out(self, state: int) -> bool:
        return state == 0

    def effect(self, outcome: Wounds, shot: object, rules: Rules) -> int:
        return outcome.damage

    def worth(self, target: Character, effect: int, rules: Rules) -> float:
        return min(effect / target.hp, 1.0)

    def after(self, unit: Character, state: int, effect: int, rules: Rules) -> Mapping[int, float]:
        return {unit.after(state, effect): 1.0}


BALANCE = DogFighting()
