"""Coverage: which rule text ran, which pieces were never playable, and which hooks never met which events."""

from boardrules.testing.coverage.measuring import Coverage, new_watch
from boardrules.testing.coverage.page import to_html
from boardrules.testing.coverage.report import Branch, Meeting, Playable, Report, summary
from boardrules.testing.coverage.report import SourceLine as Line

__all__ = ["Branch", "Coverage", "Line", "Meeting", "Playable", "Report", "new_watch", "summary", "to_html"]
