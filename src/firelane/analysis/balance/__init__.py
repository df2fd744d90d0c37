"""A fight to the finish between two sides that stand still."""
