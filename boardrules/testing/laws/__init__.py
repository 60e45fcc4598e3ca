"""What must hold in every game, whatever its rules. Nothing here needs Hypothesis.

`check_position` is cheap enough for every decision, and `check_forks` is for a sample of them. A `Referee`
plays moves under both, and under the laws that need a memory.
"""

from boardrules.testing.laws.copy_checks import check_copy, check_forks, check_save, check_secrecy
from boardrules.testing.laws.position_checks import check_position
from boardrules.testing.laws.referee import Referee, check_laws
from boardrules.testing.laws.violations import Law, LawBroken, LawWarning, Violation, violation_of

__all__ = [
    "Law",
    "LawBroken",
    "LawWarning",
    "Referee",
    "Violation",
    "check_copy",
    "check_forks",
    "check_laws",
    "check_position",
    "check_save",
    "check_secrecy",
    "violation_of",
]
