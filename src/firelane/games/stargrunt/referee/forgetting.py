"""Making a game as one side knows it: every mention of a secret unit is taken out."""

from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.turns import whose_go


def forget(game: Stargrunt, whole: Stargrunt) -> None:
    """`game` is a copy of `whole` that already lacks the secret units."""

    def known(names: list[str]) -> list[str]:
        return [name for name in names if name in game.units]

    for unit in game.units.values():
        unit.targets, unit.last_turns_targets = known(unit.targets), known(unit.last_turns_targets)
        if unit.orders not in game.units:
            unit.orders = None
        if unit.assault and unit.assault.enemy not in game.units:
            unit.assault = None
        if unit.route:
            unit.route.watchers = known(unit.route.watchers)
    game.active = known(game.active)
    if volley := game.volley:
        volley.targets = known(volley.targets)
        game.volley = volley if known(volley.firers) == volley.firers else None
    if game.last_shot and not game.last_shot.firers.keys() <= game.units.keys():
        game.last_shot = None
    _forget_in_what_is_owed(game)
    # The smaller side starts a turn, and the secret units count towards which that is.
    if game.last_side is None and (side := whose_go(whole)) != whose_go(game) and side in game.sides():
        game.last_side = game.sides()[game.sides().index(side) - 1]


def _forget_in_what_is_owed(game: Stargrunt) -> None:
    def known_stands(stands: list[str]) -> list[str]:
        return [stand for stand in stands if stand.rpartition(":")[0] in game.units]

    game.owed = [
        owed
        for owed in game.owed
        if game.units.keys() >= {owed.details.get("target", owed.unit), *owed.details.get("assault", ())}
    ]
    for owed in game.owed:
        answer = owed.details.get("answer", {})
        if "touched" in owed.details:
            owed.details["touched"] = known_stands(owed.details["touched"])
        if "stand" in answer:
            answer["stand"] = known_stands(answer["stand"])
        if "seen_by" in answer:
            answer["seen_by"] = [name for name in answer["seen_by"] if name in game.units]
