"""Damaged game files. Run this file with a seed and a count to fuzz for longer than the tests do."""

import random
import re
import sys
import time
from contextlib import suppress

from game_texts import TABLES

from firelane import InputError, handle
from firelane.gamefiles import starters
from firelane.service.game_reading import GameReading

SMALL = [starters.text(name) for name in ("skirmish", "hedgerow", "buckets", "dogfight", "counters", "aces")]
_PIECE = re.compile(r"\w+|\s+|.", re.DOTALL)
_WORDS = """
ask from to in as dice yes no or and not usually if else repeat while reroll of explode result chance shot roll
draw with otherwise count total highest lowest best worst min max abs round_up firer target gives loses copies rule
inches ( ) [ ] . , : = += -= == != < >= + - * / " # | ``` --- d6 d0 d66 2d6+1 200d1000 d12+d8 0 1 -1 0.5 1/0 4+ 60%
24" 200 1000 999999999999 1e999 ٣ ² İ ß _ __class__ model_config range \\ <b> &#0; \x00 \ud800 \u202e \U0001f3b2
""".split()  # noqa: SIM905
_NUMBERS = [
    "n",
    "range",
    "moved",
    "x",
    "y",
    "weapon.reach",
    "weapon.close",
    "0",
    "1",
    "2",
    "6",
    "0.5",
    "-1",
    "200",
    "yes",
]
_HANDFULS = ["t", "u", "roll 2d6", "roll n d4", "roll weapon.damage", "draw 2 pot", "roll n pot", "c", "c.value"]
_OTHERS = ["weapon", "cover", "stance", '"hard"', '"one"', "d6", "weapon.kind", "weapon.damage", "chart", "c.colour"]


def damaged(rng, texts=SMALL):
    """A game with a few of its words, signs or lines changed."""
    text = rng.choice(texts)
    for _ in range(rng.choice([1, 1, 1, 2, 4, 12])):
        pieces = text.splitlines(keepends=True) if rng.random() < 0.25 else _PIECE.findall(text)
        if not pieces:
            break
        # Most of the changes fall on the rules, which come last.
        place = int(len(pieces) * rng.random() ** 0.5)
        new = [
            "",
            rng.choice(pieces),
            rng.choice(_WORDS),
            f" {rng.choice(_WORDS)} ",
            pieces[place] * rng.choice([2, 30]),
        ]
        pieces[place : place + rng.choice([0, 1, 1])] = [rng.choice(new)]
        text = "".join(pieces)
    return text


def _expression(rng, depth):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(rng.choice([_NUMBERS] * 5 + [_HANDFULS] * 3 + [_OTHERS]))
    a, b, dice = _expression(rng, depth - 1), _expression(rng, depth - 1), rng.choice(_HANDFULS)
    sign = rng.choice(["+", "-", "*", "/", "=", "!=", "<", ">=", "and", "or"])
    reading = rng.choice(["count", "total", "highest", "lowest", "best"])
    forms = [f"({a} {sign} {b})"] * 4 + [f"{reading}({dice} >= {a})", f"{reading}({dice})", f"highest({dice}, {a})"]
    forms += [f"chart[{a}][{b}]", f"(chart[{a}][1] otherwise {b})", f"(roll ({a}) d3)", f"({dice} with t)"]
    return rng.choice([*forms, f"max({a}, {b})", f"round_down({a})", f"(not {a})"])


def invented(rng):
    """A rule that follows the grammar, with little regard for what its values are."""
    lines, indent = ["t = roll 2d4", "u = roll n d3", "c = draw 2 pot", "x = 0", "y = 1"], ""
    for _ in range(rng.randint(1, 4)):
        name, a, b = rng.choice("xxxyytun"), _expression(rng, 2), _expression(rng, 1)
        if rng.random() < 0.3:
            lines.append(indent + rng.choice([f"if {b}:", f"repeat {b}:", f"repeat 3 while {b}:"]))
            indent += "  "
        forms = [f"{name} = {a}", f"{name} = {a} if {b}", f"{name} += {a}", f"reroll t < {b}", f"explode u = {b}"]
        lines.append(indent + rng.choice(forms))
        indent = rng.choice([indent, ""])
    return TABLES + "\n".join(lines) + "\nresult x, y\n```\n"


def tried(text):
    """Whether a text is a game. It is shown, counted and rolled, and may raise nothing but `InputError`."""
    reading = GameReading(text)
    str(reading)
    ruleset = reading.to_json()["ruleset"]
    for fault in reading.faults:
        assert fault.line >= 1
        assert fault.problem
        assert fault.mend
    for procedure in ruleset["procedures"] if ruleset else ():
        request = {"game": text, "procedure": procedure["name"], "situation": procedure["example"]}
        for action in ({"action": "odds"}, {"action": "roll", "seed": 1}):
            with suppress(InputError):
                handle(request | action)
    return ruleset is not None


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    every_starter, games = [starters.text(name) for name in starters.NAMES], 0
    for seed in range(first, first + count):
        rng, started = random.Random(seed), time.process_time()
        text = invented(rng) if seed % 2 else damaged(rng, SMALL * 3 + every_starter)
        try:
            games += tried(text)
        except Exception as error:
            print(f"Seed {seed}: {error!r:.200}")
        if (taken := time.process_time() - started) > 2:
            print(f"Seed {seed} took {taken:.1f} s.")
    print(f"{games} of the {count} texts were games.")
