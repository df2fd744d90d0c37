"""The manual's pages, and the blocks in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

# A file for the reader to save. Its name follows its language, and its fence is longer, since it may hold another.
SAVED_FILE = re.compile(r"^````\w+ (\S+)\n(.*?)^````$", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return blocks_in(page.read_text(encoding="utf-8"), language)


def blocks_in(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
