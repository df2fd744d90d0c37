"""What Bilderback's post leaves open, and which damage system is in use."""

from firelane.tables.rules import Ruling

DAMAGE = Ruling(
    "dirtside.damage",
    "Which damage system is in use? The impact and chits procedures each keep to their own.",
    {"dice": "Bilderback's opposed dice", "chits": "Dirtside II's draw of chits"},
)
TIES = Ruling(
    "dirtside.ties",
    "Which ties damage a vehicle? Under `any` a second armour die adds ties, so long range can do more harm.",
    {"any": "any face shared by the two sides damages", "scores": "only equal scores damage"},
)
IAVR_SIZE = Ruling(
    "dirtside.iavr-size",
    "When does an IAVR count as size 2?",
    {"apfc-only": "an IAVR is size 2 against APFC, and otherwise size 3", "always-2": "an IAVR is always size 2"},
)
