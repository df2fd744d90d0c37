"""The tables and rulings in force."""
