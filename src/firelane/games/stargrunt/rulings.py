"""What Owen G's draft leaves open."""

from firelane.tables.rules import Ruling, Typical

HITS = Ruling(
    "stargrunt.hits",
    "What happens to the remainder when a volley's total is divided into hits?",
    {"round-up": "hits are rounded up", "remainder-roll": "hits round down, with a roll for the remainder"},
    Typical("fire", {"squad": ["regular:d12+d8"], "range": 20}, "stands_lost>=1", "to remove a stand"),
)
KILL_CHECKS = Ruling(
    "stargrunt.kill-checks",
    "Does an impact that removes a stand also force a confidence check?",
    {
        "yes": "an impact that removes a stand also forces a check",
        "no": "an impact that removes a stand forces no check",
    },
    Typical("fire", {"squad": ["regular:d12+d8"], "range": 20}, "checks>=1", "to force a confidence check"),
)
COVER_SHIFT = Ruling(
    "stargrunt.cover-shift",
    "What happens when cover shifts the armour past d12?",
    {
        "open": "armour shifts past d12 lower the impact die",
        "closed": "shifts of the armour die past d12 are ignored",
    },
    Typical(
        "fire",
        {"squad": ["regular:d12+d8"], "range": 15, "cover": "hard", "armour": "heavy-power"},
        "stands_lost>=1",
        "to remove a stand",
    ),
)
HEAVY_IMPACT = Ruling(
    "stargrunt.heavy-impact",
    "How is an autocannon's impact of several dice rolled?",
    {
        "added": "the impact dice are added together",
        "multiplied": "one die is rolled, times the number of dice",
    },
    Typical(
        "autocannon",
        {"quality": "regular", "weapon": "rfac", "size": 2, "band": "close"},
        "stands_lost>=1",
        "to remove a stand",
    ),
)
LONE_DEFENDER = Ruling(
    "stargrunt.lone-defender",
    "Which of a lone defender's two dice lose the shift for cover?",
    {
        "second-die": "only the second die gets no cover",
        "both-dice": "neither die gets cover",
    },
    Typical(
        "close-combat",
        {"attacker": ["regular", "regular"], "defender": ["regular"], "cover": True},
        "defenders_lost>=1",
        "to destroy the defender",
    ),
)
OVERWATCH_WIDTH = Ruling(
    "stargrunt.overwatch-width",
    "The overwatch rule and its printed example give different widths. Which should be used?",
    {
        "rule": "each side widens by a tenth of the range",
        "example": "the lane widens as in the example",
    },
    Typical("overwatch-lane", {"frontage": 6, "distance": 20}, "width", "cm wide"),
)
ASSAULT_THREAT = Ruling(
    "stargrunt.assault-threat",
    "What is the threat after a round of close combat in a battle? As the rule is printed, the side that loses more "
    "stands gets the easier test.",
    {
        "own-losses": "own losses minus the enemy's, at least 0",
        "printed": "the enemy's losses minus a side's own",
    },
)
MELEE = Ruling(
    "stargrunt.melee",
    "In a battle, if both sides pass their tests after close combat, when do they fight the next round?",
    {
        "same-turn": "the next round of close combat follows at once",
        "next-activation": "the next round waits until a side activates",
    },
)
DANGEROUS_SPACE = Ruling(
    "stargrunt.dangerous-space",
    "On a map, how far does a volley's line of fire go?",
    {"beyond": "the line of fire continues past the target", "to-the-target": "the line of fire ends at the target"},
    map_only=True,
)
ENTERING_A_LANE = Ruling(
    "stargrunt.entering-a-lane",
    "On a map, may a unit on overwatch fire at a moving enemy that started its move in the lane and in sight?",
    {
        "any-move": "overwatch may fire at any enemy that moves in its lane",
        "from-outside": "overwatch may fire only at an enemy that moves into its lane",
    },
    map_only=True,
)
