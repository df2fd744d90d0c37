"""Results as people read them: a plain document, then text or HTML."""
