"""What happened in a game, as data. `State.log` and `State.trace` give these."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from attrs import field, frozen

from boardrules.json_data import Json
from boardrules.spans import Span

EventKind: TypeAlias = Literal["phase", "turn", "step", "event"]


class Detail(NamedTuple):
    """What fills one slot of an event, as far as the observer may know it.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> deal = next(event for event in state.log(1) if event.name == "moved")
    >>> deal.details["piece"].value, deal.details["piece"].text
    (None, 'a card')
    >>> to = deal.details["to"]
    >>> to.text, to.name, to.seat
    ('hand of seat 0', 'hand', 0)
    """

    type: str
    """Such as `number`, `player`, `piece`, `design`, `zone`, `counter`, `list` or `text`."""
    value: Json
    """Numbers, conditions and seats are themselves, and other things are their names. What is hidden is `None`."""
    text: str
    """The value in words, or the words that stand for a hidden one."""
    name: str | None = None
    """The name alone of a zone, a slot, a counter or a variable, without whose it is."""
    seat: int | None = None
    """The seat whose zone, slot, counter or variable it is, if `text` says so."""
    holder: str | None = None
    """The piece or the slot that carries it, in words."""


@frozen
class Event:
    """Something that happened. `str(event)` is a sentence, and its other members say the same as data.

    >>> bonus = {"name": "Bonus", "phrases": {"gain <n>": "add n to chips"}}
    >>> state = boardrules.load("examples/kuhn-poker", expansions=[bonus]).start(2, seed=1)
    >>> state.run("gain 3", seat=0)
    >>> event = state.trace()[-1]
    >>> print(event)
    chips of seat 0 rises by 3 to 3
    >>> event.name, event.slots["by"]
    ('raised', 3)
    >>> why = event.cause.cause
    >>> why.pattern, why.phrase, why.slots
    ('gain <n>', 'gain 3', {'n': 3})
    """

    name: str
    kind: EventKind
    """The start of a `phase`, a `turn` or a `step` (a phrase or an action), or any other `event`."""
    args: tuple[Json, ...]
    """The values in the sentence, in order. `slots` has them by name."""
    seat: int | None
    """The player who was acting, if any."""
    source: Span
    """The line of rule text that did it."""
    text: str
    cause: "Event | None" = field(eq=False, repr=False)
    """The event that this one is a part of. In a log, the nearest such event that the seat saw."""
    details: Mapping[str, Detail] = field(factory=dict, hash=False, repr=False)
    """What fills each slot, by the slot's name."""
    pattern: str | None = field(default=None, repr=False)
    """The declared phrase of a step or a phase, with its slots by name, as in `gain <n>`."""
    phrase: str = field(default="", repr=False)
    """What a seat does, decides, chose or runs, as in `gain 3`. Empty for other events."""
    action: str | None = field(default=None, repr=False)
    """The action of the move in a `decided` or `unsealed` event, unless it is sealed from the observer."""

    @property
    def slots(self) -> dict[str, Json]:
        """The value in each slot, by the slot's name. What is hidden is `None`."""
        return {name: detail.value for name, detail in self.details.items()}

    def __str__(self) -> str:
        return self.text
