"""Checking a scenario while it is being edited: every fault at once, each with its place, and what is sound so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from firelane.forces.battlefields import doubts_about, read_battlefield
from firelane.forces.building import Builder
from firelane.forces.editing.outline import Outline
from firelane.forces.editing.places import WHAT, ListedFaults, ListedWarnings, Path, Places
from firelane.forces.editing.remedies import OutlinedUnit
from firelane.forces.forces import Forces
from firelane.forces.scenarios import is_played_on_a_table, read_scenario
from firelane.kit.map.battlefield import Battlefield
from firelane.kit.map.rules import MapRules, map_of
from firelane.kit.points import point_of
from firelane.kit.procedure import RuleSet
from firelane.kit.referee_state import Piece
from firelane.kit.units import Unit, units_of
from firelane.play.match import Match
from firelane.tables.rules import Rules
from firelane.text.errors import InputError


class ScenarioCheck:
    """Reinforcements may report to the units that are `on_the_table`."""

    def __init__(self, outline: Outline, ruleset: RuleSet, rules: Rules, on_the_table: Sequence[Unit] = ()) -> None:
        self._outline, self._rules, self._doubts = outline, rules, ListedWarnings()
        self._on_the_map: list[dict[str, Any]] = []  # warnings
        self._on_foot: dict[str, bool] = {}
        findings = ListedFaults()
        self._scenario = read_scenario(outline, WHAT, findings, asked=ruleset)
        self._places = Places(outline, self._scenario.sides)
        # The reader's words for an empty side are about TOML.
        findings.lines = [line for line in findings.lines if ": it has no units." not in line]
        for side in self._scenario.sides:
            if side.roster:
                findings.add(f"{side.where}, roster", f"its units are in {side.roster}, which is not loaded yet.")
            elif not side.rows:
                findings.add(f"{side.where}, units", f"{side.name} has no units yet.")
        units = units_of(ruleset)
        builder = Builder(units, rules, findings, self._doubts)
        rows = (row for side in self._scenario.sides for row in side.filled(units, builder.headings))
        built = builder.build(rows, on_the_table)
        self._outcomes = builder.outcomes
        self._forces = self._scenario.setting(Forces(ruleset, tuple(built)), WHAT, findings)
        self._faults = self._places.placed(findings.lines)

    def to_json(self) -> dict[str, Any]:
        """`summaries`, `implied`, `spots` and `on_foot` are by the places of side and unit, as in `0.2`."""
        field = self._battlefield()
        spots = self._spots(field) if field and not self._faults else {}
        return {
            "scale": self._forces.scale,
            "faults": self._faults,
            "warnings": self._places.placed(self._doubts.found) + self._on_the_map,
            "summaries": dict(self._summaries()),
            "implied": dict(self._implied()),
            "field": field and _field_json(field, [side.name or "" for side in self._scenario.sides]),
            "spots": spots,
            "on_foot": self._on_foot,
        }

    def rows(self) -> list[OutlinedUnit]:
        """The units of a scenario that has no faults, in the order in which they are read."""
        rows = []
        for (group, _), unit in zip(self._outcomes, self._forces.units, strict=True):
            paths = list(dict.fromkeys(self._places.units[read.row.where] for read in group))
            rows.append(OutlinedUnit(unit, int(paths[0][1]), [int(path[3]) for path in paths]))
        return rows

    @contextmanager
    def _noting_faults(self, otherwise: Path) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._faults += self._places.placed(str(error).split("\n"), otherwise)

    def _key(self, where: str) -> str:
        _, side, _, unit = self._places.units[where]
        return f"{side}.{unit}"

    def _summaries(self) -> Iterator[tuple[str, str]]:
        for group, unit in self._outcomes:
            if unit:
                first, *others = dict.fromkeys(self._key(read.row.where) for read in group)
                yield first, unit.summary(self._rules)
                yield from ((key, f"Part of {unit.name}, because it has the same name") for key in others)

    def _implied(self) -> Iterator[tuple[str, dict[str, str]]]:
        """The cell that a unit has only from its name, such as its vehicle. It would be lost with a change of name."""
        named_by = units_of(self._forces.ruleset).named_by
        for group, unit in self._outcomes:
            column = next((column for column in named_by if getattr(unit, column, None)), None)
            if unit and column and column not in group[0].cells:
                yield self._key(group[0].row.where), {column: str(getattr(unit, column))}

    def _battlefield(self) -> Battlefield | None:
        keys, plans = self._scenario.keys, {side.name or "": side.plan for side in self._scenario.sides}
        # A table with no map is sized to hold the units.
        if is_played_on_a_table(keys, plans) and ("map" in keys or self._forces.units):
            with self._noting_faults(("range",) if len(plans) == 2 and not keys.keys() & {"map", "range"} else ()):
                field = read_battlefield(self._forces, keys, plans, self._rules, WHAT)
                self._doubts.found += doubts_about(replace(self._forces, battlefield=field))
                return field
        return None

    def _spots(self, field: Battlefield) -> dict[str, list[list[float]]]:
        """Where each unit would stand at the start, and the way that it would face."""
        spots: dict[str, list[list[float]]] = {}
        keys = [self._key(group[0].row.where) for group, unit in self._outcomes if unit for _ in range(unit.count)]
        with self._noting_faults(("map",)):
            game = Match.begin(replace(self._forces, battlefield=field), self._rules).game
            for key, piece in zip(keys, game.units.values(), strict=False):
                self._on_foot[key] = map_of(game).goes_as(piece) == "foot"
                self._warn_if_stuck(key, piece, map_of(game))
                if piece.place.at:
                    spots.setdefault(key, []).append([*piece.place.at, piece.place.facing])
        return spots

    def _warn_if_stuck(self, key: str, piece: Piece, rules: MapRules[Any]) -> None:
        at = piece.listed.at and point_of(piece.listed.at)
        if at and not (rules.field.bare or piece.listed.beside or rules.paths_for(piece).can_enter(at)):
            side, unit = map(int, key.split("."))
            text = f"It starts in the {rules.terrain.ground_at(at)}, which it could not move into."
            self._on_the_map.append({"at": ["side", side, "units", unit, "at"], "text": text})


def _field_json(field: Battlefield, sides: Sequence[str]) -> dict[str, Any]:
    """What the scenario comes to where it leaves something out."""
    return {
        "turns": field.turns,
        "orders": [field.plans[side].orders for side in sides],
        "deploy": [field.plans[side].deploy.corners for side in sides],
        "objectives": [objective._asdict() for objective in field.objectives],
    }
