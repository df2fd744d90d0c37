"""A module for each command, with its `SUMMARY`, its `ORDER` in the help, and `build(app, words)`."""
