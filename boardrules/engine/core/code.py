"""The core's code: pure expressions, and routines of instructions that can pause.

Code reads and writes numbered locals. The first three are the same everywhere, and parameters follow.
"""

from enum import Enum
from functools import cached_property, reduce
from operator import or_
from typing import Literal, TypeAlias, assert_never

from attrs import field, frozen

from boardrules.engine.core.types import Datum, Type
from boardrules.spans import Span

SEAT, THIS, RESULT = range(3)
PARAMETERS = 3


@frozen
class Const:
    value: Datum


@frozen
class Local:
    index: int


@frozen
class Op:
    """A primitive value, by its name in `OPERATIONS`."""

    name: str
    args: tuple["Expr", ...] = ()


@frozen
class Cond:
    test: "Expr"
    then: "Expr"
    otherwise: "Expr"


Gathering: TypeAlias = Literal["filter", "map", "flatten", "most", "least", "sort"]


@frozen
class Each:
    """Evaluates `body` with a local set to each member of `source` in turn."""

    mode: Gathering
    local: int
    source: "Expr"
    body: "Expr"


@frozen
class Use:
    """The value of a function, as `seat` would work it out."""

    function: int
    seat: "Expr"
    args: tuple["Expr", ...] = ()


Expr: TypeAlias = Const | Local | Op | Cond | Each | Use


@frozen
class Assign:
    into: int
    value: Expr
    span: Span


@frozen
class Jump:
    """Goes to `target`, or with a test, only `unless` that holds."""

    target: int
    unless: Expr | None
    span: Span


@frozen
class Call:
    routine: int
    args: tuple[Expr, ...]
    into: int | None
    span: Span


@frozen
class Run:
    """Runs one ability of a piece or a slot."""

    ability: Expr
    span: Span


@frozen
class Apply:
    """A primitive change, by its name in `CHANGES`."""

    name: str
    args: tuple[Expr, ...]
    into: int | None
    span: Span


@frozen
class Draw:
    """Chance picks one member of a list."""

    into: int
    among: Expr
    type: Type
    die: Expr | None
    span: Span


@frozen
class Parameter:
    local: int
    among: Expr
    type: Type


@frozen
class Mention:
    """A local whose value is spelt out in a label."""

    local: int
    type: Type
    name: str


@frozen
class Plural:
    """A word that follows the number before it."""

    one: str
    several: str


Label: TypeAlias = tuple[str | Mention | Plural, ...]


@frozen
class Offer:
    """One kind of move: it is legal for each choice of parameters for which `test` holds."""

    action: str
    label: Label
    target: int
    parameters: tuple[Parameter, ...] = ()
    test: Expr | None = None
    secret: bool = False


class Asking(Enum):
    EFFECT = "in an effect, unless public facts leave no choice"
    TURN = "always"
    SEAL = "always, and the answer is put aside"
    OPEN = "never: the answer that was put aside is taken"


@frozen
class Ask:
    """The acting seat picks a move. With none legal, play goes on at the next instruction."""

    mode: Asking
    prompt: Label
    offers: tuple[Offer, ...]
    span: Span
    apart: tuple[int, ...] = ()
    """Locals that name pieces, which are therefore not interchangeable with their copies."""


@frozen
class Pay:
    """Pays a cost that is known to be payable, asking how where there is a choice."""

    cost: Expr
    failed: int
    """Where play goes on if the position is changed under it, so that it cannot be paid after all."""
    span: Span
    confirms: bool = False
    """Whether the payer is asked before a secret counter is taken from, though there is no other way to pay."""


class Stage(Enum):
    INSTEAD = "instead of"
    BEFORE = "before"
    AFTER = "after"
    MODIFY = "modify"
    PAYING = "instead of paying"


@frozen
class Hear:
    """Runs the hooks of one stage of this routine's event."""

    stage: Stage
    span: Span


@frozen
class Ending:
    """When a lasting hook goes."""

    event: str
    at_end: bool
    own: bool
    next: bool


@frozen
class Install:
    hook: int
    captured: tuple[Expr, ...]
    until: Ending | None
    single_use: bool
    span: Span


@frozen
class Stop:
    events: frozenset[str]
    span: Span
    own: bool = False
    """In another player's turn, it ends only what is running as the acting player."""


@frozen
class Return:
    span: Span


Instruction: TypeAlias = Assign | Jump | Call | Run | Apply | Draw | Ask | Pay | Hear | Install | Stop | Return


@frozen
class Function:
    body: Expr
    size: int
    span: Span
    event: str | None = None
    """The name under which it takes modifiers."""
    subject: int | None = None
    """The parameter that holds the piece it is about, whose controller the value then belongs to."""


class Role(Enum):
    PHRASE = "phrase"
    ACTION = "action"
    PHASE = "phase"
    TURN = "turn"
    ABILITY = "ability"
    HOOK = "hook"
    REPLACEMENT = "replacement"
    INNER = "inner"


@frozen(eq=False)
class Routine:
    """An event's code is `Hear` instead, `Hear` before, its body, `Hear` after and `Return`."""

    name: str
    role: Role
    code: tuple[Instruction, ...]
    size: int
    span: Span
    label: Label = ()
    event: str | None = None
    required: tuple[int, ...] = ()
    """Parameters without which a call does nothing."""
    amount: int | None = None
    """The parameter that `after` hooks see replaced by the result."""
    standard: bool = False
    this: Type | None = None
    phase: int | None = None
    pieces: tuple[int, ...] = ()
    """The locals that name pieces."""
    references: tuple[int, ...] = ()
    """Those, and the locals that name lists of pieces."""
    as_blocks: tuple[range, ...] = ()
    """The instructions that each `as` runs for one player. Inner blocks come first."""
    secret: frozenset[int] = frozenset()
    """The instructions whose choices and draws, and those of the phrases they call, only the acting seat is told."""
    source_map: object = field(default=None, repr=False)
    """Where its instructions came from, for putting them into words. The engine never reads it."""

    @cached_property
    def reads(self) -> tuple[int, ...]:
        """For each instruction, the set of locals that it reads, as bits."""
        return tuple(locals_read(*expressions(instruction)) for instruction in self.code)

    @cached_property
    def live_pieces(self) -> tuple[int, ...]:
        """For each instruction, the `references` whose values may still be read after it, as bits."""
        pieces = sum({1 << local for local in self.references})
        before, after = [0] * (len(self.code) + 1), [0] * len(self.code)
        changed = bool(pieces)
        while changed:
            changed = False
            for pc, instruction in reversed(list(enumerate(self.code))):
                after[pc] = reduce(or_, (before[onward] for onward in _successors(instruction, pc)))
                read = self.reads[pc] | isinstance(instruction, Install) << THIS
                if isinstance(instruction, Ask):
                    picks = {1 << one.local for offer in instruction.offers for one in offer.parameters}
                    live = (after[pc] | read) & ~sum(picks)
                else:
                    live = read | after[pc] & ~(1 << instruction.into if isinstance(instruction, Assign | Draw) else 0)
                changed |= before[pc] != live & pieces
                before[pc] = live & pieces
        return tuple(after)


def _successors(instruction: Instruction, pc: int) -> list[int]:
    if isinstance(instruction, Jump):
        return [instruction.target, pc + 1] if instruction.unless else [instruction.target]
    if isinstance(instruction, Ask):
        return [pc + 1, *(offer.target for offer in instruction.offers)]
    return [pc + 1, instruction.failed] if isinstance(instruction, Pay) else [pc + 1]


BODY = 2
"""Where an event's body starts."""


def subexpressions(expr: Expr) -> list[Expr]:
    """An expression and everything inside it."""
    found = [expr]
    for part in found:
        match part:
            case Op():
                found += part.args
            case Const() | Local():
                pass
            case Cond():
                found += (part.test, part.then, part.otherwise)
            case Each():
                found += (part.source, part.body)
            case Use():
                found += (part.seat, *part.args)
            case _:
                assert_never(part)
    return found


def locals_read(*exprs: Expr) -> int:
    """The locals that some expressions read, as bits."""
    return sum({1 << part.index for expr in exprs for part in subexpressions(expr) if isinstance(part, Local)})


def expressions(instruction: Instruction) -> tuple[Expr, ...]:
    """The expressions that an instruction evaluates."""
    match instruction:
        case Assign(value=only) | Run(ability=only) | Pay(cost=only) | Draw(among=only):
            return (only,)
        case Jump():
            return (instruction.unless,) if instruction.unless else ()
        case Call(args=several) | Apply(args=several) | Install(captured=several):
            return several
        case Ask():
            ranges = [parameter.among for offer in instruction.offers for parameter in offer.parameters]
            return (*ranges, *(offer.test for offer in instruction.offers if offer.test))
        case Hear() | Stop() | Return():
            return ()
        case _:
            assert_never(instruction)
