"""Describes play to one observer: names, moves, events, faults, views and saved positions."""
