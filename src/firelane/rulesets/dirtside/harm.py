"""What a hit can do to its target. Dice and chits share it, so that the two compare."""

from itertools import compress
from typing import NamedTuple

from firelane.core.words import listed
from firelane.rulesets.procedure import Chance, Mean


class Harm(NamedTuple):
    destroyed: bool = False
    damaged: bool = False
    immobilised: bool = False
    systems_down: bool = False
    firer_down: bool = False


NO_HARM = Harm()
DESTROYED = Harm(destroyed=True)

TO_DESTROY = Chance("destroyed", "to destroy")
TO_HURT = Chance("damaged or immobilised or systems_down", "to do lesser harm")

_WORDS = ("destroyed", "damaged", "immobilised", "systems down", "the firer's systems go down")


def harm_in_words(harm: Harm) -> str:
    return listed(compress(_WORDS, harm), "and") or "no effect"


def headline(*, vehicle: bool) -> list[Chance | Mean]:
    return [TO_DESTROY, TO_HURT] if vehicle else [TO_DESTROY]
