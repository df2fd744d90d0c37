"""A Combat! team's card."""

from collections.abc import Sequence

from firelane.games.combat.fire import FIRE, LOCATION, chances_of
from firelane.games.combat.paper import counting_faces, template_of
from firelane.games.combat.tables import CombatTables
from firelane.games.combat.units import Team
from firelane.kit import labels
from firelane.kit.cards import Cards, Figures, Firing, by_band, facts
from firelane.kit.paper import Block, Boxes, Text, once_each, worked
from firelane.tables.rules import Rules
from firelane.text.words import listed, spoken

_TO_HIT = "to hit"


def _own(team: Team, rules: Rules) -> list[Block]:
    if not (weapon := team.weapon_with(team.figures, rules)):
        return []
    row = rules.tables(CombatTables).weapons[weapon]
    fewer = {team.weapon_with(left, rules): left for left in range(1, team.figures)}
    notes = facts(
        "may move and fire" if row.move_and_fire else "may not move and fire",
        row.template and f"template: {template_of(row)}",
        *(
            f"with a crew of {left} it fires as {spoken(other)}"
            for other, left in fewer.items()
            if other and other != weapon
        ),
    )
    return [Text(notes)]


def _ticks(team: Team, rules: Rules) -> list[Boxes]:
    return [Boxes("Crew" if team.is_crew(rules) else "Figures", [""] * team.figures)]


def _base(team: Team) -> Team:
    return team.model_copy(update={"exposure": "full"})


def _start(team: Team) -> str:
    return "" if team.exposure == "full" else f"{spoken(team.exposure)} showing"


def _modifiers(team: Team, rules: Rules) -> str:
    if not (weapon := team.weapon_with(team.figures, rules)):
        return ""
    showing: dict[str, list[str]] = {}
    for exposure in rules.tables(CombatTables).exposure:
        if location := worked(FIRE, rules, weapon=weapon, range=0, exposure=exposure).get(labels.HIT_LOCATION):
            showing.setdefault(counting_faces(location.value), []).append(spoken(exposure))
    counts = ", ".join(f"{listed(parts)} {faces}" for faces, parts in showing.items())
    return counts and (
        f"if only part of a figure shows, roll a d{LOCATION.sides} for each hit. It strikes the figure on: {counts}."
    )


def _firing(team: Team, enemy: Team, rules: Rules) -> list[Firing]:
    weapon = team.weapon_with(team.figures, rules)
    bands = range(1, len(chances_of(weapon, rules)) + 1) if weapon else ()
    ends = [band * rules.traced().tables(CombatTables).bands.table_inches for band in bands]
    return [by_band(attack.changed(figures=1), ends, "in") for attack in team.attacks(enemy, 0, rules)]


def _rolls(figures: Figures) -> dict[str, str]:
    return {_TO_HIT: str(figures[labels.TO_HIT].value)}


def _wishes(teams: Sequence[Team], rules: Rules) -> dict[str, list[str]]:
    return {"weapon": once_each(weapon for team in teams if (weapon := team.weapon_with(team.figures, rules)))}


CARDS = Cards(
    _own,
    lambda team: "in the open",
    _firing,
    _rolls,
    "Roll a d100 for each target figure. The number shown or less hits it, and a hit removes it.",
    _wishes,
    ticks=_ticks,
    base=_base,
    start=_start,
    modifiers=_modifiers,
    own_rolls=(_TO_HIT,),
    by_enemy=False,
)
