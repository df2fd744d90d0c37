"""Balance for the page: the studies of `firelane.balance`, with their figures so far and remedies to apply."""
