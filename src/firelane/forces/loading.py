"""Reading a roster or a scenario, from whatever form it came in. Nothing here opens a user's file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any

from firelane.forces.building import Builder
from firelane.forces.examples import find_example
from firelane.forces.forces import Forces
from firelane.forces.remarks import without_remarks
from firelane.forces.reports import Faults, HeaderError, Row, Warnings
from firelane.forces.rows import Headings, as_text
from firelane.forces.scenarios import Scenario, Side, check_versions, is_played_on_a_table, is_version, read_scenario
from firelane.forces.sheets import Sheet, check_rows, is_workbook, read_sheet
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import all_rulesets, find_ruleset, is_game_file_name
from firelane.kit.units import Unit, Units, units_of
from firelane.tables.rules import Rules
from firelane.text.decoding import check_size, decode, from_base64, read_toml
from firelane.text.errors import InputError, quoted
from firelane.text.names import find, plain
from firelane.text.words import listed

_LOOKS_LIKE_TOML = re.compile(r"(?:^|\r)[ \t]*(?:\[\[|(?!sep=)[\w\"-]+[ \t]*=[ \t]*[\[{\"'\u201c\w])", re.MULTILINE)
_ROWS_TO_TELL_BY = 20


def read_forces(
    given: object,
    rules: Rules,
    ruleset: object = None,
    rosters: Mapping[str, object] | None = None,
    what: str = "The roster",
    on_the_table: Sequence[Unit] = (),
    *,
    lay_out: bool = True,
) -> Forces:
    """A roster or a scenario.

    `given` is CSV or TOML text, the bytes of those or of an xlsx, `{"base64": ...}`, `{"example": name}`, a list of
    rows, or a scenario as a table. `rosters` holds the files that a scenario names. With no `ruleset`, the file
    says which it is, or its columns do. Reinforcements may report to the units that are `on_the_table`.
    Without `lay_out`, the battlefield waits for `Forces.laid_out`, so that the range or scale can be changed first.
    """
    if rosters is not None and not isinstance(rosters, Mapping):
        raise InputError(f"rosters: give a table of file names and their contents, not {quoted(rosters)}.")
    asked = None if ruleset is None else find_ruleset(ruleset)
    faults, warnings = Faults(), Warnings()
    scenario = as_scenario(given, what, asked, faults, warnings, rosters)
    if asked and scenario.ruleset not in (None, asked):
        raise InputError(f"{what} is for {scenario.ruleset and scenario.ruleset.name}, not {asked.name}.")
    asked = asked or scenario.ruleset
    sides: list[Side] = []
    for side in _with_their_rosters(scenario.sides, rosters or {}, asked, faults, warnings):
        sides.append(side)
        check_rows(sum(len(side.rows) for side in sides), what)
    if not any(side.rows for side in sides):
        faults.check()
        raise InputError(f"{what} has no units. `firelane roster example` writes a file to start from.")
    found, sure = (asked, True) if asked else _told_by_columns(sides, rules, what)
    units = units_of(found)
    builder = Builder(units, rules, faults, warnings)
    built = builder.build((row for side in sides for row in side.filled(units, builder.headings)), on_the_table)
    forces = Forces(found, tuple(built), notes=warnings.lines())
    forces = scenario.setting(forces, what, faults)
    guessed = f"By its columns, this was read as {found.name}. If that is wrong, name the rule set."
    faults.check(*([] if sure else [guessed]))
    if not forces.units:
        raise InputError(f"{what} has no units.")
    plans = {side.name or "": side.plan for side in scenario.sides}
    briefings = {side: as_text(plan.get("briefing", "")).strip() for side, plan in plans.items()}
    forces = replace(forces, description=as_text(scenario.keys.get("notes", "")).strip(), briefings=briefings)
    if is_played_on_a_table(scenario.keys, plans):
        from firelane.forces.battlefields import doubts_about, read_battlefield  # it loads the game's referee

        reader = partial(read_battlefield, keys=scenario.keys, sides=plans, rules=rules, what=what)
        forces = replace(forces, battlefield_for=reader)
        if lay_out:
            forces = forces.laid_out()
            return replace(forces, notes=(*forces.notes, *doubts_about(forces)))
    return forces


def rosters_named(given: object, what: str) -> list[str]:
    """The files that a scenario names, for whoever can fetch them: its game file, and its sides' rosters."""
    content = opened_file(given, what, Warnings())
    if not isinstance(content, Mapping):
        return []
    own = {
        key: value for key, value in content.items() if plain(as_text(key)) != "ruleset" or not is_game_file_name(value)
    }
    games = [value for key, value in content.items() if key not in own]
    return [*games, *(side.roster for side in read_scenario(own, what, Faults()).sides if side.roster)]


def game_of_scenario(given: object, ruleset: object, rosters: object, what: str) -> RuleSet | None:
    """The rule set that a scenario names or holds, before its units are read. A plain roster has none."""
    content = opened_file(given, what, Warnings())
    if not isinstance(content, Mapping):
        return None
    asked = None if ruleset is None else find_ruleset(ruleset)
    return read_scenario(content, what, Faults(), rosters if isinstance(rosters, Mapping) else {}, asked).ruleset


def ruleset_of(given: object, rules: Rules, what: str) -> tuple[RuleSet, bool]:
    """The rule set that a roster is for, even if its rows have faults, and whether that is sure."""
    scenario = as_scenario(given, what, None, Faults(), Warnings())
    return (scenario.ruleset, True) if scenario.ruleset else _told_by_columns(scenario.sides, rules, what)


def called(name: object, otherwise: str) -> str:
    """What to call a file in messages. It is never opened."""
    if name is not None and not isinstance(name, str):
        raise InputError(f"file_name: give text, not {quoted(name)}.")
    return name[-200:] if name else otherwise


def opened_file(given: object, what: str, warnings: Warnings) -> object:
    """A table for TOML, and otherwise a sheet's text or bytes, or its rows."""
    if isinstance(given, Mapping) and list(given) == ["example"]:
        given = find_example(given["example"]).text
    elif isinstance(given, Mapping) and list(given) == ["base64"]:
        given = from_base64(given["base64"], f"{what} is not valid base64.")
    if isinstance(given, bytes | str):
        check_size(len(given), what)
    if isinstance(given, bytes) and not is_workbook(given):
        given = decode(given, what, warnings.about_the_file)
    if isinstance(given, str) and _LOOKS_LIKE_TOML.search(given.removeprefix("\ufeff")[:20_000]):
        return read_toml(given, what)
    return given


def as_scenario(
    given: object,
    what: str,
    asked: RuleSet | None,
    faults: Faults,
    warnings: Warnings,
    files: Mapping[str, object] | None = None,
) -> Scenario:
    """A plain roster is a scenario of one side with no name."""
    content = opened_file(given, what, warnings)
    if isinstance(content, Mapping):
        return read_scenario(content, what, faults, files, asked)
    if isinstance(content, list | tuple):
        return _plain_roster(Side.of_tables(content, what, faults).rows, what)
    if not isinstance(content, str | bytes):
        raise InputError(f"{what} must be the text of a CSV or TOML file, or a list of rows, not {quoted(given)}.")
    headings = [Headings(units) for _, units in _with_units(asked)]

    @cache
    def column_of(heading: str) -> str | None:
        return next(filter(None, (known.column(heading) for known in headings)), None)

    sheet = read_sheet(content, what, lambda heading: is_version(heading) or column_of(heading))
    rows = list(_rows_of(sheet, what, faults, warnings))
    return _plain_roster(list(without_remarks(rows, column_of, warnings)), what)


def _rows_of(sheet: Sheet, what: str, faults: Faults, warnings: Warnings) -> Iterator[Row]:
    for note in sheet.notes:
        warnings.about_the_file(note)
    for heading in {heading for heading in sheet.header if heading and sheet.header.count(heading) > 1}:
        faults.add(what, f"two columns are headed {quoted(heading)}. Keep one.")
    for line in sheet.rows:
        cells = {heading: cell for heading, cell in line.cells if heading or (heading == "" and cell != "")}
        row = Row(
            f"{what}, row {line.number}", cells, what, line.number, line.skip_because, line.caution, line.likely_cause
        )
        past = [cell for heading, cell in line.cells if heading is None and cell != ""]
        if not past:
            yield row
        elif line.skip_because:
            warnings.add(row, None, line.skip_because)
        else:
            stray = f"{quoted(past[-1])} is past the last column. Put quotes round a cell with a comma in it."
            if line.likely_cause:
                raise HeaderError(f"{row.where}: {line.likely_cause}")
            faults.add(row.where, stray)


def _plain_roster(rows: Sequence[Row], what: str) -> Scenario:
    if any(map(is_version, {key for row in rows for key in row.cells})):
        check_versions((row.cells for row in rows), what, "roster")
        rows = [
            row._replace(cells={key: cell for key, cell in row.cells.items() if not is_version(key)}) for row in rows
        ]
    return Scenario([Side(what, rows=rows)])


def _with_their_rosters(
    sides: Sequence[Side], rosters: Mapping[str, object], asked: RuleSet | None, faults: Faults, warnings: Warnings
) -> Iterator[Side]:
    """A roster is read once, however many sides name it."""
    opened = cache(lambda name: as_scenario(rosters[name], name, asked, faults, warnings))
    for side in sides:
        if side.roster is not None and side.roster not in rosters:
            faults.add(side.where, f"its roster {quoted(side.roster)} did not come with it. Supply that file too.")
        yield _with_its_roster(side, opened(side.roster), faults) if side.roster in rosters else side


def _with_its_roster(side: Side, inner: Scenario, faults: Faults) -> Side:
    """A side takes its own rows of a roster that has several sides, and all of any other."""
    if any(part.roster for part in inner.sides):
        faults.add(side.where, f"its roster {quoted(side.roster)} names another roster. Name that one here instead.")
    by_side = inner.rows_by_side
    own = find(side.name or "", by_side) if len(by_side) > 1 else next(iter(by_side), None)
    if own is None:
        has = f"Its sides are {listed(map(quoted, by_side), 'and')}." if by_side else "It is empty."
        faults.add(side.where, f"{side.roster} has no units of this side. {has}")
        return side
    return replace(side, rows=[*by_side[own], *side.rows])


def _with_units(asked: RuleSet | None) -> list[tuple[RuleSet, Units[Any]]]:
    parts = ((ruleset, ruleset.part("units", Units)) for ruleset in ([] if asked else all_rulesets()))
    return [(asked, units_of(asked))] if asked else [(ruleset, units) for ruleset, units in parts if units]


def _told_by_columns(sides: Sequence[Side], rules: Rules, what: str) -> tuple[RuleSet, bool]:
    """The rule set that knows the most of the columns, and then finds the fewest faults in the first rows.

    It is sure if the columns alone tell.
    """
    first_rows, foreign = {}, {}
    for ruleset, units in _with_units(None):
        headings = Headings(units)
        rows = list(islice((row for side in sides for row in side.filled(units, headings)), _ROWS_TO_TELL_BY))
        first_rows[ruleset] = rows
        foreign[ruleset] = len({plain(key) for row in rows for key in row.cells if key and not headings.column(key)})
    candidates = [ruleset for ruleset in foreign if foreign[ruleset] == min(foreign.values())]
    if len(candidates) == 1:
        return candidates[0], True

    misfits: dict[RuleSet, tuple[int, int]] = {}
    for ruleset in candidates:
        faults = Faults()
        builder = Builder(units_of(ruleset), rules, faults, Warnings())
        try:
            builder.build(first_rows[ruleset])
        except HeaderError:
            if not misfits and ruleset is candidates[-1]:
                raise
            continue
        except InputError:
            pass  # too many faults
        misfits[ruleset] = faults.count, builder.rows_skipped
    best = [ruleset for ruleset in misfits if misfits[ruleset] == min(misfits.values())]
    if len(best) > 1:
        names = listed(ruleset.name for ruleset in best)
        raise InputError(f"{what} could be for {names}. Name its rule set, as in --ruleset {best[0].name}.")
    return best[0], False
