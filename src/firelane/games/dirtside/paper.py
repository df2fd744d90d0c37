"""Dirtside's sheet and range stick, for whichever damage system is in use. Stargrunt reuses the vehicle panels."""

from fractions import Fraction

from firelane.games.dirtside.hit import HIT
from firelane.games.dirtside.impact import DAMAGE_DIE
from firelane.games.dirtside.mounts import Mount, read_mount
from firelane.games.dirtside.ranges import band_edges
from firelane.games.dirtside.rulings import DAMAGE, IAVR_SIZE, TIES
from firelane.games.dirtside.tables import ANY_MOBILITY, BANDS, DamageRow, DirtsideTables
from firelane.kit import labels
from firelane.kit.paper import (
    BLANK,
    Chart,
    Lane,
    Panel,
    Paper,
    Ruler,
    Spread,
    Steps,
    Stretch,
    Text,
    Wishes,
    by_name,
    cite,
    die,
    markers,
    named,
    signed,
    worked,
)
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.words import listed, number, spoken

_USUAL_WEAPONS = ("rfac/2", "hvc/4", "hkp/4", "mdc/4", "dffg/4")
_MARKERS = {"Activated": 20, "Damaged": 20, "Immobilised": 20, "Systems down": 20, "Destroyed": 20}


def uses_chits(rules: Rules) -> bool:
    return rules.option(DAMAGE) == "chits"


def shown(cell: object) -> str:
    return BLANK if cell is None else str(cell)


def _by_rating(dice: dict[str, int]) -> str:
    return by_name(dice, lambda sides: f"is {die(sides)}")


def ranges_panel(rules: Rules, per_inch: Fraction, unit: str) -> Panel:
    ranges = rules.tables(DirtsideTables).ranges
    sizes = sorted({size for row in ranges.values() for size in row}, key=int)
    chart = [
        [name.upper(), *(" / ".join(number(edge * per_inch) for edge in row.get(size, ())) or BLANK for size in sizes)]
        for name, row in ranges.items()
    ]
    header = ["Gun", *(f"Size {size}" for size in sizes)]
    return Panel(f"Maximum close / medium / long range, in {unit}", [Chart(header, chart)])


def to_hit_panel(rules: Rules) -> Panel:
    tables = rules.tables(DirtsideTables)
    steps = [
        "Find the range band. A range exactly on a limit is in the nearer band. A gun with only one range listed "
        "always counts as close. A damaged firer counts one band farther, both to hit and for damage.",
        f"Take the fire control die: {by_name(tables.fire_control, die)}. Shift it: "
        f"{by_name({band: tables.aim[band] for band in BANDS}, signed)}; used over half its move "
        f"{signed(tables.aim['moved'])}. If it would shift below d4, there is no shot.",
        f"The target rolls a die for its signature: {_by_rating(tables.signature)}. In cover it rolls a second die: "
        f"{by_name(tables.cover, die)}.",
        "The shot hits if the firer's die beats the target's higher die. A multiple mount rolls a die for each "
        "barrel, and each can hit.",
    ]
    return Panel("A gun fires at a vehicle", [Steps(steps)])


def missile_dice(rules: Rules) -> Text:
    tables = rules.tables(DirtsideTables)
    return Text(
        f"rolls its guidance die ({by_name(tables.guidance, die)}). To hit, it must beat both the target's ECM die "
        f"({by_name(tables.ecm, die)}) and any PDS die ({by_name(tables.pds, die)}).",
        "A missile",
    )


def launcher_size(name: str, rules: Rules) -> str:
    """Its size under the dice, and its chits under the draw."""
    if uses_chits(rules):
        return str(rules.tables(DirtsideTables).launchers[name].chits)
    size, _ = worked(HIT, rules, weapon=name, armour=1)[labels.RATINGS].value
    return str(size)


def launchers_panel(rules: Rules) -> Panel:
    chart = [
        [name.upper(), f'{number(row.reach)}"', launcher_size(name, rules), "guided" if row.guided else "no roll"]
        for name, row in rules.tables(DirtsideTables).launchers.items()
    ]
    header = ["Weapon", "Reach", "Chits" if uses_chits(rules) else f"Size {cite(IAVR_SIZE)}", "To hit"]
    return Panel("Missiles and rockets", [Chart(header, chart), missile_dice(rules)])


def damage_panel(rules: Rules) -> Panel:
    tables = rules.tables(DirtsideTables)
    aspects = by_name({name: shift for name, shift in tables.aspect.items() if shift}, signed)
    armour = "Find the armour on the face that was hit" + (f": {aspects}." if aspects else ".")
    damaged = Text("moves at half speed, and counts ranges one band farther.", "A damaged vehicle")
    if uses_chits(rules):
        pot = [
            [named(colour), *(str(row.get(value, 0)) for value in _values(tables))]
            for colour, row in tables.pot.items()
        ]
        steps = [
            f"{armour} Draw as many chits as the weapon's size.",
            "If you draw a firer chit, the shot has no effect and the firer's systems go down.",
            "Add up the chits of the valid colours. A boom chit, or a total above the armour, destroys the target.",
            "A total equal to the armour damages it, if any chit had a number. A mobility chit immobilises it, and a "
            "target chit puts its systems down.",
        ]
        chart = Chart(["In the pot", *_values(tables)], pot)
        specials = Text(f"{by_name(tables.special_chits, str)}.", "Special chits:")
        return Panel(f"Damage: the chits {cite(DAMAGE)}", [Steps(steps), damaged, chart, specials])
    tie = "both sides rolled the same number on any die" if rules.option(TIES) == "any" else "the scores are equal"
    ratings = _by_rating(tables.ratings)
    steps = [
        f"{armour} Armour 0 counts as 1. If the weapon's size or the armour is over {len(tables.ratings)}, lower both "
        f"by the amount over {len(tables.ratings)}, but not below 1.",
        f"The weapon's size gives the impact die, and the armour gives the armour die: {ratings}.",
        "Look up the validity, written as impact/armour. For 1, roll one die. For H, roll two and keep the higher. "
        "For L, roll two and keep the lower.",
        f"If the impact is higher, the target is destroyed. Otherwise, if {tie}, roll a d{DAMAGE_DIE.sides} on this "
        f"chart. {cite(TIES)}",
    ]
    return Panel(f"Damage: the dice {cite(DAMAGE)}", [Steps(steps), _damage_chart(tables), damaged])


def _values(tables: DirtsideTables) -> list[str]:
    return sorted({value for row in tables.pot.values() for value in row})


def _damage_chart(tables: DirtsideTables) -> Chart:
    usual = tables.damage[ANY_MOBILITY]
    kinds = {"Vehicle": usual} | {named(name): row for name, row in tables.damage.items() if row != usual}
    chart = [[name, *(shown(span) for _, span in row)] for name, row in kinds.items()]
    return Chart([f"d{DAMAGE_DIE.sides}", *map(named, DamageRow.model_fields)], chart)


def validity_at(weapon: str, band: str, rules: Rules) -> str:
    tables = rules.tables(DirtsideTables)
    return shown(getattr(tables.colours.get(weapon) if uses_chits(rules) else tables.validity[weapon], band, None))


def validity_panel(rules: Rules) -> Panel:
    tables = rules.tables(DirtsideTables)
    chart = [[name.upper(), *(validity_at(name, band, rules) for band in BANDS)] for name in tables.validity]
    protections = [
        f"{name.upper() if name == 'apfc' else name} against {listed(weapon.upper() for weapon in row.against)} is "
        + (f"{row.colours}" if uses_chits(rules) else f"{row.validity}" + (f" and size {row.size}" if row.size else ""))
        for name, row in tables.protection.items()
        if row.against
    ]
    note = Text(f"Use the first of these that applies, at any range: {'; '.join(protections)}.", "Protection.")
    title = "Valid chits against vehicles" if uses_chits(rules) else "Validity against vehicles"
    return Panel(title, [Chart(["Weapon", *map(named, BANDS)], chart, abreast=1 if uses_chits(rules) else 2), note])


def _at_infantry(rules: Rules) -> Panel:
    tables, chits = rules.tables(DirtsideTables), uses_chits(rules)
    if chits:
        needed = {name: row.destroyed_at for name, row in tables.targets.items() if row.destroyed_at}
        how = (
            f"Ignore special chits. The valid total needed to destroy the target is: {by_name(needed, str)}. A "
            "soft-skin is a vehicle with armour 0."
        )
        chart = [
            [name.upper(), str(row.chits or "its size"), str(row.colours)] for name, row in tables.at_infantry.items()
        ]
    else:
        how = (
            f"Roll the impact die against the target's die: {by_name(tables.targets, lambda row: die(row.armour))}. A "
            "higher impact destroys the target. A tie does nothing to infantry, but can damage a soft-skin."
        )
        chart = [
            [name.upper(), die(row.impact) if row.impact else "by size", str(row.validity)]
            for name, row in tables.at_infantry.items()
        ]
    header = ["Weapon", "Chits", "Valid"] if chits else ["Weapon", "Impact", "Validity"]
    others = Text("Other heavy weapons cannot harm infantry.")
    return Panel("Fire at infantry and soft-skins", [Text(how), Chart(header, chart, abreast=2), others])


def _firefight(rules: Rules) -> Panel:
    tables, chits = rules.tables(DirtsideTables), uses_chits(rules)
    firers = by_name(
        tables.firers,
        lambda row: (
            die(row.impact)
            if not chits
            else f"{row.chits}" + (f" ({row.assault_chits} in an assault)" if row.assault_chits != row.chits else "")
        ),
    )
    chart = [
        [named(name), *map(str, (row.colours, row.assault_colours) if chits else (row.validity, row.assault_validity))]
        for name, row in tables.firefight.items()
    ]
    firer = Text(f"{firers}.", "Chits:" if chits else "Impact:")
    return Panel("Infantry against infantry", [firer, Chart(["Target's cover", "Firefight", "Close assault"], chart)])


def _artillery(rules: Rules) -> Panel:
    tables = rules.tables(DirtsideTables)
    ammo = tables.artillery_colours if uses_chits(rules) else tables.artillery
    chart = [[name.upper(), *(shown(cell) for _, cell in row)] for name, row in ammo.items()]
    guns = ", ".join(f"{spoken(name)} {row.vehicle} / {row.infantry}" for name, row in tables.artillery_guns.items())
    soft_skins = "" if uses_chits(rules) else " A soft-skin uses the infantry columns."
    return Panel(
        "Artillery",
        [
            Text(f"{guns}.", "Size against vehicles / infantry:"),
            Chart(["Ammo", "Vehicle", "Vehicle dug in", "Infantry", "Infantry dug in"], chart),
            Text(f"A dash means no effect.{soft_skins}"),
        ],
    )


def _ruler(rules: Rules, wishes: Wishes) -> Ruler:
    ranges = rules.tables(DirtsideTables).ranges  # house rules may have taken a usual gun's row away
    usual = [str(gun) for gun in map(Mount.of, _USUAL_WEAPONS) if str(gun.size) in ranges.get(gun.weapon, ())]
    weapons = wishes.weapon or usual or list(rules.tables(DirtsideTables).launchers)
    mounts = dict.fromkeys(mount for name in weapons for mount in _mounts(name, rules))
    counts = "the chits that count" if uses_chits(rules) else "the validity (impact/armour)"
    key = (
        f"Each band shows {counts} against a vehicle with no special protection, and then the shift to the firer's die."
    )
    return Ruler("in", [_lane(mount, rules) for mount in mounts], key)


def _mounts(given: str, rules: Rules) -> list[Mount]:
    """A gun with no size stands for all its sizes."""
    tables = rules.tables(DirtsideTables)
    written = read_mount(given, tables.validity)
    mount = Mount(written.weapon, written.size)
    if mount.weapon in tables.launchers and mount.size:
        raise InputError(f"weapon: the {mount.weapon} comes in one size only. Leave size {mount.size} out.")
    if mount.weapon in tables.launchers or mount.size is not None:
        return [mount]
    if not tables.ranges.get(mount.weapon):
        raise InputError(
            f"weapon: the range table has no ranges for the {mount.weapon}. A house rule can give it some."
        )
    return [Mount(mount.weapon, int(size)) for size in tables.ranges[mount.weapon]]


def _lane(mount: Mount, rules: Rules) -> Lane:
    tables, label = rules.tables(DirtsideTables), mount.label
    if launcher := tables.launchers.get(mount.weapon):
        return Lane(label, [Stretch(launcher.reach, (validity_at(mount.weapon, BANDS[0], rules),))])
    stretches = []
    for band, edge in zip(BANDS, band_edges(mount.weapon, mount.size or 0, rules), strict=False):
        validity = validity_at(mount.weapon, band, rules)
        stretches.append(
            Stretch(edge, (f"{band} {validity}, die {signed(tables.aim[band])}", f"{band} {validity}", validity))
        )
    return Lane(label, stretches)


def _sheet(rules: Rules, wishes: Wishes) -> list[Spread]:
    scale = f"1 inch is {number(rules.tables(DirtsideTables).metres_to_the_inch)} m"
    vehicles = [to_hit_panel(rules), launchers_panel(rules), damage_panel(rules), validity_panel(rules)]
    return [
        Spread(1, [ranges_panel(rules, Fraction(1), f"inches ({scale})")]),
        Spread(2, [*vehicles, _at_infantry(rules), _firefight(rules), _artillery(rules)]),
    ]


PAPER = Paper(_sheet, _ruler, lambda rules, wishes: [markers(_MARKERS)], takes={"ruler": ["weapon"]})
