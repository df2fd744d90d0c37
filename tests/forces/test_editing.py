"""A file that is loaded into the page's editor reads as the file itself does."""

import base64
import io

import pytest
from openpyxl import Workbook

import firelane
from firelane.forces.examples import all_examples
from firelane.web.answering import respond

HEADER = ["side", "name", "weapon", "armour"]


def workbook(*rows, merged=()):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def opened(content, selected="dog"):
    return respond(
        {
            "action": "scenario",
            "about": "open",
            "content": base64.b64encode(content).decode(),
            "ruleset": selected,
            "guess": True,
        }
    )


def read(roster):
    return firelane.handle({"action": "roster", "roster": roster})


@pytest.mark.parametrize("example", all_examples(), ids=lambda example: example.name)
def test_a_file_keeps_its_own_text_and_rule_set(example):
    loaded = opened(example.text.replace("\n", "\r\n").encode("utf-16"))
    assert (loaded["text"], loaded["ruleset"]) == (example.text, example.ruleset.name)


def test_a_workbook_keeps_its_unknown_columns_and_their_warning():
    content = workbook([*HEADER, "painter"], ["A", "Tank", 75, 5, "me"], ["B", "Gun", 75, 5, "you"])
    loaded = opened(content)
    assert loaded["text"] == "side,name,weapon,armour,painter\nA,Tank,75,5,me\nB,Gun,75,5,you\n"
    assert "'painter' is not one of this rule set's, so it is kept in the notes" in loaded["notes"][0]
    assert read(loaded["text"])["notes"] == read(content)["notes"] != []


@pytest.mark.parametrize("merged", ["A2:A4", "B3:D3"])
def test_merged_cells_give_the_same_units(merged):
    rows = [HEADER, ["A", "Tank", 75, 5], [None, "Arrive on turn 3"], [None, "Gun", 75, 5], ["B", "Car", 75, 5]]
    content = workbook(*rows, merged=[merged])
    assert read(opened(content)["text"])["sides"] == read(content)["sides"]


def test_a_faulty_workbook_has_its_faults_at_the_same_rows():
    content = workbook(["Our list"], [], HEADER, ["A", "Tank", 75, 5], [], ["B", "Gun", 75, "thick"])
    loaded = opened(content)
    assert loaded["ruleset"] == "rapid"
    with pytest.raises(firelane.InputError, match="row 6, column armour"):
        read(loaded["text"])


def test_a_file_that_tells_no_rule_set_opens_under_the_selected_one():
    assert opened(b'name = "unfinished', "combat")["ruleset"] == "combat"
