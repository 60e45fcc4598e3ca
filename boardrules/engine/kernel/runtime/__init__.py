"""The part of the kernel that is the same for every game, written in the subset of Python that `subset.py` describes.

Its modules have the names of the interpreter's, which define what they must do. They leave out all that only puts
play into words: the kernel gives back a seed and the indices of moves, and Python replays those.
"""
