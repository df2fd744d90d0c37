"""Fire at vehicles, which is Dirtside's shot on a longer tape."""

from collections.abc import Sequence
from typing import Annotated

from firelane.dice.steps import Dice, Die, Throw, bind
from firelane.dice.trace import Working
from firelane.games.dirtside import shot as dirtside
from firelane.games.dirtside.hit import size_of
from firelane.games.dirtside.mounts import WeaponChoice, unpacked
from firelane.games.dirtside.tables import BANDS, DirtsideTables
from firelane.games.stargrunt import ranges
from firelane.games.stargrunt.spellings import ReadChoice, read_quality
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE, Scale
from firelane.games.stargrunt.troops import QUALITY
from firelane.kit import labels
from firelane.kit.conditions import adjustments, as_shifts
from firelane.kit.inputs import Length, RefereesModifier
from firelane.kit.procedure import Procedure
from firelane.tables.rules import Rules
from firelane.text.errors import InputError

PORTABLE_MISSILE, ROCKET = "gms-p", "iavr"
HITS_AS = "gms-l"


def _counts_as(rules: Rules) -> dict[str, str]:
    """The guns that Dirtside lacks, such as the gac, each with the one of Dirtside's that it fires as."""
    return {name: row.ranges_as for name, row in rules.tables(StargruntTables).autocannon.items() if row.ranges_as}


def _weapons(rules: Rules) -> list[str]:
    return list(dict.fromkeys([*rules.tables(DirtsideTables).validity, PORTABLE_MISSILE, *_counts_as(rules)]))


class VehicleFire(dirtside.Shot):
    """A Stargrunt weapon fires at a vehicle."""

    weapon: Annotated[str, WeaponChoice("The weapon.", _weapons)]
    range: Annotated[Length, ranges.RANGE]
    quality: Annotated[str | None, ReadChoice("The firer's quality, for an iavr.", QUALITY.choices, read_quality)] = (
        None
    )
    modifier: Annotated[
        int, RefereesModifier("each point makes the signature, ECM or range die one size smaller", ranges.MODIFIER.most)
    ] = 0
    condition: Annotated[Sequence[str], ranges.CONDITIONS] = ()
    scale: Scale = USUAL_SCALE


def fire_at_vehicle(fire: VehicleFire, rules: Rules, working: Working) -> Throw[dirtside.ShotHarm]:
    """As in Dirtside, but for the infantry's own gms-p and iavr."""
    fire, launchers = unpacked(fire), rules.tables(DirtsideTables).launchers
    if fire.weapon not in rules.tables(DirtsideTables).validity and (gun := _counts_as(rules).get(fire.weapon)):
        working.note(f"At a vehicle, the {fire.weapon.upper()} counts as the {gun.upper()} of its size.")
        fire = fire.model_copy(update={"weapon": gun})
    at = ranges.dirtside_range(fire.range, TAPES[fire.scale], rules)
    launcher, strikes_as = launchers.get(fire.weapon), fire
    if fire.weapon == PORTABLE_MISSILE:
        own = rules.tables(StargruntTables).gms_p
        changes = {"size": own.size, "chits": own.chits, "reach": own.reach / at.per_inch}
        launcher = launchers[HITS_AS].model_copy(update=changes)
        strikes_as = fire.model_copy(update={"weapon": HITS_AS})
    size_of(fire, launcher)
    if fire.weapon == ROCKET:
        to_hit, band = _aim_rocket(fire, rules, working), BANDS[0]
    else:
        to_hit, band = dirtside.aim(fire, launcher, at, rules, working)
    return dirtside.hit_then_harm(strikes_as, launcher, to_hit, band, rules, working)


def _aim_rocket(fire: VehicleFire, rules: Rules, working: Working) -> Throw[int]:
    """The quality die or the rocket's own must beat one range die, which only the referee's modifier shifts."""
    tables = rules.tables(StargruntTables)
    if fire.quality is None:
        raise InputError(f"quality is missing. An IAVR needs the firer's quality: {', '.join(tables.quality)}.")
    firers = [Die(tables.quality[fire.quality], "quality"), Die(tables.support_weapons[ROCKET].die, "IAVR")]
    text = f"d{firers[0].sides} (quality) or d{firers[1].sides} (IAVR) beats the range die"
    working.show(labels.TO_HIT, firers, text=text)
    unshifted = ranges.die_for_band(fire.range, firers[0].sides, TAPES[fire.scale], rules)
    against = ranges.range_die(*unshifted, as_shifts(adjustments(fire, rules)), working)
    working.need("either of the firer's dice must beat the range die", *[die.label for die in (*firers, against)])
    return bind(_roll_rocket, (*firers, against))


def _roll_rocket(handful: tuple[Die, ...], dice: Dice) -> int:
    return dice.handful(handful, lambda first, second, mark: int(max(first, second) > mark))


VEHICLE_FIRE = Procedure(
    name="vehicle-fire",
    summary="Fire at a vehicle, by Dirtside's rules. Each of Dirtside's inches is 10 cm.",
    situation=VehicleFire,
    outcome=dirtside.ShotHarm,
    rule=fire_at_vehicle,
    headline=dirtside.shot_headline,
    in_words=dirtside.shot_in_words,
    example={"weapon": "gms-p", "range": 90, "armour": 2, "aspect": "side"},
)
