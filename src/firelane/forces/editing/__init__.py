"""Scenarios for the page's editor: opened as plain data, and written back with their comments and layout."""
