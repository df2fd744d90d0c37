"""A sweep's cells: every combination of its cases and varied inputs, with the last changing fastest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Any

from firelane.analysis.sweeps.cases import read_cases
from firelane.analysis.sweeps.varying import Dimension, Inputs, input_named, read_value, read_varied
from firelane.kit.procedure import Procedure, RuleSet
from firelane.kit.registry import find_ruleset
from firelane.kit.scales import SCALE, bare_unit
from firelane.kit.situation import Situation, flag_name, inputs_of
from firelane.queries.measure import Measure, fields_of, read_measure
from firelane.tables.rules import Rules
from firelane.tables.words import plain_names
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.names import find, plain
from firelane.text.words import number, spoken

_MOST_MEASURES = 12


@dataclass(frozen=True)
class Sweep:
    """A request for one measure of one procedure, in each of many cells. Cells are numbered from 0."""

    ruleset: RuleSet
    procedure: Procedure[Any, Any]
    fixed: Inputs
    dimensions: Sequence[Dimension]
    measure: Measure
    # The same cells in another game, which the second variant of a comparison plays.
    rival: "RivalSweep | None" = None

    @cached_property
    def size(self) -> int:
        return prod(len(dimension.points) for dimension in self.dimensions)

    @property
    def names(self) -> list[str]:
        """The inputs that differ from cell to cell."""
        return [name for dimension in self.dimensions for name in dimension.names]

    def varied(self, cell: int) -> Inputs:
        inputs: Inputs = {}
        for dimension in reversed(self.dimensions):
            cell, place = divmod(cell, len(dimension.points))
            inputs = dimension.points[place] | inputs
        return inputs

    def panels(self) -> Iterator[tuple[Inputs, list[range]]]:
        """The cells as grids: the first dimension down, the second across, and a grid for each value of the rest."""
        down, across = (len(one.points) for one in (*self.dimensions, Dimension((), [{}]))[:2])
        panels = self.size // (down * across)
        for panel in range(panels):
            others = {name for dimension in self.dimensions[2:] for name in dimension.names}
            rows = [range(row * across * panels + panel, (row + 1) * across * panels, panels) for row in range(down)]
            yield {name: value for name, value in self.varied(panel).items() if name in others}, rows

    def bare_unit(self, name: str, beside: Inputs | None = None) -> str:
        """The unit of a bare number for this input, or "" if it is no distance or the scale differs by cell."""
        if SCALE in self.names and SCALE not in (beside or {}):
            return ""
        return bare_unit(self.procedure.situation, name, {**self.fixed, **(beside or {})})

    def label(self, value: object) -> str:
        """An input's value as a reader sees it. Exports keep a code, where this gives its plain name."""
        text = value_text(value)
        return plain_names(self.ruleset.tables).get(text, text)

    def in_words(self, inputs: Inputs) -> str:
        """`weapon mdc, range 20 in, moved: no`."""
        parts = []
        for name, value in inputs.items():
            unit = "" if isinstance(value, str) else self.bare_unit(name, inputs)
            parts.append(f"{spoken(name)}{':' * isinstance(value, bool)} {self.label(value)} {unit}".rstrip())
        return ", ".join(parts)

    def situation(self, cell: int) -> Situation:
        """A grid's values are already validated, so its cells are copies. Cases may omit inputs, so each is built."""
        if self.dimensions[0].row_names:
            return self._made(cell)
        return self._first.model_copy(update=self.varied(cell))

    @cached_property
    def _first(self) -> Situation:
        return self._made(0)

    def _made(self, cell: int) -> Situation:
        situation: Situation = self.procedure.situation(**self.fixed | self.varied(cell))
        return situation


@dataclass(frozen=True, kw_only=True)
class RivalSweep(Sweep):
    """The cells of the `first` sweep in another game. Inputs are matched by name, and any others are dropped."""

    first: Sweep

    @property
    def ignored(self) -> list[str]:
        return [name for name in (*self.fixed, *self.names) if not find(name, inputs_of(self.procedure.situation))]

    def situation(self, cell: int) -> Situation:
        inputs, given = inputs_of(self.procedure.situation), self.fixed | self.varied(cell)
        own_names = {name: own for name in given if (own := find(name, inputs))}
        shared = {own: self._with_unit(name, own, given) for name, own in own_names.items()}
        with blaming(f"against {self.ruleset.typed_as}"):
            situation: Situation = self.procedure.situation(**shared)
        return situation

    def _with_unit(self, name: str, own_name: str, given: Inputs) -> object:
        """A bare distance is in the first game's unit, which may not be this one's."""
        value, unit, own_unit = given[name], self.first.bare_unit(name, given), self.bare_unit(own_name, given)
        return f"{value}{unit}" if unit and own_unit not in ("", unit) and not isinstance(value, str) else value


def against_another_game(sweep: Sweep, other: RuleSet) -> Sweep:
    """The other game plays its procedure of the same name or, failing that, the one that shares the most inputs."""
    inputs = inputs_of(sweep.procedure.situation)

    def likeness(procedure: Procedure[Any, Any]) -> tuple[bool, int]:
        shared = [name for name in inputs_of(procedure.situation) if find(name, inputs)]
        return plain(procedure.name) == plain(sweep.procedure.name), len(shared)

    procedure = max(other.procedures, key=likeness)
    with blaming(f"against {other.typed_as} {procedure.name}"):
        measure = read_measure(sweep.measure.name, fields_of(procedure.outcome))
    return replace(sweep, rival=RivalSweep(other, procedure, sweep.fixed, sweep.dimensions, measure, first=sweep))


def read_sweep(
    ruleset: object,
    procedure: object,
    situation: object,
    vary: object,
    cases: object,
    measure: object,
    variants: Sequence[Rules],
) -> Sweep:
    """Validate a request before any cell is evaluated. A name is accepted if any of the `variants` knows it."""
    game = find_ruleset(ruleset)
    found = game.procedure(procedure)
    inputs, fields = inputs_of(found.situation), fields_of(found.outcome)
    if not isinstance(situation, Mapping | None):
        raise InputError(f"situation: give a table of inputs, not {quoted(situation)}.")
    fixed: Inputs = {}
    for key, given in (situation or {}).items():
        name = input_named(key, inputs)
        if name in fixed:
            raise InputError(f"{flag_name(name)} is given twice, in two spellings. Keep one.")
        if given is not None:
            fixed[name] = read_value(name, inputs[name], given, variants)

    rows = [] if cases is None else [read_cases(cases, found.situation, variants)]
    dimensions = [*rows, *read_varied(vary, inputs, variants, len(rows[0].points) if rows else 1)]
    if not dimensions:
        raise InputError(
            "Nothing is varied. Add --vary NAME=VALUES, or --cases FILE. "
            f"The inputs are: {', '.join(map(flag_name, inputs)) or 'none'}."
        )
    _check_given_once(fixed, dimensions)
    if measure is None:
        raise InputError(f"measure is missing. Choose from: {', '.join(fields)}; or give a test, as in hits>=1.")
    sweep = Sweep(game, found, fixed, dimensions, read_measure(measure, fields))
    if not rows:
        sweep.situation(0)  # names any input that is missing
    return sweep


def each_measure(given: object) -> Sequence[object]:
    """The measures of a request, which may give one or a list."""
    if not isinstance(given, list | tuple):
        return [given]
    if len(given) > _MOST_MEASURES:
        raise InputError(f"measure: {len(given):,} are past the limit of {_MOST_MEASURES}. Make more than one table.")
    return given or [None]


def _check_given_once(fixed: Inputs, dimensions: Sequence[Dimension]) -> None:
    given = dict.fromkeys(fixed, "given one value")
    for dimension in dimensions:
        how = "a column of the cases" if dimension.row_names else "varied"
        for name in dimension.names:
            if given.setdefault(name, how) != how:
                raise InputError(f"{flag_name(name)} is both {given[name]} and {how}. Keep one.")


def value_text(value: object) -> str:
    """An input's value as a label."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return " & ".join(map(str, value))
    return "" if value is None else number(value, 9) if isinstance(value, float) else str(value)
