"""Functions of floats in the kernel's subset. Unlike those of `math`, they give the same bits on every machine."""

_HALVINGS = 8
_LEAST_EXPONENT = -40.0


def exp(power: float) -> float:
    """Good to six digits for a power from -40 to 0. Below that it is 0."""
    if power < _LEAST_EXPONENT:
        return 0.0
    small = power / (1 << _HALVINGS)
    found = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24 + small * (1 / 120 + small / 720)))))
    for _ in range(_HALVINGS):
        found *= found
    return found
