"""How each unit stands, and the actions worth offering it, with what is known filled in."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from firelane.games.dirtside.mounts import Mount
from firelane.games.dirtside.ranges import band_edges
from firelane.games.dirtside.tables import BANDS
from firelane.games.stargrunt.arms import APSW, ranged_as
from firelane.games.stargrunt.consequences import CONFIDENT, ROUTED
from firelane.games.stargrunt.referee import turns
from firelane.games.stargrunt.referee.activation import ANY, MOVES, forbidden, sustained_targets
from firelane.games.stargrunt.referee.command import awaiting_orders
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.guns import mounts_of
from firelane.games.stargrunt.referee.inputs import WHOLE, cover_in_words, covers
from firelane.games.stargrunt.referee.owed import is_choice
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.tables import StargruntTables
from firelane.kit.conditions import ADJUSTING
from firelane.kit.referee import AsTarget, Offer, Standing
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.words import count_of, listed, number, spoken

FROM_OVERWATCH = "Fire from overwatch"


def surroundings(unit: UnitState, game: Stargrunt) -> object:
    """What `standing` and `offers` read from the rest of the game."""
    if unit.overwatch or unit.assault:
        return game
    chain = game.platoon_of(unit), game.parent_of(unit), game.subordinates_of(unit), game.to_rally.get(unit.name)
    targets = [(name, game.units[name].cover) for name in sustained_targets(game, unit)]
    owes = [owed.id for owed in game.owed if owed.unit == unit.name]
    return game.turn, chain, _may_combine(unit, game), targets, _held_fire(unit, game), owes


def can_fight(unit: UnitState, rules: Rules) -> bool:
    return is_able_to_fight(unit)


def is_able_to_fight(unit: UnitState) -> bool:
    if unit.out or unit.confidence == ROUTED or unit.systems_down:
        return False
    return bool(unit.stands or mounts_of(unit))


def standing(unit: UnitState, game: Stargrunt, rules: Rules) -> Standing:
    stands = 0 if unit.out else len(unit.stands) or 1
    # Its markers give the cover, which changes.
    troops = unit.troops.model_copy(update={"cover": "open", "in_position": False})
    about = troops.summary(rules) if stands else f"{troops.quality} {troops.leadership}"
    markers = ["rejoined its parent" if unit.rejoined else "destroyed"] if unit.out else _markers(unit, game)
    own = game.platoon_of(unit), unit.suppression, unit.confidence
    return Standing(unit.name, unit.side, about, markers, unit.activated, unit.out, stands, *own)


def _markers(unit: UnitState, game: Stargrunt) -> list[str]:
    left, parent = listed(map(spoken, unit.actions_left), "and"), game.parent_of(unit)
    owes = sum(owed.unit == unit.name for owed in game.owed)
    markers = [
        *(unit.damage() if unit.is_vehicle else [count_of(len(unit.stands), "stand")]),
        unit.suppression and f"suppressed {unit.suppression}",
        unit.confidence != CONFIDENT and unit.confidence,
        unit.cover != "open" and cover_in_words(unit.cover),
        unit.in_position and "in position",
        unit.overwatch and "on overwatch",
        unit.assault and f"in close assault with {unit.assault.enemy}",
        *(f"stand {team.number} withdrawn" for team in unit.stands if team.withdrawn),
        parent and f"detached from {parent.name}",
        unit.moved and "moved over half",
        unit.orders and not unit.activated and f"called by {unit.orders}",
        unit.activated and left and not _held_fire(unit, game) and f"still to do: {left}",
        owes and f"owes {owes}",
    ]
    return [marker for marker in markers if isinstance(marker, str) and marker]


def _held_fire(unit: UnitState, game: Stargrunt) -> bool:
    """Whether it declared fire, and play has gone on to another unit without a shot."""
    return unit.actions_left == ["fire"] and unit.name not in game.active


def as_target(unit: UnitState, rules: Rules) -> AsTarget:
    stands = {team.number: unit.team_in_words(team) for team in unit.stands}
    return AsTarget({"cover": unit.cover}, {"cover": _covers(unit, rules), "stand": stands})


def _covers(unit: UnitState, rules: Rules) -> dict[str, str]:
    return {cover: spoken(cover) for cover in covers(rules, vehicle=unit.is_vehicle)}


def offers(unit: UnitState, game: Stargrunt, rules: Rules) -> list[Offer]:
    """What it has declared, or could declare. Fire and activation stay on offer, for the referee to overrule.

    So does a move after an activation whose other action was left as observe, which is an easy slip.
    """
    free = ANY in unit.actions_left or not (unit.activated or game.parent_of(unit))
    found = []
    if unit.overwatch:
        movers = (one for one in game.fighting() if one.moving and one.side != unit.side)
        no_target = all(enemy.name in unit.targets for enemy in movers)
        found.append(_fire(unit, game, rules)._replace(label=FROM_OVERWATCH, referee_only=no_target))
    for offer in _actions(unit, game, rules):
        action = "reorganise" if offer.do == "detach" else offer.do
        legal = (free or action in unit.actions_left) and not forbidden(game, unit, action, unit.suppression)
        legal = legal and not (action in WHOLE and game.parent_of(unit))
        slip = action == "move" and "observe" in unit.declared and not unit.moving
        if legal or slip or (offer.shot and not unit.overwatch):
            offer = offer._replace(values={"unit": unit.name, **offer.values}, referee_only=not legal)
            found.append(offer if unit.activated or action in WHOLE else _declaring_both(offer, unit, game, rules))
    usual = {"unit": unit.name, "actions": ["move", "fire"], "cover": unit.cover}
    ask, more, choices = ["actions", "cover"], ["moved", "distance", "note"], {"cover": _covers(unit, rules)}
    found.append(Offer("activate", "Declare both actions", usual, ask, more, choices, referee_only=not free))
    if game.parent_of(unit):
        found.append(Offer("attach", "Rejoin its parent", {"unit": unit.name}))
    return found


def _declaring_both(offer: Offer, unit: UnitState, game: Stargrunt, rules: Rules) -> Offer:
    """The first action of an activation asks for the other one, and for the move if that is one."""
    offer = offer._replace(
        values={**offer.values, "also": _other_action(offer.do, unit, game)}, ask=[*offer.ask, "also"]
    )
    if offer.do in MOVES:
        return offer
    # Going in position asks for the unit's own cover already.
    move = ["moved"] if offer.do == "in-position" else ["ends_in", "moved"]
    return offer._replace(
        more=list(dict.fromkeys([*move, "distance", *offer.more])),
        choices={**offer.choices, "ends_in": _covers(unit, rules)},
        ask_when={"also": {"move": move}},
    )


def _other_action(action: str, unit: UnitState, game: Stargrunt) -> str:
    """The likeliest other action. Fire is the usual one, and a unit that declares it does not have to shoot."""
    markers = unit.suppression - (action == "remove-suppression")
    if markers:
        return "remove-suppression"
    return "observe" if action == "fire" or forbidden(game, unit, "fire", markers) else "fire"


def _actions(unit: UnitState, game: Stargrunt, rules: Rules) -> Iterator[Offer]:
    own_cover = {"cover": _covers(unit, rules)}
    move_to = {"cover": unit.heading_for or "open"}
    if unit.suppression:
        yield Offer("remove-suppression", "Remove a marker")
    yield _fire(unit, game, rules)
    if waiting := awaiting_orders(game, unit):
        yield Offer("comms", "Activate subordinates", {"to": waiting}, ["to"], ["near", "jammer", "moved"])
    yield Offer("move", "Move", move_to, ["moved", "cover"], ["distance"], own_cover)
    if needy := {other.name: other.name for other in game.to_rally.get(unit.name, ())}:
        only = {"target": next(iter(needy))} if len(needy) == 1 else {}
        yield Offer("rally", "Rally", only, ["target", "near"], ["jammer", "moved"], {"target": needy})
    yield Offer("in-position", "Go in position", {"cover": unit.cover}, ["cover"], choices=own_cover)
    yield Offer("combat-move", "Combat move", move_to, ["cover"], choices=own_cover)
    yield Offer("overwatch", "Overwatch")
    yield Offer("close-assault", "Close assault", {}, ["target", "range", "cover"])
    if not waiting:
        yield Offer("comms", "Call", {}, ["to"], ["near", "jammer", "moved"])
    if len(unit.stands) > 1:
        weapons = {weapon: spoken(weapon) for team in unit.stands for weapon in team.support}
        now = {name: unit.value_of(name) for name in (["men", "support"] if weapons else ["men"])}
        yield Offer("reorganise", "Reorganise", now, list(now), choices={"support": weapons})
        others = {team.number: unit.team_in_words(team) for team in unit.stands if team.number != unit.leader}
        yield Offer("detach", "Detach", {}, ["stand"], ["name"], {"stand": others})


def _fire(unit: UnitState, game: Stargrunt, rules: Rules) -> Offer:
    values: dict[str, Any] = {"unit": [unit.name]}
    if targets := sustained_targets(game, unit):
        values |= {"target": targets[-1], "cover": game.units[targets[-1]].cover}
        values |= {"range": unit.last_range} if unit.last_range else {}
    weapons = {str(mount): mount.label for mount in mounts_of(unit)}
    combining = {other.name: other.name for other in _may_combine(unit, game)}
    ask = ["unit"] * (len(combining) > 1) + ["weapon"] * (unit.is_vehicle and len(weapons) > 1)
    ask += ["target", "range", "cover"]
    more = ["moved", "aspect", "stand"] if unit.is_vehicle else ["moved", "sustained", "standard", "without"]
    more += ["weapon", "aspect"] if weapons and not unit.is_vehicle else []

    def bands(mount: Mount | None) -> dict[str, str]:
        return {number(edge): f"to {game.table_tape.show(edge)}" for edge in _band_edges(unit, mount, rules)}

    by_weapon = {str(mount): bands(mount) for mount in mounts_of(unit)} if unit.is_vehicle else {}
    ranges = next(iter(by_weapon.values())) if by_weapon else bands(None)
    label = f"Fire (sustained at {listed(targets)})" if targets and not unit.is_vehicle else "Fire"
    choices = {"range": ranges, "weapon": weapons} | ({"unit": combining} if "unit" in ask else {})
    return Offer(
        "fire", label, values, ask, [*more, *ADJUSTING, "note"], choices, shot=True, ranges_by_weapon=by_weapon
    )


def _may_combine(unit: UnitState, game: Stargrunt) -> list[UnitState]:
    """It, and the squads of its commander's call that have yet to fire, with that commander."""
    if not unit.orders or unit.is_vehicle:
        return []
    called = (other for other in game.fighting() if unit.orders in (other.orders, other.name) and not other.is_vehicle)
    return [other for other in called if other is unit or not other.activated or "fire" in other.actions_left]


def _band_edges(unit: UnitState, mount: Mount | None, rules: Rules) -> list[Fraction]:
    """Where the range bands of a vehicle's weapon or a squad's small arms end. Damage takes a gun's long band."""
    tables = rules.tables(StargruntTables)
    if mount and mount.weapon != APSW:
        with suppress(InputError):  # a missile has no bands
            edges = band_edges(ranged_as(mount.weapon, rules) or mount.weapon, mount.size or 0, rules)
            edges = [edges[0] / 2, *(edges[:-1] if unit.damaged and len(edges) == len(BANDS) else edges)]
            return [edge * tables.scale.cm_to_the_dirtside_inch for edge in edges]
        return []
    band = tables.volley.apsw_band if mount else Fraction(tables.quality[unit.listed.quality])
    edges = [band * count for count in range(1, len(tables.range_dice) + 1)]
    return edges if not unit.stands or unit.troops.firepower(edges[-1], rules) else edges[:1]


def table_offers(game: Stargrunt, rules: Rules) -> list[Offer]:
    found = []
    if (due := game.due()) and not is_choice(due[0], game):
        found.append(Offer("settle", "Roll all pending tests", {"all": True}))
    if game.volley:
        found.append(Offer("dangerous-space", "Dangerous space", {}, ["target", "range", "cover"], ADJUSTING))
    if (side := turns.whose_go(game)) and turns.may_pass(game, side):
        found.append(Offer("pass", f"{side} passes", {"side": side}))
    other = "fire" if game.standard else "standard-fire"
    label = f"Swap to {'large-scale' if game.standard else 'standard'} fire"
    found.append(Offer("swap-scale", label, {"to": other}, referee_only=True))
    if game.owed:
        choices = {"id": {owed.id: owed.text for owed in game.owed}}
        drop = Offer("drop", "Cancel a pending test or choice", {}, ["id", "note"], choices=choices, danger=True)
        found.append(drop._replace(referee_only=True))
    return found
