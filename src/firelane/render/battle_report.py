"""The report of a battle: who lost what, how the dice ran, and the account by turn."""

from collections.abc import Mapping
from html import escape

from firelane.battle.battle import Battle
from firelane.battle.report import Fortune, Losses, Report
from firelane.render.document import Document, Grid, Line, Picture, Section
from firelane.render.html import as_html
from firelane.render.steps import house_rules_section
from firelane.text.errors import printable
from firelane.text.words import count_of, listed

# Dice stray this many standard deviations from their average about one time in three, and one in twenty.
_NOTABLE, _RARE = 1, 2

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 16px/1.45 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }}
html {{ color-scheme: light dark }}
table {{ border-collapse: collapse; margin: .3em 0 1.2em !important }}
tr {{ border-top: 1px solid #8884 }}
td, th {{ vertical-align: top; padding: .3em .6em !important; overflow-wrap: break-word }}
.firelane-map {{ max-width: 100%; height: auto }}
</style>
{body}
</html>
"""


def report_document(battle: Battle, report: Report, maps: Mapping[int, Picture]) -> Document:
    """`maps` has the map of each turn that has one."""
    actions = sum(map(len, report.turns.values()))
    about = f"{battle.ruleset.title}: {listed(report.losses, 'against')}. {count_of(actions, 'action')} in "
    opening = [Line(title_of(battle), "answer"), Line(f"{about}{count_of(len(report.turns), 'turn')}.")]
    opening += [Line(str(battle.state.result))] if battle.state.result else []
    turns: list[Section] = [
        [
            Line(f"Turn {turn}", "heading"),
            *([maps[turn]] if turn in maps else []),
            Grid([[action] for action in account], "l"),
        ]
        for turn, account in report.turns.items()
    ]
    rules = [*house_rules_section(battle.rules), *_rulings(battle)]
    return [[*opening, *rules], _losses(battle, report.losses), _luck(report.luck), *turns]


def title_of(battle: Battle) -> str:
    return battle.name or "Battle report"


def as_page(document: Document, title: str) -> str:
    """A whole HTML page, which loads nothing and runs nothing."""
    return _PAGE.format(title=escape(printable(title)), body=as_html(document))


def _rulings(battle: Battle) -> Section:
    picked = [f"{one.id}={option}" for one in battle.rulings if (option := battle.rules.option(one)) != one.default]
    return [Line(f"Rulings: {', '.join(picked)}", "quiet")] if picked else []


def _losses(battle: Battle, losses: Mapping[str, Losses]) -> Section:
    rows = []
    for side, standings in battle.rosters().items():
        lost = losses[side]
        rows.append([side, "in all", _lost(lost.total), f"{count_of(len(lost.out), 'unit')} out of the fight"])
        rows += [
            ["", unit.name, _lost(lost.units[unit.name]), ", ".join(unit.markers)]
            for unit in standings
            if unit.name in lost.units
        ]
    return [Line("Losses", "heading"), Grid(rows, "llll", ["Side", "Unit", "Lost", "Now"])]


def _lost(lost: Mapping[str, int]) -> str:
    counts = (count_of(count, "man" if things == "men" else things[:-1], things) for things, count in lost.items())
    return ", ".join(counts) or "nothing"


def _luck(luck: list[Fortune]) -> Section:
    if not luck:
        return [Line("Luck", "heading"), Line("No dice have been rolled yet.")]
    rows = [[one.side, one.what, str(one.rolls), f"{one.expected:.1f}", str(one.actual), _verdict(one)] for one in luck]
    return [
        Line("Luck", "heading"),
        Grid(rows, "llrrrl", ["Side", "Result", "Rolls", "Expected", "Actual", "The dice were"]),
        Line("Expected is what the same rolls would give on average.", "quiet"),
    ]


def _verdict(fortune: Fortune) -> str:
    if abs(fortune.deviations) < _NOTABLE:
        return "about average"
    return ("very " if abs(fortune.deviations) >= _RARE else "") + ("kind" if fortune.deviations > 0 else "unkind")
