import datetime
import json

import pytest
from openpyxl import Workbook

from firelane import InputError
from firelane.service.sweeps import table

CLEAN = "weapon,size,range,moved\nmdc,3,12.5,yes\ngms-h,,30,no\n"


def rows(cases, **more):
    return table("dirtside", "shot", {"armour": 3}, cases=cases, measure="destroyed", **more).rows


def test_a_blank_cell_is_an_input_left_out():
    assert [row["situation"] for row in rows(CLEAN)] == [
        {"weapon": "mdc", "size": 3, "range": 12.5, "moved": True},
        {"weapon": "gms-h", "range": 30, "moved": False},
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "Our guns\r\n\r\nWeapon;Size;Range;Moved;Notes\r\nMDC;3;12,5;Y;ours\r\n;;;;\r\nGMS H;-;30;N;\r\n".encode(
            "utf-8-sig"
        ),
        CLEAN.replace(",", "\t").encode("utf-16"),
        [{"weapon": "mdc", "size": 3, "range": 12.5, "moved": True}, {"weapon": "gms-h", "range": 30, "moved": False}],
    ],
)
def test_cases_as_people_save_them(saved):
    assert rows(saved) == rows(CLEAN)


@pytest.mark.parametrize(("typed", "read"), [(["1.200", "8.000"], [1.2, 8]), (["1.125", "8"], [1.125, 8])])
def test_three_decimals_are_no_thousands_where_nothing_suggests_it(typed, read):
    found = rows("weapon,range,notes\n" + "".join(f'gms-h,{one},"1,5"\n' for one in typed))
    assert [row["situation"]["range"] for row in found] == read


def test_each_case_is_crossed_with_what_varies():
    crossed = [(row["situation"]["weapon"], row["situation"]["signature"]) for row in rows(CLEAN, vary="signature=1,2")]
    assert crossed == [("mdc", 1), ("mdc", 2), ("gms-h", 1), ("gms-h", 2)]


@pytest.mark.parametrize(
    ("cases", "lines"),
    [
        ("weapon,size,range\nmcd,3,5\nmdc,13,5\nmdc,3,5", ["Row 2: Unknown weapon 'mcd'", "Row 3: size: '13'"]),
        ("weapon,sise,range\nmdc,3,5\nmdc,4,5", ["Unknown input 'sise'. Did you mean size?"]),
        ("weapon,size,range\nmdc,3,5\nmdc,3,", ["Row 3: range is missing"]),
        ("weapon,size,range\nmdc,3,5\nhvc,1,5", ["Row 3: The range table has no ranges for the hvc in size 1"]),
        ("weapon,size,range\nmdc,3,12,5", ["Row 2: '5' is in a column with no name"]),
        ("weapon,size,range,armor\nmdc,3,5,2", ["armour is both given one value and a column"]),
        ("weapon;size;range\nmdc;3;12,5\nmdc;3;1.250m", ["Row 3: range: '1.250' is ambiguous"]),
        ("weapon;size;range\nmdc;3;800 m\nmdc;3;1.200 m", ["Row 3: range: '1.200' is ambiguous"]),
        ("weapon,size,range\n", ["There are no cases"]),
        ("mdc,3,5\n", ["The file of cases has no header"]),
    ],
)
def test_faults_come_together_by_row(cases, lines):
    with pytest.raises(InputError) as error:
        rows(cases)
    said = str(error.value).splitlines()
    assert [line[: len(start)] for line, start in zip(said, lines, strict=True)] == lines


def test_a_validity_turned_into_a_date_is_named_as_that(cli, tmp_path):
    book = Workbook()
    for row in (["size", "armour", "validity"], [1, 1, "H/L"], [1, 1, datetime.date(2026, 1, 1)]):
        book.active.append(row)
    book.save(tmp_path / "cases.xlsx")
    ran = cli(f"table dirtside impact --cases {tmp_path}/cases.xlsx --measure destroyed")
    assert ran.status == 2
    assert ran.err.startswith("Row 3: validity: 2026-01-01 is a date")


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_reads_back_as_cases(cli, tmp_path, suffix):
    start, path = "table dirtside impact --measure destroyed --json", tmp_path / f"out.{suffix}"
    first = cli(f"{start} --vary size=1..2 --vary armour=3 --vary validity -o {path}")
    assert json.loads(cli(f"{start} --cases {path}").out)["rows"] == json.loads(first.out)["rows"]
