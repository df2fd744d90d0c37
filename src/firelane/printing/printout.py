"""From a request, which is plain JSON and names no file, to a PDF, a zip of handouts, or a picture of a map."""

import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from io import BytesIO
from itertools import chain
from threading import Lock
from typing import Any, NamedTuple

from firelane.battle.battle import Battle
from firelane.battle.scenes import Scene, scene_now
from firelane.forces.forces import Forces
from firelane.forces.loading import called
from firelane.forces.players import REFEREE
from firelane.forces.scenarios import read_range
from firelane.forces.secrets import starts_secret
from firelane.kit.cards import Cards
from firelane.kit.paper import Paper, Wishes, once_each
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruleset, ruleset_names
from firelane.play.match import Match
from firelane.printing.file_names import file_names
from firelane.printing.handouts import ScenarioPages
from firelane.printing.map import map_form, map_page, map_png, map_svg, with_only
from firelane.printing.options import read_length, read_width, read_wishes
from firelane.printing.pages import PAPERS, Job, Page, bind
from firelane.printing.ruler import MOST_LANES, ruler_pages
from firelane.printing.sheet import sheet_pages
from firelane.printing.summaries import balance_pages, state_pages
from firelane.printing.templates import template_pages
from firelane.service.options import forces_and_rules, rules_in_force, with_game_loaded
from firelane.tables.changes import each_cell
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.names import pick
from firelane.text.numbers import read_flag
from firelane.text.progress import stage, watched_by
from firelane.text.words import listed

KINDS = ("sheet", "ruler", "templates", "cards", "pack", "map", "handouts")
FORMATS = ("pdf", "svg", "png")
MOST_TABLE_CELLS = 1_500

_OF_FORCES = ("cards", "pack", "map", "handouts")
_SOURCES = ("scenario", "roster", "battle")
_COMMON = ("print", "paper", "ruleset", "rules", "rulings", "rosters", "file_name", "balance_report", *_SOURCES)
_EXTRAS = (
    "width",
    "length",
    "weapon",
    "quality",
    "scale",
    "frontage",
    "inches",
    "range",
    "format",
    "referee",
    "balance",
)

_KEYS = (*_COMMON, *_EXTRAS, "game")

# reportlab reads a font through one shared file position.
_one_at_a_time = Lock()


class Printout(NamedTuple):
    """`pdf` is the file's content, even for a map in another format. For handouts it is a zip of the `files`."""

    pdf: bytes
    filename: str
    pages: int
    warnings: tuple[str, ...]
    files: tuple["Printout", ...] = ()


def offers(ruleset: RuleSet | str) -> dict[str, list[str]]:
    """The kinds of paper that a rule set has, with the extra keys that each takes."""
    ruleset = ruleset if isinstance(ruleset, RuleSet) else find_ruleset(ruleset)
    kinds: dict[str, list[str]] = {}
    if paper := ruleset.part("paper", Paper):
        kinds = {"sheet": []} | ({"ruler": ["width", "length"]} if paper.ruler else {})
        kinds |= {"templates": []} if paper.templates else {}
        kinds = {kind: [*keys, *paper.takes.get(kind, ())] for kind, keys in kinds.items()}
    if ruleset.part("cards", Cards):
        kinds |= {"cards": [], "pack": once_each(chain(*kinds.values(), ["range"])), "handouts": ["range", "balance"]}
    if ruleset.part("map", type):
        kinds["map"] = ["format", "referee"]
    return kinds


def printout(request: Mapping[str, Any]) -> Printout:
    """Make the PDF that a request asks for. Bad input raises `InputError`."""
    if not isinstance(request, Mapping):
        raise InputError(f"A request is a table of keys and values, not {quoted(request)}.")
    given = {pick("print key", key, _KEYS): value for key, value in request.items() if value is not None}
    given = with_game_loaded(given)
    if "print" not in given:
        raise InputError(f"print is missing. Choose from: {', '.join(KINDS)}.")
    kind, paper = pick("print", given["print"], KINDS), pick("paper", given.get("paper", "a4"), PAPERS)
    sources = [key for key in _SOURCES if key in given]
    if len(sources) != (kind in _OF_FORCES):
        wanted = "one" if kind in _OF_FORCES else "none"
        raise InputError(f"To print the {kind}, give {wanted} of {listed(_SOURCES, 'and')}.")

    given["print"] = kind
    with _one_at_a_time:
        if kind == "map":
            return _map(given, paper)
        if kind == "handouts":
            return _handouts(given, paper)
        lay_out = _of_battle if "battle" in given else _of_forces if sources else _of_rules
        with stage(0, 2):
            job, pages = lay_out(kind, given, paper)
        kind = "state" if kind == "cards" and "battle" in given else kind
        with stage(1, 2):
            pdf = bind(pages, f"{job.ruleset.title}: {kind}")
    return _finished(job, pdf, f"{kind}-{paper}.pdf", len(pages))


def _finished(job: Job, content: bytes, name: str, pages: int) -> Printout:
    warnings = once_each([*job.warnings, *job.letter.warnings()])
    return Printout(content, f"{job.ruleset.name}-{name}".replace("_", "-"), pages, tuple(warnings))


def _map(given: Mapping[str, Any], paper: str) -> Printout:
    """Both players see a map, so only the referee's shows the hidden units and the reserves."""
    format = pick("format", given.get("format", "pdf"), FORMATS)
    with blaming("referee"):
        hidden = read_flag(given.get("referee", False))
    job, source = _battle_in("map", given, paper) if "battle" in given else _forces_in("map", given, paper)
    if not (shown := _scene_of(job, source)):
        what = called(given.get("file_name"), "This battle" if "battle" in given else "This scenario")
        raise InputError(f"{what} has no map. A scenario needs a [map], or else turns or orders and a range.")
    scene, title = shown
    scene = scene if hidden else _without_reserves(scene)
    form = map_form(job, scene, title, hidden=hidden)
    if format == "pdf":
        content = bind([map_page(form, scene, hidden=hidden)], f"{job.ruleset.title}: map")
    else:
        content = (map_svg if format == "svg" else map_png)(form, scene, hidden=hidden)
    return _finished(job, content, f"{'referee-' * hidden}map-{paper}.{format}", 1)


def _scene_of(job: Job, source: Forces | Battle) -> tuple[Scene, str] | None:
    """A scenario as it starts or a battle as it stands, with its title, if it has a map."""
    title = source.name or job.ruleset.title
    if isinstance(source, Battle):
        return (scene_now(source), f"{title}: turn {source.state.turn}") if source.state.map else None
    return (Scene(Match.begin(source, job.rules).game), title) if source.battlefield else None


def _map_pages(job: Job, source: Forces | Battle) -> list[Page]:
    if not (shown := _scene_of(job, source)):
        return []
    return [map_page(map_form(job, *shown, hidden=False), _without_reserves(shown[0]), hidden=False)]


def _without_reserves(scene: Scene) -> Scene:
    return with_only(scene, {name for name, unit in scene.game.units.items() if not unit.in_reserve})


def _of_rules(kind: str, given: Mapping[str, Any], paper: str) -> tuple[Job, list[Page]]:
    if "ruleset" not in given:
        raise InputError(f"ruleset is missing. Choose from: {', '.join(ruleset_names())}.")
    ruleset = find_ruleset(given["ruleset"])
    job = Job(ruleset, rules_in_force(given.get("rulings"), given.get("rules"), ruleset), paper)
    _check_offered(kind, given, job.ruleset)
    return job, _part(kind, given, job, read_wishes(given))


def _forces_in(kind: str, given: Mapping[str, Any], paper: str) -> tuple[Job, Forces]:
    source = "scenario" if "scenario" in given else "roster"
    what = called(given.get("file_name"), f"The {source}")
    named = given.get("ruleset"), given.get("rosters"), what
    forces, rules = forces_and_rules(given[source], *named, given.get("rulings"), given.get("rules"))
    job = Job(forces.ruleset, rules, paper, warnings=list(forces.notes))
    _check_offered(kind, given, job.ruleset)
    return job, forces


def _of_forces(kind: str, given: Mapping[str, Any], paper: str) -> tuple[Job, list[Page]]:
    job, forces = _forces_in(kind, given, paper)
    scenario = ScenarioPages(job, _cards_of(job), forces)
    if kind == "cards":
        return job, scenario.cards()
    # Both sides use the stick, so a weapon that only a secret unit carries is not put on it.
    wishes, in_view = _wishes_for(forces, given), [unit for unit in scenario.units if not starts_secret(unit)]
    suited = _cards_of(job).wishes(in_view, job.rules)
    suited = {key: wish[: MOST_LANES - 1] for key, wish in suited.items() if not given.get(key)}
    sheet, *to_scale = _parts(given, job, replace(wishes, **suited))
    sides = scenario.by_side()
    if scenario.is_refereed:
        job.warnings.append(
            "This game has players, notes or secrets, so the pack leaves out the balance, and each side should see "
            "only its own cards. The handouts have the balance for the referee, and a PDF for each player."
        )
    balance = [] if scenario.is_refereed else balance_pages(job, forces, _for_balance(given), inches=wishes.inches)
    return job, list(chain(_map_pages(job, forces), balance, sheet, sides, *to_scale))


def _wishes_for(forces: Forces, given: Mapping[str, Any]) -> Wishes:
    return read_wishes({"inches": forces.scale is not None and forces.range_in == "in", **given})


def _for_balance(given: Mapping[str, Any]) -> dict[str, Any]:
    return {key: given.get(key) for key in ("range", "rules", "rulings", "balance_report")}


def _handouts(given: Mapping[str, Any], paper: str) -> Printout:
    if "battle" in given:
        raise InputError(
            "Handouts are for the start of a game, so give its scenario or roster. For a battle, print its cards."
        )
    job, forces = _forces_in("handouts", given, paper)
    if given.get("range") is not None:
        with blaming("range"):
            forces = replace(forces, range=read_range(given["range"], job.ruleset)).laid_out()
    scenario, wishes, options = (
        ScenarioPages(job, _cards_of(job), forces),
        _wishes_for(forces, given),
        _for_balance(given),
    )
    if forces.description and scenario.has_secrets:
        job.warnings.append(
            "The scenario's notes may hold secrets, so only the referee has them. "
            "Put what players should read in their side's briefing."
        )
    with blaming("balance"):
        with_balance = read_flag(given.get("balance", True))
    with stage(0, 3):
        readers = {player.name: pages for player, pages in scenario.for_players().items()}
    if with_balance and (at := scenario.typical_range()):
        options["range"] = at
        job.warnings.append(f"No range is given, so the referee's balance is for a fight at {at}.")
    with stage(1, 3):
        balance = balance_pages(job, forces, options, inches=wishes.inches) if with_balance else []
    with stage(2, 3):
        rules = job.ruleset.part("paper", Paper)
        sheet = sheet_pages(job, rules, wishes, with_ids=True) if rules else []
        everything = [*scenario.for_referee(), *balance, *scenario.cards(for_referee=True), *sheet]
    documents = [(REFEREE, everything), *readers.items()]
    with watched_by(None):
        files = tuple(
            Printout(bind(pages, f"{scenario.title}: {reader}"), name, len(pages), ())
            for (reader, pages), name in zip(documents, file_names([REFEREE, *readers], ".pdf"), strict=True)
        )
    done = _finished(job, _zipped(files), f"handouts-{paper}.zip", sum(file.pages for file in files))
    return done._replace(files=files)


def _zipped(files: Iterable[Printout]) -> bytes:
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in files:  # ZipInfo's fixed date makes the same handouts give the same bytes
            archive.writestr(zipfile.ZipInfo(file.filename), file.pdf)
    return content.getvalue()


def _battle_in(kind: str, given: Mapping[str, Any], paper: str) -> tuple[Job, Battle]:
    battle = given["battle"]
    if isinstance(battle, str):
        battle = Battle(battle.encode(errors="replace"), called(given.get("file_name"), "The log"))
    if not isinstance(battle, Battle):
        raise InputError(f"battle: give the text of its log, not {quoted(battle)}.")
    job = Job(battle.ruleset, battle.rules, paper)
    _check_offered(kind, given, job.ruleset)
    if given.get("rules") or given.get("rulings"):
        job.warnings.append(
            "A battle keeps the house rules and rulings that it began with, so those given are not used."
        )
    if battle.torn:
        job.warnings.append("The last line of the battle's file is incomplete, so it is left out.")
    return job, battle


def _of_battle(kind: str, given: Mapping[str, Any], paper: str) -> tuple[Job, list[Page]]:
    job, battle = _battle_in(kind, given, paper)
    state = state_pages(job, battle, _cards_of(job))
    if kind != "pack":
        return job, state
    parts = _parts(given, job, read_wishes({"inches": battle.state.tape("cm") == "in", **given}))
    return job, list(chain(state, _map_pages(job, battle), *parts))


def _check_offered(kind: str, given: Mapping[str, Any], ruleset: RuleSet) -> None:
    kinds = offers(ruleset)
    if kind not in kinds:
        instead = f"Choose from: {', '.join(kinds)}." if kinds else "It has no paper at all."
        raise InputError(f"{ruleset.title} has no {kind} to print. {ruleset.why_no(kind) or instead}")
    for key in _EXTRAS:
        if key in given and key not in kinds[kind]:
            takes = f"It takes {listed(kinds[kind], 'and')}." if kinds[kind] else "Leave it out."
            raise InputError(f"{key} does not apply to the {kind} of {ruleset.name}. {takes}")


def _cards_of(job: Job) -> Cards[Any]:
    cards = job.ruleset.part("cards", Cards)
    assert cards
    return cards


def _parts(given: Mapping[str, Any], job: Job, wishes: Wishes) -> list[list[Page]]:
    kinds = offers(job.ruleset)
    return [_part(kind, given, job, wishes) if kind in kinds else [] for kind in KINDS if kind not in _OF_FORCES]


def _part(kind: str, given: Mapping[str, Any], job: Job, wishes: Wishes) -> list[Page]:
    paper = job.ruleset.part("paper", Paper)
    assert paper
    if (cells := sum(1 for _ in each_cell(job.rules.tables(job.ruleset.tables).cells))) > MOST_TABLE_CELLS:
        raise InputError(
            f"With these house rules the tables have {cells:,} cells, which is past the limit of "
            f"{MOST_TABLE_CELLS:,} for paper. Print from house rules that hold only the rows in play."
        )
    if kind == "sheet":
        return sheet_pages(job, paper, wishes, with_ids=given["print"] != "pack")
    if kind == "ruler":
        assert paper.ruler
        unit = paper.ruler(job.rules, wishes).unit
        with blaming("width"):
            width = read_width(given.get("width"))
        with blaming("length"):
            length = read_length(given["length"], unit) if "length" in given else None
        return ruler_pages(job, paper, wishes, width, length)
    assert paper.templates
    return template_pages(job, paper.templates(job.rules.traced(), wishes))
