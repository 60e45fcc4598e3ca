"""The table in the browser. Its routes and names are private to its own page."""
