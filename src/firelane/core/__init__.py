"""Dice, distributions, traces, distances and errors. Nothing here knows a game."""
