"""What the browser's Python does before it stores the snapshot that later visits start from."""

from firelane.kit.registry import all_rulesets
from firelane.web.answering import respond


def warm_up() -> None:
    """Import and set up all that a first shot or battle needs."""
    for ruleset in all_rulesets():
        for procedure in ruleset.procedures:
            shot = {"ruleset": ruleset.name, "procedure": procedure.name, "situation": procedure.example}
            respond({"action": "odds", **shot, "as": "both"})
        forces = {"ruleset": ruleset.name, "roster": {"example": ruleset.name}}
        respond({"action": "battle", "command": "new", **forces, "as": "board"})
