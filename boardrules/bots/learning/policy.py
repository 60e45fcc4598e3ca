"""The records of a learnt policy, as the kernel is given them."""

from typing import NamedTuple

from attrs import define

from boardrules.engine.core.types import Numbers

WIDTH = 32
"""The hidden units, and so the weights that each feature has."""
FIRST_NAME = 256
"""A feature is a kind and three terms. Terms below this are small numbers, and the rest are names."""
UNKNOWN = FIRST_NAME - 1
"""The term for a name that the policy has not learnt."""
TERM_BITS = 19
UNREAD, NUMBER, PLAYER, SYMBOL, PIECE, DESIGN, PLACE, ABILITY = range(8)
"""How a value is read."""


class Argument(NamedTuple):
    """A parameter of a move or of a routine. Here and below, a `name` is a term."""

    name: int
    reading: int
    local: int
    is_list: bool


class NamedOffer(NamedTuple):
    name: int
    parameters: tuple[Argument, ...]


class Question(NamedTuple):
    """An instruction that asks."""

    pc: int
    name: int
    offers: tuple[NamedOffer, ...]


class NamedRoutine(NamedTuple):
    name: int
    arguments: tuple[Argument, ...]
    questions: tuple[Question, ...]


class Mention(NamedTuple):
    """A design, a symbol or a slot that a field of a design names."""

    field: int
    name: int
    needed: int
    """How many of it, if the field is a cost."""


class Series(NamedTuple):
    """The place of a design among those that differ from it only in a number, as the cards of a suit do."""

    below: int
    """The design whose number is one less, or `NOTHING`. So too for `above`."""
    above: int
    equals: Numbers
    """The designs of other series that have the same number."""


class NamedCell(NamedTuple):
    cell: int
    name: int
    reading: int
    seat: int
    """The player whose it is, if any."""
    of_slot: bool


@define(eq=False)
class Glossary:
    """A policy's name for each thing in one game at one player count. Most lists go by the thing's index."""

    places: Numbers
    designs: Numbers
    traits: tuple[Numbers, ...]
    """For each design, the values of its fields and the lines of its text."""
    mentions: tuple[tuple[Mention, ...], ...]
    series: tuple[Series | None, ...]
    backs: Numbers
    symbols: Numbers
    clauses: Numbers
    hooks: Numbers
    routines: tuple[NamedRoutine, ...]
    cells: tuple[NamedCell, ...]
    """Those that do not belong to a piece."""
    piece_cells: tuple[tuple[NamedCell, ...], ...]
    slot_cells: tuple[tuple[NamedCell, ...], ...]
    """These are also among `cells`, where their names have the slot's in them."""
    tally_of: list[int]
    """For each term, its place in a tally of designs and of what they mention. All other terms have place 0."""
    tally_size: int
    has_chance: bool


@define(eq=False)
class Network:
    """A row of weights for each feature that has been met."""

    features: list[int]
    """By row."""
    weights: list[float]
    table: list[int]
    """An open hash table of rows, whose length is a power of two."""
    count: int
    """The rows in use. While there is room for more, a new feature is given one."""


@define(eq=False)
class Policy:
    glossary: Glossary
    network: Network
