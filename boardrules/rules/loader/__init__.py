"""Finds and reads a game's files, merges its expansions, and structures the result into `schema.GameFile`."""
