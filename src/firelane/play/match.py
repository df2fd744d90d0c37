"""A match is the game itself: its state, the actions that are legal, and taking one of them."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any, Self

from firelane.dice.faces import Faces, Seeded
from firelane.forces.forces import Forces
from firelane.kit.map.rules import map_rules_of
from firelane.kit.procedure import RuleSet
from firelane.kit.referee import Offer, referee_of
from firelane.kit.referee_forms import Order, with_units_named
from firelane.kit.referee_state import Game, GameResult
from firelane.kit.scales import SCALE
from firelane.kit.situation import settled
from firelane.play.common_actions import END_TURN, actions_of
from firelane.play.quiet import QuietPlay
from firelane.play.working_copy import WorkingCopy
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.names import find, pick


class Match:
    """One game in progress. It keeps no log, so it is quick enough to play many times over.

    `game` is never changed in place. An action runs on a working copy, and `game` is replaced only if the action
    succeeds. So a refused action changes nothing, and an earlier `game` stays as it was for whoever holds it.
    """

    def __init__(self, ruleset: RuleSet, rules: Rules, game: Game[Any]) -> None:
        self.ruleset, self.rules, self.game = ruleset, rules, game
        self.referee = game.map.referee() if game.map else referee_of(ruleset)
        self.actions = actions_of(ruleset, on_a_map=bool(game.map))
        # Working copies that are not in use. Clones share them.
        self._spares: list[WorkingCopy] = []

    @classmethod
    def begin(cls, forces: Forces, rules: Rules, settings: Mapping[str, Any] | None = None) -> Self:
        """A match before its first action. On a map, the units have been put on the table."""
        ruleset, referee = forces.ruleset, referee_of(forces.ruleset)
        if settings and not referee.settings.model_fields:
            raise InputError(f"{quoted(next(iter(settings)))} is not for {ruleset.title}, which has no settings.")
        own_scale = {SCALE: forces.scale} if forces.scale and not find(SCALE, settings or {}) else {}
        chosen = dict(settled(referee.settings(**own_scale, **settings or {}), rules))
        game = referee.game(units={unit.name: referee.piece.muster(unit) for unit in forces.singles()}, **chosen)
        if forces.battlefield:
            on_a_map = map_rules_of(ruleset)
            game.map = on_a_map(replace(forces.battlefield, unit=on_a_map.table_unit(chosen.get(SCALE))), rules)
        match, play = cls(ruleset, rules, game), QuietPlay(rules, Seeded(0))
        play.game, play.referee = game, match.referee
        match.referee.begin(play)
        match.referee.tidy(play)
        game.forget_cached()
        return match

    def clone(self) -> Self:
        """A match that goes on from here by itself."""
        return copy(self)

    @property
    def to_move(self) -> str | None:
        """The side that acts next. With no map the referee decides that, and when the game is over nobody does."""
        return None if self.game.result else self.referee.to_move(self.game)

    @property
    def result(self) -> GameResult | None:
        """Who has won, once the game is over."""
        return self.game.result

    def legal_actions(self) -> list[Offer]:
        """What the rules allow next. Each still needs the inputs that it asks for, such as a target and a range."""
        game, referee = self.game, self.referee
        if game.result:
            return []
        if due := game.due():
            return [referee.settling(due[0], game, self.rules)]
        offers = []
        for unit in (unit for unit in game.units.values() if unit.may_act and not unit.in_reserve):
            waiting = [owed for owed in game.owed if owed.unit == unit.name in owed.waits_for and not unit.activated]
            if waiting:
                offers.append(referee.settling(waiting[0], game, self.rules))
            else:
                offers += referee.offers(unit, game, self.rules)
        offers += referee.table_offers(game, self.rules)
        return [*(offer for offer in offers if not offer.referee_only), *([] if game.map else [END_TURN])]

    def apply(self, action: str, inputs: Mapping[str, Any], dice: Faces) -> None:
        """Take an action. It raises `InputError` if it is refused, and `NoShot` if the target cannot be fired at."""
        self.take(*self.read(action, inputs), QuietPlay(self.rules, dice))

    def read(self, action: object, inputs: object) -> tuple[str, Order]:
        """An action's proper name, and its form filled in with these inputs."""
        name = pick(f"{self.ruleset.name} action", action, self.actions)
        if type(inputs) is not dict and not isinstance(inputs, Mapping):
            raise InputError(f"inputs: give a table of inputs, not {quoted(inputs)}.")
        form = self.actions[name].form(**{str(key): value for key, value in inputs.items()})
        return name, with_units_named(settled(form, self.rules), self.game.units)

    def take(self, action: str, form: Order, play: QuietPlay) -> None:
        """Take an action that has been read, through a play that may also keep a record of it."""
        spare = self._spare()
        play.game = working = spare.reset(self.game)
        play.referee = self.referee
        try:
            if working.result and action != "note":
                play.breach("The game is over. To play on, undo the action that ended it.")
                play.refuse_breaches()
            self.actions[action].play(form, play)
            if form.note:
                play.tell(f"Note: {form.note}")
            self.referee.tidy(play)
            play.finish()
            self.game = spare.snapshot()
        finally:
            self._spares.append(spare)

    def _spare(self) -> WorkingCopy:
        try:
            return self._spares.pop()
        except IndexError:
            return WorkingCopy()
