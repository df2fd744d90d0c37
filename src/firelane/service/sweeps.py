"""`firelane.table` and `firelane.compare`, and their results."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Self, TypeAlias

from firelane.analysis.sweeps.evaluation import Blank, CellValue, SweepResult
from firelane.analysis.sweeps.sweep import Sweep, against_another_game, each_measure, read_sweep
from firelane.analysis.sweeps.varying import Inputs
from firelane.kit.house_rules import read_house_rules
from firelane.kit.registry import HoldsRuleSet, find_ruleset, game_files_among, read_rulings, ruleset_names
from firelane.render import sweep_words as words
from firelane.render.document import Document, Picture
from firelane.render.figures import fraction_text
from firelane.render.html import as_html
from firelane.render.sweep_plots import sweep_plot, too_large_to_plot
from firelane.render.sweeps import grids, summary, sweep_document
from firelane.service.options import HouseRulesGiven, read_option, rules_in_force, with_game_loaded
from firelane.service.result import Result, printable_fraction
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.names import find, pick

# `["size=1..5", "band"]`, or `{"size": range(1, 6), "band": None}`.
Varied: TypeAlias = str | Sequence[str] | Mapping[str, Any] | None
# A table of inputs for each case, or the content of a CSV or xlsx file.
Cases: TypeAlias = Sequence[Mapping[str, Any]] | str | bytes | None
# `"dirtside.damage=chits"`; another game; or a table with any of `rulings`, `rules`, and `ruleset` or `game`.
Against: TypeAlias = str | HoldsRuleSet | Mapping[str, Any] | None

_WIDTH, _NARROWEST, _WIDEST = 720, 280, 2_000
_MOST_CELLS_IN_A_NOTEBOOK = 500


class Table(Result):
    """A measure over a sweep. If there are several, its figures are the first one's and `by_measure` has each."""

    def __init__(self, result: SweepResult, plot_width: int | None = None, *more: SweepResult) -> None:
        self._swept, self._all, self._plot_width = result, [result, *more], plot_width

    @property
    def by_measure(self) -> dict[str, Self]:
        """A result for each measure alone."""
        return {one.sweep.measure.name: type(self)(one) for one in self._all}

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Each cell's varied inputs as its `situation`, and its `value`: a `Fraction`, or None with no shot."""
        keys, sweep = ("value", "other"), self._swept.sweep
        return [
            {"situation": _situation_json(sweep.varied(cell)), **dict(zip(keys, map(_exact, values), strict=False))}
            for cell, values in enumerate(zip(*self._swept.cells, strict=True))
        ]

    def to_svg(self, width: int = _WIDTH) -> str:
        """Lines for one varied input, a heat map for two, and small multiples for more."""
        return sweep_plot(self._all, _read_width(width) or _WIDTH)

    def to_json(self) -> dict[str, Any]:
        result = self._swept
        response: dict[str, Any] = {
            "rows": [{key: _as_json(value) for key, value in row.items()} for row in self.rows],
            "answer": words.answer(result),
            "notes": words.notes(result),
            "blanks": [
                {"row": row, "reason": reason}
                for row, values in enumerate(zip(*result.cells, strict=True))
                for reason in dict.fromkeys(value.reason for value in values if isinstance(value, Blank))
            ],
        }
        if len(self._all) > 1:
            response["by_measure"] = {name: one.to_json() for name, one in self.by_measure.items()}
        if self._plot_width is None:
            return response
        reason = too_large_to_plot(result.sweep)
        return response | {"svg": None if reason else self.to_svg(self._plot_width), "no_plot": reason}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {words.answer(self._swept)}>"

    def _document(self) -> Document:
        return sweep_document(self._all)

    def _repr_svg_(self) -> str | None:
        return None if too_large_to_plot(self._swept.sweep) else self.to_svg()

    def _repr_html_(self) -> str:
        svg, small = self._repr_svg_(), self._swept.sweep.size <= _MOST_CELLS_IN_A_NOTEBOOK
        if small and len(self._all) > 1:
            return as_html([[Picture(svg)] if svg else [], *self._document()])
        return as_html([[Picture(svg)] if svg else [], *(grids(self._swept) if small else []), *summary(self._all)])


class Comparison(Table):
    """One measure over a sweep, under two variants. Each row also has `other`, its value under the second."""

    @property
    def mean_gap(self) -> float:
        """The mean size of the difference, in the measure's own units: a chance runs from 0 to 1."""
        return self._swept.gaps.mean

    @property
    def worst_gap(self) -> float:
        """The size of the largest difference."""
        return self._swept.gaps.worst

    def to_json(self) -> dict[str, Any]:
        gaps = {"mean_gap": self.mean_gap, "worst_gap": self.worst_gap, "worst": words.worst_in_words(self._swept)}
        return gaps | super().to_json()


def table(
    ruleset: str | HoldsRuleSet,
    procedure: str,
    situation: Mapping[str, Any] | None = None,
    *,
    vary: Varied = None,
    cases: Cases = None,
    measure: str | Sequence[str] | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    plot: bool | int = False,
) -> Table:
    """A measure in every cell of a sweep. `situation` has the inputs that do not vary.

    >>> table("dirtside", "impact", {"validity": "1/1", "armour": 1}, vary="size=1..5", measure="destroyed").rows[0]
    {'situation': {'size': 1}, 'value': Fraction(3, 8)}
    """
    width, variants = _read_width(plot), [rules_in_force(rulings, rules, ruleset)]
    sweeps = [read_sweep(ruleset, procedure, situation, vary, cases, one, variants) for one in each_measure(measure)]
    first, *more = evaluated([(sweep, variants) for sweep in sweeps])
    return Table(first, width, *more)


def compare(
    ruleset: str | HoldsRuleSet,
    procedure: str,
    situation: Mapping[str, Any] | None = None,
    *,
    against: Against = None,
    vary: Varied = None,
    cases: Cases = None,
    measure: str | Sequence[str] | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    plot: bool | int = False,
) -> Comparison:
    """The same sweep under the rules in force and under another variant.

    >>> compare("dirtside", "hit", {"weapon": "mdc", "size": 1}, vary="armour=1..5", measure="destroyed",
    ...         against="dirtside.damage=chits")
    <Comparison: Over 5 cells, the chance to destroy differs by 19.1 points on average, and 27.8 at most.>
    """
    width = _read_width(plot)
    asked = [
        read_comparison(ruleset, procedure, situation, vary, cases, one, rulings, rules, against)
        for one in each_measure(measure)
    ]
    first, *more = evaluated(asked)
    return Comparison(first, width, *more)


def evaluated(asked: Sequence[tuple[Sweep, list[Rules]]]) -> list[SweepResult]:
    """Work out the sweep of each measure. One that is asked for twice is given once."""
    distinct = {sweep.measure.name: (sweep, variants) for sweep, variants in asked}
    return [SweepResult.of(sweep, variants, len(distinct)) for sweep, variants in distinct.values()]


def read_comparison(
    ruleset: object,
    procedure: object,
    situation: object,
    vary: object,
    cases: object,
    measure: object,
    rulings: Mapping[str, str] | None,
    rules: HouseRulesGiven,
    against: object,
) -> tuple[Sweep, list[Rules]]:
    """A sweep with its two variants: the rules in force, and those with `against`'s changes.

    If `against` has house rules, they replace the first variant's.
    """
    given = _read_against(against)
    rival = find_ruleset(given["ruleset"]) if "ruleset" in given else None
    first = rules_in_force(rulings, rules, ruleset, rival)
    picked = read_rulings(given.get("rulings", {}))
    if "rules" in given:
        house = read_house_rules(given["rules"], game_files_among(rival or ruleset))
        variants = [first, Rules({**read_rulings(rulings or {}), **house.rulings, **picked}, house)]
    else:
        variants = [first, Rules(first.picked | picked, first.house)]
    sweep = read_sweep(ruleset, procedure, situation, vary, cases, measure, variants)
    return against_another_game(sweep, rival) if rival else sweep, variants


def _read_against(against: object) -> dict[str, Any]:
    if isinstance(against, str) and "=" in against and "\n" not in against:
        against = {"rulings": dict([against.split("=", 1)])}
    elif isinstance(against, HoldsRuleSet) or (isinstance(against, str) and find(against, ruleset_names())):
        against = {"ruleset": against}
    if not isinstance(against, Mapping) or all(value in (None, {}) for value in against.values()):
        fault = "against is missing" if against is None else f"against: {quoted(against)} is not a variant"
        raise InputError(
            f"{fault}. Give a ruling as ID=OPTION, or house rules or another game: "
            'a file on the command line, or {"rules": TOML} or {"game": TEXT} in a request.'
        )
    keys = ("rulings", "rules", "ruleset", "game")
    given = {pick("against key", key, keys): one for key, one in against.items() if one is not None}
    with blaming("against"):
        return with_game_loaded(given)


def _situation_json(inputs: Inputs) -> Inputs:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in inputs.items()}


def _read_width(plot: object) -> int | None:
    if isinstance(plot, bool):
        return _WIDTH if plot else None
    return read_option("plot width", plot, _NARROWEST, _WIDEST)


def _exact(value: CellValue) -> Fraction | None:
    return None if isinstance(value, Blank) else printable_fraction(value)


def _as_json(value: object) -> object:
    return fraction_text(value.numerator, value.denominator) if isinstance(value, Fraction) else value
