"""Checks a game's declarations: resolves every name and type, and reads every text into effect objects."""
