"""One battle, shared between several phones."""
