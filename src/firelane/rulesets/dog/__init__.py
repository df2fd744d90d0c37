"""Death or Glory firearms."""

from firelane.rulesets.dog import rulings
from firelane.rulesets.dog.blast import BLAST
from firelane.rulesets.dog.shot import SHOT
from firelane.rulesets.dog.skill import SKILL
from firelane.rulesets.dog.tables import DogTables
from firelane.rulesets.procedure import RuleSet

RULESET = RuleSet(
    name="dog",
    title="Death or Glory firearms",
    credit="Alexander N. Trofimov, Modern Firearms Supplement 1.0 for Death or Glory (1994).",
    tables=DogTables,
    procedures=(SHOT, BLAST, SKILL),
    rulings=(rulings.CLOSE_DAMAGE, rulings.BURST_DAMAGE, rulings.SIZE_SHIFT, rulings.UNDER_MINIMUM),
)
