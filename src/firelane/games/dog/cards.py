"""A Death or Glory character's card."""

from collections.abc import Iterable, Sequence
from typing import Any

from firelane.games.dog.paper import least_range
from firelane.games.dog.shot import SHOT, Shot
from firelane.games.dog.tables import DogTables
from firelane.games.dog.units import Character
from firelane.kit import labels
from firelane.kit.cards import Cards, Figures, Firing, amounts, by_band, facts
from firelane.kit.paper import BLANK, Block, Boxes, Text, named, once_each, worked
from firelane.kit.units import Attack
from firelane.tables.rules import Rules
from firelane.text.origin import bare
from firelane.text.words import number, spoken

_MOST_BOXES = 60
_TO_HIT, _DAMAGE = "to hit", "damage"


def _own(character: Character, rules: Rules) -> list[Block]:
    tables = rules.tables(DogTables)
    blocks: list[Block] = []
    for name in character.skills:
        weapon, least = tables.weapons[name], least_range(name, rules)
        blast = weapon.blast and f"blast {number(weapon.blast)} m"
        if least or blast:
            blocks.append(
                Text(facts(weapon.damage, least and f"no shot under {number(least)} m", blast), f"{named(name)}:")
            )
    worn = (row for row in tables.body_armour.values() if row.protection.low <= character.armour <= row.protection.high)
    blocks += [Text(f"burden {row.burden}", "Armour:") for row in worn if row.burden]
    return blocks


def _ticks(character: Character, rules: Rules) -> list[Boxes]:
    each = -(-character.hp // _MOST_BOXES)
    return [Boxes("Hit points", [str(left) for left in range(character.hp, 0, -each)])]


def _base(character: Character) -> Character:
    return character.model_copy(update={"speed": "walking", "size": "medium", "visibility": "good"})


def _modifiers(character: Character, rules: Rules) -> str:
    """Each is the change from the walking person in good view that the card's numbers are for."""
    tables, lines = rules.tables(DogTables), list[str]()
    conditions: dict[str, Iterable[str]] = {"speed": tables.speed, "size": tables.size, "visibility": tables.visibility}
    for attack in character.attacks(character, 0, rules):
        assert isinstance(attack.situation, Shot)
        weapon = tables.weapons[attack.situation.weapon]
        shot = attack.changed(range=bare(max(weapon.band_ends.values())))
        usual = _figure(shot, labels.TO_HIT, rules)
        for what, names in conditions.items():
            line = amounts(
                {name: _figure(shot.changed(**{what: name}), labels.TO_HIT, rules) - usual for name in names}
            )
            # A heavy weapon counts its target as another size, so a second weapon may need a line of its own.
            if f"{what}: {line}" not in lines:
                lines.append(f"{what}{f' for the {attack.weapon}' * (len(lines) >= len(conditions))}: {line}")
    return "; ".join(lines) + "." * bool(lines)


def _figure(attack: Attack, label: str, rules: Rules) -> Any:
    figure = worked(SHOT, rules, **dict(attack.situation)).get(label)
    return figure.value if figure else BLANK


def _kind(character: Character) -> str:
    return facts(f"{character.hp} hp", character.armour and f"armour {character.armour}")


def _start(character: Character) -> str:
    return facts(
        character.speed != "walking" and spoken(character.speed),
        character.size != "medium" and f"{spoken(character.size)} target",
        character.visibility != "good" and f"{spoken(character.visibility)} visibility",
    )


def _firing(character: Character, enemy: Character, rules: Rules) -> list[Firing]:
    traced, firing = rules.traced(), []
    for attack in character.attacks(enemy, 0, rules):
        assert isinstance(attack.situation, Shot)
        fire = by_band(attack, traced.tables(DogTables).weapons[attack.situation.weapon].band_ends.values(), "m")
        damage = [f"{_figure(one.changed(armour=0), labels.HIT_DAMAGE, traced)}" for one in fire.bands.values()]
        firing.append(fire._replace(own={_DAMAGE: damage}))
    return firing


def _rolls(figures: Figures) -> dict[str, str]:
    return {_TO_HIT: str(figures[labels.TO_HIT].value)}


def _wishes(characters: Sequence[Character], rules: Rules) -> dict[str, list[str]]:
    weapons = rules.tables(DogTables).weapons
    return {"weapon": once_each(name for character in characters for name in character.skills if weapons[name].bands)}


CARDS = Cards(
    _own,
    _kind,
    _firing,
    _rolls,
    "To hit, roll the number shown or less on a d100. It assumes a walking person in good visibility. Subtract the "
    "target's armour from each hit's damage. The average is the damage of one attack, counting a miss as 0.",
    _wishes,
    mean="damage",
    ticks=_ticks,
    base=_base,
    start=_start,
    modifiers=_modifiers,
    own_rolls=(_TO_HIT, _DAMAGE),
)
