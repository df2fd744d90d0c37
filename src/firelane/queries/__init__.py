"""Running a procedure: exactly, by sampling, or for one roll."""
