"""Two pages of words and figures: a scenario's balance, and a battle as it stands."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from firelane.battle.battle import Battle
from firelane.forces.forces import Forces
from firelane.forces.scenarios import read_range
from firelane.kit.cards import Cards
from firelane.kit.paper import Block, Chart, Panel, Spread, Text
from firelane.kit.referee import Standing
from firelane.kit.units import units_of
from firelane.printing.columns import fitted
from firelane.printing.pages import Form, Job, Page
from firelane.printing.sheet import with_footnotes
from firelane.render.battle import owed_section
from firelane.render.document import Document, Grid, Line, Section, text_of
from firelane.service.documents import read_document
from firelane.text.distance import Distance
from firelane.text.errors import InputError, blaming

# With more units than this, the remedy and the odds at other ranges take too long.
_MOST_STUDIED = 24
# Somebody is waiting for the paper, so fewer games of a scenario are played than `balance` plays.
_GAMES_FOR_PAPER = 50


def balance_pages(job: Job, forces: Forces, options: Mapping[str, Any], *, inches: bool) -> list[Page]:
    """What `balance` says on screen, given its `options`. Forces that cannot be fought out get a warning instead.

    If the page has balanced the scenario already, that `balance_report` is among the options, and is printed as it is.
    """
    options = dict(options)
    with blaming("balance_report"):
        document = read_document(options.pop("balance_report", None) or [])
    document = document or _balance_document(job, forces, options, inches=inches)
    panels = [panel for section in document if (panel := _panel_of(section)).blocks]
    form = Form(job, forces.name or job.ruleset.title, "Balance, not for the players")
    return fitted(form, [Spread(1, [panel]) for panel in panels]) if panels else []


def _balance_document(job: Job, forces: Forces, options: Mapping[str, Any], *, inches: bool) -> Document:
    from firelane.service.balance import balance  # it brings numpy

    forces = replace(forces, notes=())  # those are about the file, and are among the job's warnings
    if options.get("range") is not None:
        with blaming("range"):
            forces = replace(forces, range=read_range(options["range"], job.ruleset))
    played = forces.battlefield is not None
    if inches and not played and forces.range is not None and Distance.read(forces.range, "in").unit != "cm":
        scales = units_of(job.ruleset).scales
        forces = replace(forces, scale=next((scale for scale, unit in scales.items() if unit == "in"), None))
    brief = played or sum(unit.count for unit in forces.units) > _MOST_STUDIED
    try:
        return balance(forces, **options, games=_GAMES_FOR_PAPER if played else None, brief=brief)._document()
    except InputError as error:
        job.warnings.append(f"The balance summary is left out. {error}")
        return []


def _panel_of(section: Section) -> Panel:
    title, blocks = "", list[Block]()
    for block in section:
        if isinstance(block, Line) and block.tone in ("heading", "answer") and not (title or blocks):
            title = f"{block.label} {block.text}"
        elif isinstance(block, Line) and block.tone in ("heading", "answer"):
            blocks.append(Text("", f"{block.label} {block.text}"))
        elif isinstance(block, Line) and block.tone != "command":
            blocks.append(Text(block.text, block.label and f"{block.label}:"))
        elif isinstance(block, Grid) and block.rows:
            blocks.append(_chart_of(block.without_bars()))
    return Panel(title, blocks) if blocks else Panel("", [Text("", title)] if title else [])


def _chart_of(grid: Grid) -> Chart:
    rows = [list(map(text_of, row)) for row in grid.rows]
    return Chart(list(grid.header) or [""] * len(grid.align), rows, grid.align.rfind("l") + 1)


def state_pages(job: Job, battle: Battle, cards: Cards[Any]) -> list[Page]:
    """All that is needed to carry on by hand, with room to pencil in what follows."""
    last = [Text(told["text"]) for action in battle.history(1) for told in action["told"]]
    left = {name: cards.left(piece) for name, piece in battle.state.units.items()}
    advice = battle.referee.advice(battle.state)
    panels = [
        Panel("The state of play", [*last, Text(advice, "Next:")] if advice else last),
        _panel_of(owed_section(battle)),
        *(Panel(side, [_standings(units, left)]) for side, units in battle.rosters().items()),
    ]
    form = Form(job, f"{battle.name or job.ruleset.title}: turn {battle.state.turn}", "State sheet")
    return fitted(form, with_footnotes(job, [Spread(1, [panel]) for panel in panels if panel.blocks], with_ids=True))


def _standings(units: list[Standing], left: dict[str, str]) -> Chart:
    rows = [
        [
            unit.name if unit.group in ("", unit.name) else f"{unit.name}\nof {unit.group}",
            unit.about if unit.out else "; ".join(filter(None, [unit.about, left[unit.name]])),
            ", ".join(unit.markers),
            "out" if unit.out else "yes" if unit.activated else "no",
            "",
        ]
        for unit in units
    ]
    return Chart(["Unit", "As it is now", "State", "Acted", "Pencil in what happens next"], rows, words=3)
