"""A Rapid Decision stand's card."""

from collections.abc import Sequence
from fractions import Fraction

from firelane.games.rapid.fire import FIRE, PENETRATION, or_more
from firelane.games.rapid.guns import gun_name
from firelane.games.rapid.paper import band_headings
from firelane.games.rapid.tables import BANDS, RapidTables
from firelane.games.rapid.units import Stand
from firelane.kit import labels
from firelane.kit.cards import Cards, Figures, Firing, amounts, facts
from firelane.kit.paper import BLANK, Boxes, signed, worked
from firelane.tables.rules import Rules
from firelane.text.origin import derived

_TO_HIT, _PENETRATION = "to hit", "penetration"


def _ticks(stand: Stand, rules: Rules) -> list[Boxes]:
    return [Boxes("", ["pinned", "out"])]


def _base(stand: Stand) -> Stand:
    return stand.model_copy(update={"cover": "none", "no_order": False})


def _start(stand: Stand) -> str:
    return facts(stand.cover != "none" and f"{stand.cover} cover", stand.no_order and "no order")


def _with_armour(stand: Stand, armour: int | None) -> Stand:
    return stand.model_copy(update={"armour": armour, "side_armour": None, "rear_armour": None})


def _modifiers(stand: Stand, rules: Rules) -> str:
    if not stand.attacks(_with_armour(stand, None), 0, rules):
        return ""
    tables, idle = rules.tables(RapidTables), dict(stand.fire(0, stand)) | {"no_order": True, "armour": None}
    two_dice = labels.SHOT_DICE in worked(FIRE, rules, **idle | {"side_armour": None, "rear_armour": None})
    cover = amounts({f"{name} cover": amount for name, amount in tables.cover.items()})
    no_order = f"no order {signed(tables.modifiers.no_order)}" + " with two dice" * two_dice
    return f"add to the roll to hit: {facts(cover, amounts({'pinned': tables.modifiers.pinned}), no_order)}."


def _firing(stand: Stand, enemy: Stand, rules: Rules) -> list[Firing]:
    tables = rules.tables(RapidTables)
    edges = [tables.bands[band] for band in BANDS[:-1]]
    bands = dict(zip(band_headings(rules.traced().tables(RapidTables)), [*edges, edges[-1] + 1], strict=True))
    return [
        Firing(
            gun_name(attack.weapon),
            {heading: attack.changed(range=edge) for heading, edge in bands.items()},
            own={_PENETRATION: [_penetration(stand, edge, rules) for edge in bands.values()]},
        )
        for attack in stand.attacks(enemy, 0, rules)
    ]


def _penetration(stand: Stand, at: Fraction, rules: Rules) -> str:
    """With its HVAP, if it has any. Against armour 0, a roll of 1 less this figure is just enough."""
    for attack in stand.attacks(_with_armour(stand, 0), at, rules):
        if needed := worked(FIRE, rules.traced(), **dict(attack.situation)).get(labels.TO_PENETRATE):
            return signed(1 - needed.value)
    return BLANK


def _by_aspect(needed: Sequence[int]) -> str:
    """`5+`, or `7/1/1` if the front, side and rear differ."""
    faces = [derived(f"{max(face, 1)}" if face <= PENETRATION.sides else BLANK, face) for face in needed]
    if len(set(faces)) > 1:
        return "/".join(faces)
    return or_more(needed[0]) if needed[0] <= PENETRATION.sides else faces[0]


def _rolls(figures: Figures) -> dict[str, str]:
    rolls = {_TO_HIT: f"{figures[labels.TO_HIT].value}+"}
    if through := figures.get(labels.TO_PENETRATE):
        others = figures[labels.OTHER_ASPECTS].value.values() if labels.OTHER_ASPECTS in figures else ()
        rolls["penetrate"] = _by_aspect([through.value, *others])
    return rolls


CARDS = Cards(
    lambda stand, rules: [],
    Stand.protection,
    _firing,
    _rolls,
    "Each roll is a d10. A hit knocks a vehicle out if the roll plus penetration is above its armour. Three figures, "
    "as in 6/4/3, are for the front, side and rear. Chances are against the front.",
    ticks=_ticks,
    base=_base,
    start=_start,
    modifiers=_modifiers,
    own_rolls=(_TO_HIT, _PENETRATION),
    examples=lambda stand: [_with_armour(stand, None)],
)
