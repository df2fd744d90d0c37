"""Reading the page's request for a balance, and giving the figures as it wants them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from firelane.forces.editing.outline import Outline, Outliner
from firelane.forces.editing.places import without_commands
from firelane.forces.editing.remedies import edited
from firelane.forces.forces import Forces
from firelane.kit.units import units_of
from firelane.render.document import Picture
from firelane.render.plots import USUAL_WIDTH
from firelane.service.balance import forces_to_balance, played_study, read_games, seed_or_usual
from firelane.service.documents import document_json
from firelane.service.live_balance.figures import Figures, Remedy, Work
from firelane.service.options import read_option
from firelane.service.scenario_check import ScenarioCheck
from firelane.text.errors import InputError, quoted

_NARROWEST = 300


class LiveBalance:
    """The request's `scenario` is a table that names no other file. `width` is the room that the page has for a plot.

    Its other keys are `firelane.balance`'s.
    """

    def __init__(self, request: Mapping[str, Any]) -> None:
        if not isinstance(scenario := request.get("scenario"), Mapping):
            raise InputError(f"scenario: give a scenario as a table, not {quoted(scenario)}.")
        games, seed = read_games(request.get("games")), seed_or_usual(request.get("seed"))
        room = read_option("width", request.get("width"), 0, 100_000) or USUAL_WIDTH
        width = min(max(room, _NARROWEST), USUAL_WIDTH)
        forces, self._rules = forces_to_balance(scenario, request.get("rulings"), request.get("rules"))
        self._forces = replace(forces, notes=tuple(map(without_commands, forces.notes)))
        self._outline = Outliner(units_of(self._forces.ruleset)).outline(scenario)
        self._applied: dict[str, Outline | None] = {}
        self.work: Work
        # Only the stand-up fight needs numpy, which a browser loads when it is first imported.
        if self._forces.battlefield:
            from firelane.service.live_balance.played import LivePlay

            self.work = LivePlay(played_study(self._forces, self._rules, request.get("tactics"), seed, games), width)
        else:
            from firelane.service.live_balance.stand_up import LiveFight

            self.work = LiveFight(self._forces, self._rules, seed, width)

    def so_far(self) -> dict[str, Any] | None:
        """`document` is the whole report, for sharing. The page shows its parts in an order of its own."""
        figures = self.work.figures()
        if figures is None:
            return None
        head, _, *details = figures.document
        return {
            "document": document_json(figures.document),
            "head": document_json([head]),
            "chances": list(_chances(figures, self._forces)),
            "remedies": [
                {"change": remedy.change, "result": remedy.result, "scenario": self._scenario_with(remedy)}
                for remedy in figures.remedies
            ],
            "advice": list(figures.advice),
            "typical": figures.typical,
            "details": document_json([[block for block in part if not isinstance(block, Picture)] for part in details]),
        }

    def _scenario_with(self, remedy: Remedy) -> Outline | None:
        """The scenario with a remedy made, unless that would give it a fault."""
        if remedy.edit and remedy.change not in self._applied:
            ruleset, rules = self._forces.ruleset, self._rules.afresh()
            changed = edited(self._outline, ScenarioCheck(self._outline, ruleset, rules).rows(), remedy.edit)
            self._applied[remedy.change] = (
                None if ScenarioCheck(changed, ruleset, rules).to_json()["faults"] else changed
            )
        return self._applied.get(remedy.change)


def _chances(figures: Figures, forces: Forces) -> Iterator[dict[str, Any]]:
    """Each side's chance, and any other ending that came up. A solved fight has no intervals."""
    ending = figures.ending
    labels = [*forces.sides, "Both destroyed", "Draw" if forces.battlefield else "Stalemate"]
    for place, (label, text, chance) in enumerate(zip(labels, figures.percentages, ending.chances, strict=True)):
        if chance or place < len(forces.sides):
            interval = list(ending.intervals[place]) if ending.fights else None
            yield {"label": label, "text": text, "chance": chance, "interval": interval}
