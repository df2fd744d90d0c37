"""The game files that come with Firelane, for a designer to copy and change."""

from importlib import resources

from firelane.text.names import pick

DEFAULT = "skirmish"
# Each starter, with what it shows.
STARTERS = {
    "skirmish": "A short game to make your own: roll to hit, then roll to save.",
    "hedgerow": "A squad game with weapon, cover and troop tables, and a rally test.",
    "buckets": "Hit, wound and save with a great many dice, rerolls and damage.",
    "dogfight": "Dice with symbols on their faces.",
    "counters": "A board wargame's combat results table.",
    "aces": "Exploding dice, keeping the better of two.",
    "combat": "Fire in Combat!, with a percentile chart by weapon and range.",
    "dirtside": "Fire in Dirtside, with opposed dice, to hit and then to damage.",
    "dog": "Fire in Death or Glory, with a percent chance, many modifiers and damage dice.",
    "rapid": "Fire in Rapid Decision, with a d10 to hit and a d10 to penetrate.",
    "stargrunt": "One squad's fire in Stargrunt, with dice that shift along a ladder.",
}
NAMES = tuple(STARTERS)


def text(name: str = DEFAULT) -> str:
    """The text of a starter."""
    return resources.files(__name__).joinpath(f"{pick('starter', name, NAMES)}.md").read_text(encoding="utf-8")


def title(name: str) -> str:
    """A starter's first heading.

    >>> title("dog")
    'Death or Glory shot'
    """
    return text(name).partition("\n")[0].removeprefix("# ")
