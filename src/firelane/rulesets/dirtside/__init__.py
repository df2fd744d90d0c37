"""Dirtside II, under Bilderback's damage dice or its own chits."""

from firelane.rulesets.dirtside import rulings
from firelane.rulesets.dirtside.artillery import ARTILLERY
from firelane.rulesets.dirtside.chits import CHITS
from firelane.rulesets.dirtside.hit import HIT
from firelane.rulesets.dirtside.impact import IMPACT
from firelane.rulesets.dirtside.shot import SHOT
from firelane.rulesets.dirtside.soft_targets import FIREFIGHT, INFANTRY
from firelane.rulesets.dirtside.tables import DirtsideTables
from firelane.rulesets.procedure import RuleSet

RULESET = RuleSet(
    name="dirtside",
    title="Dirtside, with the Bilderback damage dice",
    credit=(
        "Brian Bilderback's damage dice, posted by Oerjan Ohlson to the Ground Zero Games mailing list. "
        "The parent game is Dirtside II, by Jon Tuffley and Mike Elliott (Ground Zero Games)."
    ),
    tables=DirtsideTables,
    procedures=(SHOT, HIT, IMPACT, CHITS, INFANTRY, FIREFIGHT, ARTILLERY),
    rulings=(rulings.DAMAGE, rulings.TIES, rulings.IAVR_SIZE),
)
