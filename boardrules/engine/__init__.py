"""Plays a program: the state, the reference interpreter, and what each seat may know of it all."""
