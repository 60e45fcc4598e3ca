"""SplitMix64, in the subset. It gives the same numbers as Python and in the kernel."""

from attrs import define

from boardrules.engine.kernel.subset import shifted_right, wrapped

_GOLDEN = 0x9E3779B97F4A7C15
_LOW = (1 << 32) - 1


def mix(bits: int) -> int:
    bits = wrapped((bits ^ shifted_right(bits, 30)) * 0xBF58476D1CE4E5B9)
    bits = wrapped((bits ^ shifted_right(bits, 27)) * 0x94D049BB133111EB)
    return bits ^ shifted_right(bits, 31)


def nth_bits(origin: int, count: int) -> int:
    return mix(wrapped(origin + count * _GOLDEN))


def bits_below(bits: int, limit: int) -> int:
    """The high word of the product of 64 bits, taken without a sign, and a limit."""
    high, low = shifted_right(bits, 32), bits & _LOW
    middle = wrapped(high * (limit & _LOW) + shifted_right(wrapped(low * (limit & _LOW)), 32))
    if limit <= _LOW:
        return shifted_right(middle, 32)
    carried = wrapped(low * (limit >> 32) + (middle & _LOW))
    return high * (limit >> 32) + shifted_right(middle, 32) + shifted_right(carried, 32)


@define
class RandomBits:
    """A stream of random numbers."""

    origin: int
    count: int = 0

    def bits(self) -> int:
        self.count += 1
        return nth_bits(self.origin, self.count)

    def below(self, limit: int) -> int:
        return bits_below(self.bits(), limit)

    def fraction(self) -> float:
        """From 0 to below 1."""
        return shifted_right(self.bits(), 11) / (1 << 53)
