"""Small game files for tests: some tables, and one rule made of the lines that a test gives."""

from firelane.gamefiles.faults import GameFaults
from firelane.gamefiles.reading import read_game

TABLES = """\
# Trial

## Weapons
| weapon    | reach | damage | killed on | close | kind  | heavy |
|-----------|-------|--------|-----------|-------|-------|-------|
| rifle     | 24"   | 1      | 4+        | -     | small | no    |
| heavy gun | 48"   | d3+1   | 2+        | +1    | flame | yes   |

## Cover
| cover | penalty |
|-------|---------|
| open  | 0       |
| hard  | 2       |

## Pot
| chit  | copies | value | colour |
|-------|--------|-------|--------|
| one   | 3      | 1     | red    |
| three | 2      | 3     | green  |

## Chart
| d6  | up to 12 | over 12 |
|-----|----------|---------|
| 1-3 | miss     | miss    |
| 4+  | 2        | pinned  |

## Fire
```rule
ask weapon from weapons, usually rifle
ask cover from cover, usually open
ask stance from standing, prone, usually standing
ask n from 1 to 4, usually 2
ask range in inches, usually 10
ask moved yes or no
"""
FIRST_LINE = TABLES.count("\n") + 1


def game_of(lines, result="result x"):
    """The lines are separated by semicolons, to keep a case on one line."""
    return TABLES + lines.replace("; ", "\n") + f"\n{result}\n```\n"


def faults_of(text):
    try:
        read_game(text)
    except GameFaults as error:
        return error.faults
    return ()
