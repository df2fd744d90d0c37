"""What Bilderback's post leaves open, and which damage system is in use."""

from firelane.tables.rules import Ruling, Typical

DAMAGE = Ruling(
    "dirtside.damage",
    "Which damage system is in use? This does not affect the impact and chits procedures, which always use their own.",
    {"dice": "Bilderback's opposed dice", "chits": "Dirtside II's draw of chits"},
    Typical("hit", {"weapon": "hkp", "size": 4, "band": "medium", "armour": 3}, "destroyed", "to destroy"),
)
TIES = Ruling(
    "dirtside.ties",
    "Which ties damage a vehicle? If any matching dice count, a second armour die makes ties more likely, so a shot "
    "can do more harm at long range.",
    {
        "any": "it is a tie if any impact die matches any armour die",
        "scores": "it is a tie only if the two scores are equal",
    },
    Typical(
        "hit",
        {"weapon": "hvc", "size": 4, "band": "long", "armour": 3},
        "damaged or immobilised or systems_down",
        "to do lesser harm",
    ),
)
IAVR_SIZE = Ruling(
    "dirtside.iavr-size",
    "When does an IAVR count as size 2?",
    {"apfc-only": "an IAVR is size 2 against APFC, and otherwise size 3", "always-2": "an IAVR is always size 2"},
    Typical("hit", {"weapon": "iavr", "armour": 3}, "destroyed", "to destroy"),
)
