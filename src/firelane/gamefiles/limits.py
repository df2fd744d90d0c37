"""The limits on a game file."""

LARGEST_GAME = 200_000  # bytes
MOST_LINES = 500  # in one rule, without blank lines and comments
DEEPEST = 20  # of indented blocks, and of brackets
MOST_PASSES = 1_000
LARGEST_NUMBER = 10**12  # numbers stay under this

# These keep the reading of any file quick.
LONGEST_CHAIN = 100  # operations that each take the answer of the last
MOST_TOKENS = 60_000  # words and signs in all the rules
MOST_RULES = 200
MOST_INPUTS = 2_000  # in all the rules
MOST_CELLS = 50_000
MOST_FAULTS = 100
