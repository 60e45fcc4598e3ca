"""Places in users' files."""

from attrs import frozen


@frozen
class Span:
    """A stretch of one line of a file. Lines and columns count from 1.

    >>> print(boardrules.Span("poker/game.yaml", line=12, column=5))
    poker/game.yaml:12:5
    """

    file: str
    line: int = 1
    column: int = 1
    length: int = 1
    cell: str = ""
    """In a spreadsheet, the place as its user would say it: `row 3, column D`."""
    within: tuple[str, int] | None = None
    """In a workbook, whose lines are rows and whose columns are cells: the cell's text, and the offset in it."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" + (f" ({self.cell})" if self.within else "")


NOWHERE = Span("<built in>")
ARGUMENTS = Span("<arguments>")
"""The place of what a command or a function was given."""
