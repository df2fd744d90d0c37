"""What Death or Glory's supplement leaves open."""

from firelane.tables.rules import Ruling

CLOSE_DAMAGE = Ruling(
    "dog.close-damage",
    "Does a bullet do more damage at close range? The rule says so, but its own example leaves it out.",
    {"rule": "bullets get the close-range bonus to damage", "example": "no close-range bonus to damage"},
)
BURST_DAMAGE = Ruling(
    "dog.burst-damage",
    "How many of a burst's extra bullets add damage?",
    {"uncapped": "every extra bullet adds damage", "capped": "only the bullets that raise the chance add damage"},
)
SIZE_SHIFT = Ruling(
    "dog.size-shift",
    "Which way do the heavy MG and the cannons shift the target's size? Their ranges assume a large target.",
    {"harder": "the target counts one size smaller", "easier": "the target counts one size larger"},
)
UNDER_MINIMUM = Ruling(
    "dog.under-minimum",
    "Can a weapon fire from under its lowest printed range?",
    {
        "first-band": "small arms, machine guns, grenades and flamethrowers use their first band",
        "no-shot": "no weapon fires from under its lowest printed range",
    },
)
