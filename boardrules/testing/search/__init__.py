"""Searches legal play for a broken law, steering toward what has not been exercised, and shrinks what it finds."""

from boardrules.testing.search.findings import Finding, Turn
from boardrules.testing.search.searching import BUDGET, Outcome, search

__all__ = ["BUDGET", "Finding", "Outcome", "Turn", "search"]
