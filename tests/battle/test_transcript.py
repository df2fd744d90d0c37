"""The golden transcript. To accept a change, run this with REWRITE_GOLDEN=1 and read the difference."""

import os
import re
import shutil
from pathlib import Path

from forged_logs import records_of

from firelane.files.battle_log import read_battle
from firelane.games.stargrunt.referee.owed import ONLY_ON_A_MAP, OWED_KINDS

EXAMPLES = Path(__file__).parents[2] / "examples" / "battle"


def abridged(ran):
    """What happened and what is owed, without the working between them."""
    first, *rest = (ran.out + ran.err).strip().split("\n\n")
    owed = [section for section in rest if section.startswith("Pending\n")]
    lines = [first, *(["..."] if len(rest) > 1 else []), *owed]
    return [line for line in "\n".join(lines).splitlines() if not line.startswith("Next: ")]


def test_the_scripted_game(cli, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples" / "battle")
    monkeypatch.chdir(tmp_path)

    def replayed(block):
        commands = re.findall(r"^\$ firelane (.*)", block[0], re.MULTILINE)
        played = ("\n".join([f"$ firelane {command}", *abridged(cli(command))]) for command in commands)
        return "```console\n" + "\n\n".join(played) + "\n```"

    golden = {name: (EXAMPLES / name).read_text(encoding="utf-8") for name in ("transcript.md", "report.md")}
    played = {"transcript.md": re.sub(r"```console\n.*?```", replayed, golden["transcript.md"], flags=re.DOTALL)}
    played["report.md"] = Path("report.md").read_text(encoding="utf-8")
    if os.environ.get("REWRITE_GOLDEN"):
        for name, text in played.items():
            (EXAMPLES / name).write_text(text, encoding="utf-8")
    assert played == golden

    battle = read_battle("ford.jsonl")
    events = records_of(Path("ford.jsonl").read_bytes())
    assert {action["do"] for action in battle.history()} == set(battle.match.actions)
    queued = {owed["kind"] for event in events for owed in event.get("changes", {}).get("owed", (0, 0, []))[2]}
    assert queued == set(OWED_KINDS).difference(ONLY_ON_A_MAP)
