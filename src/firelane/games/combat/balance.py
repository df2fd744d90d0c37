"""Combat! in a fight to the finish: a unit's state is the figures left."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from firelane.games.combat.fire import Casualties, chances_of, yards_of
from firelane.games.combat.tables import CombatTables
from firelane.games.combat.units import Team
from firelane.kit.fighting import Fighting
from firelane.kit.inputs import Length
from firelane.kit.units import UNARMED, Attack
from firelane.tables.rules import Rules
from firelane.text.distance import Distance


class CombatFighting(Fighting[Team, int]):
    losses_in = "figure"
    firer_fields = ("weapon", "modifier")
    target_fields = ("figures", "exposure", "bunched")

    def assumptions(self, units: Sequence[Team], rules: Rules) -> list[str]:
        weapons = rules.tables(CombatTables).weapons
        said = ["Every figure fires once a round, and a hit removes a figure. There are no morale tests."]
        if any(unit.is_crew(rules) for unit in units):
            said.append(
                "A gun's crew fire only the gun. When some are lost, it fires on the chart's row for the crew that "
                "is left."
            )
        if any(unit.weapon != UNARMED and weapons[unit.weapon].template for unit in units):
            said.append(
                "Each template or leaf covers one figure, unless the roster's bunched column gives the target a "
                "larger number."
            )
        return said

    def ranges(self, units: Sequence[Team], rules: Rules) -> Iterable[Fraction]:
        bands = max((len(chances_of(unit.weapon, rules)) for unit in units if unit.weapon != UNARMED), default=0)
        return map(rules.tables(CombatTables).bands.edge, range(bands))

    def distance(self, at: Length, rules: Rules) -> Fraction:
        return yards_of(Distance.read(at, "yd"), rules.tables(CombatTables).bands)

    def start(self, unit: Team) -> int:
        return unit.figures

    def is_out(self, state: int) -> bool:
        return state == 0

    def split_up(self, units: Sequence[Team], enemies: Sequence[Team], rules: Rules) -> list[Team]:
        """Figures stay together if they serve one gun, or if one enemy's templates can cover several of them."""
        rows = (rules.tables(CombatTables).weapons[enemy.weapon] for enemy in enemies if enemy.weapon != UNARMED)
        leaves = max((row.leaves for row in rows if row.template), default=0)
        return [
            unit
            if unit.figures == 1 or unit.is_crew(rules) or leaves * unit.bunched > 1
            else unit.model_copy(update={"figures": 1, "count": unit.count * unit.figures})
            for unit in units
        ]

    def size(self, unit: Team) -> int:
        return unit.figures

    def lost(self, unit: Team, state: int) -> int:
        return unit.figures - state

    def firer_state(self, unit: Team, state: int, rules: Rules) -> str | None:
        return unit.weapon_with(state, rules)

    def target_state(self, unit: Team, state: int) -> int:
        return state

    def shots(self, unit: Team, state: int, rules: Rules) -> int:
        return 1 if unit.is_crew(rules) else state

    def attacks(self, firer: Team, firing: str, target: Team, showing: int, at: Length, rules: Rules) -> list[Attack]:
        serving = {"weapon": firing, "figures": rules.tables(CombatTables).weapons[firing].crew or 1}
        return firer.model_copy(update=serving).attacks(target.model_copy(update={"figures": showing}), at, rules)

    def effect(self, outcome: Casualties, shot: object, rules: Rules) -> int:
        return outcome.removed

    def worth(self, target: Team, effect: int, rules: Rules) -> float:
        return float(effect)

    def after(self, unit: Team, state: int, effect: int, rules: Rules) -> Mapping[int, float]:
        return {unit.after(state, effect): 1.0}


BALANCE = CombatFighting()
