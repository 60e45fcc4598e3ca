"""Finds a game's files, reads them with positions, and merges expansions into one set of declarations."""
