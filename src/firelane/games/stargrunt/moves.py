"""Moves and measurements."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, NamedTuple

from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.games.stargrunt.rulings import OVERWATCH_WIDTH
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE, Scale
from firelane.kit.inputs import Choice, Length, Measured, rows
from firelane.kit.procedure import Mean, Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import NoShot
from firelane.text.words import number, spoken


class CombatMove(Situation):
    """A Stargrunt combat move."""

    troops: Annotated[str, Choice("Who moves.", rows(StargruntTables, "troops"))]
    scale: Scale = USUAL_SCALE


class VehicleMove(Situation):
    """A Stargrunt vehicle's move through one kind of terrain."""

    mobility: Annotated[str, Choice("The vehicle's mobility type.", rows(StargruntTables, "base_move"))]
    terrain: Annotated[str, Choice("The terrain.", rows(StargruntTables, "terrain"))] = "open"
    scale: Scale = USUAL_SCALE


class OverwatchLane(Situation):
    """The width of a Stargrunt overwatch lane at some distance."""

    frontage: Annotated[Length, Measured("The total frontage of the stands on overwatch.", "cm")]
    distance: Annotated[Length, Measured("The distance along the lane.", "cm")]
    scale: Scale = USUAL_SCALE


class Dash(NamedTuple):
    distance: int


class Drive(NamedTuple):
    distance: Fraction


class Lane(NamedTuple):
    width: Fraction


def dash(move: CombatMove, rules: Rules, working: Working) -> Throw[Dash]:
    """A fixed part and a rolled part."""
    troops, tape = rules.tables(StargruntTables).troops[move.troops], TAPES[move.scale]
    text = f"{troops.combat_move} {tape.plural}, for {spoken(move.troops)}"
    working.show("Combat move", troops.combat_move, unit=tape.unit, text=text)
    working.show("Normal move", troops.move, unit=tape.unit, text=tape.show(troops.move))
    return lambda dice: Dash(dice.total(troops.combat_move, "move"))


def drive(move: VehicleMove, rules: Rules, working: Working) -> Throw[Drive]:
    """The base move over the terrain's cost."""
    tables, tape = rules.tables(StargruntTables), TAPES[move.scale]
    base, cost = tables.base_move[move.mobility], tables.terrain[move.terrain].get(move.mobility)
    if cost is None:
        raise NoShot(f"a {move.mobility} vehicle cannot move in {spoken(move.terrain)} terrain")
    working.show("Base move", base, unit=tape.unit, text=f"{tape.show(base)}, for {move.mobility}")
    working.show("Divided by", cost, text=f"{number(cost)}, for {spoken(move.terrain)} terrain")
    return lambda dice: Drive(base / cost)


def measure_lane(lane: OverwatchLane, rules: Rules, working: Working) -> Throw[Lane]:
    """The lane starts as wide as the stands, and widens with distance."""
    tape = TAPES[lane.scale]
    frontage, frontage_shown = tape.read(lane.frontage, rules)
    distance, shown = tape.read(lane.distance, rules)
    gained = lane_widening(distance, rules)
    working.show("Frontage", frontage, unit=tape.unit, text=frontage_shown)
    working.show(f"Widening at {shown}", gained, unit=tape.unit, text=f"{tape.show(gained)}, half on each side")
    return lambda dice: Lane(frontage + gained)


def lane_widening(distance: Fraction, rules: Rules) -> Fraction:
    """What a lane has gained in width, on both sides together."""
    tables = rules.tables(StargruntTables)
    if rules.picks(OVERWATCH_WIDTH, "rule"):
        return 2 * tables.overwatch.widening * distance
    stretches = list(pairwise((int(at), gained) for at, gained in tables.overwatch_example.items()))
    (start, low), (end, high) = next((pair for pair in stretches if distance <= pair[1][0]), stretches[-1])
    return low + (distance - start) * (high - low) / (end - start)


COMBAT_MOVE = Procedure(
    name="combat-move",
    summary="How far a combat move goes.",
    situation=CombatMove,
    outcome=Dash,
    rule=dash,
    headline=lambda move: [Mean("distance", TAPES[move.scale].plural)],
    in_words=lambda move, made: TAPES[move.scale].show(made.distance),
    charts=("distance",),
    example={"troops": "infantry"},
)
OVERWATCH_LANE = Procedure(
    name="overwatch-lane",
    summary="How wide an overwatch lane is at some distance.",
    situation=OverwatchLane,
    outcome=Lane,
    rule=measure_lane,
    headline=lambda lane: [Mean("width", f"{TAPES[lane.scale].plural} wide")],
    in_words=lambda lane, measured: f"{number(measured.width, 1)} {TAPES[lane.scale].plural} wide",
    example={"frontage": 6, "distance": 20},
)
VEHICLE_MOVE = Procedure(
    name="vehicle-move",
    summary="How far a vehicle moves through some terrain.",
    situation=VehicleMove,
    outcome=Drive,
    rule=drive,
    headline=lambda move: [Mean("distance", TAPES[move.scale].plural)],
    in_words=lambda move, made: f"{number(made.distance, 1)} {TAPES[move.scale].plural}",
    example={"mobility": "fast-tracked", "terrain": "hills"},
)
