"""A Dirtside element's card. Stargrunt's vehicles read their rolls in the same way."""

from collections.abc import Mapping, Sequence

from firelane.dice.contest import Hand
from firelane.dice.notation import dice_of
from firelane.games.dirtside.paper import uses_chits
from firelane.games.dirtside.shot import Shot
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.dirtside.units import VEHICLE, Element
from firelane.games.dirtside.vehicles import is_gun, reaches
from firelane.kit import labels
from firelane.kit.cards import Cards, Figures, Firing, amounts, by_band, facts
from firelane.kit.paper import Boxes, by_name, die, once_each, signed
from firelane.kit.units import UNARMED
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import NoShot
from firelane.text.origin import derived
from firelane.text.words import number, spoken

VEHICLE_STATES = ("damaged", "immobile", "systems", "out")
TO_HIT = "to hit"
# The armour of the vehicle that a card fires at when no enemy vehicle is known.
EXAMPLE_ARMOUR = 3


def _ticks(element: Element, rules: Rules) -> list[Boxes]:
    return [Boxes("", VEHICLE_STATES[-1:] if element.is_infantry(rules) else VEHICLE_STATES)]


def _kind(element: Element) -> str:
    body = f"armour {element.armour}" if element.kind == VEHICLE else element.kind
    return facts("line infantry" if body == "line" else body, *element.defences())


def _examples(element: Element) -> list[Element]:
    target = Element(side=element.side, name="Target", weapon=UNARMED)
    return [target.model_copy(update=kind) for kind in ({"armour": EXAMPLE_ARMOUR}, {"kind": "line"})]


def at_vehicles(rules: Rules, covers: Mapping[str, str], *, gun: bool) -> str:
    """The modifiers to fire at a vehicle. `covers` has the game's word for each row of the cover table."""
    tables = rules.tables(DirtsideTables)
    dice = ", ".join(f"{spoken(word)} {die(tables.cover[row])}" for word, row in covers.items())
    aiming = [
        f"shift the firer's die {signed(tables.aim['moved'])} if it used over half its move",
        "a damaged firer counts one band farther",
        f"a vehicle in cover also rolls {dice}",
    ]
    return "; ".join([*(aiming if gun else ()), f"armour from the {amounts(tables.aspect) or 'side is the same'}"])


def _modifiers(element: Element, rules: Rules) -> str:
    tables, lines = rules.tables(DirtsideTables), []
    heavy = [mount.weapon for mount in element.mounts if mount.weapon in tables.validity]
    if heavy:
        guns = any(is_gun(weapon, rules) for weapon in heavy)
        lines.append(at_vehicles(rules, {name: name for name in tables.cover}, gun=guns))
    if any(mount.weapon in tables.firers for mount in element.mounts):
        chits = uses_chits(rules)
        by_cover = by_name(tables.firefight, lambda row: f"{row.colours if chits else row.validity}")
        lines.append(f"{'valid chits' if chits else 'impact/armour dice'} for small arms at infantry: {by_cover}")
    return "; ".join(lines) + "." * bool(lines)


def _firing(element: Element, enemy: Element, rules: Rules) -> list[Firing]:
    firing = []
    for mount in element.mounts:
        try:
            attack = element.attack(mount, enemy, 0, rules)
        except NoShot:
            continue
        if isinstance(attack.situation, Shot):
            firing.append(by_band(attack, reaches(mount, rules.traced()), "in"))
        elif mount.size:
            firing.append(Firing(attack.weapon, {f'{number(reaches(mount, rules.traced())[-1])}"': attack}))
        else:
            reach = (
                "any range" if element.reach is None else str(Distance.read(element.reach, "in")).replace(" in", '"')
            )
            firing.append(Firing(attack.weapon, {reach: attack}))
    return firing


def _hand(hand: Hand) -> str:
    """`2d8H` scores the higher of two dice, and `2d8L` the lower."""
    scoring = "" if hand.size == 1 else "H" if hand.highest else "L"
    return derived(dice_of(hand.size, hand.die.sides) + scoring, hand)


def rolls(figures: Figures) -> dict[str, str]:
    needed: dict[str, str] = {}
    if against := figures.get(labels.DEFENCE):
        firer = figures.get(labels.FIRERS_DIE) or figures[labels.MISSILES_DIE]
        needed = {TO_HIT: f"{firer.value}", "beat": " and ".join(die(one.sides) for one in against.value)}
    if draw := figures.get(labels.DRAW):
        (count, valid), (points, must_beat) = draw.value, figures[labels.DESTROYED_BY].value
        return needed | {"draw": f"{count} {valid}", "total": f"over {points}" if must_beat else f"{points}+"}
    return needed | {"damage": f"{_hand(figures[labels.IMPACT].value)} v {_hand(figures[labels.ARMOUR].value)}"}


def _wishes(elements: Sequence[Element], rules: Rules) -> dict[str, list[str]]:
    heavy = rules.tables(DirtsideTables).validity
    mounts = (mount for element in elements for mount in element.mounts if mount.weapon in heavy)
    return {"weapon": once_each(str(mount._replace(barrels=1)) for mount in mounts)}


KEY = (
    "Damage shows the firer's dice v the dice for the target's front armour. 2d8H means roll two d8 and keep the "
    "higher, and 2d8L keep the lower. Each barrel of a 2x mount rolls separately to hit and to damage."
)
CARDS = Cards(
    lambda element, rules: [],
    _kind,
    _firing,
    rolls,
    KEY,
    _wishes,
    ticks=_ticks,
    base=lambda element: element.model_copy(update={"cover": "open"}),
    start=lambda element: (
        "" if element.cover == "open" else spoken(element.cover) + " cover" * (element.cover == "soft")
    ),
    modifiers=_modifiers,
    own_rolls=(TO_HIT,),
    examples=_examples,
)
