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
    "follow-up": "later overwatch target",
    "dangerous-space": "dangerous space",
    "moved": "firer moved over half",
}
_CAUSES = {
    "first-suppression": "First suppression",
    "check": "A hit beats the armour",
    "heavy-losses": "A volley takes over half its stands",
    "leader-lost": "The leader's stand is lost",
}


def sheet(rules: Rules, wishes: Wishes) -> list[Spread]:
    tables, unit = rules.tables(StargruntTables), unit_of(wishes)
    squads = [_weapons(tables), _fire(rules), _range(tables, unit), _special_fire(rules, unit)]
    game = [_turn(rules, unit), _nerve(rules), _assault(rules, unit)]
    vehicles = [_at_infantry(rules, unit), _launchers(rules, unit), dirtside.to_hit_panel(rules)]
    return [
        Spread(2, [*squads, *game]),
        Spread(1, [_moves(tables, unit)]),
        Spread(1, [dirtside.ranges_panel(rules, tables.scale.cm_to_the_dirtside_inch, unit)], overleaf=True),
        Spread(2, [*vehicles, dirtside.damage_panel(rules), dirtside.validity_panel(rules)]),
    ]


def _fire(rules: Rules) -> Panel:
    tables = rules.tables(StargruntTables)
    rounding = (
        "rounding up"
        if rules.option(HITS) == "round-up"
        else "rounding down; a fresh range die at or under the remainder is one more"
    )
    past = "shift the impact down" if rules.option(COVER_SHIFT) == "open" else "are lost"
    killing = "also" if rules.option(KILL_CHECKS) == "yes" else "instead"
    covers = by_name({name: row.armour for name, row in tables.cover.items() if row.armour}, signed)
    steps = [
        "Roll every firing squad's dice and one quality die (the mean, rounded down) against the range die.",
        "One die that beats it is a minor success, and two or more a major. Either suppresses.",
        f"On a major success, add the dice that beat it and divide by the range die's sides for hits, {rounding}. "
        f"{cite(HITS)}",
        f"Each hit rolls impact against armour. Cover shifts the armour: {covers}. Steps past d12 {past}. "
        f"{cite(COVER_SHIFT)}",
        f"A higher impact forces a confidence test, at most {tables.volley.most_checks} a volley. Over twice the "
        f"armour, it {killing} removes a stand of the defender's choice. {cite(KILL_CHECKS)}",
    ]
    ladder = f"A shift moves along {', '.join(map(die, LADDER))}. To beat is to roll higher."
    return Panel("Squads fire", [Text(ladder), Steps(steps), Text(f"{by_name(tables.armour, die)}.", "Armour:")])


def _range(tables: StargruntTables, unit: str) -> Panel:
    def row(name: str, size: int | Fraction) -> list[str]:
        return [name, *(number(int(band) * size) for band in tables.range_dice)]

    rows = [row(f"{named(name)}, {die(sides)}", sides) for name, sides in tables.quality.items()]
    chart = Chart(["Quality", *map(die, tables.range_dice.values())], [*rows, row("APSW", tables.volley.apsw_band)])
    shifts = {f"{spoken(name)} cover": cover.range_die for name, cover in tables.cover.items() if cover.range_die}
    shifts |= {_SHIFTS.get(name, name): shift for name, shift in tables.range_shifts.items()}
    shifted = Chart(["Shift", "by"], [[sentence(why), signed(shift)] for why, shift in shifts.items()], abreast=2)
    note = Text("Past d12 is no shot. Sustained fire is at last turn's target, without moving.")
    return Panel(f"The range die, and how far it reaches in {unit}", [chart, shifted, note])


def _weapons(tables: StargruntTables) -> Panel:
    rows = [
        [named(name) + ("*" if arm.first_band_only else ""), number(arm.firepower), die(arm.impact)]
        for name, arm in tables.small_arms.items()
    ]
    rule = (
        "is firepower (FP) times the men with small arms, rounded up to a die (d12 at most), "
        "and a die for each support weapon. "
        "Use the small arm's impact. A star is first band only."
    )
    support = [
        [named(name, "saw", "iavr"), die(weapon.die), die(weapon.impact)]
        for name, weapon in tables.support_weapons.items()
    ]
    charts = [
        Chart(["Small arm", "FP", "Impact"], rows, abreast=2),
        Chart(["Support", "Die", "Impact"], support, abreast=2),
    ]
    return Panel("A squad's dice", [Text(rule, "A squad's fire"), *charts])


def _special_fire(rules: Rules, unit: str) -> Panel:
    gains = ", ".join(f"{number(lane_widening(Fraction(far), rules), 1)} at {far}" for far in range(10, 61, 10))
    return Panel(
        "Other fire",
        [
            Text(
                "uses the longest range, the worst cover and the commonest impact, and gives one marker.",
                "Combined fire",
            ),
            Text(
                "Every other squad on the line of fire meets the same faces, with a fresh range die of its own.",
                "Dangerous space.",
            ),
            Text(
                "The stands line up and may fire at each enemy that enters their lane, until they move, act or are "
                f"suppressed. It is as wide as their frontage, plus {gains} {unit}. {cite(OVERWATCH_WIDTH)}",
                "Overwatch.",
            ),
            Text(
                "For one squad, add all its dice on a major success, and roll for the remainder. "
                "A higher impact wounds a man, and over twice kills him.",
                "Standard fire.",
            ),
        ],
    )


def _turn(rules: Rules, unit: str) -> Panel:
    tables = rules.tables(StargruntTables)
    game, reactions = tables.game, tables.reactions
    actions = (
        f"The sides take turns to activate a unit, which declares {count_of(ACTIONS, 'action')}: "
        f"{listed(map(spoken, SINGLE))}. It fires only once. {named(listed(WHOLE, 'and'))} take both."
    )
    moves = "; ".join(
        f"{spoken(name)} {number(row.move)}, or {row.combat_move} as a combat move"
        for name, row in tables.troops.items()
    )
    comms = (
        "The quality die must beat the worst leadership on the call "
        f"({signed(tables.comms.moved)} if it moved over half), "
        f"shifted {signed(tables.comms.skipped_level)} for each level "
        "of command skipped, and not be beaten by a jammer. "
        f"Within {number(game.unrolled_comms)} {unit} it needs no roll. "
        "One call can activate all of a commander's own subordinates, who may fire as one."
    )
    detachments = (
        f"stay within {number(game.detachment_reach)} {unit} of their parent, "
        f"have {count_of(DETACHMENT_ACTIONS, 'action')}, share its tests when in sight, and test at "
        f"{signed(reactions['detachment'])}."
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
        "The quality die must beat leadership plus threat. A failed confidence test drops a level, "
        f"or two on half that or less: {', '.join(CONFIDENCE)}."
    )
    threats = [
        [
            _CAUSES.get(cause, named(cause)),
            *(BLANK if row[motive] is None else str(row[motive]) for motive in MOTIVATIONS),
        ]
        for cause, row in tables.threats.items()
    ]
    lost = (
        f"In sight: its platoon commander {signed(friends['platoon-commander'])}, its platoon "
        f"{signed(friends['own-platoon'])}, any other {signed(friends['other-friend'])}. Out of sight, its platoon or "
        f"commander {signed(friends['out-of-sight'])}, when it next activates."
    )
    levels = (
        f"needs a reaction test at {signed(reactions['leave-cover'])} to leave cover. Broken seeks cover, "
        "and fires only if fired on since it last acted. Routed withdraws. "
        "To rally a level, call the unit, then beat both leaderships added."
    )
    suppressed = (
        f"(at most {game.most_suppression} markers), a unit may only observe, call, reorganise in cover, "
        f"or test at {THREAT_TO_REMOVE_A_MARKER} to remove one."
    )
    position = (
        f"Test at {signed(reactions['position-in-cover'])} in cover, "
        f"{signed(reactions['position-in-the-open'])} in the open."
    )
    leader = (
        f"Take a marker and roll d6: on {game.leader_worse_to} or less the new one is a step worse, "
        f"and over {game.leader_same_to} a step better."
    )
    return Panel(
        "Confidence and reaction tests",
        [
            Text(tests),
            Chart(["Highest threat, by motivation", *map(named, MOTIVATIONS)], threats),
            Text(lost, "A friend is destroyed."),
            Text(levels, "Shaken"),
            Text(suppressed, "Suppressed"),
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
        "own losses less the enemy's, at least 0"
        if rules.option(ASSAULT_THREAT) == "own-losses"
        else "the enemy's losses less its own"
    )
    again = "at once" if rules.option(MELEE) == "same-turn" else "at either's next activation"
    steps = [
        f"The attacker takes a reaction test: {charges}. "
        f"The defender tests confidence at the odds in stands (at least {signed(LEAST_THREAT_OF_A_CHARGE)}; "
        "power armour counts double), or falls back. A broken one routs.",
        "If the combat move falls short, the defender may fire (after a test at its markers, if any). That does not "
        f"suppress, but the attacker tests at {signed(reactions['each-stand-lost'])} a stand lost, "
        "or retires suppressed.",
        f"Each stand rolls its quality die, shifted. Attackers: {signed(shifts.attacking)}, and "
        f"{signed(shifts.cc_weapons)} with close-combat weapons. Defenders: {signed(shifts.cover)} in cover or in "
        f"position, {signed(shifts.suppressed)} with {shifts.suppressed_at} or more markers. "
        "Power armour rolls two dice. "
        f"Any other lone defender adds a die at {signed(shifts.second_die)}, and {uncovered} no cover. "
        f"{cite(LONE_DEFENDER)}",
        f"A stand scores its best die. Beaten by one enemy die, it withdraws d6 {unit}; by two, it is lost.",
        f"The side down more stands (the defender on a tie) tests confidence, then the other, at {threat}. "
        f"{cite(ASSAULT_THREAT)} "
        f"One that fails falls back; if both hold, fight on {again}. {cite(MELEE)} A withdrawn stand rejoins "
        f"on a test at that threat {signed(reactions['rejoin'])}.",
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
    return Panel(f"A vehicle's move, in {unit}, rounded down", [Chart(["Mobility", *map(named, tables.terrain)], rows)])


def _at_infantry(rules: Rules, unit: str) -> Panel:
    tables, sizes = rules.tables(StargruntTables), shell_sizes()
    aim = (
        f"Roll quality and fire control ({by_name(tables.fire_control, die)}) against the range die: "
        f"{by_name(tables.vehicle_bands, die)}, shifted for cover and position. Point blank is half of close."
    )
    shell = (
        f"A major success lands where aimed; a minor one {die(tables.shells.deviation)} {unit} off, by a "
        f"d{DIRECTION.sides} clock. The burst is as wide as the size. Each stand touched is suppressed and takes a "
        f"{die(tables.shells.impact)} impact."
    )
    guns = [
        [
            name.upper() + (f", ranged as {row.ranges_as.upper()}" if row.ranges_as else ""),
            die(row.minor),
            dice_of(row.dice_a_size, row.major) if row.major else BLANK,
        ]
        for name, row in tables.autocannon.items()
    ]
    several = "rolled and added" if rules.option(HEAVY_IMPACT) == "added" else "one die times their number"
    burst = (
        "Add the fire control die again, a step down. A success suppresses and gives one impact; several dice are "
        f"{several}. {cite(HEAVY_IMPACT)} At close range or nearer any roll suppresses, and the target tests at "
        f"{signed(tables.reactions['shed-hail'])} to shed it. A gun with a dash rolls no third die, "
        "suppresses only on a success, and always has its minor impact."
    )
    chart = Chart(["Gun", "Minor success", "Major, for each size"], guns)
    blocks = [Text(aim), Text(shell, f"Size {sizes[0]} to {sizes[-1]}."), Text(burst, "Smaller guns.")]
    return Panel("Vehicle weapons at infantry", [*blocks, chart])


def _launchers(rules: Rules, unit: str) -> Panel:
    tables = rules.tables(StargruntTables)
    per_inch = tables.scale.cm_to_the_dirtside_inch
    reaches = [
        f"{name.upper()} {number(row.reach * per_inch)} / {dirtside.launcher_size(name, rules)}"
        for name, row in rules.tables(DirtsideTables).launchers.items()
        if name != ROCKET
    ]
    size = tables.gms_p.chits if dirtside.uses_chits(rules) else tables.gms_p.size
    portable = f"GMS-P {number(tables.gms_p.reach)} / {size}, which strikes as a {HITS_AS.upper()}"
    rocket = (
        f"hits if the firer's quality die or a {die(tables.support_weapons[ROCKET].die)} beats one unshifted range "
        f"die, found as for a squad. It counts as size {dirtside.launcher_size(ROCKET, rules)}."
        + ("" if dirtside.uses_chits(rules) else f" {cite(IAVR_SIZE)}")
    )
    return Panel(
        "Missiles and rockets",
        [
            Text(f"{', '.join([*reaches, portable])}.", f"Reach in {unit} / size:"),
            dirtside.missile_dice(rules),
            Text(rocket, "An IAVR"),
        ],
    )
