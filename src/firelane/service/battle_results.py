"""What the `battle` action answers with."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby, islice
from typing import Any, Self

from firelane.battle.battle import Battle, Step
from firelane.battle.log import Sentence
from firelane.battle.report import report_of
from firelane.battle.results import offered_results
from firelane.battle.view import board_changes, board_of, result_of, settling, view_of
from firelane.battle.whole_odds import WholeOdds, whole_odds
from firelane.dice.trace import Face
from firelane.kit.procedure import Chance, RuleSet
from firelane.kit.referee import Offer, referee_of
from firelane.kit.situation import Situation
from firelane.queries.attempts import Attempt
from firelane.queries.distribution import Distribution
from firelane.render.battle import state_document, step_document, travel_document
from firelane.render.battle_report import as_page, report_document, title_of
from firelane.render.document import Document, Line, Picture
from firelane.render.figures import fraction_text
from firelane.render.map_report import turn_maps
from firelane.render.markdown import as_markdown
from firelane.render.odds import attempt_headline, headline, odds_document
from firelane.render.steps import working_section
from firelane.service.documents import PlainResult
from firelane.service.result import Result
from firelane.tables.rules import Rules
from firelane.text.words import sentence

_TORN = "its last line was cut short, as by a crash, and is set aside. The game goes on from the action before it."
_MOST_RESULTS = 200
_MOST_WORKINGS = 4


class State(Result):
    """A battle as it stands."""

    def __init__(self, battle: Battle, notes: Sequence[str] = ()) -> None:
        self._battle = battle
        self.warnings = [*notes, *([f"{battle.what}: {_TORN}"] if battle.torn else ())]

    def _document(self) -> Document:
        return state_document(self._battle)

    def to_json(self) -> dict[str, Any]:
        return view_of(self._battle) | self._battle.remembered("forms", None, self._forms) | self._news()

    def _for_the_page(self) -> dict[str, Any]:
        """The page asks for a unit's offers when that unit is tapped."""
        return board_of(self._battle) | self._forms() | self._news() | self._last_dice()

    def _last_dice(self) -> dict[str, Any]:
        """The faces of the last action, each with its place on the keypad, and the place of its last given result."""
        rolls, whole = (_last_rolls(battle) for battle in (self._battle, self._battle.whole))
        rolls = rolls if rolls == whole else []  # with a secret roll left out, the places would be wrong
        dice, place, last_result = [], 0, None
        for told in rolls:
            dice += [Face(*die)._asdict() | {"place": at} for at, die in enumerate(told["dice"], place)]
            last_result = last_result if told["dice"] else place
            place += len(told["dice"]) or 1
        return {"dice": dice, "last_result": last_result}

    def _news(self) -> dict[str, Any]:
        return {"torn": self._battle.torn.decode(errors="replace") or None, "warnings": self.warnings}

    def _forms(self) -> dict[str, Any]:
        battle = self._battle
        forms = {
            name: {
                "summary": action.form.__doc__,
                "inputs": [self._taped(one) for one in _inputs(action.form, battle.rules)],
            }
            for name, action in battle.match.actions.items()
        }
        return {"forms": forms}

    def _taped(self, described: dict[str, Any]) -> dict[str, Any]:
        return described | ({"unit": self._battle.state.tape(described["unit"])} if "unit" in described else {})


def _last_rolls(battle: Battle) -> list[Sentence]:
    last = battle.last_action()
    return [told for told in last["told"] if "outcome" in told] if last else []


class Moved(State):
    """A battle after a command, with the line that the command adds to its log."""

    def __init__(
        self, battle: Battle, command: str, step: Step, notes: Sequence[str] = (), before: Battle | None = None
    ) -> None:
        super().__init__(battle, notes)
        self._command, self._step, self._before = command, step, before
        self.append = step.line

    @property
    def battle(self) -> Battle:
        return self._battle

    @classmethod
    def begun(cls, battle: Battle, header: bytes, notes: Sequence[str]) -> Self:
        return cls(battle, "new", Step(header, []), notes)

    def next_step(self) -> Offer | None:
        """How to settle the first thing that is due."""
        game = self._battle.state
        return None if game.result else next((settling(owed, self._battle) for owed in game.due()), None)

    def _document(self) -> Document:
        if self._command == "new":
            return super()._document()
        if self._command == "do":
            return step_document(self._step, self._battle)
        return travel_document(f"{self._command.capitalize()}ne", self._step, self._battle)

    def _board_document(self) -> Document:
        """The working of fifty firers would slow the tap that records them, so the page gets only the first few."""
        if self._command != "do" or len(self._step.explained) <= _MOST_WORKINGS:
            return self._document()
        first = dict(islice(self._step.explained.items(), _MOST_WORKINGS))
        note = Line(f"Only the first {len(first)} rolls are explained here. The report has every roll's dice.", "quiet")
        return [*step_document(self._step._replace(explained=first), self._battle), [note]]

    def _for_the_page(self) -> dict[str, Any]:
        """Only what the command changed, once the page has the board."""
        if not self._before:
            return super()._for_the_page()
        news = self._news() | ({"dice": [], "last_result": None} if self._command == "undo" else self._last_dice())
        del news["rolls"]
        return board_changes(board_of(self._before), board_of(self._battle)) | news

    def _news(self) -> dict[str, Any]:
        step = self._step
        rolls = [told for told in step.told if "outcome" in told]
        return super()._news() | {
            "append": self.append.decode(),
            "told": [told["text"] for told in step.told],
            "rolls": [
                {"outcome": told["outcome"], "dice": [Face(*die)._asdict() for die in told["dice"]]} for told in rolls
            ],
            "no_shot": step.no_shot,
            "seed": step.seed,
        }


class Preview(Result):
    """The odds of an action's first roll, and the rules that it would break.

    Where the action is several like rolls, people are shown the odds of them all. Scripts get the first roll's.
    """

    def __init__(self, battle: Battle, action: object, inputs: object) -> None:
        self._asked, self._ahead = (battle, action, inputs), battle.look_ahead(action, inputs)

    @cached_property
    def _whole(self) -> WholeOdds | None:
        roll = self._ahead.roll
        return whole_odds(*self._asked, roll, self._odds.ways) if roll and self._odds else None

    def _headline(self, first: Distribution) -> str:
        if self._whole is None:
            return headline(first)
        return headline(self._whole.odds) if self._whole.odds else f"First roll: {headline(first)}"

    def _chances(self) -> list[Fraction]:
        """The first two chances that the headline leads with, for a label on the map."""
        odds = (self._whole and self._whole.odds) or self._odds
        if odds is None:
            return []
        if odds.measure:
            return [Fraction(odds.ways.ways(lambda total: total[0] >= 1), odds.ways.total)]
        leads = [lead for lead in odds.query.procedure.headline(odds.query.situation) if isinstance(lead, Chance)]
        measures = (odds.fields.measure(lead.measure) for lead in leads[:2])
        return [Fraction(odds.ways.ways(measure.of), odds.ways.total) for measure in measures]

    def _in_brief(self) -> dict[str, Any]:
        answer = self._headline(self._odds) if self._odds else self._ahead.no_shot and f"No shot: {self._ahead.no_shot}"
        return {"answer": answer or "", "chances": self._chances()}

    def _details(self, first: Distribution) -> Document:
        whole, titles, _ = self._whole or WholeOdds()
        if not whole:
            return odds_document(first, [])[1:]
        if not titles:
            as_one = Distribution([Attempt(whole.query, whole.times)], whole.ways, whole.each, whole.measure)
            return odds_document(as_one, [])[1:]
        return [
            [Line(title, "heading"), Line(attempt_headline(whole, place) or ""), *working_section(query.working)]
            for place, (title, (query, _, _)) in enumerate(zip(titles, whole.attempts, strict=True))
        ]

    @cached_property
    def _odds(self) -> Distribution | None:
        roll = self._ahead.roll
        ways = roll and roll.odds()
        return Distribution.of_one(roll.query, ways) if roll and ways else None

    def _document(self) -> Document:
        ahead = self._ahead
        breaches = [Line(reason, "warning") for reason in ahead.breaches]
        if ahead.no_shot:
            return [[Line(f"No shot: {ahead.no_shot}", "answer")], breaches]
        if not ahead.roll:
            return [breaches, [Line(told["text"]) for told in ahead.told]]
        if not self._odds:
            too_large = [Line("This is too large for exact odds, but it can be rolled.", "answer")]
            return [too_large, breaches, working_section(ahead.roll.query.working)]
        return [[Line(self._headline(self._odds), "answer")], breaches, *self._details(self._odds)]

    def _for_the_page(self) -> dict[str, Any]:
        """The page gives a result in its words, and says whether more rolls may follow it."""
        odds = self._odds
        return self.to_json() | {
            "answer": self._headline(odds) if odds else None,
            "results": offered_results(odds.query, odds.ways) if odds else [],
            "several": self._whole is not None,
            "totals": [
                {"words": words, "runs": [(result, len(list(run))) for result, run in groupby(each)]}
                for words, each in (self._whole or WholeOdds()).totals.items()
            ],
        }

    def to_json(self) -> dict[str, Any]:
        ahead, odds = self._ahead, self._odds
        return {
            "title": ahead.roll.title if ahead.roll else None,
            "answer": headline(odds) if odds else None,
            "no_shot": ahead.no_shot,
            "breaches": list(ahead.breaches),
            "told": [told["text"] for told in ahead.told],
            "results": self._results(odds) if odds else [],
        }

    def _results(self, odds: Distribution) -> list[dict[str, Any]]:
        return [
            {
                "outcome": odds.fields.json_of(outcome),
                "words": sentence(odds.query.in_words(outcome)),
                "p": fraction_text(odds.ways.counts[outcome], odds.ways.total),
            }
            for outcome in sorted(odds.ways.counts, key=odds.fields.order)[:_MOST_RESULTS]
        ]


class BattleReport(State):
    """The report of a battle."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._report = report_of(battle)

    def _document(self) -> Document:
        return report_document(self._battle, self._report, self._maps)

    @cached_property
    def _maps(self) -> dict[int, Picture]:
        return turn_maps(self._battle)

    def _maps_as_files(self, folder: str) -> dict[int, Picture]:
        """Markdown cannot hold a picture, so it links to files."""
        return turn_maps(self._battle, folder)

    def to_markdown(self) -> str:
        return self._markdown_with({})

    def _markdown_with(self, maps: Mapping[int, Picture]) -> str:
        return as_markdown(report_document(self._battle, self._report, maps))

    def to_html(self) -> str:
        return as_page(self._document(), title_of(self._battle))

    def to_json(self) -> dict[str, Any]:
        fields = ("side", "what", "rolls", "actual")
        return {
            "markdown": self.to_markdown(),
            "html": self.to_html(),
            "result": result_of(self._battle),
            "losses": {side: losses._asdict() for side, losses in self._report.losses.items()},
            "luck": [
                {name: getattr(one, name) for name in fields} | {"expected": round(one.expected, 4)}
                for one in self._report.luck
            ],
            "warnings": self.warnings,
        }


def settings_of(ruleset: RuleSet) -> Result:
    """What can be chosen when a battle of one rule set begins."""
    inputs = _inputs(referee_of(ruleset).settings, Rules())
    return PlainResult({"inputs": inputs}, lambda: [[Line(one["help"], label=one["name"]) for one in inputs]])


def _inputs(form: type[Situation], rules: Rules) -> list[dict[str, Any]]:
    from firelane.service.rulebook import inputs_json  # only a screen needs forms

    return [one | {"default": None if one["default"] == () else one["default"]} for one in inputs_json(form, rules)]
