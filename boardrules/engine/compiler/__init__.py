"""Turns the core into Python functions that are specialised to one game at one player count.

They work on the interpreter's own positions and frames, and hand anything rare back to it.
"""
