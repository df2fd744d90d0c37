"""The tape measure. The rules are written in cm, and with 25 mm figures each of their cm is an inch on the table."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from firelane.games.stargrunt.tables import StargruntTables
from firelane.kit.inputs import Length
from firelane.kit.scales import FigureScale
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.words import number


class Tape(NamedTuple):
    """Reads and words lengths at one scale. A length is the same number at every scale: only its unit differs.

    >>> TAPES["25mm"].read("43.18 cm", Rules())
    (Fraction(17, 1), '17 inches (43.18 cm)')
    >>> TAPES["15mm"].show(40), TAPES["25mm"].show(40), TAPES["25mm"].show(1)
    ('40 cm', '40 inches', '1 inch')
    """

    unit: str
    singular: str
    plural: str

    def read(self, given: Length, rules: Rules) -> tuple[Fraction, str]:
        """A distance as a length on this tape, and its wording, with what was typed beside it if that differs."""
        typed = Distance.read(given, self.unit)
        length = typed.on_the_table(self.unit, rules.tables(StargruntTables).scale.metres_to_the_cm)
        return length, self.show(length) + ("" if typed.unit == self.unit else f" ({typed})")

    def show(self, length: Fraction | int) -> str:
        return f"{number(length)} {self.singular if length == 1 else self.plural}"


USUAL_SCALE = "15mm"
TAPES = {USUAL_SCALE: Tape("cm", "cm", "cm"), "25mm": Tape("in", "inch", "inches")}
SCALE = FigureScale(
    "The size of your figures. With 25mm, every cm in the rules becomes an inch.",
    {scale: tape.unit for scale, tape in TAPES.items()},
)
Scale = Annotated[str, SCALE]
