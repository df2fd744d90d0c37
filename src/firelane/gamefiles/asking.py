"""The `ask` lines of a rule."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from firelane.dice.notation import DiceSum
from firelane.gamefiles.faults import Mistake, Report
from firelane.gamefiles.rule_blocks import Line
from firelane.gamefiles.tables import (
    GameTable,
    Number,
    as_typed,
    exact,
    fold,
    identifier,
    read_amount,
    read_cell,
    read_game_dice,
)
from firelane.gamefiles.tokens import DIE, INCH_MARK, NAME, QUOTED, RESERVED
from firelane.gamefiles.tree import Input
from firelane.text.distance import Distance
from firelane.text.errors import quoted
from firelane.text.names import plain

# The flags of `odds` and `roll`. A test compares this list with the commands.
COMMAND_FLAGS = frozenset(
    ["times", "plus", "measure", "simulate", "seed", "ruling", "rules", "json", "dice", "ask", "help"]
)
# A situation is a pydantic model, which has these attributes of its own.
_TAKEN = re.compile(r"model_(config|construct|copy|dump|extra|fields|json|computed|param|post|rebuild|validate).*")
_UNITS = {
    **dict.fromkeys(["inches", "inch", "in"], "in"),
    **dict.fromkeys(["cm", "centimetres", "centimeters"], "cm"),
    **dict.fromkeys(["metres", "meters", "m"], "m"),
    **dict.fromkeys(["yards", "yd"], "yd"),
}
_FORMS = "Follow the name with one of: from TABLE, from a, b, c, from 1 to 6, in inches, as dice, or yes or no."
_PIECE = re.compile(rf'(?:[^\s,"]|{INCH_MARK})+|{QUOTED}|,')
_KIND = r"(?:from|in|as|yes)\b"
_SPACED_NAME = re.compile(rf"((?:(?!{_KIND})[^\W\d]\w* ){{1,3}}){_KIND} ", re.IGNORECASE)
_WHOLE_RANGE = re.compile(r"([+-]?[\d.]+)\+? ?(?:to|-|\.\.) ?([+-]?[\d.]+)\+?")


class Asked(NamedTuple):
    """An input, and the text of any condition that ends its line."""

    input: Input
    condition: str


def check_name(name: str) -> None:
    """Refuse a name that a rule could not read back."""
    if not re.fullmatch(NAME, name) or len(name) > 60:
        raise Mistake(
            f"{quoted(name)} cannot be a name.", "Use up to 60 letters, digits and _, and start with a letter."
        )
    if name in RESERVED or DIE.fullmatch(name):
        raise Mistake(f"{quoted(name)} is a word of the language, and cannot be a name.", "Choose another.")


def read_ask(line: Line, tables: Mapping[str, GameTable], report: Report) -> Asked:
    pieces: list[str] = _PIECE.findall(line.node.parts[0])
    if len(pieces) < 2:
        raise Mistake("This line does not say what to ask for.", f"Write ask and a name. {_FORMS}")
    name = identifier(pieces.pop(0))
    if spaced := _SPACED_NAME.match(" ".join(pieces)):
        whole = identifier(f"{name} {spaced[1]}")
        raise Mistake("A name cannot have a space in it.", f"Write {whole}, here and wherever the rule reads it.")
    check_name(name)
    if _TAKEN.fullmatch(name):
        raise Mistake(f"Firelane uses the name {name} itself.", "Choose another.")
    help_text = pieces.pop()[1:-1] if _ends_in_help(pieces) else ""
    pieces, condition = _split_at("if", pieces)
    pieces, usually = _split_at("usually", pieces)
    asked = _kind(Input(name, "flag", help=help_text, line=line.number, text=line.text), pieces, tables, report)
    if usually is not None:
        with report.at(line.number):
            asked = replace(asked, default=_default(asked, " ".join(usually).strip(" ,"), tables, report))
    return Asked(asked, " ".join(condition or ()))


def _ends_in_help(pieces: list[str]) -> bool:
    """Quoted text at the end is help, unless it is the default, a word of a list, or a side of a comparison."""
    if len(pieces) < 2 or not pieces[-1].startswith('"'):
        return False
    before = pieces[-2].lower()
    if before == ",":
        is_list = pieces[0].lower() == "from" and not {"usually", "to"} & {piece.lower() for piece in pieces}
        return not is_list or pieces[-1].endswith(('."', '?"'))
    return before not in ("usually", "from", "or") and not before.endswith("=")


def _split_at(word: str, pieces: list[str]) -> tuple[list[str], list[str] | None]:
    lowered = [piece.lower() for piece in pieces]
    if word not in lowered:
        return pieces, None
    return pieces[: lowered.index(word)], pieces[lowered.index(word) + 1 :]


def _kind(asked: Input, pieces: list[str], tables: Mapping[str, GameTable], report: Report) -> Input:
    form = " ".join(pieces).lower().strip(" ,")
    first, _, rest = form.partition(" ")
    if form in ("yes or no", "yes/no", "from yes or no", "as yes or no", "from yes , no"):
        return replace(asked, default=False)
    if form == "as dice":
        return replace(asked, kind="dice")
    if first == "in":
        if rest not in _UNITS:
            mend = f"Write in inches, cm, metres or yards. For hexes or squares, write ask {asked.name} from 1 to 30."
            raise Mistake(f"{quoted(rest)} is not a unit of distance.", mend)
        return replace(asked, kind="distance", unit=_UNITS[rest])
    if first != "from" or not rest:
        raise Mistake(f"{quoted(form)} is not a kind of input.", _FORMS)
    if name := _table_called(fold(rest.strip('"')), tables):
        if not tables[name].rows:
            raise Mistake(f"The table {quoted(tables[name].title)} has no rows.", "Add a row to choose.")
        return replace(asked, kind="row", table=name)
    if ends := _WHOLE_RANGE.fullmatch(rest):
        least, most = read_amount(ends[1]), read_amount(ends[2])
        if not isinstance(least, int) or not isinstance(most, int) or least > most:
            raise Mistake(f"{quoted(rest)} is not a range of whole numbers.", "Put the lower first: from 1 to 12.")
        return replace(asked, kind="whole", least=least, most=most)
    return replace(asked, kind="word", words=_words(pieces[1:], tables, report))


def _table_called(name: str, tables: Mapping[str, GameTable]) -> str | None:
    """A heading's punctuation may be left out, as it is anywhere else in a rule."""
    return name if name in tables else next((one for one in tables if as_typed(one) == identifier(name)), None)


def _words(pieces: list[str], tables: Mapping[str, GameTable], report: Report) -> tuple[str, ...]:
    groups: list[list[str]] = [[]]
    for piece in pieces:
        if piece.lower() in (",", "or"):
            groups.append([])
        else:
            groups[-1].append(piece.strip('"'))
    words = [fold(" ".join(group)) for group in groups if group]
    if any(word.startswith("default ") or re.match(r"-?\d+ to ", word) for word in words) or not all(words):
        raise Mistake("This is neither a range nor a list of words.", "Write from 1 to 12, usually 10.")
    if words[:1] and words[0] in tables and len(words) == 2 and tables[words[0]].find_row(words[1]) is not None:
        raise Mistake(
            f"{quoted(words[0])} is a table, and not one of a list of words.", "Put usually before a default."
        )
    if len(words) < 2:
        mend = "Put a table under a heading of that name, or list two or more words with commas."
        given = "".join(words)
        raise Mistake(f"There is no table {quoted(given)}.", report.suggest(given, list(map(as_typed, tables)), mend))
    if len(set(map(plain, words))) < len(words):
        raise Mistake("A word is listed twice.", "Take one out.")
    return tuple(words)


def _default(
    asked: Input, typed: str, tables: Mapping[str, GameTable], report: Report
) -> bool | Number | str | DiceSum:
    if not (text := typed.strip('" ')):
        raise Mistake("No default follows `usually`.", "Give one, or take `usually` out.")
    if asked.kind == "dice":
        return read_game_dice(text)
    if asked.kind == "distance":
        length = text if typed.startswith('"') else typed  # which may end in an inch mark
        return exact(Distance.read(length, asked.unit).to(asked.unit))
    if asked.kind in ("row", "word"):
        names = asked.words or [row.name for row in tables[asked.table].rows]
        for spelling in (fold(text), fold(text + '"')):  # an inch mark was stripped with the quotes
            if spelling in names:
                return spelling
        if asked.table and (place := tables[asked.table].find_row(fold(text))) is not None:
            return names[place]
        raise Mistake(f"The default {quoted(text)} is not one of the choices.", report.suggest(text, names))
    value = read_cell(text)
    if asked.kind == "flag":
        if not isinstance(value, bool):
            raise Mistake(f"The default {quoted(text)} is neither yes nor no.", "Write usually yes, or leave it out.")
    elif type(value) is not int or not asked.least <= value <= asked.most:
        mend = f"Give a whole number from {asked.least} to {asked.most}."
        raise Mistake(f"The default {quoted(text)} is not one of the choices.", mend)
    return value


def check_flags(inputs: Iterable[Input], report: Report) -> None:
    """Each input becomes a flag of the commands, and a yes or no input may also have a `--no-` form."""
    taken: dict[str, Input] = {}
    for asked in inputs:
        flag = "--" + asked.name.replace("_", "-")
        spellings = [plain(asked.name), *(["no" + plain(asked.name)] if asked.kind == "flag" else [])]
        if spellings[0] in COMMAND_FLAGS:
            mend = f"Give the input another name, such as {'attack' if asked.name == 'dice' else 'unit'}_{asked.name}."
            report.add(asked.line, f"{flag} is already a flag of Firelane's own commands.", mend)
        elif other := next((taken[spelling] for spelling in spellings if spelling in taken), None):
            problem = f"This input would share a flag with {other.name}, which line {other.line} asks for."
            report.add(asked.line, problem, "Rename one of them, or take one out.")
        taken |= dict.fromkeys(spellings, asked)
