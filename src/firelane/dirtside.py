"""The situations of Dirtside."""

from firelane.rulesets.dirtside.artillery import Artillery
from firelane.rulesets.dirtside.chits import Chits
from firelane.rulesets.dirtside.hit import Hit
from firelane.rulesets.dirtside.impact import Impact
from firelane.rulesets.dirtside.shot import Shot
from firelane.rulesets.dirtside.soft_targets import Firefight, Infantry

__all__ = ["Artillery", "Chits", "Firefight", "Hit", "Impact", "Infantry", "Shot"]
