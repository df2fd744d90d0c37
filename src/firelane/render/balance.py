"""A scenario's balance, in words and as a plot."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from firelane.analysis.balance.fight import Ending, cannot_hurt, first_targets, opening_targets
from firelane.analysis.balance.kinds import Kind, names_in_brief
from firelane.analysis.balance.remedy import EVEN
from firelane.analysis.balance.study import Study
from firelane.render.axes import Axis
from firelane.render.document import Bar, Document, Grid, GridCell, Line, Picture, Section
from firelane.render.figures import percent
from firelane.render.forces import setting_of
from firelane.render.plots import USUAL_WIDTH, Series, line_plot
from firelane.text.words import count_of, number, sentence

_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_FINE = 10**12
_STILL_UNEVEN = 3 * EVEN
_LEFT_OUT = (
    "For a fight this large, it takes a while to look for a fairer scenario and to try other ranges. Add --full to "
    "include them."
)
_MOST_AIMS, _MOST_HARMLESS = 4, 12
# A change in the lead between neighbouring ranges that needs explaining.
_SWING = 0.2


def percentages(study: Study, ending: Ending, places: int) -> list[str]:
    """Each ending's chance as a percentage. A win that is possible, but too rare to measure, never shows as 0%."""
    ways = [max(round(chance * _FINE), int(chance > 0)) for chance in ending.chances]
    for side in (0, 1):
        if ending.drops_tiny_chances and (ending is not study.ending or study.fight.can_win(side)):
            ways[side] = max(ways[side], 1)
    shown = [percent(part, sum(ways), places) for part in ways]
    if ending.fights and (floor := number(300 / ending.fights, 1)) not in ("0", "0.1"):  # the rule of three
        shown = [{"<0.1%": f"<{floor}%", ">99.9%": f">{number(100 - float(floor))}%"}.get(one, one) for one in shown]
    return shown


def headline(study: Study) -> str:
    ending = study.ending
    if ending.stalemate == 1 and not ending.unfinished:
        reason = "neither side can finish off the other" if ending.mean_rounds else "neither side can hurt the other"
        return f"Stalemate: {reason} at this range"
    ours, theirs, both, neither = percentages(study, ending, 0)
    parts = [f"{study.names[0]} {ours} to win", f"{study.names[1]} {theirs}"]
    parts += [f"{both} both destroyed"] * (ending.both_destroyed >= 0.001)
    parts += [f"{neither} {'undecided' if ending.unfinished else 'stalemate'}"] * (ending.stalemate >= 0.001)
    return ", ".join(parts)


def remedy_in_words(study: Study) -> str:
    ending, remedy = study.ending, study.remedy
    if ending.stalemate > 1 / 2 and abs(ending.lead) <= EVEN:
        advice = "Most fights cannot be finished. Give each side a weapon that can hurt the other, or change the range."
    elif abs(ending.lead) <= EVEN:
        return f"No change is needed: the two sides' chances are within {EVEN * 100:.0f} percentage points."
    elif remedy is None:
        advice = "Changing the number of any one kind of unit did not balance it."
    else:
        kind, side = study.kinds[remedy.side][remedy.kind], study.names[remedy.side]
        about = "about " * bool(remedy.ending.fights or kind.count + remedy.more == 0)
        change = change_in_words(kind, remedy.more, study.fighting.losses_in)
        advice = f"For {side}, {change} makes the chances {about}{_chances_to_win(study, remedy.ending)}."
        if abs(remedy.ending.lead) > _STILL_UNEVEN:
            advice = f"Changing the number of any one kind of unit does not balance it. This comes closest. {advice}"
    if (edge := evener_range(study)) is None:
        return advice
    there, apart = study.by_range[edge], study.forces.range_in_words(edge)
    if there.unfairness <= EVEN:
        return f"{advice} With no change of units, the sides are about even at {apart}."
    return f"{advice} With no change of units, a range of {apart} makes the chances {_chances_to_win(study, there)}."


def _chances_to_win(study: Study, ending: Ending) -> str:
    return ", ".join(f"{side} {chance:.0%}" for side, chance in zip(study.names, ending.wins, strict=True))


def evener_range(study: Study) -> Fraction | None:
    """The range at which the fight is most even, if it is even there or much nearer to it."""
    good_enough = max(EVEN, min(_STILL_UNEVEN, study.ending.unfairness - EVEN))
    unfairness = {edge: ending.unfairness for edge, ending in study.by_range.items()}
    return min(
        (edge for edge in unfairness if unfairness[edge] <= good_enough), key=unfairness.__getitem__, default=None
    )


def change_in_words(kind: Kind, more: int, counted: str, *, as_an_order: bool = False) -> str:
    """`leaving out Tiger`, as the subject of a sentence, or `leave out Tiger`."""
    add, leave_out = ("add", "leave out") if as_an_order else ("adding", "leaving out")
    name, verb = next(iter(kind.names)), add if more > 0 else leave_out
    if kind.is_part:
        return f"{verb} {count_of(abs(more), counted)} like those of {name}"
    if len(kind.names) > 1 or (name[-1].isdigit() and kind.count == 1):
        units = "one unit" if abs(more) == 1 else f"{abs(more)} units"
        return f"{verb} {units} like {name}"
    if more == 1 and kind.count <= len(_ORDINALS):
        ordinal = _ORDINALS[kind.count - 1]
        return "add " * as_an_order + f"{'an' if ordinal[0] == 'e' else 'a'} {ordinal} {name}"
    if kind.count + more == 0:
        return f"{leave_out} {name}"
    return "use " * as_an_order + f"{kind.count + more} x {name} in place of {kind.count}"


def assumptions(study: Study) -> list[str]:
    forces = study.forces
    if forces.first is None:
        order = "Both sides fire at once, so a unit that is lost still fires in that round."
    else:
        order = f"The sides take turns, with {forces.first} first. Losses are removed before the other side fires back."
    if forces.wasted_shots:
        aim = (
            "Every shot picks its target before any dice are rolled. A shot at a target that is already out is wasted."
        )
        if whole := [kind for kinds in study.kinds for kind in kinds if kind.size > 1]:
            aim += f" A target is a whole unit, and not one {study.fighting.losses_in}, for {_named(whole, 3)}."
    elif study.fight.pairings.spreads_fire:
        aim = "Fire is shared out over the targets, and no shot is wasted on one already destroyed."
    else:
        aim = "Units keep firing at one target until it is out of the fight, and waste no shots on it after that."
    still = "Nobody moves. Every unit can see every enemy, all at the same range, and stays in its starting cover."
    said = [still, order, aim]
    if max(map(len, study.kinds)) > 1:
        said.append("Each unit fires at the most dangerous enemy that it has a fair chance of hurting.")
    return [*said, *study.fighting.assumptions(forces.units, study.rules)]


def balance_plot(study: Study, width: int = USUAL_WIDTH) -> str | None:
    if not study.by_range:
        return None
    columns = zip(*(ending.chances for ending in study.by_range.values()), strict=True)
    labels, unit = [*study.names, "Both destroyed", "Stalemate"], study.forces.range_label
    lines = [Series(label, list(values)) for label, values in zip(labels, columns, strict=True)]
    return line_plot(
        "The chance of winning, by range",
        Axis(f"Range ({unit})" if unit else "Range", [round(float(edge), 2) for edge in study.by_range]),
        "Chance (%)",
        [*lines[:2], *(line for line in lines[2:] if max(value or 0 for value in line.values) >= 0.005)],
        subtitle=study.forces.name or study.forces.ruleset.title,
        chance=True,
        steps=True,
        width=width,
    )


def balance_document(study: Study, *, brief: bool, is_live: bool = False, width: int = USUAL_WIDTH) -> Document:
    """A report that `is_live` is brief only because the rest is still being worked out. `width` is its plot's."""
    left_out = [Line(_LEFT_OUT, "quiet")] * (study.is_large and not is_live)
    notes = [Line(note, "warning") for note in study.forces.notes]
    if study.ending.unfinished:
        share = percent(round(study.ending.unfinished * study.ending.fights), study.ending.fights, 0)
        notes.append(Line(f"{share} of the fights dragged on and were cut short. They count as stalemates.", "warning"))
    rulings = ", ".join(f"{name}={option}" for name, option in study.rulings.items())
    house = study.rules.house.name
    return [
        [Line(headline(study), "answer"), Line(setting_of(study.forces), "quiet"), *notes],
        left_out if brief else [Line(remedy_in_words(study), label="To balance it")],
        _endings(study),
        _losses(study),
        _opening_fire(study),
        _cannot_hurt(study),
        [] if brief else _by_range(study, width),
        [Line("What this assumes", "heading"), *(Line(f"- {said}") for said in assumptions(study))],
        [Line(text, "quiet", label) for label, text in (("Rulings", rulings), ("House rules", house)) if text],
    ]


def _endings(study: Study) -> Section:
    ending = study.ending
    labels = [*(f"Win for {name}" for name in study.names), "Both destroyed", "Stalemate"]
    rows: list[list[GridCell]] = []
    shown = percentages(study, ending, 1 if ending.fights else 2)
    for place, (label, chance, text) in enumerate(zip(labels, ending.chances, shown, strict=True)):
        if chance or place < 2:
            spread = [interval_in_words(*ending.intervals[place])] if ending.fights else []
            rows.append([label, text, *spread, Bar(chance)])
    rounds, method = f"{ending.mean_rounds:.2f} rounds on average", "These chances are calculated, not simulated."
    if ending.fights:
        rounds += f", give or take {ending.rounds_margin:.2f}"
        method = (
            f"Simulated: {ending.fights:,} fights from seed {study.seed}. Each chance is accurate to within "
            f"{number(ending.margin * 100, 1)} percentage points (95% confidence)."
        )
    return [
        Grid(rows, "lrll" if ending.fights else "lrl"),
        *([Line(f"A fight lasts {rounds}.")] if ending.mean_rounds else []),
        Line(method, "quiet"),
    ]


def interval_in_words(low: float, high: float) -> str:
    """A tiny chance is not shown as none.

    >>> interval_in_words(0.132, 0.141), interval_in_words(0.00001, 0.0003)
    ('13.2 to 14.1%', '0.0 to 0.1%')
    """
    return f"{low * 100:.1f} to {max(high, 0.001):.1%}"


def _losses(study: Study) -> Section:
    rows = []
    for name, kinds, losses in zip(study.names, study.kinds, study.ending.losses, strict=True):
        sizes = [kind.size * kind.count for kind in kinds]
        rows.append((name, kinds[0].name if len(kinds) == 1 else "in all", f"{sum(losses):.1f}", f"of {sum(sizes)}"))
        if len(kinds) > 1:
            each = zip(kinds, losses, sizes, strict=True)
            rows += [("", kind.name, f"{lost:.1f}", f"of {size}") for kind, lost, size in each]
    title = f"{sentence(study.fighting.losses_in)}s lost, on average"
    return [Line(title, "heading"), Grid(rows, "llrl", indent=True)] if study.ending.mean_rounds else []


def _by_range(study: Study, width: int) -> Section:
    plot = balance_plot(study, width)
    if plot is None:
        return []
    endings = study.by_range
    extra = [column for column in (2, 3) if any(ending.chances[column] >= 0.005 for ending in endings.values())]
    rows: list[list[GridCell]] = []
    for edge, ending in endings.items():
        shown = percentages(study, ending, 0)
        wins: list[GridCell] = [shown[0], Bar(ending.wins[0] / 2), shown[1], Bar(ending.wins[1] / 2)]
        rows.append([study.forces.range_in_words(edge), *wins, *(shown[column] for column in extra)])
    others = ({2: "both destroyed", 3: "stalemate"}[column] for column in extra)
    header = ("range", study.names[0], "", study.names[1], "", *others)
    margins = [ending.margin for ending in endings.values() if ending.fights]
    return [
        Line("By range", "heading"),
        Grid(rows, "rrlrl" + "r" * len(extra), header, indent=True),
        *(
            [Line(f"Simulated, and accurate to within {max(margins) * 100:.1f} percentage points.", "quiet")]
            if margins
            else []
        ),
        *_change_of_targets(study),
        Picture(plot),
    ]


def _named(kinds: Sequence[Kind], most: int, last: str = "and") -> str:
    return names_in_brief(list(dict.fromkeys(name for kind in kinds for name in kind.names)), most, last)


def _opening_fire(study: Study) -> Section:
    """A line for each side that has a choice of targets."""
    aims, lines = opening_targets(study.fight), []
    for side, name in enumerate(study.names):
        enemies = len(study.kinds[1 - side])
        said = [
            f"{_named(aim.firers, 3)} at {'every enemy' if len(aim.targets) == enemies else _named(aim.targets, 3)}"
            for aim in aims
            if aim.side == side
        ]
        if len(said) > _MOST_AIMS:
            said[_MOST_AIMS:] = [f"and {len(said) - _MOST_AIMS} more"]
        if said and enemies > 1:
            lines.append(Line(f"- {name}: {'; '.join(said)}."))
    return [Line("Who opens fire on whom", "heading"), *lines] if lines else []


def _cannot_hurt(study: Study) -> Section:
    lines = [
        Line(
            f"- {_named(one.firers, 5)} ({study.names[one.side]}) cannot hurt {_named(one.targets, 5, 'or')}: "
            f"{one.why}."
        )
        for one in cannot_hurt(study.fight)
    ]
    if len(lines) > _MOST_HARMLESS:
        lines[_MOST_HARMLESS:] = [Line(f"And {count_of(len(lines) - _MOST_HARMLESS, 'other')}.")]
    return [Line("Who cannot hurt whom", "heading"), *lines] if lines else []


def _change_of_targets(study: Study) -> Section:
    """The largest swing between neighbouring ranges at which units pick other targets."""
    endings, aims = study.by_range, {edge: first_targets(fight) for edge, (fight, _) in study.at_ranges.items()}
    swings = {(near, far): abs(endings[near].lead - endings[far].lead) for near, far in pairwise(endings)}
    for near, far in sorted((pair for pair in swings if swings[pair] >= _SWING), key=lambda pair: -swings[pair]):
        before, after = aims[near], aims[far]
        if changed := [kind for kind in before if set(after.get(kind, before[kind])) != set(before[kind])]:
            kind = max(changed, key=lambda kind: kind.count * kind.size)
            side = study.names[kind in study.kinds[1]]
            moves = (
                f"{verb} firing at {_named(targets, 3)}"
                for verb, one, other in (("stops", before, after), ("starts", after, before))
                if (targets := [target for target in one[kind] if target not in other[kind]])
            )
            said = (
                f"Targets change with the range, which can swing the result. Between {number(near, 2)} and "
                f"{study.forces.range_in_words(far)}, {kind.name} ({side}) {' and '.join(moves)}."
            )
            return [Line(said)]
    return []
