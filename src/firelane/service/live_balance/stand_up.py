"""A stand-up fight as it goes: first the answer, then the remedy and the other ranges."""

from collections.abc import Iterator
from contextlib import contextmanager

from firelane.analysis.balance.fight import Ending
from firelane.analysis.balance.kinds import Kind, kinds_of
from firelane.analysis.balance.remedy import EVEN
from firelane.analysis.balance.study import Study
from firelane.forces.editing.remedies import Edit
from firelane.forces.forces import Forces
from firelane.kit.units import units_of
from firelane.render.balance import balance_document, change_in_words, evener_range, percentages, remedy_in_words
from firelane.service.live_balance.figures import STILL_UNEVEN, Figures, Remedy
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.progress import report, stage
from firelane.text.words import number

_STAGES = ("Working out who wins", "Trying changes that could balance it", "Trying other ranges")


class LiveFight:
    def __init__(self, forces: Forces, rules: Rules, seed: int, plot_width: int) -> None:
        if forces.range is None and units_of(forces.ruleset).has_range:
            raise InputError("The range is missing. Under Orders, say how far apart the sides stand.")
        self._forces, self._rules, self._seed, self._plot_width = forces, rules, seed, plot_width
        self.stage = _STAGES[0]
        self._figures: Figures | None = None

    def run(self) -> None:
        with self._at_stage(0):
            study = Study(self._forces, self._rules, self._seed)
        shown = percentages(study, study.ending, 1)
        self._figures = Figures(balance_document(study, brief=True, is_live=True), study.ending, shown)
        with self._at_stage(1):
            remedies = list(_other_numbers(study))
        self._figures = self._figures._replace(remedies=remedies)
        with self._at_stage(2):
            remedies = [*remedies, *_other_range(study)]
        advice = [] if remedies else [remedy_in_words(study)]
        document = balance_document(study, brief=False, width=self._plot_width)
        self._figures = Figures(document, study.ending, shown, remedies, advice)

    def figures(self) -> Figures | None:
        return self._figures

    @contextmanager
    def _at_stage(self, place: int) -> Iterator[None]:
        self.stage = _STAGES[place]
        with stage(place, len(_STAGES)):
            report(0, 1)
            yield


def _other_numbers(study: Study) -> Iterator[Remedy]:
    if remedy := study.remedy:
        kind = study.kinds[remedy.side][remedy.kind]
        order = change_in_words(kind, remedy.more, study.fighting.losses_in, as_an_order=True)
        change = f"For {study.names[remedy.side]}, {order}"
        yield Remedy(change, _result(study, remedy.ending), _edit_for(study, remedy.side, kind, remedy.more))


def _other_range(study: Study) -> Iterator[Remedy]:
    if (edge := evener_range(study)) is not None and study.ending.unfairness > EVEN:
        edit = Edit({"range": f"{number(edge, 6)}{study.forces.range_label}"})
        change = f"Change the range to {study.forces.range_in_words(edge)}"
        yield Remedy(change, _result(study, study.by_range[edge]), edit)


def _result(study: Study, ending: Ending) -> str:
    wins = ", ".join(
        f"{name} {chance}" for name, chance in zip(study.names, percentages(study, ending, 0), strict=False)
    )
    return f"{wins}." + f" {STILL_UNEVEN}" * (abs(ending.lead) > EVEN)


def _edit_for(study: Study, side: int, kind: Kind, more: int) -> Edit | None:
    """Units are added to the kind's first row, and taken from its last ones."""
    units, enemies = study.forces.units, study.forces.sides[study.names[1 - side]]

    def is_of_the_kind(row: int) -> bool:
        own = kinds_of([[units[row]], enemies], study.fighting, study.rules.afresh(), split_up=False)[0][0]
        return kind.is_part or own.sort_key == kind.sort_key  # two rows can have one name, and differ

    named = (row for row, unit in enumerate(units) if unit.side == study.names[side] and unit.name in kind.names)
    rows = list(filter(is_of_the_kind, named))
    if kind.is_part:
        column, unit = f"{study.fighting.losses_in}s", units[rows[0]]
        size = study.fighting.size(unit) + more
        return Edit({}, {rows[0]: {column: size}}) if unit.count == 1 and size > 0 else None
    if more > 0:
        return Edit({}, {rows[0]: {"count": units[rows[0]].count + more}})
    cells = {}
    for row in reversed(rows):
        if gone := min(-more, units[row].count):
            cells[row], more = {"count": units[row].count - gone}, more + gone
    return Edit({}, cells)
