"""What Death or Glory's supplement leaves open."""

from firelane.tables.rules import Ruling, Typical

CLOSE_DAMAGE = Ruling(
    "dog.close-damage",
    "Does a bullet do more damage at close range? The rule says so, but its own example leaves it out.",
    {"rule": "bullets get the close-range bonus to damage", "example": "no close-range bonus to damage"},
    Typical(
        "shot",
        {"weapon": "medium-rifle", "skill": 60, "range": 25, "burst": 3, "speed": "running"},
        "down",
        "to put the target down",
    ),
)
BURST_DAMAGE = Ruling(
    "dog.burst-damage",
    "How many of a burst's extra bullets add damage?",
    {"uncapped": "every extra bullet adds damage", "capped": "only the bullets that raise the chance add damage"},
    Typical("shot", {"weapon": "smg", "skill": 60, "range": 30, "burst": 10}, "damage", "damage on average"),
)
SIZE_SHIFT = Ruling(
    "dog.size-shift",
    "The ranges of the heavy MG and the cannons assume a large target. Does their target count as smaller or larger?",
    {
        "harder": "the target of a heavy MG or cannon counts as one size smaller",
        "easier": "the target of a heavy MG or cannon counts as one size larger",
    },
    Typical("shot", {"weapon": "heavy-mg", "skill": 60, "range": 500}, "hits>=1", "to hit"),
)
UNDER_MINIMUM = Ruling(
    "dog.under-minimum",
    "Can a weapon fire at a target nearer than its shortest printed range?",
    {
        "first-band": "small arms, machine guns, grenades and flamethrowers have no minimum range",
        "no-shot": "no weapon can fire at less than its shortest printed range",
    },
    Typical("shot", {"weapon": "medium-rifle", "skill": 60, "range": 5}, "hits>=1", "to hit"),
)
