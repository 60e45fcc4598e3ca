"""What a bot has in place of a dict, which the subset lacks: 64-bit fingerprints of keys, and a table of them.

A fingerprint may come from the number of a hidden piece. So a choice may depend on which are equal, and on no more.
"""

from attrs import define

from boardrules.engine.core.types import Datum
from boardrules.engine.kernel.subset import shifted_right, wrapped

ABSENT = -1
_MULTIPLIER = 0xBF58476D1CE4E5B9
_INCREMENT = 0x632BE59BD9B4E019


def with_number(fingerprint: int, number: int) -> int:
    """The fingerprint of a sequence that is longer by one number. That of the empty one is 0."""
    return wrapped(((fingerprint ^ shifted_right(fingerprint, 29)) + number + _INCREMENT) * _MULTIPLIER)


def with_datum(fingerprint: int, value: Datum) -> int:
    if not isinstance(value, tuple):
        return with_number(fingerprint, value)
    for member in value:
        fingerprint = with_datum(fingerprint, member)
    return with_number(fingerprint, -2 - len(value))


@define(eq=False)
class Table:
    """Gives each fingerprint a row, from 0, until it is full. It never grows, so it can be filled after a `mark`."""

    buckets: list[int]
    fingerprints: list[int]
    """By row."""
    count: int = 0

    def find(self, fingerprint: int) -> int:
        """Its row, or `ABSENT`."""
        return self.buckets[self._bucket(fingerprint)]

    def add(self, fingerprint: int) -> int:
        """Its row, which is `ABSENT` only if it is new and the table is full."""
        bucket = self._bucket(fingerprint)
        if self.buckets[bucket] == ABSENT and self.count < len(self.fingerprints):
            self.buckets[bucket], self.fingerprints[self.count] = self.count, fingerprint
            self.count += 1
        return self.buckets[bucket]

    def _bucket(self, fingerprint: int) -> int:
        last = len(self.buckets) - 1
        bucket = shifted_right(fingerprint, 32) & last
        while self.buckets[bucket] != ABSENT and self.fingerprints[self.buckets[bucket]] != fingerprint:
            bucket = bucket + 1 & last
        return bucket


def new_table(rows: int) -> Table:
    return Table([ABSENT] * (2 << (rows - 1).bit_length()), [0] * rows)
