"""The constant tables of one game at one player count, which `tabulation.py` fills from its program and layout."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from attrs import frozen

from boardrules.engine.core.types import Datum, Numbers, Observers
from boardrules.engine.kernel.subset import Row, only_row, table

if TYPE_CHECKING:
    from boardrules.engine.kernel.runtime.state import Frame
else:
    Frame = type("Frame", (), {})  # `state.py` imports this module. Here, a frame is only an address.

Formula: TypeAlias = Callable[[int, int, Datum], Datum]
"""A function of the core. It takes a seat, `this`, and an argument that most ignore."""

INSTEAD, BEFORE, AFTER, MODIFY, PAYING = range(5)
"""The stages, in the order of `Stage`."""
PHRASE, ACTION, PHASE, TURN, ABILITY, HOOK, REPLACEMENT, INNER = range(8)
"""In the order of `Role`."""
IN_EFFECT, IN_TURN, SEAL, OPEN = range(4)
"""In the order of `Asking`."""
OTHER, CALL, ASK, HEAR, PAY = range(5)
"""The kinds of instruction at which a frame can wait. To run an ability is to call it."""
ANYONE, OWN, OPPONENTS = range(3)
PLAIN, A_PIECE, AN_ABILITY = range(3)
"""How values are told apart when they are moves."""


@frozen(eq=False)
class Place(Row):
    zone: int
    carrier: int
    """The piece that it is a zone of, if any."""
    seat: int
    watchers: Observers
    whole: int
    capacity: int
    ordered: bool
    is_slot: bool
    has_slots: bool
    """Whether it is a row or a grid, though it may have none."""
    row_or_grid: int
    """Its own number among those, or that of the one that it is a slot of."""
    bit: int
    """Stands for its whole zone in a set of places that may have changed. Zones may share one."""
    slots: Numbers
    neighbours: Numbers
    lines: tuple[tuple[Numbers, ...], ...]
    """For each direction, the slots on either side of a slot, nearest first."""
    holds: Numbers
    stream: int
    is_bag: bool
    is_area: bool
    shuffled: bool
    seen_by_others: bool
    refills_at_once: bool


@frozen(eq=False)
class Cell(Row):
    store: int
    symbol: int
    watchers: Observers
    piece: int
    """The piece whose own counter or variable it is, apart from its owner and its controller."""
    start: Datum
    low: int
    high: int
    supply: int
    sharing: Numbers
    """The cells that draw on the same supply. There are none if it has no limit."""
    kept_in: Numbers
    names_piece: bool
    counts: bool
    possible: Numbers
    """The values that a secret variable may have."""


@frozen(eq=False)
class Piece(Row):
    cells: Numbers
    places: Numbers
    marked: bool
    owner_cell: int
    control_cell: int


@frozen(eq=False)
class Point(Row):
    """One stage of one event."""

    event: int
    stage: int
    heard: bool
    """Whether any text waits for the event."""
    from_hiding: bool
    rules: tuple["Hook", ...]
    on_designs: bool
    by_design: tuple[tuple["Hook", ...], ...]
    lasting: bool
    optional: tuple[tuple[int, int, tuple["Hook", ...]], ...]
    """A zone, a back, and the optional hooks that a hidden piece there with that back might have."""


class Reference(NamedTuple):
    """As in the core, with `NOTHING` for `None`."""

    capture: int
    design: int
    handled: bool


@frozen(eq=False)
class Hook(Row):
    point: Point
    whose: int
    test: Callable[[list[Datum]], Datum] | None
    value: Callable[[list[Datum]], Datum] | None
    size: int
    routine: int
    replaces: bool
    adjustment: int
    """Its index in `modifiers.ADJUSTMENTS`."""
    within: int
    within_size: int
    once: int
    zones: Numbers
    optional: bool
    references: tuple[Reference, ...]
    named_captures: Numbers
    """The captures that are single pieces."""
    listed_captures: Numbers
    this_is_piece: bool
    wins: bool


@frozen(eq=False)
class Design(Row):
    type: int
    back: int
    back_field: int
    hides_type: bool
    """Whether pieces of another type have the same back."""
    clauses: Numbers
    hooks: tuple[Hook, ...]
    active_zones: Numbers
    homes: Numbers
    """Where its copies start. There are none if the game has no copy of it."""


@frozen(eq=False)
class Clause(Row):
    ability: int
    routine: int
    usable: Formula
    of_slot: bool


class Parameter(NamedTuple):
    local: int
    kind: int


class Offer(NamedTuple):
    target: int
    parameters: tuple[Parameter, ...]
    secret: bool


class Instruction(NamedTuple):
    """What has to be known of an instruction to go on from it."""

    kind: int
    into: int = -1
    mode: int = -1
    """How it asks, or the stage that it hears."""
    offers: tuple[Offer, ...] = ()
    failed: int = -1
    secret: bool = False


@frozen(eq=False)
class Routine(Row):
    run: Callable[[Frame], int] | None
    """Goes on from the frame's `pc`. A standard phrase that nothing calls has none."""
    role: int
    size: int
    code: tuple[Instruction, ...]
    event: int
    heard: bool
    """Whether it runs its `Hear` instructions."""
    awaited: bool
    """Whether a text names its own event, and not only phases in general."""
    points: tuple[Point, ...]
    mentions: int
    piece_mentions: Numbers
    amount: int
    phase: int
    pieces: Numbers
    references: Numbers
    live_names: tuple[Numbers, ...]
    """For each instruction, the names for pieces that a game's own text will use again after it."""
    as_blocks: tuple[tuple[int, int], ...]
    has_secrets: bool
    options: Callable[[Frame, int, int], tuple[Datum, ...]] | None
    """The keys at a sealed `Ask`, given its position and a seat."""
    mark_picks: Callable[[Frame, int], None] | None
    redraw: Callable[[Frame, Frame | None, int], None] | None
    """With `mark_picks`, the part of resampling that works out locals again."""


@frozen(eq=False)
class Currency(Row):
    point: Point
    source: Formula
    routine: int
    has_argument: bool


@frozen(eq=False)
class Stream(Row):
    digest: int


class RankingKey(NamedTuple):
    value: Formula
    sign: int


class Rotation(NamedTuple):
    """The cells of a phase that gives turns."""

    order: int
    position: int
    turn: int


@frozen(eq=False)
class Game(Row):
    players: int
    seats: int
    public: Observers
    everyone: Observers
    clockwise: tuple[Numbers, ...]
    eliminated_cells: Numbers
    next_turns_cell: int
    piece_variables: Numbers
    secret_cells: Numbers
    own_cells: tuple[tuple[Numbers, ...], ...]
    """The cell of a player's counter, by store, by one more than the symbol, and by seat."""
    unordered: Numbers
    rotations: tuple[Rotation, ...]
    root: int
    subtract: int
    steps_per_move: int
    moves_per_game: int
    turn_event: int
    phase_event: int
    between_turns: int
    elimination_event: int
    settling: Point
    paying_counter: Point
    chosen_order: bool
    ranking: tuple[RankingKey, ...]
    score: Formula | None
    evaluation: Formula | None
    plays_for_score: bool
    has_teams: bool
    team_key: Formula | None
    may_play_alone: bool
    check_invariants: Callable[[int], None]
    """Those for the end of a phase, or with `NOTHING`, those for every decision."""
    resampling_digest: int
    # What the rules can lead to. Code for the rest is left out.
    can_eliminate: bool
    has_batches: bool
    has_draws: bool
    has_hints: bool
    has_invariants: bool
    has_known_sets: bool
    has_lasting_hooks: bool
    has_limits: bool
    has_overlays: bool
    has_payments: bool
    has_piece_hooks: bool
    has_sealed_choices: bool
    has_secret_texts: bool
    has_stage_hooks: bool
    has_tiles: bool
    has_tracking: bool
    hides_types: bool


game = only_row(Game)
places, cells, pieces, designs = table(Place), table(Cell), table(Piece), table(Design)
routines, clauses, hooks, points = table(Routine), table(Clause), table(Hook), table(Point)
currencies, streams = table(Currency), table(Stream)
