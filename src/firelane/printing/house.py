"""Daggers on house figures. Text that was made from a house value carries a mark, as `text/origin.py` explains."""

import re
from collections.abc import Callable
from dataclasses import replace

from firelane.kit.cards import amounts
from firelane.kit.conditions import Conditions
from firelane.kit.paper import BLANK, Block, Boxes, Chart, Panel, Steps, Text, Ticks
from firelane.kit.procedure import RuleSet
from firelane.kit.situation import inputs_of
from firelane.tables.rules import Rules
from firelane.text.origin import MARK, bare

HOUSE = "\N{DAGGER}"
_MARKED_WORD = re.compile(rf"[^\s{MARK}]*{MARK}\S*")


class Daggers:
    """Puts a dagger after each word that holds a house figure, and gives the legend if it has put any.

    >>> from firelane.text.origin import from_house
    >>> Daggers(Rules())(f"soft {from_house(2):+}, hard {from_house(3)}%.")
    'soft +2†, hard 3%†.'
    """

    def __init__(self, rules: Rules) -> None:
        self._house = rules.house.name
        self.legend = ""

    def __call__(self, text: str) -> str:
        text = format(text)
        return _MARKED_WORD.sub(self._with_dagger, text) if MARK in text else text

    def _with_dagger(self, found: re.Match[str]) -> str:
        self.legend = f"{HOUSE} marks a figure changed by house rules ({self._house})."
        word: str = bare(found[0]) or BLANK
        end = len(word.rstrip(".,;:)"))
        return word[:end] + HOUSE + word[end:]


def conditions_in_words(ruleset: RuleSet, rules: Rules) -> str:
    """The conditions that house rules name, with their amounts: `smoke -2, night -3`."""
    inputs = (kind for procedure in ruleset.procedures for kind in inputs_of(procedure.situation).values())
    conditions = next((kind for kind in inputs if isinstance(kind, Conditions)), None)
    return amounts({bare(name): amount for name, amount in conditions.amounts(rules).items()}) if conditions else ""


def map_text(panel: Panel, change: Callable[[str], str]) -> Panel:
    """The same panel with `change` applied to every text in it."""

    def boxes_of(boxes: Boxes) -> Boxes:
        return Boxes(change(boxes.label), list(map(change, boxes.boxes)))

    def block_of(block: Block) -> Block:
        if isinstance(block, Chart):
            header, *rows = (list(map(change, row)) for row in (block.header, *block.rows))
            return replace(block, header=header, rows=rows)
        if isinstance(block, Steps):
            return Steps(list(map(change, block.steps)), block.depths)
        if isinstance(block, Ticks):
            return Ticks(block.names, list(map(boxes_of, block.groups)))
        if isinstance(block, Boxes):
            return boxes_of(block)
        return Text(change(block.text), change(block.label))

    return Panel(change(panel.title), list(map(block_of, panel.blocks)))
