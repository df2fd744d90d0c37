"""Paper: sheets, range sticks, templates and unit cards, as PDF."""
