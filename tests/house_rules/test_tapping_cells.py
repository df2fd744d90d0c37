"""House rules made by typing in the cells of the page's Tables."""

import re
import tomllib
from pathlib import Path

import pytest

import firelane
from firelane import InputError
from firelane.kit.registry import find_ruleset, ruleset_names
from firelane.service.options import with_game_loaded
from firelane.service.table_editing import _read_typed, _shape_at
from firelane.tables.printed import cell_at, printed_tables
from firelane.tables.words import headings
from firelane.web.answering import respond

HEDGEROW = (Path(__file__).parents[1] / "data" / "games" / "hedgerow.md").read_text(encoding="utf-8")
DAMAGE = ["weapons", "medium-rifle", "damage"]


def typed_in(rules, *cells, ruleset="dog"):
    return respond({"action": "tables", "ruleset": ruleset, "rules": rules, "cells": cells})["text"]


def changes(rules):
    return {one["key"]: one["house"] for one in firelane.handle({"action": "house-rules", "rules": rules})["changes"]}


def cells_of(chart):
    for row in chart["rows"]:
        for cell, column in zip(row["cells"], chart["columns"] or [None], strict=True):
            yield [chart["name"], *row["key"], *([column["key"]] if column else [])], cell


@pytest.mark.parametrize(
    "game", [*({"ruleset": name} for name in ruleset_names()), {"game": HEDGEROW}], ids=[*ruleset_names(), "file"]
)
def test_every_table_is_in_words_and_takes_back_what_its_cells_show(game):
    ruleset = find_ruleset(with_game_loaded(game)["ruleset"])
    for chart in respond({"action": "tables", **game})["charts"]:
        for heading in (*chart["rows"], *chart["columns"]) if "ruleset" in game else ():
            assert not heading["label"][0].islower()
            assert heading["label"].count("-") < 2
        for key, cell in cells_of(chart):
            if (printed := cell_at(printed_tables(ruleset.tables).cells, key)) is not None:
                shape = _shape_at(ruleset, key)
                assert _read_typed(cell.get("typed", cell["text"]), shape) == shape.respelt(printed), key


@pytest.mark.parametrize(
    "written",
    [
        "",
        '[dog.weapons.medium-rifle]\ndamage = "d6"',
        '[DOG.Weapons."Medium Rifle"]\nDamage = "d6" # why not',
        'dog.weapons.medium_rifle.damage = "d6"',
        "dog.weapons.medium-rifle.burst = 4\ndog.damage-scale = 2",
        '[dog.weapons]\nmedium-rifle = { burst = 4, damage = "d6" }',
        "[dog]\nweapons = { smg = { burst = 4 } }",
        "[dog]\nweapons.smg.burst = 4\ndamage-scale = 2",
        "[dog.weapons.smg]\nburst = 4\n[rapid.cover]\nlight = -2\n[dog.speed.still]\nto-hit = 5",
        firelane.handle({"action": "house-rules", "ruleset": "dog"})["starter"],
    ],
    ids=lambda text: text[:40],
)
def test_a_cell_is_changed_and_put_back_however_the_file_is_written(written):
    before, key = f"# Agreed on Tuesday.\n{written}", "dog.weapons.medium-rifle.damage"
    others = {name: value for name, value in changes(before).items() if name != key}
    after = typed_in(before, [DAMAGE, " 2D6 + 3 "], [["size", "small", "to-hit"], "-25"])
    assert changes(after) == others | {key: "2d6+3", "dog.size.small.to-hit": -25}
    back = typed_in(after, [DAMAGE, None], [["size", "small", "to-hit"], "-20"])
    assert changes(back) == others
    assert "small" not in tomllib.loads(back).get("dog", {}).get("size", {})
    assert all(line in back for line in before.splitlines() if line.startswith("#"))


@pytest.mark.parametrize("typed", ["70, 60, 40", "70 60 40", "[70,60,40]", "70; 60; 40"])
def test_a_row_is_added_and_removed_and_a_list_needs_no_brackets(typed):
    added = typed_in(None, [["weapons", "Needle gun", "chances"], typed], ruleset="combat")
    assert list(changes(added).values()) == [[70, 60, 40]]
    (key,) = (row["key"] for chart in charts(added, "combat") for row in chart["rows"] if row.get("added"))
    assert typed_in(added, [["weapons", *key], None], ruleset="combat") == ""


def charts(rules, ruleset):
    return respond({"action": "tables", "ruleset": ruleset, "rules": rules})["charts"]


def test_a_cell_that_follows_from_another_can_be_put_back_alone():
    rifle = typed_in(None, [["weapons", "rifle-1910", "chances"], "90, 80, 70"], ruleset="combat")
    followed = [key for chart in charts(rifle, "combat") for key, cell in cells_of(chart) if "printed" in cell]
    for key in followed:
        assert f"combat.{'.'.join(key)}" not in changes(typed_in(rifle, [key, None], ruleset="combat"))
    assert followed


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([[DAMAGE, "lots"]], "lots"),
        ([[DAMAGE, 'd6"\n[x]']], "line break"),
        ([[["weapons", "medium-rifle", "limit"], "5"]], "limit"),
        ([[["damage-scale"], ""]], "cannot be blank"),
        ([[["weapons", "smg"], "4"]], "not a single cell"),
        ([[["wepons", "smg", "burst"], "4"]], "weapons"),
        ("damage", "cells: give a list"),
    ],
)
def test_a_slip_is_named(cells, message):
    with pytest.raises(InputError, match=message):
        respond({"action": "tables", "ruleset": "dog", "cells": cells})


def test_a_game_file_keeps_its_authors_headings_and_can_be_changed():
    chart = respond({"action": "tables", "game": HEDGEROW})["charts"][0]
    assert all(f"| {one['label']} " in HEDGEROW for one in (*chart["rows"], *chart["columns"]))
    key, cell = next(cells_of(chart))
    rules = respond({"action": "tables", "game": HEDGEROW, "cells": [[key, "7"]]})["text"]
    _, changed = next(cells_of(respond({"action": "tables", "game": HEDGEROW, "rules": rules})["charts"][0]))
    assert (changed["typed"], changed["printed"]) == ("7", cell.get("typed", cell["text"]))


def test_house_rules_in_short_have_only_what_changed():
    starter = firelane.handle({"action": "house-rules", "ruleset": "dog"})["starter"]
    short = firelane.handle({"action": "rules", "rules": typed_in(starter, [DAMAGE, "2d6+3"])})["rules_in_short"]
    assert short == 'version=1\nname="Our house rules"\ndog.weapons.medium-rifle.damage="2d6+3"'
    assert firelane.handle({"action": "rules", "rules": short})["rules_in_short"] == short


@pytest.mark.parametrize("name", ruleset_names())
def test_every_heading_in_words_belongs_to_a_row_or_a_column(name):
    charts = respond({"action": "tables", "ruleset": name})["charts"]
    shown = {(chart["name"], *row["key"]): row["label"] for chart in charts for row in chart["rows"]}
    shown |= {(chart["name"], "", one["key"]): one["label"] for chart in charts for one in chart["columns"]}
    assert headings(find_ruleset(name).tables).items() <= shown.items()
    assert not re.search("76XL.(low|high)|S.heat|hail", str([*shown.values()]))


def test_a_changed_cell_is_listed_in_words(cli, tmp_path):
    file = tmp_path / "club.toml"
    file.write_text("stargrunt.reactions.shed-hail = 2\ndog.weapons.smg.per-bullet = 2", encoding="utf-8")
    listed = cli(f"house-rules show {file}").out
    assert "Removing the marker from close autocannon fire" in listed
    assert "SMG, Damage per extra bullet" in listed
