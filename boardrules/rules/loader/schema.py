"""The game file format: what may be declared, once includes and expansions are merged.

A key is its attribute's name with spaces for underscores, and without a final underscore. Text is not
yet understood here: the checker reads it as rule text. A `Setting` is a value in rule text, or a mapping
from player counts to such values.
"""

from typing import ClassVar, Literal, TypeAlias

from attrs import Factory, field, frozen

from boardrules.rules.loader.nodes import Entries, Node, Text

FORMAT = 2
"""The latest format. A file that names none has format 1, or that of the file that names it."""

Setting: TypeAlias = Node
Audience: TypeAlias = Literal["everyone", "owner", "others", "nobody"]


@frozen
class Option:
    """A variant that players agree on: one of some named values, a number, or yes or no."""

    shorthand: ClassVar[str] = "default"
    default: Text
    values: tuple[Text, ...] = ()


@frozen
class Field:
    """A typed fact that is printed on a piece or a slot."""

    shorthand: ClassVar[str] = "type"
    type: Text
    default: Setting | None = None


@frozen
class PieceType:
    kind_of: Text | None = None
    fields: dict[Text, Field] = Factory(dict)
    abilities: tuple[Text, ...] = ()
    checks: dict[Text, Text] = Factory(dict)
    starts_in: Text | None = None
    active_in: tuple[Text, ...] = ()
    back: Text | None = None
    owned: bool = False
    laid_on: tuple[Text, ...] = ()
    sides: Text | None = None
    cell_fields: dict[Text, Text] = Factory(dict)
    rotates: bool = True
    flips: bool = False


@frozen
class Refill:
    shorthand: ClassVar[str] = "from_"
    from_: Text
    when: Literal["needed", "at once"] = "needed"


@frozen
class Zone:
    shorthand: ClassVar[str] = "kind"
    kind: Literal["deck", "pile", "bag", "hand", "area", "row", "grid", "hex grid", "corners", "edges"]
    of: Text | None = None
    holds: tuple[Text, ...] = ()
    seen_by: Audience | None = None
    capacity: Setting | None = None
    refill: Refill | None = None
    size: Setting | None = None
    columns: Setting | None = None
    rows: Setting | None = None
    slots: tuple[Entries, ...] = ()
    slot_type: Text | None = None
    fields: dict[Text, Field] = Factory(dict)
    abilities: tuple[Text, ...] = ()
    diagonals: bool = False
    outline: Text | None = None
    radius: Setting | None = None
    grows: bool = False


@frozen
class Counter:
    of: tuple[Text, ...] = ()
    for_each: Text | None = None
    start: Setting | None = None
    min: Setting | None = None
    max: Setting | None = None
    supply: Setting | None = None
    kept_in: tuple[Text, ...] = ()
    seen_by: Audience = "everyone"


@frozen
class Variable:
    shorthand: ClassVar[str] = "type"
    type: Text
    of: tuple[Text, ...] = ()
    start: Setting | None = None
    kept_in: tuple[Text, ...] = ()
    seen_by: Audience = "everyone"


@frozen
class Currency:
    """A way to pay with pieces."""

    from_: Text
    paid_by: Text


@frozen
class Verb:
    """A way in which cards say an effect."""

    shorthand: ClassVar[str] = "means"
    means: Text
    from_: Text | None = None


@frozen
class Words:
    """What card English may say in this game, beyond the names that are declared elsewhere."""

    nouns: dict[Text, Text] = Factory(dict)
    adjectives: dict[Text, Text] = Factory(dict)
    verbs: dict[Text, Verb] = Factory(dict)
    synonyms: dict[Text, tuple[Text, ...]] = Factory(dict)


@frozen
class Action:
    shorthand: ClassVar[str] = "do"
    choose: dict[Text, Text] = Factory(dict)
    if_: Text | None = None
    cost: Text | None = None
    secret: bool = False
    shown: bool = False
    do: Text | None = None


@frozen
class Phase:
    shorthand: ClassVar[str] = "do"
    if_: Text | None = None
    repeat: Setting | None = None
    for_each: Text | None = None
    until: Text | None = None
    turns: Text | None = None
    next: Text | None = None
    sealed: bool = False
    secret: bool = False
    do: Text | None = None
    actions: tuple[Text, ...] = ()
    take: Text | None = None
    phases: dict[Text, "Phase"] = Factory(dict)


@frozen
class RankingKey:
    most: Text | None = None
    least: Text | None = None


@frozen
class Invariant:
    shorthand: ClassVar[str] = "holds"
    holds: Text | None = None
    at_end_of: Text | None = None
    never_rises: Text | None = None
    never_falls: Text | None = None
    during: Text | None = None
    never: Text | None = None


@frozen
class Payoff:
    """What a research tool should maximise, and what the game promises about it."""

    shorthand: ClassVar[str] = "by"
    by: Literal["place", "score"] = "place"
    least: Text | None = None
    most: Text | None = None
    zero_sum: bool = False


@frozen
class Look:
    """How something is drawn, on paper and on screen. Rules cannot read it."""

    shorthand: ClassVar[str] = "colour"
    colour: Node | None = None
    """Not `Text`, so that a colour which YAML took for a comment is a mistake, and not a key left out."""
    icon: Text | None = None
    emblem: Text | None = None
    shape: Literal["card", "token"] | None = None
    hidden: bool | None = None
    line: int | None = None
    columns: int | None = None
    offset: Text | None = None
    track: int | None = None
    value: Text | None = None
    border: Text | None = None
    picture: Text | None = None
    back: Text | None = None
    size: Text | None = None


@frozen
class Wording:
    """A game's own words for a phrase, an action, a phase, a rule, a piece, a zone or a counter. No rule reads them."""

    shorthand: ClassVar[str] = "tell"
    name: Node | None = None
    tell: Node | None = None
    announce: Node | None = None
    ask: Node | None = None
    move: Node | None = None
    decline: Node | None = None
    reads: Node | None = None


@frozen
class Limits:
    moves_per_game: int = 10_000
    steps_per_move: int = 200_000
    endless_phases: tuple[Text, ...] = ()


@frozen
class GameFile:
    name: Text
    players: Text
    automatic_players: Setting | None = None
    options: dict[Text, Option] = Factory(dict)
    enumerations: dict[Text, tuple[Text, ...]] = Factory(dict)
    piece_types: dict[Text, PieceType] = Factory(dict)
    pieces: dict[Text, tuple[Entries, ...]] = Factory(dict)
    zones: dict[Text, Zone] = Factory(dict)
    counters: dict[Text, Counter] = Factory(dict)
    variables: dict[Text, Variable] = Factory(dict)
    dice: dict[Text, tuple[Text, ...]] = Factory(dict)
    values: dict[Text, Setting] = Factory(dict)
    phrases: dict[Text, Text] = Factory(dict)
    words: Words = Factory(Words)
    costs: dict[Text, Currency] = Factory(dict)
    actions: dict[Text, Action] = Factory(dict)
    phases: dict[Text, Phase] = Factory(dict)
    rules: dict[Text, Text] = Factory(dict)
    """Hooks by name. A file's `rules` given as one text gets a name made from its place."""
    hook_order: Literal["fixed", "chosen"] = "fixed"
    ranking: dict[Text, RankingKey] = Factory(dict)
    team: Text | None = None
    score: Text | None = None
    evaluation: Text | None = None
    payoff: Payoff = Payoff()
    invariants: dict[Text, Invariant] = Factory(dict)
    limits: Limits = Limits()
    appearance: dict[Text, Look] = Factory(dict)
    wording: dict[Text, Wording] = Factory(dict)
    stylesheets: tuple[Text, ...] = ()
    spoiled: tuple[Text, ...] = field(default=(), metadata={"key": False})
    """Not a key: the names of what a reported mistake kept from being declared."""
    formats: dict[str, int] = field(factory=dict, metadata={"key": False})
    """Not a key: the format of each file."""
