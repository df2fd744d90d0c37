"""Merged cells and formulas in a workbook."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from firelane import InputError
from firelane.forces.loading import read_forces
from firelane.tables.rules import Rules

TANKS = "side,name,weapon,armour"


def workbook(*lines, merged=""):
    book, saved = Workbook(), io.BytesIO()
    for line in lines:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in line.split(",")])
    for cells in merged.split():
        book.active.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def rewritten(content, old, new):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as before, zipfile.ZipFile(saved, "w") as after:
        for name in before.namelist():
            after.writestr(name, re.sub(old, new, before.read(name)))
    return saved.getvalue()


def read(content):
    return read_forces(content, Rules())


def tanks(content):
    return [(unit.side, unit.name, unit.armour) for unit in read(content).units]


def test_every_cell_of_a_merge_has_its_value():
    content = workbook(TANKS, "A,One,75L,6", ",Two", ",Three", merged="A2:A4 C2:C4 D2:D4")
    assert (tanks(content), read(content).notes) == ([("A", name, 6) for name in ("One", "Two", "Three")], ())
    block = read(workbook("name,weapon,size,armour", "One,mdc,3", "Two,hkp", merged="C2:D3"))
    assert [(unit.size, unit.armour) for unit in block.units] == [(3, 3), (3, 3)]


def test_a_title_a_side_and_a_remark_merged_across_their_rows():
    lines = ["Army", TANKS, "Allies", ",One,75L,6", "Arrive on turn 3", ",Two,75L,5", "Axis", ",Three,75L,4"]
    content = workbook(*lines, merged="A1:H1 A3:D3 A5:F5 A7:D7")
    assert tanks(content) == [("Allies", "One", 6), ("Allies", "Two", 5), ("Axis", "Three", 4)]


def test_a_unit_merged_over_two_rows_is_one_unit():
    content = workbook(TANKS, "A,One,75L,6", "", "B,Two,75L,5", merged="A2:A3 B2:B3 C2:C3 D2:D3")
    assert tanks(content) == [("A", "One", 6), ("B", "Two", 5)]


def test_a_name_that_spreads_into_the_next_column():
    (unit,) = read(workbook(TANKS, "A,Panther,,9", merged="B2:C2")).units
    assert (unit.weapon, unit.armour) == ("75XL", 9)


def test_a_column_that_is_two_cells_wide():
    content = workbook("side,name,,weapon,armour", "A,One,,75L,6", merged="B1:C1 B2:C2")
    assert (tanks(content), read(content).notes) == ([("A", "One", 6)], ())


def test_a_merge_that_does_not_fit_gets_a_warning():
    lines = ["name,quality,men,small arm,weapon,armour", "A1,green,4,smg", "Tank,green,,,mdc/3,3"]
    forces = read(workbook(*lines, merged="D2:D3"))
    assert forces.units[1].vehicle.weapon == "mdc"
    assert "row 3, column small arm: the merged cell 'smg' was ignored" in forces.notes[0]


def test_a_two_row_header_with_merges():
    content = workbook("side,name,Stats", ",,weapon,armour", "A,One,75L,6", merged="A1:A2 B1:B2 C1:D1")
    assert tanks(content) == [("A", "One", 6)]
    with pytest.raises(InputError, match="two-row header"):
        read(workbook(TANKS, ",,,thick,thin", "A,One,75L,6,3", merged="A1:A2 B1:B2 C1:C2 D1:E1"))


def test_a_merge_to_the_end_of_the_sheet_costs_no_more_than_its_rows():
    content = workbook(TANKS, "A,One,75L,6", ",Two,75L", merged="D2:D3")
    assert tanks(rewritten(content, b"D2:D3", b"D2:XFD1048576")) == [("A", "One", 6), ("A", "Two", 6)]


@pytest.mark.parametrize(
    ("cell", "cause"), [("=2*3", "is a formula with no saved result"), ("#REF!", "error of a formula that failed")]
)
def test_a_formula_with_no_value_is_named(cell, cause):
    with pytest.raises(InputError, match=f"row 2, column armour: .*{cause}"):
        read(workbook(TANKS, f"A,One,75L,{cell}"))


def test_a_formula_that_is_read_as_a_name_or_as_0_gets_a_warning():
    assert "no saved result" in read(workbook(TANKS, "A,=A2,75L,6")).notes[0]
    zero = rewritten(workbook(TANKS, "A,One,75L,=2*3"), rb"</f><v ?/?>(</v>)?", b"</f><v>0</v>")
    assert "never have been worked out" in read(zero).notes[0]


def test_a_name_that_is_merged_into_a_row_with_only_a_side_makes_no_unit():
    content = workbook(TANKS, "A,One,75L,6", "B", ",Two,75L,5", merged="B2:B3")
    assert tanks(content) == [("A", "One", 6), ("B", "Two", 5)]
    assert "read only as the name of a side" in read(content).notes[0]


def test_a_custom_filter_is_passed_over():
    """openpyxl refused one before 3.1.3, so CI opens this file at the lowest allowed version too."""
    content = (Path(__file__).parents[1] / "data" / "filtered.xlsx").read_bytes()
    assert [unit.name for unit in read_forces(content, Rules()).units] == ["Tiger"]
