"""What the Combat! chart leaves open."""

from firelane.tables.rules import Ruling, Typical

SHORT_ARMS = Ruling(
    "combat.short-arms",
    "The chart says how to work out pistols and carbines from rifles, but three of its printed numbers do not follow "
    "that rule. Which should be used?",
    {
        "printed": "pistols and carbines use their printed rows",
        "derived": "pistols and carbines are worked out from their rifles",
    },
    Typical("fire", {"weapon": "high-capacity-pistol", "range": 40}, "removed>=1", "to remove the figure"),
)
SHOTGUN_LOCATION = Ruling(
    "combat.shotgun-location",
    "What does a shotgun's +1 on the hit-location die do?",
    {
        "added": "a shotgun adds 1 to the hit-location roll, so it strikes the figure less often",
        "widens": "a shotgun strikes the figure on one more number of the hit-location die",
    },
    Typical("fire", {"weapon": "shotgun", "range": 40, "exposure": "upper-body"}, "removed>=1", "to remove the figure"),
)
