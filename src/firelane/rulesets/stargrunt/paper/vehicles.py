"""The sheet's panels on vehicles: their moves, their fire at infantry, and Dirtside's rules for fire at them."""

from firelane.core.words import listed, number
from firelane.rulesets.dirtside import paper as dirtside
from firelane.rulesets.dirtside.tables import DirtsideTables
from firelane.rulesets.paper import BLANK, Chart, Panel, Spread, Text, by_name, cite, die, named, signed
from firelane.rulesets.stargrunt.heavy_weapons import DIRECTION
from firelane.rulesets.stargrunt.paper.measures import shell_sizes
from firelane.rulesets.stargrunt.rulings import HEAVY_IMPACT
from firelane.rulesets.stargrunt.tables import StargruntTables
from firelane.rulesets.stargrunt.vehicle_fire import HITS_AS, ROCKET
from firelane.tables.rules import Rules


def spreads(rules: Rules, unit: str) -> list[Spread]:
    per_inch = rules.tables(StargruntTables).scale.cm_to_the_dirtside_inch
    fire = [_at_infantry(rules, unit), dirtside.to_hit_panel(rules), _launchers(rules, unit)]
    return [
        Spread(
            1,
            [_moves(rules.tables(StargruntTables), unit), dirtside.ranges_panel(rules, per_inch, unit)],
            overleaf=True,
        ),
        Spread(2, [*fire, dirtside.damage_panel(rules), dirtside.validity_panel(rules)]),
    ]


def _moves(tables: StargruntTables, unit: str) -> Panel:
    rows = [
        [
            named(mobility, "gev"),
            *(number(base / cost, 1) if (cost := row.get(mobility)) else BLANK for row in tables.terrain.values()),
        ]
        for mobility, base in tables.base_move.items()
    ]
    return Panel(f"A vehicle's move, in {unit}", [Chart(["Mobility", *map(named, tables.terrain)], rows)])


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
    heavy = [
        f"{name.upper()} {die(row.minor)} / {row.dice_a_size if row.dice_a_size > 1 else ''}{die(row.major)}"
        for name, row in tables.autocannon.items()
        if row.major
    ]
    beams = [f"{name.upper()} ({die(row.minor)})" for name, row in tables.autocannon.items() if not row.major]
    ranged = [
        f" {name.upper()} ranges as {row.ranges_as.upper()}."
        for name, row in tables.autocannon.items()
        if row.ranges_as
    ]
    per_size = (
        "rolled and added for each size"
        if rules.option(HEAVY_IMPACT) == "added"
        else "one die, times the dice and the size"
    )
    burst = (
        "Add the fire control die again, one step down. A success suppresses. "
        f"At close range or nearer any roll does, and the target tests at {signed(tables.reactions['shed-hail'])} to "
        "shed it. "
        f"One impact, minor / major: {', '.join(heavy)}; the major is {per_size}. {cite(HEAVY_IMPACT)}{''.join(ranged)}"
    )
    if beams:
        burst += f" {listed(beams, 'and')}: no third die, one impact, and only a success suppresses."
    return Panel(
        "Vehicle weapons at infantry",
        [Text(aim), Text(shell, f"Size {sizes[0]} to {sizes[-1]}."), Text(burst, "Smaller guns.")],
    )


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
        f"(size {dirtside.launcher_size(ROCKET, rules)}) hits if the firer's quality die or a "
        f"{die(tables.support_weapons[ROCKET].die)} beats one unshifted range die, found as for a squad."
    )
    return Panel(
        "Missiles and rockets",
        [
            Text(f"{', '.join([*reaches, portable])}.", f"Reach in {unit} / size:"),
            dirtside.missile_dice(rules),
            Text(rocket, "An IAVR"),
        ],
    )
