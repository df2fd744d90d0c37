"""What a handout says in words: the briefing, how the game is won, and who is on the table."""

import textwrap
from collections.abc import Iterator, Sequence

from firelane.forces.forces import Forces
from firelane.forces.players import Player
from firelane.kit.cards import facts
from firelane.kit.map.battlefield import Battlefield
from firelane.kit.paper import Block, Chart, Panel, Text
from firelane.kit.units import Unit
from firelane.printing.card_faces import CardFaces
from firelane.printing.lettering import LONGEST_TEXT
from firelane.printing.platoons import commander_of, names_of, pattern_of
from firelane.tables.rules import Rules
from firelane.text.words import count_of, listed, number, sentence


def paragraphs(text: str) -> list[Text]:
    """The user's own words. A paragraph that is too long to set at once is set in several."""
    lines = (part for line in text.splitlines() for part in textwrap.wrap(line, LONGEST_TEXT, break_on_hyphens=False))
    return list(map(Text, lines))


def briefing_panel(forces: Forces, units: Sequence[Unit], side: str, title: str) -> Panel:
    """A roster has no briefing, so the notes of the unit at the top of the side's chain of command stand in."""
    plan = forces.battlefield and forces.battlefield.plans[side]
    briefing = forces.briefings.get(side, "")
    if not briefing:
        own = [unit for unit in units if unit.side == side]
        commanders = set(map(commander_of, own))
        briefing = "\n".join(unit.notes or "" for unit in own if unit.name in commanders and not commander_of(unit))
    return Panel(title, [*([Text(f"{plan.orders}.", "Orders:")] if plan else []), *paragraphs(briefing)])


def game_panel(forces: Forces, side: str | None) -> Panel:
    """The turn limit, the objectives and how the sides start, for one side or for the referee."""
    field, blocks = forces.battlefield, list[Block]()
    if field:
        blocks += _objectives(field)
        if field.visibility is not None:
            blocks.append(Text(f"nothing is seen past {number(field.visibility, 1)} {field.unit}.", "Visibility:"))
    if field and not field.bare:
        to_place = (unit.side == side and not unit.at for unit in forces.units)
        if any(to_place):
            words = "place your units anywhere in your shaded area. The map shows one way to do it."
            if any(unit.at for unit in forces.units if unit.side == side):
                words = "place any unit that has no set position in your shaded area. The map shows one way to do it."
            blocks.append(Text(words, "Deployment:"))
    elif forces.range is not None:
        blocks.append(Text(f"the two sides start {forces.own_range_in_words()} apart.", "Deployment:"))
    if forces.first:
        blocks.append(Text(f"{forces.first} fires first.", "Fire:"))
    return Panel("The game", blocks)


def _objectives(field: Battlefield) -> Iterator[Text]:
    yield Text(f"the game ends after turn {field.turns}.", "Turn limit:")
    for objective in field.objectives:
        line = f"at the middle of {f'the line of {field.defender}' if field.defender else 'the table'}"
        where = line if field.bare else f"at ({', '.join(number(length, 1) for length in objective.at)})"
        within = f"within {number(objective.radius, 1)} {field.unit}"
        yield Text(
            f"{where}, held from {within}, {count_of(objective.points, 'point')}.", f"{sentence(objective.name)}:"
        )
    start = f"{field.defender} starts with every objective. " if field.defender else ""
    yield Text(
        f"{start}You take an objective if, at the end of a turn, only your side has a unit there that can fight. The "
        "side with the most points wins. A side with no units left loses at once.",
        "Winning:",
    )


def friends_panel(player: Player, players: Sequence[Player], units: Sequence[Unit]) -> Panel:
    """Who has what on the player's side, and when its reserves arrive."""
    own, blocks = [unit for unit in units if unit.side == player.side], list[Block]()
    team = [one for one in players if one.side == player.side]
    for one in sorted(team, key=lambda one: one != player) if len(team) > 1 else ():
        theirs = names_of(unit for unit in own if unit.player and one.commands(unit))
        blocks.append(Text(theirs, "You:" if one == player else f"{one.name}:"))
    if len(team) > 1 and (shared := [unit for unit in own if not unit.player]):
        blocks.append(Text(names_of(shared), "Shared:"))
    if hidden := [unit for unit in own if unit.hidden]:
        blocks.append(Text(names_of(hidden), "Hidden at the start:"))
    due: dict[tuple[int, str | None], list[Unit]] = {}
    for unit in sorted(own, key=lambda unit: unit.arrives or 1):
        if (unit.arrives or 1) > 1:
            due.setdefault((unit.arrives or 1, unit.at), []).append(unit)
    for (turn, at), arriving in due.items():
        blocks.append(Text(facts(names_of(arriving), at and f"at {at}"), f"Arriving on turn {turn}:"))
    return Panel(f"Your side: {player.side}", blocks)


def enemy_panel(enemies: Sequence[Unit], faces: CardFaces, rules: Rules) -> Panel:
    """Only what is known. The same words close it whether or not the enemy has more."""
    alike: dict[tuple[str, str, str], list[Unit]] = {}
    for unit in enemies:
        alike.setdefault((unit.side, pattern_of(unit, faces.cards).summary(rules), faces.cards.start(unit)), []).append(
            unit
        )
    several = len({unit.side for unit in enemies}) > 1
    blocks = [
        Text(facts(several and side, summary, start), f"{names_of(units)}:")
        for (side, summary, start), units in alike.items()
    ]
    closing = "There may be other enemy units that you do not know about." if enemies else "Nothing is known of them."
    sides = listed(dict.fromkeys(unit.side for unit in enemies), "and") if enemies else ""
    return Panel(f"Known of the enemy{f': {sides}' if sides else ''}", [*blocks, Text(closing)])


def order_of_battle(side: str, units: Sequence[Unit], faces: CardFaces, rules: Rules) -> Panel:
    """For the referee: every unit of a side, with its player and its secrets."""
    alike: dict[tuple[str, ...], list[Unit]] = {}
    for unit in units:
        if unit.side == side:
            start = facts(faces.start(unit), unit.at and f"at {unit.at}")
            row = (pattern_of(unit, faces.cards).summary(rules), unit.player or "", start, unit.notes or "")
            alike.setdefault(row, []).append(unit)
    rows = [["Units", "What they are", "Player", "At the start", "Notes"]]
    rows += ([names_of(some), *row] for row, some in alike.items())
    header, *body = zip(*(column for column in zip(*rows, strict=True) if any(column[1:])), strict=True)
    return Panel(f"Units of {side}", [Chart(header, body, words=len(header))])
