"""The battle referee: commands, events, state and undo. It opens no file and names no rule set."""
