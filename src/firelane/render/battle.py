"""A battle as it stands, and what a command did to it."""

from collections.abc import Sequence

from firelane.battle.battle import Battle, Step
from firelane.battle.map_view import ready_in
from firelane.battle.report import with_its_dice
from firelane.battle.view import advice_on, dice_for, next_in_words
from firelane.kit.map.rules import map_of
from firelane.kit.map.victory import points_of
from firelane.kit.points import point_in_words
from firelane.kit.referee import Standing
from firelane.render.document import Document, Grid, Line, Section
from firelane.render.steps import dice_section, house_rules_section, rulings_section, working_section
from firelane.text.words import count_of, listed


def state_document(battle: Battle) -> Document:
    """The turn, each side's units by platoon, and what is owed."""
    game = battle.state
    length = f" of {map_of(game).field.turns}" if game.map else ""
    title = Line(f"{battle.name or battle.ruleset.title}: turn {game.turn}{length}", "answer")
    ready = ready_in(battle.legal_actions(), game) if game.map else []
    sides = [
        _side_on_a_map(side, units, ready, battle) if game.map else _side(side, units, battle)
        for side, units in battle.rosters().items()
    ]
    return [
        [title, *house_rules_section(battle.rules)],
        *sides,
        _objectives(battle),
        owed_section(battle),
        _advice(battle),
    ]


def _objectives(battle: Battle) -> Section:
    game = battle.state
    if not game.map:
        return []
    rules, held = map_of(game), game.state_of_play.held
    rows = [
        [one.name, point_in_words(one.at), rules.shown(one.radius), str(one.points), held[one.name] or "nobody"]
        for one in rules.field.objectives
    ]
    score = ", ".join(f"{side} {points}" for side, points in points_of(game).items())
    return [
        Line(f"Points: {score}", "heading"),
        Grid(rows, "llrrl", ["Objective", "At", "Radius", "Points", "Held by"]),
    ]


def _side(side: str, units: Sequence[Standing], battle: Battle) -> Section:
    def row(unit: Standing) -> list[str]:
        acted = "" if unit.out or battle.state.units[unit.name].in_reserve else "acted" if unit.activated else "to act"
        return [_indented(unit), acted, ", ".join(unit.markers), unit.about]

    heading = Line(f"{side}: {len(battle.state.to_act(side))} to act", "heading")
    return [heading, Grid(list(map(row, units)), "llll", ["Unit", "Turn", "State", "Has"])]


def _side_on_a_map(side: str, units: Sequence[Standing], ready: Sequence[str], battle: Battle) -> Section:
    """`ready` are the units that may act now."""
    game = battle.state
    to_act = f"to {game.phase.kind if game.phase and game.phase.side else 'act'}"

    def row(unit: Standing) -> list[str]:
        piece = game.units[unit.name]
        place = ["", ""] if piece.in_reserve else [point_in_words(piece.at), f"{piece.place.facing:.0f}"]
        return [_indented(unit), to_act * (unit.name in ready), *place, ", ".join(unit.markers), unit.about]

    count = sum(unit.name in ready for unit in units)
    heading = Line(f"{side}: {count} {to_act}" if count else side, "heading")
    return [heading, Grid(list(map(row, units)), "lllrll", ["Unit", "Now", "At", "Facing", "State", "Has"])]


def _indented(unit: Standing) -> str:
    return f"  {unit.name}" if unit.group not in ("", unit.name) else unit.name


def owed_section(battle: Battle, *, due_only: bool = False) -> Section:
    rows = []
    for place, owed in enumerate(battle.state.pending(waiting=not due_only)):
        dice = None if owed.waits_for else dice_for(owed, place, battle)
        when = f" This waits until {' or '.join(owed.waits_for)} activates." if owed.waits_for else ""
        rows.append([str(owed.id), owed.text + when + (f" Dice: {dice}." if dice else "")])
    return [Line("Pending", "heading"), Grid(rows, "rl")] if rows else []


def _advice(battle: Battle) -> Section:
    advice = advice_on(battle)
    if advice != next_in_words(battle):  # a side is beaten, or the game is over
        return [Line(advice, "answer")]
    return [Line(advice, "quiet")] if advice and not battle.state.due() else []


def _what_next(battle: Battle) -> Document:
    if battle.state.result:
        return [[Line("The game is over.", "quiet")]]
    waiting = dict.fromkeys(name for owed in battle.state.owed for name in owed.waits_for)
    later = [Line(f"Tests due when they next activate: {listed(waiting, 'and')}.", "quiet")] if waiting else []
    return [[*later, *_advice(battle)], owed_section(battle, due_only=True)]


def step_document(step: Step, battle: Battle) -> Document:
    """What happened, each roll's working, and what is now owed."""
    if step.no_shot:
        return [
            [Line(f"No shot: {step.no_shot}", "answer"), Line("Nothing was recorded, and no action was used.", "quiet")]
        ]
    told = [Line(one["text"], "answer" if "outcome" in one else "plain") for one in step.told]
    workings: list[Section] = []
    for place, (query, rolled, _) in step.explained.items():
        rulings = query.rulings_on_roll(rolled) if rolled.steps else []
        parts = [*working_section(query.working), *dice_section(rolled.steps), *rulings_section(rulings, query.rules)]
        title = [Line(step.told[place]["text"], "quiet")] if len(step.explained) > 1 else []
        workings.append([*title, *parts])
    seed = [] if step.seed is None else [Line(f"Seed {step.seed}", "quiet")]
    return [told, _rolled_unasked(step), *workings, seed, *_what_next(battle)]


def _rolled_unasked(step: Step) -> Section:
    """The dice that were rolled because too few results were given."""
    rows = [[with_its_dice(step.told[place])] for place, roll in step.explained.items() if roll.unasked]
    if not rows:
        return []
    said = f"You gave no result for {count_of(len(rows), 'roll')}, so Firelane rolled these dice:"
    remedy = "To give them yourself, undo this and repeat --result for each roll."
    return [Line(said, "warning"), Grid(rows, "l", indent=True), Line(remedy, "quiet")]


def travel_document(verb: str, step: Step, battle: Battle) -> Document:
    """An undo or a redo."""
    rows = [[with_its_dice(told)] for told in step.told]
    return [[Line(f"{verb}:", "answer"), Grid(rows, "l", indent=True)], *_what_next(battle)]
