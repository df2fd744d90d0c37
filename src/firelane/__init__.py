"""Exact odds, explained rolls and real dice for fire combat in tabletop games.

The names in `__all__` are public, and so are those in each rule set's own `__all__`. All else is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from firelane.core.errors import InputError
from firelane.service.odds import Odds, odds
from firelane.service.requests import handle
from firelane.service.rolls import Roll, roll

__all__ = ["InputError", "Odds", "Roll", "combat", "dirtside", "dog", "handle", "odds", "rapid", "roll", "stargrunt"]

if TYPE_CHECKING:
    from firelane import combat, dirtside, dog, rapid, stargrunt
else:

    def __getattr__(name: str) -> object:
        """Import a rule set when it is first used, so that a command loads only its own."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _import_module(f"{__name__}.{name}")

    def __dir__() -> list[str]:
        return __all__
