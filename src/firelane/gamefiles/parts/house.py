"""What house rules may do to a game file: change any cell, and add rows to any of its own tables."""

from firelane.gamefiles.faults import GameFaults
from firelane.gamefiles.parts.outcomes import field_kind
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.kit.procedure import Words
from firelane.tables.draft import Draft, HouseSchema, NewRows


def make(game: GameRuleSet) -> HouseSchema:
    def settle(draft: Draft) -> None:
        try:
            changed = game.tables(draft.cells).game
        except GameFaults as error:
            for fault in error.faults:
                draft.fault((), f"With these cells, line {fault.line} of the game fails. {fault.message}")
            return
        for printed, rule in zip(game.source.rules, changed.rules, strict=True):
            for before, after in zip(printed.results, rule.results, strict=True) if rule is not printed else ():
                was, now = field_kind(before.value.type, game.source), field_kind(after.value.type, changed)
                if was is not now and not isinstance(was, Words) and (now is not int or was is bool):
                    kind = "text" if isinstance(now, Words) else "a number" if was is bool else "a fraction"
                    draft.fault(
                        (), f"These cells can make the result {after.name} {kind}. Change the game file instead."
                    )

    return HouseSchema(open=dict.fromkeys(game.tables.keyed, NewRows()), settle=settle)
