"""Death or Glory's characters."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Self

from firelane.dice.trace import Working
from firelane.games.dog.shot import Shot, find_speed, shoot
from firelane.games.dog.tables import DogTables
from firelane.games.dog.weapons import find_weapon
from firelane.kit.inputs import Choice, Length, Spelled, Whole, rows
from firelane.kit.procedure import Chance
from firelane.kit.situation import inputs_of
from firelane.kit.units import UNARMED, Attack, CellError, Cells, Unit, Units, Warn, needed
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot
from firelane.text.names import find
from firelane.text.words import spoken

TO_PUT_DOWN = Chance("down", "to put down")


def _weapon(help: str) -> Spelled:
    return Spelled(
        help,
        rows(DogTables, "weapons"),
        lambda given, rules: UNARMED if find(given, [UNARMED, "unarmed"]) else find_weapon(given, rules),
    )


class Character(Unit):
    """One character, and how they like to fire."""

    weapon: Annotated[str, _weapon("The weapon's class, a real gun such as AK-47, or none.")]
    skill: Annotated[int, Whole("Skill with that weapon, in percent.", 0, 1_000, percent=True)]
    hp: Annotated[int, Whole("Hit points.", 1, 10_000)] = 14
    armour: Annotated[int, Whole("Body armour, taken off each hit's damage.", 0, 1_000)] = 0
    burst: Annotated[int, Whole("Bullets in each automatic burst.", 1, 1_000)] = 1
    shots: Annotated[int, Whole("Semi-automatic shots each round.", 1, 3)] = 1
    ammo: Annotated[str, inputs_of(Shot)["ammo"]] = "solid"
    secondary: Annotated[str | None, _weapon("A second weapon.")] = None
    secondary_skill: Annotated[
        int | None, Whole("Skill with the second weapon, if it differs from the first.", 0, 1_000, percent=True)
    ] = None
    speed: Annotated[
        str, Spelled("Their speed as a target, or their MOV number.", rows(DogTables, "speed"), find_speed)
    ] = "walking"
    size: Annotated[str, Choice("Their size as a target. A person is medium.", rows(DogTables, "size"))] = "medium"
    visibility: Annotated[str, Choice("How well they can be seen.", rows(DogTables, "visibility"))] = "good"

    @classmethod
    def from_rows(cls, rows: Sequence[Cells], rules: Rules, warn: Warn) -> Self:
        if needed(rows[0], "weapon", f"Give a weapon, or {UNARMED}.") != UNARMED:
            needed(rows[0], "skill", "Give the skill with that weapon, such as 60.")
        character = cls(**{"skill": 0, **rows[0]})
        try:
            _check_manner(character.weapon, character.burst, character.shots, character.ammo, rules)
        except InputError as error:
            raise CellError.of(error, "burst") from None
        return character

    @property
    def skills(self) -> dict[str, int]:
        """Each weapon carried, the main one first, with the skill in it."""
        skills = {self.weapon: self.skill}
        skills.setdefault(
            self.secondary or UNARMED, self.skill if self.secondary_skill is None else self.secondary_skill
        )
        return {weapon: skill for weapon, skill in skills.items() if weapon != UNARMED}

    @staticmethod
    def after(hp: int, damage: int) -> int:
        """The hit points that are left. At 0 the character is down."""
        return max(0, hp - damage)

    def summary(self, rules: Rules) -> str:
        arms = [f"{spoken(weapon)} {skill}%" for weapon, skill in self.skills.items()] or ["unarmed"]
        if self.burst > 1 or self.shots > 1:
            arms[0] += f" (bursts of {self.burst})" if self.burst > 1 else f" ({self.shots} shots)"
        return ", ".join([*arms, f"{self.hp} hit points", *([f"armour {self.armour}"] if self.armour else [])])

    def attacks(self, target: Self, at: Length, rules: Rules) -> list[Attack]:
        """Bursts, shots and ammo are for the main weapon. A mine is not fired."""
        theirs = target.model_dump(include={"hp", "armour", "speed", "size", "visibility"})
        manner = self.model_dump(include={"burst", "shots", "ammo"})
        return [
            Attack(
                spoken(weapon),
                Shot(weapon=weapon, skill=skill, range=at, **theirs, **(manner if weapon == self.weapon else {})),
                TO_PUT_DOWN,
            )
            for weapon, skill in self.skills.items()
            if rules.tables(DogTables).weapons[weapon].bands
        ]


@lru_cache(maxsize=256)  # most rows of a long roster are armed alike
def _check_manner(weapon: str, burst: int, shots: int, ammo: str, rules: Rules) -> None:
    """Let the procedure refuse a way of firing that the weapon lacks."""
    if weapon != UNARMED and rules.tables(DogTables).weapons[weapon].bands:
        with suppress(NoShot):
            shoot(Shot(weapon=weapon, skill=0, range=0, burst=burst, shots=shots, ammo=ammo), rules, Working())


UNITS = Units(Character, "m", also={"character": "name", "hit points": "hp", "sidearm": "secondary"})
