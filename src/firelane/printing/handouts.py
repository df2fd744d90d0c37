"""A scenario's pages for each reader: a player, a side or the referee.

A player's pages are made only from their side's own units and from `enemy_at_the_start`.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from firelane.battle.scenes import Scene
from firelane.forces.forces import Forces
from firelane.forces.players import Player, players_of
from firelane.forces.secrets import enemy_at_the_start, starts_secret
from firelane.kit.cards import Cards
from firelane.kit.paper import Panel, Spread
from firelane.kit.units import Unit
from firelane.play.match import Match
from firelane.printing import briefings
from firelane.printing.card_faces import CardFaces
from firelane.printing.cards import CardSet, card_pages
from firelane.printing.columns import fitted, with_room_left
from firelane.printing.map import map_form, map_in, map_page, with_only
from firelane.printing.pages import Form, Job, Page
from firelane.text.distance import Distance
from firelane.text.progress import stage

USUAL_PAGES = 2
# In points. With less room than this under the briefing, the map has a page to itself.
_SHORTEST_MAP = 300


class ScenarioPages:
    """The pages of one scenario or roster."""

    def __init__(self, job: Job, cards: Cards[Any], forces: Forces) -> None:
        self.job, self.forces, self.units = job, forces, forces.singles()
        self.faces, self.title = CardFaces(job, cards, forces.scale), forces.name or job.ruleset.title
        self.players = players_of(self.units)

    @property
    def is_refereed(self) -> bool:
        """Whether it has players, secrets or notes, and so was written by a referee for others to play."""
        return self.has_secrets or bool(self.forces.description) or any(unit.player for unit in self.units)

    @property
    def has_secrets(self) -> bool:
        return any(self.forces.briefings.values()) or any(map(starts_secret, self.units))

    def _briefing(self, side: str, title: str) -> Panel:
        """In a game with no secrets, the scenario's notes are for everyone."""
        own = briefings.briefing_panel(self.forces, self.units, side, title)
        return own if self.has_secrets else Panel(title, [*briefings.paragraphs(self.forces.description), *own.blocks])

    def cards(self, *, for_referee: bool = False) -> list[Page]:
        """Each side starts a page, so that it can be handed its own."""
        hands = [
            CardSet(
                self._cards_form(side, is_private=self.is_refereed and not for_referee),
                self._of(side),
                [unit for unit in self.units if unit.side != side] if for_referee else self._known_to(side),
            )
            for side in self.forces.sides
        ]
        return [page for pages in card_pages(self.faces, hands) for page in pages]

    def _cards_form(self, side: str, *, is_private: bool) -> Form:
        return Form(self.job, f"{side}: {self.title}", "Unit cards" + ", for this side only" * is_private)

    def by_side(self) -> list[Page]:
        """For the pack: each side's briefing and cards, on pages that are for that side alone."""
        hands = []
        for side in self.forces.sides:
            form = self._cards_form(side, is_private=self.is_refereed)
            briefing = self._briefing(side, "Briefing")
            above = _columns(briefing, briefings.game_panel(self.forces, None)) if briefing.blocks else []
            hands.append(CardSet(form, self._of(side), self._known_to(side), above))
        return [page for pages in card_pages(self.faces, hands) for page in pages]

    def for_players(self) -> dict[Player, list[Page]]:
        handouts = {}
        for place, player in enumerate(self.players):
            with stage(place, len(self.players)):
                handouts[player] = pages = self._for_player(player)
            if len(pages) > USUAL_PAGES:
                self.job.warnings.append(
                    f"The handout for {player.name} runs to {len(pages)} pages. "
                    "For shorter ones, share the units among more players with the player column."
                )
        return handouts

    def _for_player(self, player: Player) -> list[Page]:
        enemies, form = self._known_to(player.side), Form(self.job, f"{player.name}: {self.title}", "Handout")
        words = _columns(
            self._briefing(player.side, "Your briefing"),
            briefings.game_panel(self.forces, player.side),
            briefings.friends_panel(player, self.players, self.units),
            briefings.enemy_panel(enemies, self.faces, self.job.rules),
        )
        first = self._with_map(form, words, player.side) if self._has_map else []
        hand = CardSet(form, list(filter(player.commands, self.units)), enemies, () if first else words)
        # Until the cards fit, first the rows for each enemy go, and then the charts that cards repeat.
        hands, tried = [hand, hand._replace(enemies=()), hand._replace(enemies=(), compact=True)], []
        for place, hand in enumerate(hands):
            with stage(place, len(hands)):
                tried += card_pages(self.faces, [hand])
            if len(first) + len(tried[-1]) <= USUAL_PAGES:
                break
        return first + min(tried, key=len)

    def _with_map(self, form: Form, words: Sequence[Spread], side: str) -> list[Page]:
        """An enemy unit that its owner has yet to place is not drawn, since nobody knows where it will be."""
        placed = (unit for unit in self._known_to(side) if unit.at)
        scene = with_only(self._scene, {unit.name for unit in (*self._of(side), *placed)})
        pages, room = with_room_left(form, words)
        if room.height < _SHORTEST_MAP:
            pages, room = [*pages, Page(form, [])], form.body
        pages[-1].drawings.append(map_in(room, self.job.letter, scene, hidden=True))
        return pages

    def for_referee(self) -> list[Page]:
        """The scenario's notes, every briefing and unit, and the map with all on it."""
        forces, notes = self.forces, Panel("Notes", briefings.paragraphs(self.forces.description))
        told = (briefings.briefing_panel(forces, self.units, side, f"Briefing for {side}") for side in forces.sides)
        lists = (briefings.order_of_battle(side, self.units, self.faces, self.job.rules) for side in forces.sides)
        spreads = [*_columns(notes, briefings.game_panel(forces, None), *told), *(Spread(1, [one]) for one in lists)]
        pages = fitted(Form(self.job, self.title, "For the referee only"), spreads)
        if self._has_map:
            pages.append(map_page(map_form(self.job, self._scene, self.title, hidden=True), self._scene, hidden=True))
        return pages

    def typical_range(self) -> str | None:
        """For a roster that gives none: where the second range band ends for a typical weapon of these units."""
        if self.forces.range is not None or self.forces.battlefield or len(self.forces.sides) != 2:
            return None
        ends, unit = [], self.forces.range_in
        for side in self.forces.sides:
            enemy = next((other for other in self.units if other.side != side), None)
            for firer in self._of(side) if enemy else ():
                for firing in self.faces.cards.firing(firer, enemy, self.job.rules)[:1]:
                    ranges = [getattr(attack.situation, "range", None) for attack in firing.bands.values()]
                    ends += [Distance.read(at, unit) for at in ranges[1:2] if at is not None]
        return str(sorted(ends, key=lambda end: end.to("m"))[len(ends) // 2]) if ends else None

    @property
    def _has_map(self) -> bool:
        return self.forces.battlefield is not None and not self.forces.battlefield.bare

    @cached_property
    def _scene(self) -> Scene:
        return Scene(Match.begin(self.forces, self.job.rules).game)

    def _of(self, side: str) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side]

    def _known_to(self, side: str) -> list[Unit]:
        return enemy_at_the_start(self.units, side)


def _columns(*panels: Panel) -> list[Spread]:
    filled = [panel for panel in panels if panel.blocks]
    return [Spread(min(2, len(filled)), filled)] if filled else []
