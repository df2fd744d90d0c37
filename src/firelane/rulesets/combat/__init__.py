"""Combat! infantry shooting."""

from firelane.rulesets.combat import rulings
from firelane.rulesets.combat.fire import FIRE
from firelane.rulesets.combat.tables import CombatTables
from firelane.rulesets.procedure import RuleSet

RULESET = RuleSet(
    name="combat",
    title="Combat! infantry shooting",
    credit="The infantry shooting chart of Combat!, from its author's blog, bunkermeister.blogspot.com.",
    tables=CombatTables,
    procedures=(FIRE,),
    rulings=(rulings.SHORT_ARMS, rulings.SHOTGUN_LOCATION),
)
