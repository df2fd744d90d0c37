"""Games written in Markdown: reading and checking a file, running its rules, and offering it as a rule set."""
