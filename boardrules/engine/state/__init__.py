"""The state of a game in play, the layout that numbers it, and what each seat knows of it."""
