"""What the Rapid Decision charts leave open."""

from firelane.tables.rules import Ruling, Typical

NO_ORDER_DICE = Ruling(
    "rapid.no-order-dice",
    "How many dice does an assault or weapon stand with no order roll? That part of the scanned rules cannot be read.",
    {
        "two": "an assault or weapon stand with no order rolls two dice, and each can hit",
        "one": "an assault or weapon stand with no order rolls one die",
    },
    Typical("fire", {"weapon": "mg", "range": 12, "no_order": True}, "hits>=1", "to hit"),
)
HIT_EFFECT = Ruling(
    "rapid.hit-effect",
    "What does a hit do to an unarmoured stand in a battle? The charts do not say.",
    {
        "removes": "a hit removes an unarmoured stand",
        "pins-first": "a hit pins an unarmoured stand, or removes it if it is already pinned",
    },
)
HVAP = Ruling(
    "rapid.hvap",
    "Does HVAP double a negative penetration figure too?",
    {
        "never-worse": "HVAP does not change a negative penetration figure",
        "literal": "HVAP doubles a negative penetration figure too",
    },
    Typical(
        "fire",
        {"weapon": "37L", "range": 24, "armour": 3, "hvap": "standard"},
        "penetrations>=1",
        "to hit and penetrate",
    ),
)
FAR_CELLS = Ruling(
    "rapid.far-cells",
    "The penetration figures of the 88L and 75XL in the farthest band look swapped by a misprint. Should they be "
    "swapped back?",
    {
        "printed": "the 88L and 75XL keep their printed figures in the farthest band",
        "swapped": "the 88L and 75XL swap their figures in the farthest band",
    },
    Typical("fire", {"weapon": "88L", "range": 48, "armour": 10}, "penetrations>=1", "to hit and penetrate"),
)
STANDING_STILL = Ruling(
    "rapid.standing-still",
    "On a map, which stands count as having no order when they fire?",
    {
        "no-order": "stands that did not move this turn count as having no order",
        "as-listed": "only stands marked as no order in the roster count",
    },
    map_only=True,
)

TRANSPOSED_ROWS = {"88L": "75XL", "75XL": "88L"}
