"""The message for an adapter whose libraries are not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing_extra(adapter: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as missing:
        message = f"the {adapter} adapter needs `{missing.name}`: install it with `pip install 'boardrules[rl]'`"
        raise ModuleNotFoundError(message, name=missing.name) from None
