"""What must hold in every game, whatever its rules. Nothing here needs Hypothesis.

`check_position` is cheap enough for every decision, and `check_copy_laws` is for a sample of them. A `Referee` plays
moves under the position laws, and watches for cycles and stalls. `compare_twins` checks a whole history for leaks.
"""

from boardrules.testing.laws.copy_checks import check_copy, check_copy_laws, check_save, check_secrecy
from boardrules.testing.laws.leak_checks import TwinComparison, compare_twins
from boardrules.testing.laws.position_checks import check_position
from boardrules.testing.laws.referee import Referee, check_laws
from boardrules.testing.laws.violations import Law, LawBroken, LawWarning, Violation, violation_of

__all__ = [
    "Law",
    "LawBroken",
    "LawWarning",
    "Referee",
    "TwinComparison",
    "Violation",
    "check_copy",
    "check_copy_laws",
    "check_laws",
    "check_position",
    "check_save",
    "check_secrecy",
    "compare_twins",
    "violation_of",
]
