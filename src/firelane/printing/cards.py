"""Pages of unit cards. Like units share a card, and a platoon's cards stay together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice
from math import ceil, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from firelane.kit.paper import Panel, Spread
from firelane.kit.units import Unit
from firelane.printing.card_faces import CardFaces
from firelane.printing.columns import fitted, likely_pages
from firelane.printing.house import Daggers
from firelane.printing.pages import Form, Page, check_pages
from firelane.printing.platoons import platoons_of
from firelane.text.errors import InputError
from firelane.text.progress import report, stage

MOST_UNITS = 1_000
MOST_PAIRINGS = 3_000
_FIRST_SAMPLE, _STANDARD_ERRORS = 20, 4
_FEWER = "Print the units a few at a time."
_BANDS, _CHANCES = (
    "Each column is for ranges up to the distance at its top.",
    "Chances are for one attack, with no modifiers.",
)
_NO_ODDS = "These forces are past the limit on exact odds, so some cards show no chances."


class CardSet(NamedTuple):
    """The cards for one reader: their units, and the enemies that they know of. `above` goes before the cards.

    A `compact` hand has small cards, and then each weapon's chart just once.
    """

    form: Form
    units: Sequence[Unit]
    enemies: Sequence[Unit]
    above: Sequence[Spread] = ()
    compact: bool = False


def card_pages(faces: CardFaces, hands: Sequence[CardSet]) -> list[list[Page]]:
    """The pages of each hand."""
    if (units := len({unit.name for hand in hands for unit in hand.units})) > MOST_UNITS:
        raise InputError(f"{units:,} units is past the limit of {MOST_UNITS:,} on cards. Split the roster.")
    platoons = [platoons_of(hand.units, faces.cards) for hand in hands]
    kinds = [faces.kinds(hand.enemies) for hand in hands]
    daggers = [Daggers(hand.form.job.rules) for hand in hands]
    cards = [(place, alike) for place, own in enumerate(platoons) for platoon in own for alike in platoon]
    if (pairings := sum(len(kinds[place]) for place, _ in cards)) > MOST_PAIRINGS:
        raise InputError(
            f"These cards would pair a unit with a kind of enemy {pairings:,} times, "
            f"which is past the limit of {MOST_PAIRINGS:,}. Split the roster."
        )

    def card(number: int) -> Panel:
        place, alike = cards[number]
        return faces.card(alike, None if hands[place].compact else kinds[place], daggers[place])

    with stage(0, 2):
        panels = iter(_made(len(cards), card, hands[0].form))
    if faces.lack_odds:
        hands[0].form.job.warnings.append(_NO_ODDS)
    key = (faces.cards.key_by_scale or {}).get(faces.scale or "", faces.cards.key)
    layouts = []
    for hand, own, marks in zip(hands, platoons, daggers, strict=True):
        grouped = [list(islice(panels, len(platoon))) for platoon in own]
        if hand.compact:
            spreads = [Spread(2, list(chain(*grouped))), Spread(2, faces.fire_of_all(hand.units, marks))]
        else:
            spreads = _spreads(grouped)
        note = f"{key} {_BANDS} {_CHANCES * faces.cards.by_enemy} {marks.legend}"
        layouts.append((replace(hand.form, note=note), [*hand.above, *spreads]))
    check_pages(sum(ceil(likely_pages(*layout)) for layout in layouts), _FEWER)
    pages = []
    for place, layout in enumerate(layouts, len(hands)):
        with stage(place, 2 * len(hands)):
            pages.append(fitted(*layout))
    return pages


def _spreads(platoons: Sequence[Sequence[Panel]]) -> list[Spread]:
    """A spread for each platoon. A lone card would leave half of its own empty, so the next platoon joins it."""
    spreads: list[list[Panel]] = []
    for panels in platoons:
        if spreads and len(spreads[-1]) == 1:
            spreads[-1] += panels
        else:
            spreads.append(list(panels))
    return [Spread(2, panels, framed=True) for panels in spreads]


def _made(count: int, card: Callable[[int], Panel], form: Form) -> list[Panel]:
    """Make the cards in random order, so that an early sample can refuse a job that would pass the page limit."""
    order, panels, lengths = list(range(count)), {}, []
    if count > _FIRST_SAMPLE:
        Random(0).shuffle(order)
    for done, place in enumerate(order, 1):
        panels[place] = card(place)
        report(done, count)
        lengths.append(likely_pages(form, [Spread(2, [panels[place]])]))
        if done % _FIRST_SAMPLE == 0:
            least = fmean(lengths) - _STANDARD_ERRORS * stdev(lengths) / sqrt(done)
            check_pages(least * count, _FEWER)
    return [panels[place] for place in sorted(panels)]
