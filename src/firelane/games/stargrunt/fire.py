"""Infantry fire: a large-scale volley, and the parent game's own procedure."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from firelane.dice.ladder import LADDER, read_ladder_die, rung
from firelane.dice.notation import DiceSum
from firelane.dice.steps import Dice, Die, Pool, Throw, bind
from firelane.dice.trace import Working
from firelane.games.stargrunt import effects, ranges
from firelane.games.stargrunt.effects import FOR_A_MAJOR, MAJOR, NONE, SUCCESSES, Effect, Impact, Losses
from firelane.games.stargrunt.rulings import HITS
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE, Scale
from firelane.games.stargrunt.troops import Armour, SquadDice
from firelane.kit import labels
from firelane.kit.conditions import adjustments, as_shifts
from firelane.kit.inputs import Compound, Flag, LadderDie, Length, Measured, Repeated, Whole, rows
from firelane.kit.procedure import Chance, Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import DeferredPick, Rules
from firelane.text.errors import InputError
from firelane.text.limits import MOST_DICE
from firelane.text.origin import derived
from firelane.text.words import count_of, spoken

SQUADS = Repeated(
    Compound(
        "A firing squad's quality and dice, as in regular:d12+d8.",
        rows(StargruntTables, "quality"),
        lambda given, rules: str(SquadDice.read(given, rules)),
        then=":",
        more=[f"d{sides}" for sides in LADDER],
    )
)


class Volley(Situation):
    """The inputs that both kinds of infantry fire share."""

    squad: Annotated[Sequence[str], SQUADS]
    range: Annotated[Length, ranges.RANGE]
    cover: ranges.Cover = "open"
    impact: Annotated[str, LadderDie("The small arm's impact die.")] = "d10"
    armour: Armour = "d6"
    in_position: ranges.InPosition = False
    sustained: Annotated[bool, Flag("The firers have not moved, and fire at last turn's target.")] = False
    moved: Annotated[bool, Flag("The firers moved more than half a move.")] = False
    follow_up: Annotated[bool, Flag("This is overwatch fire at a second or later target.")] = False
    dangerous_space: Annotated[bool, Flag("The target was not aimed at, but is on the line of fire.")] = False
    band_size: Annotated[
        Length | None,
        Measured("The length of each range band, if it is not set by the firers' quality. For an APSW it is 12.", "cm"),
    ] = None
    modifier: Annotated[int, ranges.MODIFIER] = 0
    condition: Annotated[Sequence[str], ranges.CONDITIONS] = ()
    scale: Scale = USUAL_SCALE


class Fire(Volley):
    """Stargrunt squads fire as one at a squad."""

    stands: Annotated[int, Whole("How many stands the target has.", 1, 100)] = 2


class StandardFire(Volley):
    """One Stargrunt squad fires by the parent game's procedure."""


class Casualties(NamedTuple):
    success: effects.Success
    suppressed: bool
    wounds: int
    kills: int


def open_fire(fire: Fire, rules: Rules, working: Working) -> Throw[Effect]:
    """Two dice that beat the range roll are a major success, and the dice that beat it add up to hits."""
    pool = firers_against_range(fire, rules, working)
    strike, losses = _strike(fire, rules, working), Losses.of(fire.stands, rules)
    most_checks = count_of(losses.most_checks, "check")
    working.show("At most", f"{count_of(fire.stands, 'stand')} lost, and {most_checks}")
    return bind(_roll_fire, hits_from(pool, rules), strike, losses)


def hits_from(pool: Pool, rules: Rules) -> Throw[tuple[str, int]]:
    """The success and the hits of a large-scale volley."""
    return bind(_roll_for_hits, pool, rules.deferred(HITS, "round-up"))


def _roll_fire(to_hit: Throw[tuple[str, int]], strike: Throw[str], losses: Losses, dice: Dice) -> Effect:
    success, hits = dice.step(to_hit)
    return Effect(success, success != NONE, *dice.repeat(hits, "hit", strike, losses, (0, 0)))


def standard_fire(fire: StandardFire, rules: Rules, working: Working) -> Throw[Casualties]:
    """All the firer's dice add up to hits, which wound or kill single men."""
    if len(fire.squad) > 1:
        raise InputError(f"squad: standard-fire takes one squad, not {len(fire.squad)}. Use fire to combine them.")
    pool = firers_against_range(fire, rules, working)._replace(add_all=True)
    return bind(_roll_standard_fire, pool, _strike(fire, rules, working))


def _roll_standard_fire(pool: Pool, strike: Throw[str], dice: Dice) -> Casualties:
    success, hits = dice.step(bind(_roll_for_hits, pool, None))
    return Casualties(success, success != NONE, *dice.repeat(hits, "hit", strike, _add_casualty, (0, 0)))


def _add_casualty(so_far: tuple[int, int], hit: str) -> tuple[int, int]:
    wounds, kills = so_far
    return wounds + (hit == effects.BEATEN), kills + (hit == effects.DOUBLED)


def _roll_for_hits(pool: Pool, rounds_up: DeferredPick | None, dice: Dice) -> tuple[str, int]:
    """The success and the hits. A remainder is one more hit if a fresh range die is at or under it."""
    sides = pool.against.sides

    def whole_hits(beating: int, total: int) -> tuple[str, int, int]:
        hits, remainder = divmod(total, sides) if beating == FOR_A_MAJOR else (0, 0)
        if remainder and rounds_up and rounds_up():
            hits, remainder = hits + 1, 0
        return SUCCESSES[beating], hits, remainder

    success, hits, remainder = dice.pool(pool, whole_hits)

    def division() -> str:
        *faces, mark = dice.last(len(pool.dice) + 1)
        added = [face for face in faces if pool.add_all or face > mark]
        over = f", with {remainder} left over" if remainder else ", rounded up" if sum(added) % sides else ""
        total = f"{'+'.join(map(str, added))} = {sum(added)}" if len(added) <= 8 else f"a total of {sum(added)}"
        return f"{total}, divided by {sides} for the d{sides}: {count_of(hits, 'hit')}{over}"

    dice.say(lambda: effects.success_in_words(success, division() if success == MAJOR else ""))
    if not remainder:
        return success, hits
    extra = dice.handful([Die(sides, "remainder")], lambda face: int(face <= remainder))
    dice.say(lambda: f"{'at or under' if extra else 'over'} {remainder}, so {count_of(hits + extra, 'hit')}")
    return success, hits + extra


def firers_against_range(fire: Volley, rules: Rules, working: Working) -> Pool:
    """Every squad's dice and one quality die, against the range die."""
    tables = rules.tables(StargruntTables)
    if fire.sustained and fire.moved:
        raise InputError("sustained and moved cannot go together: sustained fire needs a squad that stood still.")
    squads = [SquadDice.read(squad, rules) for squad in fire.squad]
    firepower = [
        Die(sides, f"squad {n} firepower" if len(squads) > 1 else "firepower")
        for n, squad in enumerate(squads, 1)
        for sides in squad.dice
    ]
    if len(firepower) > MOST_DICE:
        raise InputError(f"squad: {len(firepower):,} dice is past the limit of {MOST_DICE} in a volley. Split it.")

    own_dice = [tables.quality[squad.quality] for squad in squads]
    quality = derived(LADDER[sum(map(rung, own_dice)) // len(squads)], own_dice)
    qualities = dict.fromkeys(squad.quality for squad in squads)
    rolled = DiceSum(tuple(die.sides for die in firepower))
    working.show(
        labels.SQUADS_DICE,
        (rolled, DiceSum((quality,))),
        (str(rolled), "firepower"),
        (f"d{quality}", f"quality: {squads[0].quality if len(qualities) == 1 else 'the mean, rounded down'}"),
        text=count_of(len(firepower) + 1, "die", "dice"),
    )

    tape = TAPES[fire.scale]
    band = quality if fire.band_size is None else ranges.more_than_nothing("band-size", fire.band_size, tape, rules)
    claimed = {
        "sustained": fire.sustained,
        "follow-up": fire.follow_up,
        "dangerous-space": fire.dangerous_space,
        "moved": fire.moved,
    }
    shifts = ranges.target_shifts(fire.cover, fire.in_position, rules)
    shifts += [(tables.range_shifts[name], spoken(name)) for name, applies in claimed.items() if applies]
    shifts += as_shifts(adjustments(fire, rules))
    against = ranges.range_die(*ranges.die_for_band(fire.range, band, tape, rules), shifts, working)
    return effects.against_range([*firepower, Die(quality, "quality")], against, working)


def _strike(fire: Volley, rules: Rules, working: Working) -> Throw[str]:
    armour, steps_down = effects.protected(fire.armour, fire.cover, rules, working)
    return effects.impact_roll(Impact(read_ladder_die(fire.impact)), armour, steps_down, working)


FIRE = Procedure(
    name="fire",
    summary="One squad fires at another, or several combine their fire.",
    situation=Fire,
    outcome=Effect,
    rule=open_fire,
    headline=effects.effect_headline,
    in_words=effects.effect_in_words,
    charts=("success", "stands_lost", "checks"),
    example={"squad": ["regular:d12+d8", "green:d10+d8"], "range": 20, "cover": "soft"},
)
STANDARD_FIRE = Procedure(
    name="standard-fire",
    summary="One squad fires by Stargrunt II's own procedure, for wounds and kills.",
    situation=StandardFire,
    outcome=Casualties,
    rule=standard_fire,
    headline=lambda fire: [
        Chance("suppressed", "to suppress"),
        Chance("wounds>=1 or kills>=1", "to cause a casualty"),
        Chance("kills>=1", "to kill"),
    ],
    in_words=lambda _, fired: effects.success_in_words(
        fired.success,
        "suppressed" if fired.suppressed else "",
        f"{fired.wounds} wounded" if fired.wounds else "",
        f"{fired.kills} killed" if fired.kills else "",
    ),
    charts=("success", "wounds", "kills"),
    example={"squad": ["veteran:d12+d8"], "range": 15},
)
