"""Which locals of a frame were worked out from facts that some observers could not know."""

from typing import TypeAlias

Secrets: TypeAlias = tuple[tuple[int, int], ...]
"""Each such local, with those observers as bits."""


def hidden_from(secrets: Secrets, locals: int) -> int:
    """The observers who do not know one of some locals, which are given as bits."""
    blind = 0
    for local, observers in secrets:
        if locals >> local & 1:
            blind |= observers
    return blind


def marked(secrets: Secrets, local: int, observers: int) -> Secrets:
    others = tuple(secret for secret in secrets if secret[0] != local)
    return (*others, (local, observers)) if observers else others
