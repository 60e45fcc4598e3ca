"""Tools for people who write games: new folders, explanations, a schema for editors, and watching for saves."""
