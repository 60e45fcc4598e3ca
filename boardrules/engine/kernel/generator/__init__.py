"""Writes a game's routines and functions in the kernel's subset of Python: only names of its own, and integers."""
