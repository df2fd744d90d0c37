"""The designer's figures: sweeps, comparison, tuning, checks and balance."""
