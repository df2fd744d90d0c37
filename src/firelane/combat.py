"""The situations of Combat! infantry shooting."""

from firelane.rulesets.combat.fire import Fire

__all__ = ["Fire"]
