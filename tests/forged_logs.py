"""Logs that another program has changed, and sealed again with good checksums."""

import json
from contextlib import suppress
from pathlib import Path

from battle_games import filled_in, next_offer

from firelane import InputError
from firelane.battle.battle import Battle
from firelane.battle.log import as_line
from firelane.battle.recording import Throws
from firelane.service.battle_results import BattleReport, Moved, State

SAMPLES = Path(__file__).parent / "data" / "formats"
JUNK = [None, True, 0, 1, -1, 7, 10**30, 0.5, 1e308, "", "x", "d12", [], [1], ["x"], [[]], {}, {"x": 1}]


def records_of(log):
    return [{key: value for key, value in json.loads(line).items() if key != "crc"} for line in log.splitlines()]


def sealed(records):
    return b"".join(map(as_line, records))


def forged(ruleset, chance):
    """A saved sample as far as some event, with one value taken out or changed."""
    records = records_of((SAMPLES / f"battle-1-{ruleset}.jsonl").read_bytes())
    header, last = records[0], records[chance.randrange(1, len(records))]
    parts = [header, header["tables"], header["tables"], header["game"], last, *[last.get("changes") or last] * 3]
    places = list(_places(chance.choice(parts)))
    holder, key = chance.choice(places)
    if chance.random() < 0.3:
        del holder[key]
    else:
        alike = [other[at] for other, at in places if type(other[at]) is type(holder[key])]
        holder[key] = json.loads(json.dumps(chance.choice(JUNK if chance.random() < 0.5 else alike)))
    return sealed(records[: records.index(last) + 1])


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def played_on(log, chance, steps):
    """Show it, report it and take some actions. A refusal of one of those is passed over."""
    battle = Battle(log)
    str(State(battle))
    json.dumps(BattleReport(battle).to_json(), allow_nan=False)
    view = State(battle).to_json()
    for seed in range(steps):
        offer = next_offer(view, chance)
        with suppress(InputError):
            step = battle.do(offer["do"], filled_in(offer, battle, view, chance), Throws(seed), overrule=True)
            view = Moved(battle, "do", step).to_json()
