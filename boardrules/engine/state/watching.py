"""What ran, for tools that measure coverage or steer play. Nothing is noted unless a play has a watch."""

from attrs import Factory, define


@define
class Watch:
    steps: set[tuple[int, int]] = Factory(set)
    """The routine and the position of each instruction that was reached."""
    functions: set[int] = Factory(set)
    meetings: set[tuple[int, int]] = Factory(set)
    """Each hook that ran, with the routine of the nearest ability, hook, action or phase that set it off."""
