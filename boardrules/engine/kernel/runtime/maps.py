"""What lies where on maps: the slots that tiles cover, and the part of a growing map that is in use."""


def slot_with_room(piece: int, place: int) -> int:
    """Where a piece goes that is moved to a place. Only on a map with large tiles is that another, or `NOTHING`."""
    raise NotImplementedError


def check_no_overlap() -> None:
    raise NotImplementedError
