"""Running a game file's rule: `planning` turns it into steps, which `rolling` rolls and `counting` counts exactly."""
