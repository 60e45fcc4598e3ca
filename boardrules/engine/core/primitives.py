"""Every primitive of the core, with its signature and what an executor may assume of it.

A value primitive is what an `Op` names. It is pure: it changes nothing in the position, and never pauses.
A change primitive is what an `Apply` names. It never pauses either, and its result is what it achieved.
"""

from enum import Enum

from attrs import frozen

from boardrules.engine.core import types as t
from boardrules.engine.core.types import ANY, COST, COUNTER, DESIGN, FLAG, NUMBER, PIECE, PLAYER, SLOT, ZONE, Kind, Type


class Reads(Enum):
    """What a primitive's result depends on, besides its arguments."""

    LAYOUT = "only the layout, so that with constant arguments it can be worked out before play"
    PUBLIC = "the position, but nothing hidden; or it counts its work against the limit of a move"
    SECRETS = "things that may be hidden, in which case it notes from whom"


@frozen
class PrimitiveSpec:
    parameters: tuple[Type, ...]
    result: Type
    reads: Reads = Reads.SECRETS
    optional: int = 0
    """How many of the last parameters may be left out."""
    variadic: bool = False
    """The last parameter is given any number of times."""
    distinct: bool = False
    """The result is a list with no repeats, and without `nothing`."""
    small: bool = False
    """The result is so far from 64 bits that the sum or product of two such fits."""
    picks_from: int | None = None
    """The parameter that is a list of which the result is one member, or some."""
    same_zone: bool = False
    """The result is one or more slots of the zone that the last argument is, or is a slot of."""
    relocates: bool = False
    """It takes pieces from one place to another."""

    def accepts(self, count: int) -> bool:
        """Whether it can be given so many arguments."""
        most = len(self.parameters)
        return count >= most - 1 if self.variadic else most - self.optional <= count <= most


# An index is a constant that numbers one of the game's declarations.
_INDEX, ZONE_INDEX, STORE_INDEX, FIELD_INDEX, PHASE_INDEX, HOLDING = (
    Type(Kind.NUMBER, name=name)
    for name in ("index", "zone index", "store index", "field index", "phase index", "holding")
)
_SYMBOL, _VARIABLE = Type(Kind.SYMBOL), t.variable_of(ANY)
_INDICES, _LIST, _NUMBERS, _ABILITIES = map(t.list_of, (_INDEX, ANY, NUMBER, t.ABILITY))
_PIECES, _PLAYERS, _SLOTS, _ZONES = map(t.list_of, (PIECE, PLAYER, SLOT, ZONE))
_GROUPS = t.list_of(t.group_of(ANY))
_LAYOUT, _PUBLIC, _SECRETS = Reads

VALUE_PRIMITIVES: dict[str, PrimitiveSpec] = {
    # Numbers and lists. The optional last argument of `first`, `last` and `entry` stands in where there is no member.
    **dict.fromkeys(("+", "-", "*", "/", "remainder"), PrimitiveSpec((NUMBER, NUMBER), NUMBER, _LAYOUT)),
    **dict.fromkeys(("<", ">", "<=", ">="), PrimitiveSpec((NUMBER, NUMBER), FLAG, _LAYOUT)),
    "=": PrimitiveSpec((ANY, ANY), FLAG, _LAYOUT),
    "not": PrimitiveSpec((FLAG,), FLAG, _LAYOUT),
    "list": PrimitiveSpec((ANY,), _LIST, _LAYOUT, variadic=True),
    "as list": PrimitiveSpec((ANY,), _LIST, _LAYOUT),
    "range": PrimitiveSpec((NUMBER, NUMBER), _NUMBERS, _PUBLIC, distinct=True),
    "copies": PrimitiveSpec((ANY, NUMBER), _LIST, _PUBLIC),
    "join": PrimitiveSpec((_LIST, _LIST), _LIST, _PUBLIC),
    "without": PrimitiveSpec((_LIST, _LIST), _LIST, _LAYOUT, picks_from=0),
    "without one": PrimitiveSpec((_LIST, ANY), _LIST, _LAYOUT, picks_from=0),
    "among": PrimitiveSpec((ANY, _LIST), FLAG, _LAYOUT),
    "has": PrimitiveSpec((_LIST, ANY), FLAG, _LAYOUT),
    **dict.fromkeys(("empty", "any"), PrimitiveSpec((_LIST,), FLAG, _LAYOUT)),
    "count": PrimitiveSpec((_LIST,), NUMBER, _LAYOUT, small=True),
    **dict.fromkeys(("sum", "highest", "lowest"), PrimitiveSpec((_NUMBERS,), NUMBER, _LAYOUT)),
    **dict.fromkeys(("first", "last"), PrimitiveSpec((_LIST, ANY), ANY, _LAYOUT, optional=1, picks_from=0)),
    "entry": PrimitiveSpec((NUMBER, _LIST, ANY), ANY, _LAYOUT, optional=1, picks_from=1),
    "position": PrimitiveSpec((ANY, _LIST), NUMBER, _LAYOUT, small=True),
    **dict.fromkeys(("different", "reversed"), PrimitiveSpec((_LIST,), _LIST, _LAYOUT, picks_from=0)),
    # Groups. `sets`, `runs` and `best split` end in a list of pairs: each member, and what was worked out about it.
    **dict.fromkeys(
        ("groups", "groups with repeats", "sets", "runs"), PrimitiveSpec((_NUMBERS, _LIST), _GROUPS, _PUBLIC)
    ),
    "all groups": PrimitiveSpec((_LIST,), _GROUPS, _PUBLIC),
    "members": PrimitiveSpec((_GROUPS,), _LIST, _PUBLIC),
    "best split": PrimitiveSpec((_LIST, _LIST), _GROUPS, _PUBLIC),
    # These take the groups on offer, the picks so far, the position of the members' kind in `Kind`, and the chooser.
    "next picks": PrimitiveSpec((_GROUPS, _LIST, _INDEX, PLAYER), _LIST, _PUBLIC),
    "picked group": PrimitiveSpec((_GROUPS, _LIST, _INDEX, PLAYER), _GROUPS, _PUBLIC),
    # Geometry.
    **dict.fromkeys(("row", "column"), PrimitiveSpec((SLOT,), NUMBER, _LAYOUT, small=True)),
    "slot in grid": PrimitiveSpec((NUMBER, NUMBER, ZONE), SLOT, _LAYOUT, same_zone=True),
    "whole row": PrimitiveSpec((NUMBER, ZONE), _SLOTS, _LAYOUT, distinct=True, same_zone=True),
    "whole column": PrimitiveSpec((NUMBER, ZONE), _SLOTS, _LAYOUT, distinct=True, same_zone=True),
    "line": PrimitiveSpec((SLOT,), NUMBER, _SECRETS, small=True),
    "distance": PrimitiveSpec((SLOT, SLOT), NUMBER, _PUBLIC, small=True),
    "region": PrimitiveSpec((SLOT, _SLOTS), _SLOTS, _PUBLIC),
    "path": PrimitiveSpec((_SLOTS, _SLOTS, _SLOTS), _SLOTS, _PUBLIC, distinct=True),
    "region starts": PrimitiveSpec((_SLOTS,), _SLOTS, _PUBLIC, distinct=True),
    "trail": PrimitiveSpec((_SLOTS, _SLOTS), NUMBER, _PUBLIC, optional=1, small=True),
    # Maps and tiles. A symbol is a direction, a facing, or what a side shows.
    "touching": PrimitiveSpec((ZONE, _SLOTS), _SLOTS, _LAYOUT, distinct=True),
    "centre": PrimitiveSpec((ZONE,), SLOT, _LAYOUT, same_zone=True),
    "step": PrimitiveSpec((_SYMBOL, SLOT), SLOT, _LAYOUT, same_zone=True),
    "part towards": PrimitiveSpec((ZONE, _SYMBOL, SLOT), SLOT, _LAYOUT),
    "frontier": PrimitiveSpec((ZONE,), _SLOTS, _PUBLIC, distinct=True, same_zone=True),
    "facing": PrimitiveSpec((PIECE,), _SYMBOL, _SECRETS),
    "facing cell": PrimitiveSpec((PIECE,), t.variable_of(_SYMBOL), _LAYOUT),
    "facings": PrimitiveSpec((PIECE,), t.list_of(_SYMBOL), _SECRETS, distinct=True),
    "footprint": PrimitiveSpec((PIECE, SLOT, _SYMBOL), _SLOTS, _SECRETS, distinct=True),
    "under": PrimitiveSpec((PIECE,), _SLOTS, _PUBLIC, distinct=True),
    **dict.fromkeys(("fits", "tile has room"), PrimitiveSpec((PIECE, SLOT, _SYMBOL), FLAG, _SECRETS)),
    "matches": PrimitiveSpec((PIECE, SLOT, _SYMBOL), NUMBER, _SECRETS, small=True),
    "side": PrimitiveSpec((_SYMBOL, SLOT), _SYMBOL, _PUBLIC),
    "joined by": PrimitiveSpec((SLOT, _SYMBOL), _SLOTS, _PUBLIC, distinct=True),
    # These stand in for the primitives that they are named after, where a map grows or has tiles of several cells.
    "slots in use": PrimitiveSpec((ZONE,), _SLOTS, _PUBLIC, distinct=True, same_zone=True),
    "every slot in use": PrimitiveSpec((_INDICES,), _SLOTS, _PUBLIC, distinct=True),
    "contents with tiles": PrimitiveSpec((ZONE,), _PIECES, _PUBLIC),
    "pieces with tiles": PrimitiveSpec((_ZONES,), _PIECES, _PUBLIC),
    "room with tiles": PrimitiveSpec((ZONE,), NUMBER, _PUBLIC, small=True),
    "top with tiles": PrimitiveSpec((ZONE,), PIECE, _PUBLIC),
    # Pieces, their fields and their abilities.
    "design": PrimitiveSpec((PIECE,), DESIGN, _SECRETS),
    "field": PrimitiveSpec((FIELD_INDEX, DESIGN), ANY, _LAYOUT),
    "piece field": PrimitiveSpec((FIELD_INDEX, PIECE), ANY, _SECRETS),
    "controller": PrimitiveSpec((PIECE,), PLAYER, _PUBLIC),
    "zone of": PrimitiveSpec((PIECE,), ZONE, _PUBLIC),
    "slot of": PrimitiveSpec((PIECE,), SLOT, _PUBLIC),
    "carrier": PrimitiveSpec((PIECE,), PIECE, _PUBLIC),
    "knows": PrimitiveSpec((PLAYER, PIECE), FLAG, _SECRETS),
    "face up": PrimitiveSpec((PIECE,), FLAG, _PUBLIC),
    "could be first": PrimitiveSpec((_PIECES, ZONE), _PIECES, _PUBLIC, picks_from=0),
    "every design": PrimitiveSpec((_INDICES,), t.list_of(DESIGN), _PUBLIC),
    "designs": PrimitiveSpec((_INDICES,), t.list_of(DESIGN), _LAYOUT, distinct=True),
    "every piece": PrimitiveSpec((_INDICES,), _PIECES, _SECRETS, distinct=True),
    **dict.fromkeys(("copy in", "nearest copy"), PrimitiveSpec((DESIGN, ZONE), PIECE, _PUBLIC)),
    "abilities": PrimitiveSpec((t.ABILITY_NAME, PIECE), _ABILITIES, _SECRETS, distinct=True),
    "slot abilities": PrimitiveSpec((t.ABILITY_NAME, SLOT), _ABILITIES, _LAYOUT, distinct=True),
    "usable": PrimitiveSpec((t.ABILITY, PLAYER), FLAG, _SECRETS),
    "blind": PrimitiveSpec((PIECE, PLAYER), FLAG, _PUBLIC),
    "lookalikes": PrimitiveSpec((PIECE, _PIECES, PLAYER), _PIECES, _PUBLIC),
    "only piece": PrimitiveSpec((_INDICES, PIECE), PIECE, _SECRETS),
    "only symbol": PrimitiveSpec((_INDICES, _SYMBOL), _SYMBOL, _LAYOUT),
    "only design": PrimitiveSpec((_INDICES, DESIGN), DESIGN, _LAYOUT),
    "is of type": PrimitiveSpec((FLAG, _INDICES, ANY), FLAG, _SECRETS),
    # Zones and slots. An optional last argument is the zone's holder.
    "place": PrimitiveSpec((ZONE_INDEX, ANY), ZONE, _LAYOUT, optional=1),
    "numbered slot": PrimitiveSpec((ZONE_INDEX, NUMBER, ANY), SLOT, _LAYOUT, optional=1),
    "named slot": PrimitiveSpec((ZONE_INDEX, _INDEX, ANY), SLOT, _LAYOUT, optional=1),
    "contents": PrimitiveSpec((ZONE,), _PIECES, _PUBLIC),
    "pieces": PrimitiveSpec((_ZONES,), _PIECES, _PUBLIC),
    "loose": PrimitiveSpec((ZONE,), _PIECES, _PUBLIC, distinct=True),
    **dict.fromkeys(("room", "fixed"), PrimitiveSpec((ZONE,), NUMBER, _PUBLIC, small=True)),
    "top several": PrimitiveSpec((NUMBER, ZONE), _PIECES, _PUBLIC, distinct=True),
    **dict.fromkeys(("top", "bottom"), PrimitiveSpec((ZONE,), PIECE, _PUBLIC)),
    "source": PrimitiveSpec((ZONE,), ZONE, _LAYOUT),
    **dict.fromkeys(("shuffled", "limited"), PrimitiveSpec((ZONE,), FLAG, _LAYOUT)),
    "wants refilling": PrimitiveSpec((ZONE,), FLAG, _PUBLIC),
    "slots": PrimitiveSpec((ZONE,), _SLOTS, _LAYOUT, distinct=True, same_zone=True),
    "neighbours": PrimitiveSpec((SLOT,), _SLOTS, _LAYOUT, distinct=True, same_zone=True),
    "slot number": PrimitiveSpec((SLOT,), NUMBER, _LAYOUT, small=True),
    "slot at": PrimitiveSpec((NUMBER, ZONE), SLOT, _LAYOUT, same_zone=True),
    "every slot": PrimitiveSpec((_INDICES,), _SLOTS, _LAYOUT, distinct=True),
    "slot field": PrimitiveSpec((FIELD_INDEX, SLOT), ANY, _LAYOUT),
    "only zone": PrimitiveSpec((_INDICES, ZONE), ZONE, _LAYOUT),
    "only slot": PrimitiveSpec((_INDICES, ZONE), SLOT, _LAYOUT),
    "within": PrimitiveSpec((ZONE, _ZONES), FLAG, _LAYOUT),
    # Players, phases and dice.
    **dict.fromkeys(("players", "still in"), PrimitiveSpec((), _PLAYERS, _PUBLIC, distinct=True)),
    "players from": PrimitiveSpec((PLAYER,), _PLAYERS, _PUBLIC, distinct=True),
    "all players": PrimitiveSpec((), _PLAYERS, _LAYOUT, distinct=True),
    **dict.fromkeys(("player after", "player before"), PrimitiveSpec((PLAYER,), PLAYER, _PUBLIC)),
    "seat": PrimitiveSpec((NUMBER,), PLAYER, _LAYOUT),
    "player count": PrimitiveSpec((), NUMBER, _LAYOUT),
    "eliminated": PrimitiveSpec((PLAYER,), FLAG, _PUBLIC),
    "automatic": PrimitiveSpec((PLAYER,), FLAG, _LAYOUT),
    "anyone left": PrimitiveSpec((_PLAYERS,), FLAG, _PUBLIC),
    "team": PrimitiveSpec((PLAYER,), _PLAYERS, _SECRETS, distinct=True),
    "outcome": PrimitiveSpec((PLAYER,), NUMBER, _SECRETS, small=True),
    "turns taken": PrimitiveSpec((), NUMBER, _PUBLIC),
    "contenders": PrimitiveSpec((), _PLAYERS, _SECRETS, distinct=True),
    "decided": PrimitiveSpec((), FLAG, _PUBLIC),
    "unsettled": PrimitiveSpec((), FLAG, _SECRETS),
    **dict.fromkeys(("entering", "arranging"), PrimitiveSpec((), FLAG, _PUBLIC)),
    "on the way": PrimitiveSpec((PHASE_INDEX,), FLAG, _PUBLIC),
    "faces": PrimitiveSpec((t.DIE,), _NUMBERS, _LAYOUT),
    # Counters, variables and costs. A cell goes by its store, its holding, and any symbol and holder that it has.
    "cell": PrimitiveSpec((STORE_INDEX, HOLDING, ANY, ANY), _VARIABLE, _LAYOUT, optional=2),
    **dict.fromkeys(("read", "recall", "former value"), PrimitiveSpec((_VARIABLE,), ANY, _SECRETS)),
    "former": PrimitiveSpec((COUNTER,), NUMBER, _SECRETS),
    "unset": PrimitiveSpec((_VARIABLE,), FLAG, _SECRETS),
    "total": PrimitiveSpec((STORE_INDEX, HOLDING, ANY), NUMBER, _SECRETS, optional=1),
    "supply": PrimitiveSpec((COUNTER,), NUMBER, _PUBLIC),
    "headroom": PrimitiveSpec((COUNTER, COUNTER), NUMBER, _SECRETS),
    **dict.fromkeys(("owner", "control"), PrimitiveSpec((PIECE,), t.variable_of(PLAYER), _LAYOUT)),
    "extra turns": PrimitiveSpec((PLAYER,), COUNTER, _LAYOUT),
    "cost": PrimitiveSpec((_INDEX, NUMBER, ANY), COST, _LAYOUT, optional=1),
    "counter cost": PrimitiveSpec((NUMBER, COUNTER), COST, _LAYOUT),
    "payable": PrimitiveSpec((COST, PLAYER), FLAG, _SECRETS),
}

CHANGE_PRIMITIVES: dict[str, PrimitiveSpec] = {
    "move": PrimitiveSpec((PIECE, ZONE), NUMBER, relocates=True),
    "pour": PrimitiveSpec((ZONE, ZONE), NUMBER, relocates=True),
    "rotate": PrimitiveSpec((_ZONES,), NUMBER, relocates=True),
    **dict.fromkeys(("sink", "name"), PrimitiveSpec((PIECE,), NUMBER)),
    **dict.fromkeys(("fix", "fix under"), PrimitiveSpec((PIECE, ZONE), NUMBER)),
    "shuffle": PrimitiveSpec((ZONE,), NUMBER),
    **dict.fromkeys(("add", "set"), PrimitiveSpec((COUNTER, NUMBER), NUMBER)),
    **dict.fromkeys(("store", "keep"), PrimitiveSpec((ANY, _VARIABLE), NUMBER)),
    "reveal": PrimitiveSpec((_PIECES,), NUMBER),
    "show": PrimitiveSpec((_PIECES, PLAYER), NUMBER),
    "announce": PrimitiveSpec((_PIECES, t.list_of(DESIGN)), NUMBER),
    "tell": PrimitiveSpec((_PIECES, t.list_of(DESIGN), PLAYER), NUMBER),
    "roll": PrimitiveSpec((NUMBER, t.DIE), NUMBER),
    **dict.fromkeys(("eliminate", "sit out"), PrimitiveSpec((PLAYER,), NUMBER)),
    "pass over": PrimitiveSpec((PLAYER, PLAYER, _PLAYERS), NUMBER),
    "queue turn": PrimitiveSpec((PLAYER,), NUMBER),
    **dict.fromkeys(("begin batch", "release batch"), PrimitiveSpec((), NUMBER)),
    "forbid": PrimitiveSpec((_INDEX,), NUMBER),
    "win": PrimitiveSpec((_PLAYERS,), NUMBER),
    **dict.fromkeys(("phase starts", "phase ends", "turn starts"), PrimitiveSpec((PHASE_INDEX,), NUMBER)),
    **dict.fromkeys(("unseal", "forget sealed"), PrimitiveSpec((), NUMBER)),
}

SPECIAL_FORMS = frozenset({"all", "random", "throw", "run", "finish"})
"""What a standard phrase may name as its primitive, but lowering turns into other code, so that no executor sees it."""
