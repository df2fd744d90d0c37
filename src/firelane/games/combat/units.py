"""Combat!'s figures and gun crews."""

from collections.abc import Sequence
from typing import Annotated, Self

from firelane.games.combat.fire import Fire
from firelane.games.combat.tables import CombatTables
from firelane.games.combat.weapons import ChartRow
from firelane.kit.inputs import Length, Whole, rows
from firelane.kit.procedure import Chance
from firelane.kit.units import UNARMED, Attack, CellError, Cells, Unit, Units, Warn, needed
from firelane.tables.rules import Rules
from firelane.text.words import count_of, spoken

MOST_FIGURES = 50
TO_REMOVE = Chance("removed>=1", "to remove a figure")
# Out here, because from Python 3.14 an annotation in the class would find its method `rows` instead.
_EXPOSURE = ChartRow("How much of each figure shows.", rows(CombatTables, "exposure"))


class Team(Unit):
    """Figures with a weapon each, or the crew of one gun."""

    weapon: Annotated[
        str,
        ChartRow(
            "Each figure's weapon, or the crew's gun.", lambda rules: [*rules.tables(CombatTables).weapons, UNARMED]
        ),
    ]
    figures: Annotated[
        int, Whole("How many figures it has. Leave it blank for a gun with its full crew.", 1, MOST_FIGURES)
    ] = 1
    exposure: Annotated[str, _EXPOSURE] = "full"
    bunched: Annotated[int, Whole("How many of its figures one template covers.", 1, MOST_FIGURES)] = 1
    modifier: Annotated[
        int, Whole("A modifier added to its own percent chance to hit.", -1_000, 1_000, percent=True)
    ] = 0

    @classmethod
    def from_rows(cls, rows: Sequence[Cells], rules: Rules, warn: Warn) -> Self:
        row = rules.tables(CombatTables).weapons.get(needed(rows[0], "weapon", f"Give a weapon, or {UNARMED}."))
        team = cls(**{"figures": (row and row.crew) or 1, **rows[0]})
        if row and team.weapon_with(team.figures, rules) is None:
            raise CellError("figures", f"a {team.weapon} needs a crew of {row.crew}, not {team.figures}.")
        return team

    def rows(self) -> list[dict[str, object]]:
        return [self.cells() | {"figures": self.figures}]

    def is_crew(self, rules: Rules) -> bool:
        return self.weapon != UNARMED and rules.tables(CombatTables).weapons[self.weapon].crew is not None

    def weapon_with(self, figures: int, rules: Rules) -> str | None:
        """The row that it fires by with this many figures left. A gun drops to one of its family: lmg, hmg."""
        weapons = rules.tables(CombatTables).weapons
        if self.weapon == UNARMED or not figures:
            return None
        if (weapons[self.weapon].crew or 1) <= figures:
            return self.weapon
        family = self.weapon.partition("-")[0]
        crews = {name: row.crew for name, row in weapons.items() if row.crew and name.partition("-")[0] == family}
        return max((name for name in crews if crews[name] <= figures), key=crews.__getitem__, default=None)

    @staticmethod
    def after(figures: int, removed: int) -> int:
        """The figures that are left."""
        return max(0, figures - removed)

    def summary(self, rules: Rules) -> str:
        arms = "unarmed" if self.weapon == UNARMED else spoken(self.weapon)
        facts = [
            f"{arms}, crew of {self.figures}" if self.is_crew(rules) else f"{count_of(self.figures, 'figure')}, {arms}",
            f"{self.modifier:+} to hit" if self.modifier else "",
            f"{spoken(self.exposure)} showing" if self.exposure != "full" else "",
        ]
        return ", ".join(filter(None, facts))

    def attacks(self, target: Self, at: Length, rules: Rules) -> list[Attack]:
        """The fire of one figure, or of the gun."""
        weapon = self.weapon_with(self.figures, rules)
        if weapon is None:
            return []
        row = rules.tables(CombatTables).weapons[weapon]
        under = min(row.leaves * target.bunched, target.figures) if row.template else 1
        fire = Fire(weapon=weapon, range=at, figures=under, exposure=target.exposure, modifier=self.modifier)
        return [Attack(spoken(weapon), fire, TO_REMOVE)]


UNITS = Units(Team, "yd", also={"crew": "figures", "men": "figures"})
