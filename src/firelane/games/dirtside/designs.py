"""Reading a vehicle design: the cells of a roster's row that say more than one thing, or depend on each other."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from firelane.games.dirtside.mounts import Mount
from firelane.games.dirtside.spellings import USUAL_MOBILITY, USUAL_SIGNATURE, WrittenArmour
from firelane.kit.inputs import Whole
from firelane.kit.units import MOST_WEAPONS, UNARMED, CellError, Cells, Record, Warn
from firelane.text.names import find

LARGEST_SIGNATURE = 5
# Headings that designs give a vehicle's columns, for `Units.perhaps`.
HEADINGS = {
    **dict.fromkeys(("firecon", "fcs", "fc"), "fire_control"),
    **dict.fromkeys(("size class", "hull size", "vehicle size", "basic signature"), "size_class"),
    **dict.fromkeys(("main weapon", "main gun"), "weapon"),
    **dict.fromkeys(("secondary weapon", "other weapon"), "secondary"),
    **dict.fromkeys(("sig", "effective signature", "target die"), "signature"),
    **dict.fromkeys(("stealth", "stealth level"), "stealth"),
    **dict.fromkeys(("weapon size", "weapon class"), "weapon_size"),
    "mobility type": "mobility",
}

_SIZE_CLASSES = {"very small": 1, "small": 2, "medium": 3, "large": 4, "very large": 5}
_NUMBERED = re.compile(r"(?:class|size|level|lvl?)? ?(\d\d?) ?(?:levels?|[(\[].*[)\]])?|[a-z ]+\((\d\d?)\)")


class _Level(Whole):
    """A number that may have a word with it, or be a word: `Class 3`, `3 (medium)`, `2 levels`, `small`."""

    def __init__(self, help: str, least: int, words: Mapping[str, int]) -> None:
        super().__init__(help, least, 12)
        self._words = words

    def read(self, given: object) -> int:
        if not isinstance(given, str):
            return super().read(given)
        if word := find(given, self._words):
            return self._words[word]
        numbered = _NUMBERED.fullmatch(given.strip().casefold())
        return super().read((numbered[1] or numbered[2]) if numbered else given)


class Hull(Record):
    """Columns that tell the hull's size from the weapon's, and work out the signature. They are not kept."""

    weapon_size: Annotated[
        int | None, Whole("The main weapon's size, if the size column is used for the hull.", 1, 12)
    ] = None
    size_class: Annotated[
        int | None, _Level("The hull's size. It is also the signature, unless you give one.", 1, _SIZE_CLASSES)
    ] = None
    stealth: Annotated[
        int, _Level("Levels of stealth. Each takes 1 off the hull's signature.", 0, {"none": 0, "no": 0})
    ] = 0


def design_of(cells: Cells, needs_size: Callable[[str], object], warn: Warn) -> dict[str, Any]:
    """A row's cells, with each thing in the column that it belongs in, and without the columns of `Hull`.

    `needs_size` says whether a weapon comes in several sizes.
    """
    design = {name: value for name, value in cells.items() if name not in Hull.columns()}
    main, *others = map(Mount.of, " + ".join([cells["weapon"], *cells.get("secondary", ())]).split(" + "))
    main, hull = _sizes(main, cells, bool(needs_size(main.weapon)), warn)
    mounts = _separate([main, *others], warn)
    design |= _grades(mounts, cells, warn) | _signature(hull, cells, warn) | _armour(cells, warn)
    design |= _mobility(cells, warn)
    main, *others = (mount._replace(grade=None) for mount in mounts)
    secondary = tuple(str(mount) for mount in others if mount.weapon != UNARMED)
    design |= {"weapon": str(main._replace(size=None)), "size": main.size, "secondary": secondary}
    return {name: value for name, value in design.items() if value is not None}


def _sizes(main: Mount, cells: Cells, needs_size: bool, warn: Warn) -> tuple[Mount, int | None]:
    """The main weapon with its size, and the hull's size. `size` is the hull's when the weapon does not need it."""
    size, hull = cells.get("size"), cells.get("size_class")
    if stated := cells.get("weapon_size"):
        if main.size not in (None, stated):
            raise CellError("weapon_size", f"it is {stated}, but the weapon is {main}. Keep one size.")
        main = main._replace(size=stated)
    if needs_size and main.size is None:
        if size is None and hull:
            warn("size_class", f"the {main.weapon} has no size, so {hull} is taken as the weapon's and not the hull's.")
            return main._replace(size=hull), None
        return main._replace(size=size), hull
    if hull and size and main.size and size not in (hull, main.size):
        warn("size", f"{size} is the size of neither the hull ({hull}) nor the {main.label}, so it was ignored.")
    says_hull = cells.keys() & {"signature", *Hull.columns()}
    if size and size == main.size != USUAL_SIGNATURE and not says_hull:
        warn(
            "size",
            f"{size} was read as the hull's size, so the signature is {min(size, LARGEST_SIGNATURE)}. If it only "
            "repeats the weapon's size, leave it blank. If it is the hull's, head the column size class.",
        )
    return main, hull or size


def _separate(mounts: list[Mount], warn: Warn) -> list[Mount]:
    """Only guns, which have a size, form a multiple mount. `2x apsw` and `2x gms-h` are two weapons each."""
    separate = []
    for mount in mounts:
        if mount.barrels > 1 and mount.is_missile:
            column, missile = "weapon" if mount is mounts[0] else "secondary", mount.weapon.upper()
            warn(column, f"only guns form a multiple mount, so its {mount.barrels} {missile} fire one at a time.")
        separate += [mount] if mount.size else [mount._replace(barrels=1)] * mount.barrels
    if len(separate) > 1 + MOST_WEAPONS:
        raise CellError("secondary", f"that is past the limit of {MOST_WEAPONS} weapons in one row.")
    for mount, copies in Counter(mount._replace(grade=None) for mount in separate).items():
        if copies > 1 and mount.size and mount.barrels == 1:
            together = mount._replace(barrels=copies)
            warn(
                "secondary",
                f"the {mount.label} is listed {copies} times, so these guns fire one at a time. "
                f"If they share a mount and fire together, write {together.label}.",
            )
    return separate


def _grades(mounts: list[Mount], cells: Cells, warn: Warn) -> dict[str, str]:
    """Fire control or guidance written beside a weapon. A vehicle has one of each, for all its weapons."""
    grades: dict[str, str] = {}
    for mount in dict.fromkeys(mount for mount in mounts if mount.grade):
        used = grades.setdefault(mount.aimed_by, cells.get(mount.aimed_by, mount.grade))
        if used != mount.grade:
            warn(mount.aimed_by, f"it is {used} for all this unit's weapons, including the {mount.label}.")
    return grades


def _signature(hull: int | None, cells: Cells, warn: Warn) -> dict[str, int]:
    """The hull's size less its stealth, unless the row gives the signature."""
    stealth = cells.get("stealth", 0)
    if "signature" in cells:
        if stealth and (hull is None or cells["signature"] >= hull > 1):
            warn("stealth", f"signature {cells['signature']} is used as given. Give the signature after stealth.")
        return {}
    if hull is None:
        if stealth:
            warn("stealth", "it was ignored, as the hull's size is not given. Give its size class or signature.")
        return {}
    return {"signature": max(1, min(hull - stealth, LARGEST_SIGNATURE))}


def _mobility(cells: Cells, warn: Warn) -> dict[str, str]:
    usual = USUAL_MOBILITY.get(cells.get("mobility", ""))
    if usual:
        warn("mobility", f"these rules have two kinds of {cells['mobility']} vehicle, and this was taken as {usual}.")
    return {"mobility": usual} if usual else {}


def _armour(cells: Cells, warn: Warn) -> dict[str, Any]:
    if "armour" not in cells:
        return {}
    armour = WrittenArmour.read(cells["armour"])
    thinner = max(0, armour.front - 1)
    if set(armour.other_faces) - {thinner}:
        warn("armour", f"only the front's {armour.front} is used. The rules make the other faces {thinner}.")
    return armour.inputs
