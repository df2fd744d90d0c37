"""Rapid Decision in a fight to the finish: a stand is fresh, pinned or knocked out."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from firelane.games.rapid.fire import Hits
from firelane.games.rapid.rulings import HIT_EFFECT
from firelane.games.rapid.tables import RapidTables
from firelane.games.rapid.units import Stand
from firelane.kit.fighting import Fighting
from firelane.kit.inputs import Length
from firelane.kit.units import Attack
from firelane.tables.rules import Rules
from firelane.text.distance import Distance

FRESH, PINNED, KNOCKED_OUT = range(3)


class RapidFighting(Fighting[Stand, int]):
    losses_in = "stand"
    firer_fields = ("weapon", "stand", "firepower", "hvap", "no_order")
    target_fields = ("armour", "cover")

    def assumptions(self, units: Sequence[Stand], rules: Rules) -> list[str]:
        said = []
        if any(unit.armour is not None for unit in units):
            said.append("A penetration knocks out an armoured stand, and any other hit on it does nothing.")
        if any(unit.armour is None for unit in units):
            pins = rules.option(HIT_EFFECT) == "pins-first"
            effect = (
                "pins a soft stand for the rest of the fight, and a second removes it"
                if pins
                else "removes a soft stand"
            )
            said.append(f"A hit {effect}.")
        if any(unit.vehicle for unit in units):
            said.append("The armour of vehicles from Firelane's list is Firelane's own estimate.")
        return said

    def ranges(self, units: Sequence[Stand], rules: Rules) -> Iterable[Fraction]:
        edges = rules.tables(RapidTables).bands.values()
        return [*edges, max(edges) * 4 / 3]

    def distance(self, at: Length, rules: Rules) -> Fraction:
        return Distance.read(at, "in").to("in")

    def start(self, unit: Stand) -> int:
        return FRESH

    def is_out(self, state: int) -> bool:
        return state == KNOCKED_OUT

    def firer_state(self, unit: Stand, state: int, rules: Rules) -> int:
        return state

    def hindered(self, attack: Attack, firing: int, at: Length, rules: Rules) -> Attack:
        return attack.changed(pinned=True) if firing == PINNED else attack

    def effect(self, outcome: Hits, shot: object, rules: Rules) -> Hits:
        return outcome

    def worth(self, target: Stand, effect: Hits, rules: Rules) -> float:
        out, pinned = target.after(effect, False, rules)
        return 1.0 if out else pinned / 2

    def after(self, unit: Stand, state: int, effect: Hits, rules: Rules) -> Mapping[int, float]:
        out, pinned = unit.after(effect, state == PINNED, rules)
        return {KNOCKED_OUT if out else PINNED if pinned else FRESH: 1.0}


BALANCE = RapidFighting()
