"""Whether a game is fair and its cards are balanced, and what a change to it does."""

from boardrules.balance.comparison import compare
from boardrules.balance.observation import observe
from boardrules.balance.page import to_html
from boardrules.balance.report import Balance, measure

__all__ = ["Balance", "compare", "measure", "observe", "to_html"]
