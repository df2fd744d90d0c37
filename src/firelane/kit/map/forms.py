"""The inputs that a map adds to a move or a shot, in every game."""

from firelane.kit.inputs import Repeated
from firelane.kit.points import Degrees, Spot

DESTINATION = Spot("Where its move ends.")
VIA = Repeated(Spot("A waypoint on its route. It moves in a straight line from each to the next."))
FACING = Degrees("The direction that it faces after the move. By default, it faces the way that it moved.")

NO_DESTINATION = (
    "The destination (to) is missing. Give the point that the unit moves to, or give only a facing to turn it."
)
RANGE_HELP = "The range. Leave it out to measure it on the map."
