"""A game file's unit cards."""

from collections.abc import Sequence
from typing import Any

from firelane.gamefiles import tree
from firelane.gamefiles.parts.fire import Fire, GameUnit, fire_of
from firelane.gamefiles.parts.referee import COVER
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.steps import step_in_words, term
from firelane.gamefiles.parts.unit_lines import column_of, range_is_a_length
from firelane.gamefiles.tables import GameTable
from firelane.kit.cards import Cards, Figures, Firing, by_band
from firelane.kit.paper import Boxes, once_each
from firelane.tables.rules import Rules
from firelane.text.words import sentence, spoken

_MOST_ROLLS, _MOST_BOXES, _MOST_COVERS = 4, 60, 8


class _Faces:
    def __init__(self, fire: Fire) -> None:
        self._fire, self._shot = fire, fire.main
        self._target_gives = [column_of(name) for name in fire.main.lines.target]
        asked = fire.columns[COVER] if COVER in self._target_gives else None
        self._covers = asked.table if asked and asked.kind == "row" else None

    def _cover_table(self, rules: Rules) -> GameTable | None:
        return rules.tables(self._fire.game.tables).game.table_named[self._covers] if self._covers else None

    def in_the_open(self, unit: GameUnit) -> GameUnit:
        """A card's numbers hold for the whole game, so they leave out the cover that a target starts in."""
        table = self._cover_table(Rules())
        if table is None:
            return unit
        names = [row.name for row in table.rows]
        bare = next((name for name in names if name in ("open", "none", "clear", "no cover")), names[0])
        return unit.model_copy(update={COVER: bare})

    def start(self, unit: GameUnit) -> str:
        return "" if self.in_the_open(unit) == unit else self._fire.in_words(unit, [COVER])

    def kind(self, unit: GameUnit) -> str:
        return self._fire.in_words(unit, self._target_gives) or "any target"

    def firing(self, unit: GameUnit, enemy: GameUnit, rules: Rules) -> list[Firing]:
        shot = self._shot
        for attack in shot.attacks(unit, enemy, 0):
            if not range_is_a_length(shot.rule):
                return [Firing(attack.weapon, {"": attack})]
            bands = self._fire.bands.of(attack.situation, rules)
            if shot.inputs["range"].kind == "distance":
                return [by_band(attack, [band.end for band in bands], shot.unit_of_range)] if bands else []
            attacks = {f"{band.end}": attack.changed(range=int(band.end)) for band in bands}
            return [Firing(attack.weapon, attacks)] if bands else []
        return []

    def ticks(self, unit: GameUnit, rules: Rules) -> list[Boxes]:
        """A column with too many to tick gets one box to write in."""
        amounts = {sentence(spoken(column)): getattr(unit, column) for column in self._fire.losable}
        return [
            Boxes(label, [""] * amount if amount <= _MOST_BOXES else [f"{amount}, less" + " " * 40])
            for label, amount in amounts.items()
        ]

    def modifiers(self, unit: GameUnit, rules: Rules) -> str:
        """The rule's modifiers that the chart does not already hold, and what each cover is worth."""
        varying = {*self._shot.asked, *(name for name in self._shot.lines.target if column_of(name) == COVER)}
        lines = (line for line in self._shot.rule.body if isinstance(line, tree.Modify))
        unsettled = (line for line in lines if varying & tree.names_read(line.amount, line.condition))
        said = "; ".join(map(step_in_words, unsettled))
        return " ".join(f"{sentence(part)}." for part in (said, self._covers_in_words(rules)) if part)

    def _covers_in_words(self, rules: Rules) -> str:
        table = self._cover_table(rules)
        if table is None or len(table.rows) > _MOST_COVERS:
            return ""
        return ". ".join(
            f"Cover's {term(column.name)}: "
            + ", ".join(f"{row.name} {cells[place]}" for row, cells in zip(table.rows, table.written, strict=True))
            for place, column in enumerate(table.columns)
            if column.name != "ground"
        )

    def wishes(self, units: Sequence[GameUnit], rules: Rules) -> dict[str, Any]:
        asked = self._shot.inputs.get("weapon") if "weapon" in self._shot.lines.firer else None
        if asked is None or asked.kind not in ("row", "word"):
            return {}
        return {"weapon": once_each(vars(unit)["weapon"] for unit in units)}


def _rolls(figures: Figures) -> dict[str, str]:
    """The last figures of a working are those nearest to the dice."""
    return {label.lower(): figure.text for label, figure in list(figures.items())[-_MOST_ROLLS:]}


def make(game: GameRuleSet) -> Cards[GameUnit]:
    fire = fire_of(game)
    faces, main = _Faces(fire), fire.main
    supposed = "".join(f", with {spoken(name)} {value}" for name, value in main.examples.items())
    return Cards(
        own=lambda unit, rules: [],
        kind=faces.kind,
        firing=faces.firing,
        rolls=_rolls,
        key=f"The figures are for {main.rule.name} by a unit at full strength{supposed}. The sheet has the steps.",
        wishes=faces.wishes,
        mean=main.lines.losses[0].result,
        ticks=faces.ticks,
        base=faces.in_the_open,
        start=faces.start,
        modifiers=faces.modifiers,
    )
