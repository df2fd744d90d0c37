"""The shape of Large Scale Stargrunt's tables."""

from fractions import Fraction
from typing import Annotated

from firelane.kit.conditions import DieConditions
from firelane.kit.map.tables import Ground, MapFigures
from firelane.tables.cells import (
    AddedDice,
    Amount,
    Cell,
    Flag,
    LadderDie,
    Positive,
    Row,
    Shift,
    read_positive,
    whole,
    written,
)
from firelane.tables.printed import Tables
from firelane.text.numbers import read_whole


def _read_cost(given: object) -> Fraction | None:
    return None if given in ("X", "x") else read_positive(given)


def _read_threat(given: object) -> int | None:
    return None if given in ("X", "x") else read_whole(given, -10, 10)


Threat = Annotated[int | None, Cell(_read_threat, lambda threat: "X" if threat is None else threat)]
Few = Annotated[int, whole(1, 12)]


class Scale(Row):
    metres_to_the_cm: Positive
    cm_to_the_dirtside_inch: Positive


class SmallArm(Row):
    firepower: Positive
    impact: LadderDie
    first_band_only: Flag = False


class SupportWeapon(Row):
    die: LadderDie
    impact: LadderDie


class Stands(Row):
    men_to_a_figure: Few
    most_figures: Few
    frontage_a_figure: Positive
    depth: Positive


class Cover(Row):
    range_die: Shift
    armour: Shift


class VolleyLimits(Row):
    most_checks: Annotated[int, whole(0, 12)]
    apsw_band: Positive


class Shells(Row):
    impact: LadderDie
    deviation: LadderDie


class AutocannonRow(Row):
    minor: LadderDie
    major: LadderDie | None = None  # blank for a beam, which has no rate of fire
    dice_a_size: Few = 1
    ranges_as: str | None = None


class PortableMissile(Row):
    reach: Positive
    size: Few
    chits: Few


class CloseCombatShifts(Row):
    attacking: Shift
    cc_weapons: Shift
    cover: Shift
    suppressed: Shift
    suppressed_at: Few
    second_die: Shift


class CommsShifts(Row):
    skipped_level: Shift
    moved: Shift


class Troops(Row):
    move: Positive
    combat_move: AddedDice


class Overwatch(Row):
    widening: Positive


class GameFigures(Row):
    most_suppression: Annotated[int, whole(1, 3)]
    unrolled_comms: Positive
    detachment_reach: Positive
    leader_worse_to: Annotated[int, whole(0, 6)]
    leader_same_to: Annotated[int, whole(0, 6)]


class OnAMap(MapFigures):
    usual_mobility: str


class GroundAsTerrain(Ground):
    terrain: str | None = None


class StargruntTables(Tables):
    abbreviations = frozenset({"apsw", "gac", "gev", "hel", "iavr", "rfac", "saw"})

    scale: Scale
    quality: dict[str, LadderDie]
    armour: dict[str, LadderDie]
    fire_control: dict[str, LadderDie]
    small_arms: dict[str, SmallArm]
    support_weapons: dict[str, SupportWeapon]
    stands: Stands
    range_dice: dict[str, LadderDie]
    cover: dict[str, Cover]
    range_shifts: dict[str, Shift]
    volley: VolleyLimits
    vehicle_bands: dict[str, LadderDie]
    shells: Shells
    autocannon: dict[str, AutocannonRow]
    gms_p: PortableMissile
    close_combat: CloseCombatShifts
    comms: CommsShifts
    troops: dict[str, Troops]
    overwatch: Overwatch
    overwatch_example: dict[str, Amount]
    base_move: dict[str, Positive]
    terrain: dict[str, dict[str, Annotated[Fraction | None, Cell(_read_cost, lambda cost: written(cost) or "X")]]]
    threats: dict[str, dict[str, Threat]]
    lost_friends: dict[str, Shift]
    reactions: dict[str, Shift]
    game: GameFigures
    conditions: DieConditions
    map: OnAMap
    ground: dict[str, GroundAsTerrain]
