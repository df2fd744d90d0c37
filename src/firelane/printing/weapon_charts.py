"""A weapon's chart on a card: its own rolls in each range band, and then what it needs against each kind of enemy."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from firelane.kit.paper import BLANK, Block, Chart, Text, once_each
from firelane.text.origin import bare, derived
from firelane.text.words import sentence

# The results of an attack. On a chart they follow its rolls.
MEAN, CHANCE = RESULTS = "average", "chance"
# The rolls that one attack needs, by name. With no shot there are none.
Needs: TypeAlias = Mapping[str, str]

_NOTHING = (BLANK, "0%", "0.0")
_SHORT_ROLL = 5
# A row is this many lines tall anyway, for its label.
_LABEL_LINES = 2


class Target(NamedTuple):
    """A kind of enemy. `aim` says what its chance is of, and `bands` has what is needed in each."""

    label: str
    aim: str
    bands: Sequence[Needs]

    def line(self, name: str) -> tuple[str, ...]:
        """A result of nothing is a dash, like no shot."""
        cells = (needs.get(name, BLANK) for needs in self.bands)
        return tuple(derived(BLANK, cell) if name in RESULTS and bare(cell) in _NOTHING else cell for cell in cells)

    def has(self, name: str) -> bool:
        return any(bare(cell) != BLANK for cell in self.line(name))

    def constant(self, name: str) -> str:
        """The roll, if it is the same in every band that has a shot."""
        rolls = {cell for cell, needs in zip(self.line(name), self.bands, strict=True) if needs}
        return rolls.pop() if len(rolls) == 1 and name not in RESULTS else ""


def weapon_blocks(weapon: str, bands: Sequence[str], targets: Sequence[Target], own: Collection[str]) -> list[Block]:
    """`own` names the rolls that are the same at any target. Enemies that it cannot harm are only listed."""
    reach = max(place for target in targets for place, needs in enumerate(target.bands, 1) if needs)
    bands, targets = bands[:reach], [target._replace(bands=target.bands[:reach]) for target in targets]
    names = once_each(name for target in targets for needs in target.bands for name in needs)
    rolls = [name for name in names if name not in RESULTS]
    alike = [name for name in rolls if len({target.line(name) for target in targets}) == 1]
    shared = [name for name in alike if (name in own if own else len(targets) > 1)]
    rest = [name for name in (*rolls, *RESULTS) if name in names and name not in shared]
    harmed = [target for target in targets if any(map(target.has, rest))]
    if len(bands) == 1:
        chart = _one_band(weapon, bands[0], harmed or targets, [*shared, *rest])
    else:
        chart = _several_bands(weapon, bands, targets[0], shared, harmed, rest)
    safe = [target.label.split("\n")[0] for target in targets if target not in harmed]
    return [chart, Text("; ".join(safe), "Cannot harm:")] if safe and CHANCE in names else [chart]


def _one_band(weapon: str, reach: str, targets: Sequence[Target], names: Sequence[str]) -> Chart:
    """With only one band, the rolls take the columns."""
    names = [name for name in names if any(target.has(name) for target in targets)]
    aims = " or ".join(once_each(target.aim for target in targets))
    title = f"{weapon}, {'to ' * reach[0].isdigit()}{reach}" if reach else weapon
    rows = [[target.label, *(target.line(name)[0] for name in names)] for target in targets]
    return Chart([title, *(aims if name == CHANCE else name for name in names)], rows)


def _several_bands(
    weapon: str,
    bands: Sequence[str],
    anyone: Target,
    shared: Sequence[str],
    targets: Sequence[Target],
    names: Sequence[str],
) -> Chart:
    aims = once_each(target.aim for target in targets if target.has(CHANCE))
    title = f"{weapon}, {aims[0]}" if len(aims) == 1 else weapon
    rows = []
    for name in shared:
        if len(roll := anyone.constant(name)) > _SHORT_ROLL:
            title += f"\n{sentence(name)} {roll}"
        elif anyone.has(name):
            rows.append([sentence(name), "", *anyone.line(name)])
    for target in targets:
        needed = list(filter(target.has, names))
        # Some line must stay in the columns, to show which bands have a shot.
        shortest = 0 if len(needed) > _LABEL_LINES else _SHORT_ROLL
        once = [name for name in needed[:-1] if len(target.constant(name)) > shortest]
        lines = [name for name in needed if name not in once]
        label = "; ".join([target.label, *(f"{name} {target.constant(name)}" for name in once)])
        headings = (target.aim if name == CHANCE and len(aims) > 1 else name for name in lines)
        cells = ("\n".join(column) for column in zip(*map(target.line, lines), strict=True))
        rows.append([label, "\n".join(headings), *cells])
    return Chart([title, "range", *bands], rows, words=2)
