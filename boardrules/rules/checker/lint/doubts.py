"""A warning, before it is known whether its line allows it."""

from attrs import frozen

from boardrules.spans import Span


@frozen
class Doubt:
    code: str
    message: str
    span: Span
    help: str


def and_more(count: int, noun: str) -> str:
    """The end of a message that stands for several of a kind."""
    return f" (and {count} more {noun}{'s' * (count > 1)})" if count else ""
