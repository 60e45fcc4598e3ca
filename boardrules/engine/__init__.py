"""Plays a `Program`. It knows no game, and imports neither Lark nor YAML."""
