"""What a rule set puts on paper, as plain data. Its `paper` part is a `Paper`, and `printing` lays that out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from firelane.dice.trace import Figure, Note, Working
from firelane.kit.procedure import Procedure
from firelane.kit.situation import settled
from firelane.tables.rules import Rules, Ruling
from firelane.text.errors import NoShot
from firelane.text.origin import bare, derived
from firelane.text.words import number, sentence, spoken

BLANK = "\N{EN DASH}"
MM = {"in": Fraction("25.4"), "cm": Fraction(10)}

_MARKER, _MARKERS_ACROSS = 18.0, 10  # mm, and how many fit across a page


@dataclass(frozen=True)
class Chart:
    """A table. The first `words` columns are left-aligned, and the rest centred. A cell may have several lines.

    A long, narrow table can be cut into `abreast` parts, which are printed side by side.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1
    abreast: int = 1


@dataclass(frozen=True)
class Text:
    """A paragraph. A `label` stands out before it."""

    text: str
    label: str = ""


@dataclass(frozen=True)
class Steps:
    """What to do, in order. A step whose depth is above 0 is indented under an earlier one."""

    steps: Sequence[str]
    depths: Sequence[int] = ()


@dataclass(frozen=True)
class Boxes:
    """Boxes to tick, each with what is written in it."""

    label: str
    boxes: Sequence[str]


@dataclass(frozen=True)
class Ticks:
    """A row for each name, all with the same groups of boxes."""

    names: Sequence[str]
    groups: Sequence[Boxes]


Block: TypeAlias = Chart | Text | Steps | Boxes | Ticks


@dataclass(frozen=True)
class Panel:
    """Blocks that stay together under a title."""

    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Spread:
    """Panels that run down some columns, across the whole page. With `overleaf`, it never goes on page 1.

    With `framed`, each panel has a line round it to cut on, and the spread is not split if one page can hold it.
    """

    columns: int
    panels: Sequence[Panel]
    overleaf: bool = False
    framed: bool = False


class Stretch(NamedTuple):
    """A range band: where it ends, and its wordings, longest first. With none, there is no shot in it."""

    end: Fraction
    wordings: tuple[str, ...]


class Lane(NamedTuple):
    """One weapon's or class's bands along a stick, from zero."""

    label: str
    stretches: Sequence[Stretch]


@dataclass(frozen=True)
class Ruler:
    """A range stick, in `in` or `cm`. With no `length` of its own, it is as long as its lanes."""

    unit: str
    lanes: Sequence[Lane]
    key: str
    length: Fraction | None = None


Point: TypeAlias = tuple[float, float]
Pen: TypeAlias = Literal["cut", "guide"]


class Outline(NamedTuple):
    """Straight lines from point to point, in mm, with y upwards."""

    points: Sequence[Point]
    pen: Pen = "cut"


class Circle(NamedTuple):
    centre: Point
    radius: float
    pen: Pen = "cut"


class Label(NamedTuple):
    """Words centred on a point. They are left out if they are wider than `room`."""

    at: Point
    text: str
    room: float
    large: bool = False


@dataclass(frozen=True)
class Template:
    """Something to cut out, true to scale."""

    name: str
    note: str
    shapes: Sequence[Outline | Circle]
    labels: Sequence[Label] = ()
    copies: int = 1


class GroundScale(NamedTuple):
    """How many metres of ground one `in` or `cm` of the table stands for."""

    unit: str
    metres: Fraction

    def __str__(self) -> str:
        return f"1 {self.unit} = {number(self.metres)} m"


@dataclass(frozen=True)
class Wishes:
    """The user's printing options. A rule set lists those that it reads in `Paper.takes`."""

    weapon: Sequence[str] = ()
    quality: Sequence[str] = ()
    scale: GroundScale = field(default_factory=lambda: GroundScale("cm", Fraction(10)))
    frontage: Fraction = Fraction(6)
    inches: bool = False


@dataclass(frozen=True)
class Paper:
    """A rule set's paper. `takes` names the wishes that each kind of page reads, and `pages` is its sheet's length."""

    sheet: Callable[[Rules, Wishes], Sequence[Spread]]
    ruler: Callable[[Rules, Wishes], Ruler] | None
    templates: Callable[[Rules, Wishes], Sequence[Template]] | None = None
    takes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    pages: int = 1


def cite(ruling: Ruling) -> str:
    """A placeholder that printing replaces with the ruling's footnote number."""
    return f"[{ruling.id}]"


def named(name: str, *abbreviations: str) -> str:
    """`light-mg` as `Light MG`. A word with no vowel is an abbreviation without being listed."""
    words = spoken(bare(name)).split()
    short = {*abbreviations, *(word for word in words if not set(word.lower()) & set("aeiouy"))}
    return derived(sentence(" ".join(word.upper() if word in short else word for word in words)), name)


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else f"{amount}"


def by_name(figures: Mapping[str, Any], show: Callable[[Any], str]) -> str:
    """A short table in one line: `basic d6, enhanced d8`."""
    return ", ".join(f"{spoken(name)} {show(figure)}" for name, figure in figures.items())


def die(sides: int) -> str:
    return f"d{sides}"


def worked(procedure: Procedure[Any, Any], rules: Rules, **inputs: Any) -> dict[str, Figure]:
    """The figures that a rule works out before its dice, by label. With no shot there are none."""
    working, situation = Working(), procedure.situation(**{name: bare(given) for name, given in inputs.items()})
    try:
        procedure.rule(settled(situation, rules), rules, working)
    except NoShot:
        return {}
    return by_label(working.steps)


def by_label(working: Iterable[Figure | Note]) -> dict[str, Figure]:
    """A working's figures. Look one up by its name in `labels`."""
    return {step.label: step for step in working if isinstance(step, Figure)}


def once_each(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def box(left: float, bottom: float, width: float, height: float) -> Outline:
    right, top = left + width, bottom + height
    return Outline([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])


def burst(name: str, note: str, diameter: float, label: str, copies: int = 1) -> Template:
    """A circle with a cross at its centre."""
    arm = min(2.0, diameter / 4)
    cross = [Outline([(-arm, 0), (arm, 0)], "guide"), Outline([(0, -arm), (0, arm)], "guide")]
    labels = [Label((0, -5), label, diameter * 0.7)] if diameter >= 18 else []
    return Template(name, note, [Circle((0, 0), diameter / 2), *cross], labels, copies)


def markers(copies: Mapping[str, int]) -> Template:
    """A block of square markers, with the given number of copies of each wording."""
    words = [word for word, count in copies.items() for _ in range(count)]
    corners = [(n % _MARKERS_ACROSS * _MARKER, -(n // _MARKERS_ACROSS) * _MARKER) for n in range(len(words))]
    return Template(
        "Markers",
        "Glue them to card, and cut on the lines.",
        [box(*corner, _MARKER, _MARKER) for corner in corners],
        [Label((x + _MARKER / 2, y + _MARKER / 2), word, _MARKER) for (x, y), word in zip(corners, words, strict=True)],
    )
