"""Turns the core into Python functions that are specialised to one game at one player count.

They work on the interpreter's own positions, and fall back on it for any instruction that is rare.
`boardrules explain GAME TEXT --python` shows what is generated.
"""
