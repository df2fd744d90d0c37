"""Files on disk. Nothing below this layer opens one for a user."""
