"""The situations of Rapid Decision gunnery."""

from firelane.rulesets.rapid.fire import Fire

__all__ = ["Fire"]
