"""Tests of how rules interact: the laws that every game obeys, and strategies for Hypothesis."""

from boardrules.testing.laws import LawBroken, LawWarning, Referee, Violation, check_laws

__all__ = ["LawBroken", "LawWarning", "Referee", "Violation", "check_laws"]
