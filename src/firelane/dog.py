"""The situations of Death or Glory firearms."""

from firelane.rulesets.dog.blast import Blast
from firelane.rulesets.dog.shot import Shot
from firelane.rulesets.dog.skill import Skill

__all__ = ["Blast", "Shot", "Skill"]
