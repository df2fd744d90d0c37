"""Every command and example in the README and the docs runs, and shows what the page says it shows."""

import doctest
import re
import runpy
import shutil
from pathlib import Path

import pytest
from manual import PAGES, ROOT, SAVED_FILE, blocks, blocks_in

from firelane.kit.registry import all_rulesets

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def commands(page):
    """Each `$ firelane` line, with the lines shown under it. The files that come before it are saved first."""
    first, *rest = SAVED_FILE.split(page.read_text(encoding="utf-8"))
    yield from commands_in(first, page)
    for name, content, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        Path(name).write_text(content, encoding="utf-8")
        yield from commands_in(text, page)


def commands_in(text, page):
    for block in blocks_in(text, "console"):
        for entry in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            line, *shown = entry.splitlines()
            assert line.startswith("firelane"), f"{page.name} has a console line that no test can run: {line}"
            yield line.removeprefix("firelane"), [text for text in shown if text.strip() not in ("", "...")]


@every_page
def test_the_examples(page, cli, tmp_path, monkeypatch):
    if page.name in ("dirtside-claim.md", "benchmark.md"):  # the others work for people who have only the package
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for line, shown in commands(page):
        ran = cli(line)
        assert ran.status == 0, f"firelane{line}\n{ran.err}"
        printed = iter(" ".join(text.split()) for text in (ran.out + ran.err).splitlines())
        for text in shown:
            assert " ".join(text.split()) in printed, f"firelane{line} no longer shows: {text}\n{ran.out}"
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0
    for script in blocks(page, "python") if page.name != "adding-a-rule-set.md" else ():  # that has a test of its own
        exec(script, {})


@every_page
def test_the_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], file


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_a_rule_sets_page_has_todays_tables(ruleset):
    generate = runpy.run_path(str(ROOT / "docs" / "generate.py"))
    page = generate["page_of"](ruleset).read_text(encoding="utf-8")
    assert page == generate["up_to_date"](ruleset), "run python docs/generate.py"


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
