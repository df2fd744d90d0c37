"""Unique names and briefings are planted in each game. It is played from the seats, and all they get is searched."""

import json
from random import Random

import pytest
from battle_games import filled_in
from club_games import Table, battle_file
from random_maps import FORCES, random_scenario

from firelane.battle.battle import Battle
from firelane.battle.knowledge import is_secret
from firelane.play.players.tactics import decide

SIDES = ("Red", "Blue")


def planted(ruleset, seed, on_a_map):
    """Each side has a hidden unit, which in Stargrunt is its commander, a reserve, and one that never arrives."""
    scenario = random_scenario(ruleset, seed, turns=3)
    for side in scenario["side"]:
        name, (first, second, *_) = side["name"], FORCES[ruleset][1]
        if ruleset == "rapid":
            first, second = ({"vehicle": unit["name"]} for unit in (first, second))
        link = {"reports_to": f"{name}qhidden"} if ruleset == "stargrunt" else {}
        side["briefing"] = f"{name}qbriefing"
        side["units"] = [
            first | {"name": f"{name}qhidden", "count": 1, "hidden": True, "player": f"{name} rear"},
            second | link | {"name": f"{name}qlurker", "count": 1, "hidden": True, "player": f"{name} front"},
            second | link | {"name": f"{name} line", "count": 2, "notes": f"{name}qnote", "player": f"{name} front"},
            second | link | {"name": f"{name}qlate", "count": 1, "arrives": 2, "player": f"{name} rear"},
            second | link | {"name": f"{name}qnever", "count": 1, "arrives": 9, "player": f"{name} rear"},
        ]
        for key in () if on_a_map else ("orders", "deploy"):
            del side[key]
    return scenario if on_a_map else {"ruleset": ruleset, "side": scenario["side"]}


class Watched(Table):
    """It fails if a seat is sent the name of a unit that is secret from it, or the other side's briefing or notes."""

    def check(self, seat, sent):
        if seat != "referee":
            own, text = self.seat(seat).side, json.dumps(sent).lower()
            units = [unit.name for unit in self.battle.state.units.values() if unit.side != own and is_secret(unit)]
            words = [f"{side}q{kind}" for side in SIDES if side != own for kind in ("briefing", "note")]
            for secret in map(str.lower, units + words):
                assert secret not in text, (seat, text[max(0, text.index(secret) - 200) :][:400])
        return sent

    def post(self, seat, **request):
        return self.check(seat, super().post(seat, **request))

    def get(self, seat, after=None):
        return self.check(seat, super().get(seat, after))


def computers_move(table, chance, tactics):
    """What a computer player picks is legal, so some player's seat must be allowed to do it."""
    action, inputs, _ = decide(table.battle.match, dict.fromkeys(SIDES, tactics), chance)
    seats = [name for name, seat in table.shared.now.seats.items() if seat.side == table.battle.match.to_move]
    revision, answers = table.battle.revision, []
    for seat in seats:
        table.post(seat, command="preview", do=action, inputs=inputs, **{"as": "board"})
        for taps in ([], [{"rest": True}]):
            answers.append(table.do(seat, action, {"revision": revision, "taps": taps, "as": "board"}, **inputs))
    assert table.battle.revision == revision + 1, (action, inputs, answers)


def random_move(table, chance):
    seat = chance.choice([name for name, one in table.shared.now.seats.items() if one.player])
    view = table.get(seat)
    offers = [owed["offer"] for owed in view["owed"] if owed["mine"]] or [
        *view["offers"],
        *(offer for unit in view["units"].values() for offer in unit["offers"]),
    ]
    offer, seen = chance.choice(offers), table.shared.now.seen_from(table.seat(seat))
    inputs = filled_in(offer, seen, view, chance)
    table.post(seat, command="preview", do=offer["do"], inputs=inputs, **{"as": "board"})
    table.do(seat, offer["do"], {"dice": []}, **inputs)
    table.do(seat, offer["do"], {"as": "board"}, **inputs)


def pry(table, seat, chance):
    """Everything else that a seat can ask for."""
    own = next(iter(table.get(seat)["seat"]["units"]), "Red line 1")
    for name in ("Blueqhiden", "Redqnever", "Blueqnever"):
        table.do(seat, "fire", unit=own, target=name, range=5)
        table.post(seat, action="unit-offers", unit=name)
    for name in table.get(seat)["units"]:
        table.post(seat, action="unit-offers", unit=name)
    if table.battle.state.map:
        table.post(seat, action="map", about="unit", unit=own)
        table.post(seat, action="map", about="plan", unit=own, do="move", inputs={"to": [20, 20]})
        table.post(seat, action="map", about="earlier", actions=chance.randint(0, table.battle.actions_taken))
    assert table.post(seat, command="report", **{"as": "both"})[0] == 200
    known = Battle(table.post(seat, command="download")[1]["log"].encode())
    assert known.state.units.keys() == table.get(seat)["units"].keys()


def play(folder, ruleset, on_a_map, seed, steps, tactics="random"):
    table, chance = Watched(battle_file(folder, planted(ruleset, seed, on_a_map))), Random(seed)
    watchers = ["Red front", "Blue rear", "spectator"]
    assert table.do("referee", "note", note="REDQNEVER is coming")[0] == 200
    for step in range(steps):
        before, table.shared.players_seed = table.battle.revision, seed + step
        if table.battle.state.result:
            break
        if step % 9 == 8:
            table.post("referee", command="undo")
        elif on_a_map:
            computers_move(table, chance, tactics)
        elif step % 12 == 11:
            table.do("referee", "end-turn", {"overrule": True})
        else:
            random_move(table, chance)
        for seat in watchers:
            table.get(seat, before)
    for seat in watchers:
        pry(table, seat, chance)
    return table


@pytest.mark.parametrize("on_a_map", [False, True])
@pytest.mark.parametrize("ruleset", FORCES)
def test_no_seat_is_sent_a_secret(ruleset, on_a_map, tmp_path):
    table = play(tmp_path, ruleset, on_a_map, seed=1, steps=20)
    assert table.battle.actions_taken > 3
    own = json.dumps(table.get("Red front"))
    assert all(secret in own for secret in ("Redqnever", "Redqbriefing", "Redqnote"))
