"""A game file's sheet, which is its author's own document, and its range stick."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import ceil

from firelane.gamefiles import tree
from firelane.gamefiles.parts.bands import Band, Bands
from firelane.gamefiles.parts.inputs import example_of
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.steps import steps_of, term
from firelane.gamefiles.parts.unit_lines import fire_rule, range_input
from firelane.gamefiles.tables import GameTable
from firelane.kit.paper import (
    BLANK,
    Block,
    Chart,
    Lane,
    Panel,
    Paper,
    Ruler,
    Spread,
    Steps,
    Stretch,
    Text,
    Wishes,
    by_label,
    once_each,
)
from firelane.kit.situation import Situation, inputs_of, settled
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.origin import bare, derived
from firelane.text.words import listed, number, sentence, spoken

# About how much a page of the sheet holds, and how wide a table can be in half of one.
_LINES_A_PAGE, _LETTERS_A_LINE = 120, 70
_USUAL_LANES, _MOST_FIGURES = 12, 3
_WEAPON = "weapon"


def _sheet(game: GameRuleSet, rules: Rules, wishes: Wishes) -> list[Spread]:
    """A section takes half the page's width, unless it has a wide table."""
    spreads: list[Spread] = []
    for section in rules.tables(game.tables).game.sections:
        if not section.blocks:
            continue
        title = "" if section.title == game.title else section.title
        panel = Panel(title, [block for part in section.blocks for block in _blocks(part)])
        columns = 1 if not title or any(_is_wide(part) for part in section.blocks) else 2
        if spreads and spreads[-1].columns == columns:
            spreads[-1] = Spread(columns, [*spreads[-1].panels, panel])
        else:
            spreads.append(Spread(columns, [panel]))
    return spreads


def _blocks(part: str | GameTable | tree.Rule) -> Iterator[Block]:
    if isinstance(part, str):
        yield Text(part)
    elif isinstance(part, GameTable):
        header = [part.corner, *(column.written for column in part.columns)]
        rows = zip(part.rows, part.written, strict=True)
        yield Chart(header, [[row.written, *(f"{cell}" or BLANK for cell in cells)] for row, cells in rows])
    else:
        yield from (Text(asked.help, f"{term(asked.name)}:") for asked in part.inputs if asked.help)
        yield steps_of(part)
        flags = [result.name for result in part.results if result.value.type.kind == tree.Kind.FLAG]
        for result, column in part.units.losses if part.units else ():
            taken = f"If {term(result)}, take 1" if result in flags else f"Take {term(result)}"
            yield Text(f"{taken} off the target's {term(column)}. It is out of the fight at 0.")


def _is_wide(part: str | GameTable | tree.Rule) -> bool:
    if not isinstance(part, GameTable):
        return False
    columns = zip([part.corner, *(one.written for one in part.columns)], *_rows(part), strict=True)
    return sum(2 + max(map(len, cells)) for cells in columns) > _LETTERS_A_LINE


def _rows(table: GameTable) -> Iterator[tuple[str, ...]]:
    return ((row.written, *cells) for row, cells in zip(table.rows, table.written, strict=True))


def _pages(game: tree.GameFile) -> int:
    """How long the sheet may be. The author decides what is on it, so a long one is no fault."""
    blocks = [(part, block) for section in game.sections for part in section.blocks for block in _blocks(part)]
    lines = 2 * len(game.sections) + sum(_lines_of(block) * (1 + _is_wide(part)) for part, block in blocks)
    return max(1, ceil(lines / _LINES_A_PAGE))


def _lines_of(block: Block) -> int:
    """In a column of half the page's width."""
    if isinstance(block, Chart):
        return len(block.rows) + 2
    texts = block.steps if isinstance(block, Steps) else [block.text] if isinstance(block, Text) else []
    return sum(ceil(len(text) / _LETTERS_A_LINE) for text in texts)


class _Stick:
    """A lane for each weapon, or for each choice of whichever input moves the bands."""

    def __init__(self, game: GameRuleSet, rule: tree.Rule, unit: str) -> None:
        self._game, self._rule, self._unit = game, rule, unit
        self._procedure = game.procedures[game.source.rules.index(rule)]
        self._bands = Bands(rule, self._procedure, game.tables)
        self._choices = [asked.name for asked in rule.inputs if asked.kind in ("row", "word")]

    @property
    def takes(self) -> list[str]:
        return [*([_WEAPON] if _WEAPON in self._choices else []), *([] if self._unit in ("in", "cm") else ["scale"])]

    def __call__(self, rules: Rules, wishes: Wishes) -> Ruler:
        by = _WEAPON if _WEAPON in self._choices else self._input_that_moves_the_bands(rules)
        shots = self._shots(by, wishes.weapon, rules) if by else {"": self._shot(rules)}
        on_the_table = self._unit in ("in", "cm")
        metres = Fraction("0.9144") if self._unit == "yd" else Fraction(1)
        shrink = Fraction(1) if on_the_table else metres / wishes.scale.metres
        lanes = [self._lane(name, shot, shrink, rules) for name, shot in shots.items()]
        if not (lanes := [lane for lane in lanes if lane.stretches]):
            raise InputError(f"{self._game.title} has no shot at any range with its usual inputs, so it has no stick.")
        usual = [
            f"{spoken(name)} {bare(value)}" for name, value in self._shot(rules) if name != by and name in self._choices
        ]
        key = f"Each band shows the figures for {self._rule.name} at that range"
        key += f", with {listed(usual, 'and')}." if usual else "."
        if on_the_table:
            return Ruler(self._unit, lanes, key)
        return Ruler(wishes.scale.unit, lanes, f"The ground scale is {wishes.scale}. {key}")

    def _shot(self, rules: Rules, **inputs: str) -> Situation:
        usual = {asked.name: example_of(asked, self._game.source) for asked in self._rule.inputs}
        shot: Situation = settled(self._procedure.situation(**usual | inputs), rules)
        return shot

    def _shots(self, by: str, wanted: Sequence[str], rules: Rules) -> dict[str, Situation]:
        names = wanted or inputs_of(self._procedure.situation)[by].choices(rules)[:_USUAL_LANES]
        shots = [self._shot(rules, **{by: name}) for name in names]
        return {getattr(shot, by): shot for shot in shots}

    def _input_that_moves_the_bands(self, rules: Rules) -> str | None:
        for name in self._choices:
            if len({tuple(self._bands.of(shot, rules)) for shot in self._shots(name, (), rules).values()}) > 1:
                return name
        return None

    def _lane(self, name: str, shot: Situation, shrink: Fraction, rules: Rules) -> Lane:
        bands = self._bands.of(shot, rules)
        figures = {band: self._figures(shot, band, rules) for band in bands if band.has_shot}
        labels = once_each(label for shown in figures.values() for label in shown)
        changing = [label for label in labels if len({bare(shown.get(label)) for shown in figures.values()}) > 1]
        stretches = [
            Stretch(band.end * shrink, self._wordings(band, figures[band], changing) if band.has_shot else ())
            for band in bands
        ]
        return Lane(self._label(name), stretches)

    def _figures(self, shot: Situation, band: Band, rules: Rules) -> dict[str, str]:
        figures = by_label(self._bands.working_at(shot, band.end, rules))
        return {label.lower(): figure.text for label, figure in figures.items()}

    def _wordings(self, band: Band, figures: dict[str, str], changing: Sequence[str]) -> tuple[str, ...]:
        shown = {label: figures[label] for label in changing[:_MOST_FIGURES] if label in figures}
        if not shown:
            return (f"to {number(band.end)} {self._unit}", number(band.end))
        in_full = ", ".join(f"{label} {text}" for label, text in shown.items())
        return in_full, derived(", ".join(shown.values()), in_full)

    def _label(self, name: str) -> str:
        """As the author wrote it, if it heads a row."""
        rows = (row.written for table in self._game.source.tables for row in table.rows if row.name == name)
        return sentence(next(rows, name))


def make(game: GameRuleSet) -> Paper:
    sheet, pages = partial(_sheet, game), _pages(game.source)
    for rule in filter(None, [fire_rule(game.source), *game.source.rules]):
        if (asked := range_input(rule)) and asked.kind == "distance":
            stick = _Stick(game, rule, asked.unit)
            return Paper(sheet, stick, takes={"ruler": stick.takes}, pages=pages)
    return Paper(sheet, None, pages=pages)
