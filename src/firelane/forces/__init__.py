"""Rosters and scenarios: from a file's bytes to units."""
