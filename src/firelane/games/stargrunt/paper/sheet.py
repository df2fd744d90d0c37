"""Stargrunt's sheet: squads and the running of a game on one page, and vehicles on the other."""

from fractions import Fraction

from firelane.dice.ladder import LADDER
from firelane.dice.notation import dice_of
from firelane.games.dirtside import paper as dirtside
from firelane.games.dirtside.rulings import IAVR_SIZE
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.stargrunt.consequences import (
    ACTIONS,
    CONFIDENCE,
    DETACHMENT_ACTIONS,
    LEAST_THREAT_OF_A_CHARGE,
    THREAT_TO_REMOVE_A_MARKER,
)
from firelane.games.stargrunt.heavy_weapons import DIRECTION
from firelane.games.stargrunt.moves import lane_widening
from firelane.games.stargrunt.paper.measures import shell_sizes, unit_of, whole_move
from firelane.games.stargrunt.referee.inputs import SINGLE, WHOLE
from firelane.games.stargrunt.rulings import (
    ASSAULT_THREAT,
    COVER_SHIFT,
    HEAVY_IMPACT,
    HITS,
    KILL_CHECKS,
    LONE_DEFENDER,
    MELEE,
    OVERWATCH_WIDTH,
)
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.units import MOTIVATIONS
from firelane.games.stargrunt.vehicle_fire import HITS_AS, ROCKET
from firelane.kit.paper import BLANK, Chart, Panel, Spread, Steps, Text, Wishes, by_name, cite, die, named, signed
from firelane.tables.rules import Rules
from firelane.text.words import count_of, listed, number, sentence, spoken

_SHIFTS = {
    "in-position": "target in position",
    "sustained": "sustained fire",
    "follow-up": "overwatch, after its first target",
    "dangerous-space": "dangerous space",
    "moved": "firer used over half its move",
}
_CAUSES = {
    "first-suppression": "First suppression",
    "check": "A hit's impact beats its armour",
    "heavy-losses": "One volley removes over half its stands",
    "leader-lost": "The leader's stand is lost",
}


def sheet(rules: Rules, wishes: Wishes) -> list[Spread]:
    tables, unit = rules.tables(StargruntTables), unit_of(wishes)
    squads = [_weapons(tables), _fire(rules), _range(tables, unit), _special_fire(rules, unit)]
    game = [_turn(rules, unit), _nerve(rules), _assault(rules, unit), _launchers(rules, unit)]
    at_vehicles = [dirtside.to_hit_panel(rules), dirtside.damage_panel(rules), dirtside.validity_panel(rules)]
    return [
        Spread(2, [*squads, *game]),
        Spread(1, [_moves(tables, unit)], overleaf=True),
        Spread(1, [dirtside.ranges_panel(rules, tables.scale.cm_to_the_dirtside_inch, unit)]),
        Spread(2, [_at_infantry(rules, unit), *at_vehicles]),
    ]


def _fire(rules: Rules) -> Panel:
    tables = rules.tables(StargruntTables)
    rounding = (
        "rounded up"
        if rules.option(HITS) == "round-up"
        else "rounded down. Roll the range die again: a roll at or under the remainder adds a hit"
    )
    past = "shift the impact die down instead" if rules.option(COVER_SHIFT) == "open" else "are lost"
    killing = "also" if rules.option(KILL_CHECKS) == "yes" else "instead"
    covers = by_name({name: row.armour for name, row in tables.cover.items() if row.armour}, signed)
    steps = [
        "The firers roll each squad's dice and one quality die (their average quality, rounded down). The target "
        "rolls the range die.",
        "If one die beats the range die, that is a minor success. Two or more make a major success. Either one "
        "suppresses the target.",
        "On a major success, add up the dice that beat the range die, and divide by its number of sides. That is the "
        f"number of hits, {rounding}. {cite(HITS)}",
        f"For each hit, roll the impact die against the armour die. Cover shifts the armour die: {covers}. Shifts "
        f"past d12 {past}. {cite(COVER_SHIFT)}",
        f"If the impact is higher, the target tests confidence (at most {tables.volley.most_checks} tests a volley). "
        f"If it is more than double, the target {killing} loses a stand of its owner's choice. {cite(KILL_CHECKS)}",
    ]
    ladder = (
        f"Each shift changes a die by one size: {', '.join(map(die, LADDER))}. To beat a number, roll higher than it."
    )
    return Panel("Firing at infantry", [Text(ladder), Steps(steps), Text(f"{by_name(tables.armour, die)}.", "Armour:")])


def _range(tables: StargruntTables, unit: str) -> Panel:
    def row(name: str, size: int | Fraction) -> list[str]:
        return [name, *(number(int(band) * size) for band in tables.range_dice)]

    rows = [row(f"{named(name)}, {die(sides)}", sides) for name, sides in tables.quality.items()]
    chart = Chart(["Quality", *map(die, tables.range_dice.values())], [*rows, row("APSW", tables.volley.apsw_band)])
    shifts = {f"{spoken(name)} cover": cover.range_die for name, cover in tables.cover.items() if cover.range_die}
    shifts |= {_SHIFTS.get(name, name): shift for name, shift in tables.range_shifts.items()}
    shifted = Chart(["Shift", "by"], [[sentence(why), signed(shift)] for why, shift in shifts.items()], abreast=2)
    note = Text(
        "If the die would shift past d12, there is no shot. Fire is sustained if the firers stand still and fire at "
        "last turn's target."
    )
    return Panel(f"The range die, for ranges up to these ({unit})", [chart, shifted, note])


def _weapons(tables: StargruntTables) -> Panel:
    rows = [
        [named(name) + ("*" if arm.first_band_only else ""), number(arm.firepower), die(arm.impact)]
        for name, arm in tables.small_arms.items()
    ]
    rule = (
        "Multiply the small arm's firepower (FP) by the men firing it, and round up to a die size (d12 at most). "
        "Each support weapon adds its own die. Hits use the small arm's impact die. A weapon marked * reaches only "
        "the first range band."
    )
    support = [
        [named(name, "saw", "iavr"), die(weapon.die), die(weapon.impact)]
        for name, weapon in tables.support_weapons.items()
    ]
    charts = [
        Chart(["Small arm", "FP", "Impact"], rows, abreast=2),
        Chart(["Support", "Die", "Impact"], support, abreast=2),
    ]
    return Panel("A squad's dice", [Text(rule, "Firepower dice."), *charts])


def _special_fire(rules: Rules, unit: str) -> Panel:
    gains = ", ".join(f"{number(lane_widening(Fraction(far), rules), 1)} at {far}" for far in range(10, 61, 10))
    return Panel(
        "Other fire",
        [
            Text(
                "uses the longest range, the worst cover and the most common impact die. The target takes only one "
                "suppression marker.",
                "Combined fire",
            ),
            Text(
                "Every other squad on the line of fire is attacked too. Keep the firers' dice as rolled, and roll a "
                "new range die for each squad.",
                "Dangerous space.",
            ),
            Text(
                "The stands line up and may fire at each enemy that enters their lane, until they move, act or are "
                f"suppressed. The lane starts as wide as their frontage. It is wider by {gains} {unit}. "
                f"{cite(OVERWATCH_WIDTH)}",
                "Overwatch.",
            ),
            Text(
                "One squad fires. On a major success, add up all its dice and divide as above, rounding down. Roll "
                "the range die again: a roll at or under the remainder adds a hit. An impact that beats the armour "
                "wounds a man, and more than double kills him.",
                "Standard fire.",
            ),
        ],
    )


def _turn(rules: Rules, unit: str) -> Panel:
    tables = rules.tables(StargruntTables)
    game, reactions = tables.game, tables.reactions
    actions = (
        f"The sides take turns to activate a unit, which declares {count_of(ACTIONS, 'action')}: "
        f"{listed(map(spoken, SINGLE))}. It may fire only once. {named(listed(WHOLE, 'and'))} each take both actions."
    )
    moves = "; ".join(
        f"{spoken(name)} {number(row.move)}, or {row.combat_move} as a combat move"
        for name, row in tables.troops.items()
    )
    comms = (
        f"The caller rolls its quality die, shifted {signed(tables.comms.skipped_level)} for each level of command "
        f"skipped. It must beat the worst leadership of the units on the call ({signed(tables.comms.moved)} if the "
        "caller used over half its move). The call fails if a jammer rolls higher. Within "
        f"{number(game.unrolled_comms)} {unit}, no roll is needed. One call can activate all of a commander's direct "
        "subordinates, and they may combine their fire."
    )
    detachments = (
        f"stay within {number(game.detachment_reach)} {unit} of their parent unit, and have "
        f"{count_of(DETACHMENT_ACTIONS, 'action')}. They take the parent's tests too if they can see it. All their "
        f"tests are at {signed(reactions['detachment'])} threat."
    )
    return Panel(
        "The turn",
        [
            Text(actions),
            Text(f"{moves}.", f"Moves, in {unit}:"),
            Text(comms, "Comms."),
            Text(detachments, "Detachments"),
        ],
    )


def _nerve(rules: Rules) -> Panel:
    tables = rules.tables(StargruntTables)
    game, reactions, friends = tables.game, tables.reactions, tables.lost_friends
    tests = (
        "To pass, the quality die must beat leadership plus threat. A unit that fails a confidence test drops one "
        f"level, or two if it rolled half that total or less. The levels are {', '.join(CONFIDENCE)}."
    )
    threats = [
        [
            _CAUSES.get(cause, named(cause)),
            *(BLANK if row[motive] is None else str(row[motive]) for motive in MOTIVATIONS),
        ]
        for cause, row in tables.threats.items()
    ]
    lost = (
        f"A unit that sees it tests confidence. The threat is {signed(friends['platoon-commander'])} for its platoon "
        f"commander, {signed(friends['own-platoon'])} for a unit of its platoon, and "
        f"{signed(friends['other-friend'])} for any other. If it did not see the loss of its commander or a unit of "
        f"its platoon, it tests at {signed(friends['out-of-sight'])} when it next activates."
    )
    levels = (
        f"must pass a reaction test at {signed(reactions['leave-cover'])} to leave cover. A broken unit seeks cover, "
        "and fires only if fired on since it last acted. A routed unit withdraws. To rally a unit one level, a "
        "commander calls it, and it must then beat the sum of their two leaderships."
    )
    suppressed = (
        "may only observe, make a call, reorganise in cover, or take a reaction test at threat "
        f"{THREAT_TO_REMOVE_A_MARKER} to remove a marker. It can have up to {game.most_suppression} markers."
    )
    position = (
        f"Take a reaction test, at threat {signed(reactions['position-in-cover'])} in cover or "
        f"{signed(reactions['position-in-the-open'])} in the open."
    )
    leader = (
        "The unit takes a suppression marker and rolls a d6. The new leader is one step worse on "
        f"{game.leader_worse_to} or less, and one step better on more than {game.leader_same_to}."
    )
    return Panel(
        "Confidence and reaction tests",
        [
            Text(tests),
            Chart(["Threat by motivation (use the highest)", *map(named, MOTIVATIONS)], threats),
            Text(lost, "A friend is destroyed."),
            Text(levels, "A shaken unit"),
            Text(suppressed, "A suppressed unit"),
            Text(position, "Going in position."),
            Text(leader, "Leader lost."),
        ],
    )


def _assault(rules: Rules, unit: str) -> Panel:
    tables = rules.tables(StargruntTables)
    shifts, reactions = tables.close_combat, tables.reactions
    charges = ", ".join(
        f"{level} {signed(reactions[key])}" for level in CONFIDENCE if (key := f"charge-{level}") in reactions
    )
    uncovered = "that die gets" if rules.option(LONE_DEFENDER) == "second-die" else "both dice get"
    threat = (
        "its own losses minus the enemy's (at least 0)"
        if rules.option(ASSAULT_THREAT) == "own-losses"
        else "the enemy's losses minus its own"
    )
    again = "at once" if rules.option(MELEE) == "same-turn" else "when either next activates"
    steps = [
        f"The attacker must pass a reaction test, at this threat: {charges}. The defender then tests confidence, and "
        "falls back if it fails. Its threat is the odds against it in stands (at least "
        f"{signed(LEAST_THREAT_OF_A_CHARGE)}; power armour counts double). A broken defender routs.",
        "If the attacker's combat move falls short, the defender may fire. If suppressed, it must first pass a "
        "reaction test at a threat equal to its markers. This fire does not suppress. An attacker that loses stands "
        f"tests at {signed(reactions['each-stand-lost'])} for each, and retires suppressed if it fails.",
        f"Each stand rolls its quality die. Attackers shift it {signed(shifts.attacking)}, and another "
        f"{signed(shifts.cc_weapons)} with close-combat weapons. Defenders shift it {signed(shifts.cover)} in cover "
        f"or in position, {signed(shifts.suppressed)} with {shifts.suppressed_at} or more markers. Power armour rolls "
        f"two dice. Any other lone defender adds a second die, shifted {signed(shifts.second_die)}, and {uncovered} "
        f"no shift for cover. {cite(LONE_DEFENDER)}",
        f"A stand's score is its best die. If one enemy die beats that, it withdraws d6 {unit}. If two do, it is lost.",
        "Both sides test confidence, starting with the one that has lost more stands (the defender on a tie). A "
        f"side's threat is {threat}. {cite(ASSAULT_THREAT)} A side that fails falls back. If both pass, they fight "
        f"again {again}. {cite(MELEE)} To rejoin, a withdrawn stand must pass a test at that threat "
        f"{signed(reactions['rejoin'])}.",
    ]
    return Panel("Close assault", [Steps(steps)])


def _moves(tables: StargruntTables, unit: str) -> Panel:
    rows = [
        [
            named(mobility, "gev"),
            *(whole_move(base, row.get(mobility)) or BLANK for row in tables.terrain.values()),
        ]
        for mobility, base in tables.base_move.items()
    ]
    return Panel(
        f"How far a vehicle moves, in {unit} (rounded down)", [Chart(["Mobility", *map(named, tables.terrain)], rows)]
    )


def _at_infantry(rules: Rules, unit: str) -> Panel:
    tables, sizes = rules.tables(StargruntTables), shell_sizes()
    aim = (
        f"Roll the firer's quality and fire control dice ({by_name(tables.fire_control, die)}) against the range die "
        f"({by_name(tables.vehicle_bands, die)}). Shift the range die for cover and position. Point blank is half of "
        "close range."
    )
    shell = (
        f"A major success lands on target. A minor one lands {die(tables.shells.deviation)} {unit} away: roll a "
        f"d{DIRECTION.sides} for the direction, as on a clock face. The burst's diameter is the gun's size. Each "
        f"stand touched is suppressed and takes a {die(tables.shells.impact)} impact."
    )
    guns = [
        [
            name.upper() + (f" (uses {row.ranges_as.upper()} ranges)" if row.ranges_as else ""),
            die(row.minor),
            dice_of(row.dice_a_size, row.major) if row.major else BLANK,
        ]
        for name, row in tables.autocannon.items()
    ]
    several = (
        "rolled and added"
        if rules.option(HEAVY_IMPACT) == "added"
        else ("rolled as one die, multiplied by their number")
    )
    burst = (
        "Roll a third die, one size smaller than the fire control die. A success suppresses the target and gives one "
        f"hit. Several impact dice are {several}. {cite(HEAVY_IMPACT)} At close range or nearer, the target is "
        f"suppressed even by a miss, and takes a free test at threat {signed(tables.reactions['shed-hail'])} to "
        "remove that marker. A gun with no major impact listed rolls only the usual two dice, suppresses only on a "
        "success, and always uses its minor impact."
    )
    chart = Chart(["Gun", "Minor impact", "Major impact, per size"], guns)
    blocks = [Text(aim), Text(shell, f"Size {sizes[0]} to {sizes[-1]}."), Text(burst, "Smaller guns.")]
    return Panel("Vehicle weapons against infantry", [*blocks, chart])


def _launchers(rules: Rules, unit: str) -> Panel:
    tables = rules.tables(StargruntTables)
    per_inch = tables.scale.cm_to_the_dirtside_inch
    reaches = [
        f"{name.upper()} {number(row.reach * per_inch)} / {dirtside.launcher_size(name, rules)}"
        for name, row in rules.tables(DirtsideTables).launchers.items()
        if name != ROCKET
    ]
    size = tables.gms_p.chits if dirtside.uses_chits(rules) else tables.gms_p.size
    portable = f"GMS-P {number(tables.gms_p.reach)} / {size}, which does damage as a {HITS_AS.upper()}"
    rocket = (
        f"hits if the firer's quality die or a {die(tables.support_weapons[ROCKET].die)} beats the range die. Find "
        "the range die as for a squad's fire, but do not shift it. It counts as size "
        f"{dirtside.launcher_size(ROCKET, rules)}." + ("" if dirtside.uses_chits(rules) else f" {cite(IAVR_SIZE)}")
    )
    return Panel(
        "Missiles and rockets",
        [
            Text(f"{', '.join([*reaches, portable])}.", f"Maximum range in {unit} / weapon size:"),
            dirtside.missile_dice(rules),
            Text(rocket, "An IAVR"),
        ],
    )
