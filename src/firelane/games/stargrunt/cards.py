"""A Stargrunt unit's card."""

from collections.abc import Sequence
from fractions import Fraction

from firelane.games.dirtside import cards as dirtside
from firelane.games.dirtside.mounts import Mount
from firelane.games.dirtside.vehicles import reaches
from firelane.games.stargrunt.arms import APSW, Stand, Vehicle, ranged_as
from firelane.games.stargrunt.consequences import CONFIDENCE
from firelane.games.stargrunt.fire import Fire
from firelane.games.stargrunt.heavy_weapons import Shell
from firelane.games.stargrunt.paper.measures import whole_move
from firelane.games.stargrunt.referee.movement import troop_type
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import TAPES
from firelane.games.stargrunt.units import VEHICLE_COVER, Troops
from firelane.games.stargrunt.vehicle_fire import PORTABLE_MISSILE, ROCKET
from firelane.kit import labels
from firelane.kit.cards import Cards, Figures, Firing, amounts, facts
from firelane.kit.paper import Block, Boxes, Text, die, once_each
from firelane.kit.units import Attack
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.origin import bare
from firelane.text.words import count_of, number, spoken

_IMPACTS = (labels.IMPACT, labels.MINOR_IMPACT, labels.MAJOR_IMPACT)
_USUAL_SHIFTS = {"in-position": "in position", "moved": "moved over half", "sustained": "sustained fire"}


def _own(troops: Troops, rules: Rules) -> list[Block]:
    tables = rules.tables(StargruntTables)
    command = facts(
        f"{die(tables.quality[troops.quality])}, leadership {troops.leadership}",
        f"{troops.motivation} motivation",
        troops.reports_to and f"reports to {troops.reports_to}",
        troops.detached_from and f"detached from {troops.detached_from}",
        troops.close_combat and "close-combat weapons",
    )
    stands = "; ".join(
        count_of(stand.men, "man", "men")
        + f" with {' + '.join(stand.support)}" * bool(stand.support)
        + " (leader)" * (not place)
        for place, stand in enumerate(troops.stands)
    )
    return [Text(command, "Quality"), *([Text(stands, "Stands")] if stands else [])]


def _moving(troops: Troops, rules: Rules) -> str:
    """A squad's combat move, or a vehicle's move in the terrain that slows it."""
    tables = rules.tables(StargruntTables)
    if not troops.vehicle:
        return f"combat move {tables.troops[troop_type(UnitState.muster(troops))].combat_move}"
    if (mobility := troops.vehicle.mobility) not in tables.base_move:
        return ""
    base = tables.base_move[mobility] if troops.move is None else Distance.read(troops.move, "cm").amount
    moves: dict[str, list[str]] = {}
    for terrain, costs in tables.terrain.items():
        if (cost := costs.get(mobility)) != 1:
            moves.setdefault(whole_move(base, cost) or "none", []).append(spoken(terrain))
    return "; ".join(f"{move} in {', '.join(kinds)}" for move, kinds in moves.items())


def _ticks(troops: Troops, rules: Rules) -> list[Boxes]:
    men = [str(stand.men) for stand in troops.stands]
    return [
        Boxes("State", dirtside.VEHICLE_STATES) if troops.vehicle else Boxes("Stands", men),
        Boxes("Confidence", [level[:2].upper() for level in CONFIDENCE]),
        Boxes("Suppressed", [""] * rules.tables(StargruntTables).game.most_suppression),
    ]


def _kind(troops: Troops) -> str:
    if troops.vehicle:
        return facts(f"armour {troops.vehicle.armour}", *troops.vehicle.defences())
    return spoken(troops.armour) + " armour" * troops.armour[-1].isdigit()


def _base(troops: Troops) -> Troops:
    return troops.model_copy(update={"cover": "open", "in_position": False})


def _start(troops: Troops) -> str:
    return facts(troops.cover != "open" and f"{troops.cover} cover", troops.in_position and "in position")


def _examples(troops: Troops) -> list[Troops]:
    """A squad in the usual armour, and a plain vehicle."""
    target = Troops(side=troops.side, name="Target", quality=troops.quality)
    stands = (Stand(men=4, small_arm="advanced-rifle"),) * 2
    vehicle = Vehicle(armour=dirtside.EXAMPLE_ARMOUR)
    return [target.model_copy(update={"stands": stands}), target.model_copy(update={"vehicle": vehicle})]


def _modifiers(troops: Troops, rules: Rules) -> str:
    tables, lines = rules.tables(StargruntTables), []
    mounts = troops.vehicle.mounts if troops.vehicle else []
    launchers = any(weapon in (PORTABLE_MISSILE, ROCKET) for stand in troops.stands for weapon in stand.support)
    if troops.stands or any(mount.size or mount.weapon == APSW for mount in mounts):
        covers = {f"{name} cover": row for name, row in tables.cover.items()}
        shifts = {name: row.range_die for name, row in covers.items()}
        shifts |= {words: tables.range_shifts[name] for name, words in _USUAL_SHIFTS.items()}
        armour = amounts({name: row.armour for name, row in tables.cover.items()})
        lines.append(
            f"range die: {amounts(shifts)}; there is no shot past d12" + f". Armour die: {armour}" * bool(armour)
        )
    if launchers or any(mount.weapon != APSW for mount in mounts):
        guns = any(mount.size for mount in mounts)
        lines.append(f"At vehicles: {dirtside.at_vehicles(rules, VEHICLE_COVER, gun=guns)}")
    return ". ".join(lines) + "." * bool(lines)


def _firing(troops: Troops, enemy: Troops, rules: Rules) -> list[Firing]:
    firing = []
    for place, attack in enumerate(troops.attacks(enemy, 0, rules)):
        # Some small arms drop out past the first band, so each band's attack is asked for afresh.
        ends = _band_ends(troops, enemy, attack, rules.traced())
        afar = {number(end): troops.attacks(enemy, bare(end), rules) for end in ends}
        weapon = "Small arms" if not (troops.vehicle or enemy.vehicle) else attack.weapon
        bands = {end: attacks[place] for end, attacks in afar.items() if attacks}
        if isinstance(attack.situation, Shell):  # enemies of one kind may have stands of several widths
            stands = rules.tables(StargruntTables).stands
            weapon += f" at a stand of {stands.most_figures} figures"
            widest = stands.most_figures * stands.frontage_a_figure
            bands = {end: shell.changed(frontage=widest) for end, shell in bands.items()}
        firing.append(
            Firing(weapon, bands, _sources(troops, rules.traced()) if isinstance(attack.situation, Fire) else {})
        )
    return firing


def _sources(troops: Troops, traced: Rules) -> dict[str, object]:
    """A volley takes its dice as inputs, so the working cannot tell which of them come from house rules."""
    saw = traced.tables(StargruntTables).support_weapons["saw"]
    dice, impact = (not troops.vehicle and troops.firepower(0, traced)) or (saw.die, saw.impact)
    return {"fire": dice, "impact": impact}


def _band_ends(troops: Troops, enemy: Troops, attack: Attack, rules: Rules) -> Sequence[Fraction | int]:
    tables, situation = rules.tables(StargruntTables), attack.situation
    weapon, size = getattr(situation, "weapon", ""), getattr(situation, "size", None)
    if isinstance(situation, Fire) or weapon == ROCKET:
        band = tables.volley.apsw_band if getattr(situation, "band_size", None) else tables.quality[troops.quality]
        return [band * int(n) for n in tables.range_dice]
    if weapon == PORTABLE_MISSILE:
        return [tables.gms_p.reach]
    inches = reaches(Mount(ranged_as(weapon, rules) or weapon, size), rules)
    ends = [end * tables.scale.cm_to_the_dirtside_inch for end in inches]
    return ends if enemy.vehicle else [ends[0] / 2, *ends]


def _rolls(figures: Figures) -> dict[str, str]:
    firers = figures.get(labels.SQUADS_DICE) or figures.get(labels.GUNS_DICE)
    against = {"range die": die(figures[labels.RANGE_DIE].value.sides)} if labels.RANGE_DIE in figures else {}
    if firers is None:
        rocket = {"fire": ", ".join(die(one.sides) for one in figures[labels.TO_HIT].value)} if against else {}
        return rocket | against | dirtside.rolls(figures)
    impacts = " / ".join(format(figures[label].value) for label in _IMPACTS if label in figures)
    armour = die(figures[labels.ARMOUR].value.sides)
    return {"fire": ", ".join(map(format, firers.value)), **against, "impact": f"{impacts} v {armour}"}


def _wishes(units: Sequence[Troops], rules: Rules) -> dict[str, list[str]]:
    present = {troops.quality for troops in units}
    return {"quality": once_each(name for name in rules.tables(StargruntTables).quality if name in present)}


def _left(squad: UnitState) -> str:
    return facts(f"{squad.listed.motivation} motivation", squad.stands and f"stands {squad.stands_in_words()}")


def _key(unit: str) -> str:
    levels = ", ".join(f"{level[:2].upper()} {level}" for level in CONFIDENCE)
    return f"Ranges are in {unit}, and the fire dice include the quality die. {levels}. {dirtside.KEY}"


KEY = _key("cm (inches with 25 mm figures)")
_KEY_BY_SCALE = {scale: _key(tape.plural) for scale, tape in TAPES.items()}
CARDS = Cards(
    _own,
    _kind,
    _firing,
    _rolls,
    KEY,
    _wishes,
    _left,
    key_by_scale=_KEY_BY_SCALE,
    ticks=_ticks,
    base=_base,
    start=_start,
    modifiers=_modifiers,
    moving=_moving,
    own_rolls=("fire", "range die", dirtside.TO_HIT),
    examples=_examples,
)
