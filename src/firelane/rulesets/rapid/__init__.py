"""Rapid Decision gunnery."""

from firelane.rulesets.procedure import RuleSet
from firelane.rulesets.rapid import rulings
from firelane.rulesets.rapid.fire import FIRE
from firelane.rulesets.rapid.tables import RapidTables

RULESET = RuleSet(
    name="rapid",
    title="Rapid Decision gunnery",
    credit="The universal WWII gunnery charts of Rapid Decision, HMGS Mid-South Dispatch (March 1999).",
    tables=RapidTables,
    procedures=(FIRE,),
    rulings=(rulings.NO_ORDER_DICE, rulings.HIT_EFFECT, rulings.HVAP, rulings.FAR_CELLS),
)
