"""The public results, and `handle`, which is the same thing by name."""
