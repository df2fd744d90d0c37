"""The situations of Large Scale Stargrunt."""

from firelane.rulesets.stargrunt.close_combat import CloseCombat
from firelane.rulesets.stargrunt.fire import Fire, StandardFire
from firelane.rulesets.stargrunt.heavy_weapons import Autocannon, Shell
from firelane.rulesets.stargrunt.moves import CombatMove, OverwatchLane, VehicleMove
from firelane.rulesets.stargrunt.nerve import Comms, Confidence, Reaction
from firelane.rulesets.stargrunt.vehicle_fire import VehicleFire

__all__ = [
    "Autocannon",
    "CloseCombat",
    "CombatMove",
    "Comms",
    "Confidence",
    "Fire",
    "OverwatchLane",
    "Reaction",
    "Shell",
    "StandardFire",
    "VehicleFire",
    "VehicleMove",
]
