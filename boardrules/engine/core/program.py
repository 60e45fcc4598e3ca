"""A whole game in the core: its declarations and its code."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Literal, TypeAlias

from attrs import frozen

from boardrules.engine.core.code import Expr, Function, Install, Label, Routine, Stage
from boardrules.engine.core.model import Model
from boardrules.engine.core.types import Type
from boardrules.spans import Span

Whose: TypeAlias = Literal["own", "opponents", "anyone"]
Adjustment: TypeAlias = Literal["set to", "add", "subtract", "multiply by", "at least", "at most"]

TURN = "turn"
GAME = "game"
SETTLING = "whenever"
"""The event that `whenever` hooks hear, between effects."""
ELIMINATE = "*eliminate <player>"
RUN = "run text"
REPEATING = "repeating"
ANY_PHASE = "phase"
BETWEEN_TURNS = "between your turns"
"""In place of an event, a limit of once that is lifted when the turn of the hook's player starts."""
PAYING_COUNTER = "paying <counter>"


@frozen
class Reference:
    """A name that a lasting hook keeps for a piece, or for a list of them."""

    capture: int | None
    """Its index among what the hook captures, or `None` for `this`."""
    design: int | None
    """For a single piece, the index of the capture that takes its design if the hook loses track of it."""
    handled: bool
    """Whether the text may have moved it between naming it and putting the hook into play."""


@frozen(eq=False)
class Hook:
    """Text that hears an event.

    Its locals after the first three are the seat whose event it is, the event's arguments, the arguments
    of the enclosing event if it requires one, and what it captured if it is a lasting hook.
    """

    stage: Stage
    event: str
    whose: Whose
    test: Expr | None
    size: int
    header: str
    text: str
    span: Span
    routine: int | None = None
    value: Expr | None = None
    """The amount of a modifier, or the cost of an alternative payment."""
    adjustment: Adjustment | None = None
    within: str | None = None
    within_size: int = 0
    once: str | None = None
    zones: frozenset[int] = frozenset()
    offer: Label | None = None
    """The move that accepts it, if it is optional."""
    captures: tuple[tuple[str, Type], ...] = ()
    this: Type | None = None
    references: tuple[Reference, ...] = ()
    this_design: int | None = None
    """The local that has the design of `this`, once a lasting hook has lost track of it."""
    wins: bool = False
    """Whether it is a `whenever` that may end the game with a win."""


@frozen
class Rotation:
    """The stores of a phase that gives turns."""

    order: int
    position: int
    turn: int
    """The number of the turn in progress or about to start, or 0 while the phase is not running."""


@frozen(eq=False, slots=False)
class Program:
    model: Model
    functions: tuple[Function, ...]
    routines: tuple[Routine, ...]
    hooks: tuple[Hook, ...]
    root: int
    subtract: int
    """The routine through which a cost is taken from a counter."""
    uncover: int
    """The routine that fixes the top pieces of a zone."""
    rotations: tuple[Rotation, ...]
    """Inner phases come before those that enclose them."""
    installs: tuple[Install, ...]
    """Those of all routines. A card's ability is lowered only when its `code` is read, so play should not read all."""
    chosen_order: bool = False
    """Whether players pick the order of their own hooks that apply together."""

    @cached_property
    def boundaries(self) -> frozenset[str]:
        """The events whose start or end lifts a limit of once, or ends a lasting hook."""
        endings = (install.until.event for install in self.installs if install.until)
        limits = (TURN if hook.once == BETWEEN_TURNS else hook.once for hook in self.hooks if hook.once)
        return frozenset((*endings, *limits))

    @cached_property
    def enclosing(self) -> frozenset[str]:
        return frozenset(hook.within for hook in self.hooks if hook.within)

    @cached_property
    def heard(self) -> frozenset[str]:
        """The events that some text is waiting for."""
        return self.boundaries | self.enclosing | {hook.event for hook in self.hooks}

    @cached_property
    def values_look_at_frames(self) -> bool:
        return any(hook.within and hook.value for hook in self.hooks)

    @cached_property
    def lasting_hooks(self) -> frozenset[tuple[str, Stage]]:
        hooks = (self.hooks[install.hook] for install in self.installs)
        return frozenset((hook.event, hook.stage) for hook in hooks)

    @cached_property
    def heard_from_hiding(self) -> frozenset[str]:
        """The events that a piece may hear from where not everyone sees it."""
        zones = self.model.zones
        return frozenset(hook.event for hook in self.hooks if any(zones[at].seen_by != "everyone" for at in hook.zones))

    @cached_property
    def rule_hooks(self) -> Mapping[tuple[str, Stage], list[int]]:
        found = defaultdict(list)
        for hook in self.model.rules:
            found[self.hooks[hook].event, self.hooks[hook].stage].append(hook)
        return dict(found)

    @cached_property
    def design_hooks(self) -> Mapping[tuple[str, Stage], Mapping[int, list[int]]]:
        found: dict[tuple[str, Stage], dict[int, list[int]]] = {}
        for index, design in enumerate(self.model.designs):
            for hook in design.hooks:
                key = (self.hooks[hook].event, self.hooks[hook].stage)
                found.setdefault(key, {}).setdefault(index, []).append(hook)
        return found

    @cached_property
    def optional_hooks(self) -> Mapping[tuple[str, Stage], Mapping[tuple[int, int], list[int]]]:
        """The optional hooks that a hidden piece might have, by its zone and its back."""
        found: dict[tuple[str, Stage], dict[tuple[int, int], list[int]]] = {}
        for design in self.model.designs:
            for index in design.hooks:
                hook = self.hooks[index]
                for zone in hook.zones if hook.offer else ():
                    if self.model.zones[zone].seen_by != "everyone":
                        by_zone = found.setdefault((hook.event, hook.stage), {})
                        by_zone.setdefault((zone, design.back), []).append(index)
        return found

    @cached_property
    def same_back(self) -> tuple[frozenset[int], ...]:
        """For each design, those that look the same from behind."""
        groups = defaultdict(list)
        for index, design in enumerate(self.model.designs):
            groups[design.back].append(index)
        sets = {back: frozenset(designs) for back, designs in groups.items()}
        return tuple(sets[design.back] for design in self.model.designs)

    @cached_property
    def mixed_backs(self) -> frozenset[int]:
        """The backs that do not tell a piece's type."""
        looks = Counter(back for back, _ in {(design.back, design.type) for design in self.model.designs})
        return frozenset(back for back, count in looks.items() if count > 1)

    @cached_property
    def active_zones(self) -> tuple[frozenset[int], ...]:
        """For each design, the zones in which some hook of it is listening."""
        return tuple(
            frozenset(zone for hook in design.hooks for zone in self.hooks[hook].zones) for design in self.model.designs
        )
