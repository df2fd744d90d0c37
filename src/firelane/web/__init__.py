"""The page, and its two ways to run: behind a small server, or as a static site with Python in the browser."""
