"""Puts play into players' words: prompts, the labels of moves, and the story."""
