"""A game file on a map, which fills in its inputs named `range`, `moved` and `cover`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any, ClassVar

from firelane.dice.counting import Counter
from firelane.dice.trace import Working
from firelane.gamefiles import tree
from firelane.gamefiles.parts.fire import Fire, fire_of
from firelane.gamefiles.parts.map_figures import COSTS, LENGTHS
from firelane.gamefiles.parts.referee import COVER, GamePiece, as_it_is, with_own_name
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.unit_lines import column_of, range_input, range_is_a_length
from firelane.kit.map.phases import PhasedMap, in_phases
from firelane.kit.map.rules import Measurement
from firelane.kit.map.tables import Ground, MapFigures
from firelane.kit.map.terrain import OPEN
from firelane.kit.referee import Referee
from firelane.kit.units import Unit
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot
from firelane.text.keeping import kept_on_owner
from firelane.text.limits import MOST_WORK, Budget
from firelane.text.numbers import read_number

_MOVED, _GROUND = "moved", "ground"


class GameMap(PhasedMap[GamePiece]):
    """Each game has a subclass."""

    fire: ClassVar[Fire]

    @classmethod
    @kept_on_owner
    def referee(cls) -> Referee[Any]:
        referee = in_phases(cls.own_referee)
        return replace(referee, actions=with_own_name(referee.actions, cls.fire))

    @classmethod
    def _cells(cls, table: str, rules: Rules) -> Mapping[str, Any]:
        kind = cls.fire.game.tables
        cells: Mapping[str, Any] = rules.tables(kind).cells[kind.map_keys[table]]
        return cells

    @classmethod
    def figures(cls, rules: Rules) -> MapFigures:
        lengths = cls._cells(LENGTHS, rules)
        return MapFigures(edge=lengths["edge"], spacing=lengths["spacing"])

    def usual_move(self, unit: GamePiece) -> Fraction:
        return self._move

    @cached_property
    def _move(self) -> Fraction:
        return read_number(self._cells(LENGTHS, self.rules)["move"])

    @cached_property
    def ground(self) -> Mapping[str, Ground]:
        costs, bare = self._cells(COSTS, self.rules), self._in_the_open
        best = {kind: self._best([bare, *self._covers_from.get(kind, ())]) for kind in costs}
        return {kind: Ground(cover=best[kind], foot=cost) for kind, cost in costs.items()}

    @cached_property
    def _cover_input(self) -> tree.Input | None:
        """The input that the ground fills in, if the game has one."""
        main, game = self.fire.main, self.fire.game.source
        for asked in main.inputs.values():
            is_cover = column_of(asked.name) == COVER and asked.kind == "row" and asked.name not in main.lines.firer
            if is_cover and game.table_named[asked.table].find_column(_GROUND) is not None:
                return asked
        return None

    @cached_property
    def _kinds_by_cover(self) -> dict[str, list[str]]:
        """Each row of the cover table, with the kinds of ground that it lists."""
        if self._cover_input is None:
            return {}
        table = self.rules.tables(self.fire.game.tables).game.table_named[self._cover_input.table]
        column = table.find_column(_GROUND)
        assert column is not None
        return {row.name: kinds_in(cells[column]) for row, cells in zip(table.rows, table.cells, strict=True)}

    @cached_property
    def _covers_from(self) -> dict[str, list[str]]:
        covers: dict[str, list[str]] = {}
        for cover, kinds in self._kinds_by_cover.items():
            for kind in kinds:
                covers.setdefault(kind, []).append(cover)
        return covers

    @cached_property
    def _in_the_open(self) -> str:
        """The row that lists open ground or, failing that, the worst of those that list none."""
        if self._cover_input is None:
            return OPEN
        unlisted = [cover for cover, kinds in self._kinds_by_cover.items() if not kinds]
        rows = self._covers_from.get(OPEN) or unlisted or list(self._kinds_by_cover)
        return min(rows, key=self._protection.__getitem__)

    @cached_property
    def _protection(self) -> dict[str, tuple[Fraction, int]]:
        """Covers are ranked by the harm that an ordinary shot does through them, and then by the table's order."""
        return {cover: (-self._harm_through(cover), place) for place, cover in enumerate(self._kinds_by_cover)}

    def _harm_through(self, cover: str) -> Fraction:
        assert self._cover_input
        main, unit = self.fire.main, self.fire.plain_unit
        try:
            shot = main.situation(unit, unit, self.edge, main.examples | {self._cover_input.name: cover})
            throw = main.procedure.rule(shot, self.rules, Working())
            return Counter(Budget(MOST_WORK // 20)).count(throw).mean(lambda one: sum(main.losses_in(one).values()))
        except (NoShot, InputError):
            return Fraction(0)

    def _best(self, covers: Sequence[str]) -> str:
        return max(covers, key=self._protection.__getitem__) if self._cover_input else OPEN

    def cover(self, unit: GamePiece, kinds: Sequence[str], *, moved: bool) -> str:
        if self._cover_input is None:
            return str(getattr(unit, COVER)) if self.cover_fields else OPEN
        own = [getattr(unit, COVER)] if self.cover_fields and not moved else []
        return self._best([self._in_the_open, *(self.ground[kind].cover for kind in kinds), *own])

    def leave_cover(self, unit: GamePiece) -> None:
        """If the game does not say what cover the ground gives, a unit keeps its own."""
        if self._cover_input:
            super().leave_cover(unit)

    def as_it_is(self, unit: GamePiece) -> Unit:
        return as_it_is(unit)

    def shot_inputs(self, firer: GamePiece, target: GamePiece, measured: Measurement) -> dict[str, Any]:
        inputs: dict[str, Any] = {self._cover_input.name: measured.cover} if self._cover_input else {}
        moved, length = self.fire.main.inputs.get(_MOVED), firer.place.moved_by
        if moved and moved.kind == "flag":
            inputs[_MOVED] = length > 0
        elif moved and moved.kind == "distance":
            inputs[_MOVED] = f"{round(length, 1):g}{self.unit}"
        elif moved and moved.kind == "whole":
            inputs[_MOVED] = min(max(ceil(length - 1e-6), moved.least), moved.most)
        return inputs


def kinds_in(cell: object) -> list[str]:
    """The kinds of ground that a cell lists.

    >>> kinds_in("woods, hedge or field"), kinds_in(None)
    (['wood', 'hedge', 'field'], [])
    """
    words = re.findall(r"[^\W\d_]+", cell) if isinstance(cell, str) else []
    return [word.removesuffix("s") for word in words if word not in ("and", "or")]


def make(game: GameRuleSet) -> type[GameMap] | None:
    fire = fire_of(game)
    if range_input(fire.main.rule) and not range_is_a_length(fire.main.rule):
        return None
    own = {
        "fire": fire,
        "own_referee": game.needed_part("referee", Referee),
        "unit": fire.main.unit_of_range,
        "cover_fields": (COVER,) if COVER in map(column_of, fire.main.lines.target) else (),
    }
    return type("OneGamesMap", (GameMap,), own)
