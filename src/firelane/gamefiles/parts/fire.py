"""What the unit lines make of a game: its roster's columns, its units, and one unit's shot at another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import Any, ClassVar, Self

from firelane.gamefiles import tree
from firelane.gamefiles.parts.bands import Bands
from firelane.gamefiles.parts.headline import as_measure, words_for
from firelane.gamefiles.parts.inputs import REQUIRED, default_of, example_of, kind_of, model_with
from firelane.gamefiles.parts.outcomes import amount_of, singular
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.unit_lines import (
    RANGE,
    column_of,
    fire_rule,
    range_input,
    range_is_a_length,
    unit_of_range,
)
from firelane.kit.inputs import Length
from firelane.kit.procedure import Chance
from firelane.kit.referee_state import Piece
from firelane.kit.situation import Situation, flag_name
from firelane.kit.units import Attack, CellError, Cells, Unit, Warn, needed
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError, NoShot
from firelane.text.words import spoken

# Rosters and scenarios read these as something other than a unit's column. A test compares them with the readers.
_FILE_KEYS = {
    *("unit", "note", "sides", "force", "forces", "army"),
    *("version", "title", "ruleset", "game", "range", "scale", "first", "wasted_shots", "turns"),
}


class GameUnit(Unit):
    """Each game has a subclass, with a field for each input that its firers and targets give."""

    _fire: ClassVar["Fire"]

    @classmethod
    def from_rows(cls, rows: Sequence[Cells], rules: Rules, warn: Warn) -> Self:
        for column, asked in cls._fire.columns.items():
            if asked.default is None:
                opening = "Choose from:" if asked.kind in ("row", "word") else "Give"
                needed(rows[0], column, f"{opening} {cls.columns()[column].allowed(rules)}.")
        unit = cls(**rows[0])
        for column in cls._fire.losable:
            if getattr(unit, column) < 1:
                raise CellError(column, "a unit is out of the fight at 0. Give at least 1.")
        return unit

    def rows(self) -> list[dict[str, Any]]:
        """Every column of the game's is written out, since its designer may yet change a default."""
        return [self.cells() | {column: getattr(self, column) for column in self._fire.columns}]

    def summary(self, rules: Rules) -> str:
        return self._fire.in_words(self, self._fire.columns)

    def attacks(self, target: Self, at: Length, rules: Rules) -> list[Attack]:
        return self._fire.main.attacks(self, target, at)


class Shot:
    """One rule with unit lines."""

    def __init__(self, game: GameRuleSet, rule: tree.Rule) -> None:
        assert rule.units
        self.game, self.rule, self.lines = game, rule, rule.units
        self.procedure = game.procedures[game.source.rules.index(rule)]
        self.inputs = {asked.name: asked for asked in rule.inputs}
        self.unit_of_range = unit_of_range(rule)
        filled = {*self.lines.firer, *self.lines.target, *([RANGE] if range_is_a_length(rule) else [])}
        # The inputs that neither the units nor the range give.
        self.asked = [name for name in self.inputs if name not in filled]
        self._places = {result.name: place for place, result in enumerate(rule.results)}

    def situation(self, firer: Unit, target: Unit | None, at: Length | None, given: Mapping[str, Any]) -> Situation:
        """It is not validated again, because losses can take a column below the least that its input allows."""
        values = {name: getattr(firer, column_of(name)) for name in self.lines.firer}
        values |= {name: getattr(target, column_of(name)) for name in self.lines.target}
        if at is not None and range_is_a_length(self.rule):
            values[RANGE] = self.range_value(at)
        situation: Situation = self.procedure.situation.model_construct(**values | dict(given))
        return situation

    def range_value(self, at: Length) -> Length:
        """A range that the game counts in whole numbers is rounded up."""
        asked = range_input(self.rule)
        assert asked
        if asked.kind == "distance":
            return at
        whole = ceil(Distance.read(at, self.unit_of_range).to(self.unit_of_range))
        if whole > asked.most:
            raise NoShot(f"the range is over {asked.most}")
        return max(whole, asked.least)

    @cached_property
    def examples(self) -> dict[str, Any]:
        """A value for each input that the referee is asked for, and that has no default."""
        lacking = (self.inputs[name] for name in self.asked if self.inputs[name].default is None)
        return {asked.name: example_of(asked, self.game.source) for asked in lacking}

    def check_needs_no_referee(self) -> None:
        for name in self.examples:
            asked = self.inputs[name]
            raise InputError(
                f"{self.game.title} cannot be played without a referee, who would be asked for {flag_name(name)}. "
                f"Give it a default on line {asked.line}, as in `usually {self.examples[name]}`, "
                "or list it after `firer gives` or `target gives`."
            )

    def attacks(self, firer: Unit, target: Unit, at: Length) -> list[Attack]:
        try:
            situation = self.situation(firer, target, at, self.examples)
        except NoShot:
            return []
        weapon = getattr(firer, "weapon", None) if "weapon" in self.lines.firer else None
        return [Attack(str(weapon or self.rule.title), situation, self._telling)]

    @cached_property
    def _telling(self) -> Chance:
        """The chance to take anything off the target, in the author's words if a `chance` line has them."""
        result = self.lines.losses[0].result
        is_flag = self.rule.results[self._places[result]].value.type.kind == tree.Kind.FLAG
        measure = result if is_flag else f"{result}>=1"
        own = (chance for chance in self.rule.chances if as_measure(chance.test, [result]) in (measure, f"{result}>0"))
        return Chance(measure, next(map(words_for, own), "to cause a loss"))

    def losses_in(self, outcome: Sequence[Any]) -> dict[str, int]:
        """What comes off each column. A fraction is rounded down, and nothing is ever given back."""
        losses = {column: 0 for _, column in self.lines.losses}
        for result, column in self.lines.losses:
            losses[column] += max(0, floor(outcome[self._places[result]]))
        return losses


class Fire:
    """A game's rules that have unit lines. `main` is the one that balance and the map fight with."""

    def __init__(self, game: GameRuleSet) -> None:
        rule = fire_rule(game.source)
        assert rule
        self.game, self.main = game, Shot(game, rule)
        self.others = [Shot(game, other) for other in game.source.rules if other.units and other is not rule]
        self.columns: dict[str, tree.Input] = {}
        shots = (self.main, *self.others)
        given = [shot.inputs[name] for shot in shots for name in (*shot.lines.firer, *shot.lines.target)]
        for asked in (*given, *(column for shot in shots for column in shot.lines.unasked)):
            self._add_column(asked)
        # The columns that fire can reduce. A unit's size is the first.
        self.losable = list(dict.fromkeys(one.column for shot in shots for one in shot.lines.losses))
        fields = {
            column: (kind_of(replace(asked, help=self._help_for(column)), game.tables), default_of(asked))
            for column, asked in self.columns.items()
        }
        self.unit = model_with("Unit", GameUnit, fields)
        type.__setattr__(self.unit, "_fire", self)
        self.bands = Bands(self.main.rule, self.main.procedure, game.tables)

    def _add_column(self, asked: tree.Input) -> None:
        column, where = column_of(asked.name), f"{self.game.title}, line {asked.line}"
        if column in _taken_names():
            raise InputError(
                f"{where}: a roster cannot have a column of its own named {column}, since Firelane uses that name. "
                f"Call the input something else, such as unit_{column}."
            )
        first = self.columns.setdefault(column, asked)
        if (first.kind, first.table, first.words) != (asked.kind, asked.table, asked.words):
            raise InputError(
                f"{where}: this and line {first.line} both give the roster column {column}, but ask for different "
                "things. Ask for both in the same way, or rename one."
            )

    def _help_for(self, column: str) -> str:
        if column in self.losable:
            return "Its losses are subtracted from this, and it is out of the fight at 0."
        asked = self.columns[column]
        fires = any(asked.name in shot.lines.firer for shot in (self.main, *self.others))
        return asked.help or f"Used when it {'fires' if fires else 'is the target'}."

    def in_words(self, unit: Unit, columns: Sequence[str] | Mapping[str, object]) -> str:
        """`rifle, 10 figures, cover soft`."""
        return ", ".join(filter(None, (self._cell_in_words(column, getattr(unit, column)) for column in columns)))

    def _cell_in_words(self, column: str, value: Any) -> str:
        asked = self.columns[column]
        if asked.kind == "flag":
            return spoken(column) if value else ""
        if asked.kind == "whole":
            return amount_of(value, column)
        if asked.kind == "distance":
            return f"{spoken(column)} {Distance.read(value, asked.unit)}"
        if asked.kind == "dice" or not value[:1].isalpha():
            return f"{spoken(column)} {value}"
        if value == "none":
            return f"no {spoken(column)}"
        return value if column == "weapon" or spoken(column) in value else f"{value} {spoken(column)}"

    def sample(self, side: str, name: str) -> GameUnit:
        lacking = {column: asked for column, asked in self.columns.items() if default_of(asked) is REQUIRED}
        cells = {column: example_of(asked, self.game.source) for column, asked in lacking.items()}
        for column in self.losable:
            asked = self.columns[column]
            cells[column] = asked.default or min(max(asked.least, 5), asked.most)
        return self.unit(side=side, name=name, **cells)

    @cached_property
    def plain_unit(self) -> GameUnit:
        """A stand-in, for trying the rule when no unit is at hand."""
        return self.sample("Any", "Any")

    def distance(self, at: Length) -> Fraction:
        return Distance.read(at, self.main.unit_of_range).to(self.main.unit_of_range)


def counted_in(column: str) -> str:
    """The word for one of what a column counts. Its plural is made with an s.

    >>> [counted_in(column) for column in ("figures", "men", "hit_points", "strength")]
    ['figure', 'figure', 'hit point', 'strength point']
    """
    name = spoken(column)
    if f"{singular(name)}s" == name:
        return name[:-1]
    return {"men": "figure", "crew": "figure", "hp": "hit point"}.get(name, f"{name} point")


def _taken_names() -> set[str]:
    """The names that every unit has already. `attacks` is only a method, which nothing calls on a game file's units."""
    own = {*Unit.model_fields, *Piece.model_fields, *vars(Piece), *vars(Unit), "columns", "cells", "copied"}
    return (own | _FILE_KEYS) - {"attacks"}


def fire_of(game: GameRuleSet) -> Fire:
    return game.needed_part("fire", Fire)


make = Fire
