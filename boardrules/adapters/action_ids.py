"""Numbers for moves, fixed for a game and a player count, as learning and search tools want them.

Numbers come in blocks, one for each wording of a move. Within a block each argument is a term, such as
`Jack` or `hand of next player`, and a rank among this decision's arguments that have the same term. Both
are things that the deciding seat can see, so states that it cannot tell apart have the same numbers.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import prod
from typing import NamedTuple, TypeAlias

from boardrules.adapters.slot_ranks import Ranking
from boardrules.adapters.terms import NOTHING_TERM, OTHER_TERM, Capacities, Terms
from boardrules.engine.core import code as c
from boardrules.engine.core import types as t
from boardrules.engine.core.program import Hook, Program
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum, Kind, Type
from boardrules.engine.describe.decisions import PASS, Decision, Option
from boardrules.engine.describe.naming import Namer, Shown
from boardrules.engine.state.layout import Layout, Place
from boardrules.engine.state.machine import Machine
from boardrules.engine.state.position import CHANCE
from boardrules.errors import UsageError

MOST_IDS = 1 << 24

_WIDEST_COUNTER = 1000


def reachable(program: Program) -> list[int]:
    """The routines that play might run. A program also holds every standard phrase, used or not."""
    model = program.model
    waiting = [program.root, program.subtract, *(one.routine for one in model.clauses)]
    waiting += [one.routine for one in model.currencies]
    waiting += [hook.routine for hook in program.hooks if hook.routine is not None]
    found: set[int] = set()
    while waiting:
        index = waiting.pop()
        if index not in found:
            found.add(index)
            waiting += [step.routine for step in program.routines[index].code if isinstance(step, c.Call)]
    return sorted(found)


class _Ranges:
    """Works out from its text alone which numbers a number, or a list of them, might be."""

    def __init__(self, program: Program, layout: Layout, otherwise: range) -> None:
        self._program, self._layout, self._otherwise = program, layout, otherwise

    def among(self, expr: c.Expr) -> list[int]:
        known = self._known(expr)
        return sorted(self._otherwise if known is None else known)

    def _known(self, expr: c.Expr) -> set[int] | None:
        program = self._program
        match expr:
            case c.Const():
                return set(expr.value) if isinstance(expr.value, tuple) else {int(expr.value)}
            case c.Op("player count"):
                return {self._layout.players}
            case c.Op("faces"):
                return {face for die in program.model.dice for face in die.faces}
            case c.Op("read", (c.Op("cell", (c.Const(store), *_)), *_)) if program.model.stores[store].counts:
                low, high, _ = self._layout.bounds[store]
                return {0, *range(low, high + 1)} if high - low <= _WIDEST_COUNTER else None
            case c.Op("range", (first, last)):
                return _span(min(self._known(first) or self._otherwise), max(self._known(last) or self._otherwise))
            case c.Op("+" | "-" | "*", (left, right)):
                return _arithmetic(expr.name, self._known(left), self._known(right))
            case c.Op("list" | "join", parts):
                return self._union(parts)
            case c.Cond():
                return self._union((expr.then, expr.otherwise))
            case c.Op("without" | "different" | "reversed", (source, *_)):
                return self._known(source)
            case c.Each("filter" | "most" | "least" | "sort"):
                return self._known(expr.source)
            case c.Use() if program.functions[expr.function].event not in program.heard:
                return self._known(program.functions[expr.function].body)
            case _:
                return None

    def _union(self, parts: Sequence[c.Expr]) -> set[int]:
        return {number for part in parts for number in self.among(part)}


def _span(low: int, high: int) -> set[int]:
    _check_size(high - low + 1, f"a choice of a number from {low:,} to {high:,}")
    return set(range(low, high + 1))


def _arithmetic(sign: str, left: set[int] | None, right: set[int] | None) -> set[int] | None:
    if not left or not right:
        return None
    corners = [(one, other) for one in (min(left), max(left)) for other in (min(right), max(right))]
    ends = [one + other if sign == "+" else one - other if sign == "-" else one * other for one, other in corners]
    return _span(min(ends), max(ends))


def _check_size(size: int, largest: str) -> None:
    if size > MOST_IDS:
        raise UsageError(f"this game needs over {MOST_IDS:,} action ids, because of {largest}: ask it in smaller steps")


class _Wording(NamedTuple):
    """What a block stands for. A number among its words is the index of an argument."""

    action: str
    words: tuple[str | int, ...]
    kinds: tuple[Kind, ...] = ()
    ordinal: int = 0
    """Tells apart the offers of one question that read the same."""


_PASS, _DECLINE = _Wording("pass", ("pass",)), _Wording("decline", ("decline",))
_FIRST = _Wording("first", ("first: ", 0), (Kind.TEXT,))
_PAY_AS_ASKED = _Wording("pay", ("pay from the counter",))
_PAY_PIECE = _Wording("pay", ("pay ", 0), (Kind.PIECE,))
_PAY_OTHERWISE = _Wording("pay", ("pay ", 0, " instead"), (Kind.COST,))

_Argument: TypeAlias = tuple[str, Hashable]
"""A term, and what tells this value from others that go by it."""


class _Block:
    def __init__(self, wording: _Wording, start: int, capacities: list[Capacities]) -> None:
        self.wording, self.start = wording, start
        self.digits = [
            {entry: digit for digit, entry in enumerate((term, rank) for term in one for rank in range(one[term]))}
            for one in capacities
        ]
        self.size = prod(map(len, self.digits))

    def name(self, number: int) -> str:
        terms: list[str] = []
        for digits in reversed(self.digits):
            number, digit = divmod(number, len(digits))
            term, rank = list(digits)[digit]
            terms.insert(0, f"{term} #{rank + 1}" if rank else term)
        text = "".join(word if isinstance(word, str) else terms[word] for word in self.wording.words)
        return f"{text} #{self.wording.ordinal + 1}" if self.wording.ordinal else text


class Space:
    """The numbers from 0 up to `size`, in blocks."""

    def __init__(self, wanted: dict[_Wording, list[Capacities]]) -> None:
        self.blocks: dict[_Wording, _Block] = {}
        self.size = 0
        for wording, capacities in wanted.items():
            self.blocks[wording] = block = _Block(wording, self.size, capacities)
            self.size += block.size
        if self.blocks:
            largest = max(self.blocks.values(), key=lambda block: block.size)
            _check_size(self.size, f"the move `{largest.wording.action}`")

    def name(self, number: int) -> str:
        """What a number stands for, whatever the state."""
        if not 0 <= number < self.size:
            raise UsageError(f"there is no id {number}: they run from 0 to {self.size - 1}")
        blocks = list(self.blocks.values())
        block = blocks[bisect_right(blocks, number, key=lambda block: block.start) - 1]
        return block.name(number - block.start)


class Numbering:
    """The numbers of players' `moves`, and apart from them those of the `outcomes` of chance.

    `numbers` is the range to allow for a chosen number where the rules' own text does not bound it.
    """

    def __init__(self, program: Program, layout: Layout, numbers: range) -> None:
        self._program, self._layout, self._numbers = program, layout, numbers
        self.terms = Terms(program, layout, numbers)
        self._ranges = _Ranges(program, layout, numbers)
        self._offered: dict[tuple[int, int], list[_Wording]] = {}
        moves: dict[_Wording, list[Capacities]] = {}
        outcomes: dict[_Wording, list[Capacities]] = {}
        for index in reachable(program):
            for pc, step in enumerate(program.routines[index].code):
                if isinstance(step, c.Ask):
                    self._offered[index, pc] = _wordings(step)
                    for wording, offer in zip(self._offered[index, pc], step.offers, strict=True):
                        _widen(moves, wording, [self._capacities(one.type, one.among) for one in offer.parameters])
                elif isinstance(step, c.Draw):
                    _widen(outcomes, _drawing(step), [self._outcomes(step)])
        for wording, capacities in (*self._acceptances(), *self._payments(), *self._orderings(), (_PASS, [])):
            _widen(moves, wording, capacities)
        self.moves, self.outcomes = Space(moves), Space(outcomes)

    def _capacities(self, type: Type, among: c.Expr | None = None, hidden: bool = True) -> Capacities:
        if type.kind is Kind.NUMBER and among:
            return Counter(map(str, self._ranges.among(among)))
        if type.kind in (Kind.LIST, Kind.COST, Kind.TEXT, Kind.ANY):
            return Counter({OTHER_TERM: len(self._numbers)})
        if type.kind is not Kind.PIECE:
            return self.terms.capacities(type)
        zones = self._program.model.zones
        # A move that lays a tile has an id for each piece, slot and facing, so it pays to leave out idle pieces.
        source = _zone_of(among) if self._program.model.tile_types else None
        hidden = hidden and (source is None or zones[source].seen_by != "everyone")
        slots = (
            f"piece in {name}"
            for name, spot in self.terms.named_places()
            if source in (None, spot.zone)
            and self._names_its_piece(spot)
            and _overlap(zones[spot.zone].holds, type.members)
        )
        return self.terms.faces(type.members, hidden) + Counter(slots)

    def _names_its_piece(self, spot: Place) -> bool:
        """Not on a growing map, where a move that names a piece and a slot would need an id for each pair of slots."""
        laid = self._layout.maps.get(spot.whole)
        return bool(spot.slot) and spot.capacity == 1 and not (laid and laid.reach)

    def _outcomes(self, draw: c.Draw) -> Capacities:
        nothing = Counter({NOTHING_TERM: int(draw.type.may_be_nothing)})
        return self._capacities(draw.type, draw.among, hidden=False) + nothing

    def _holders(self) -> Counter[tuple[int, str]]:
        """How many pieces there are with each hook and name."""
        designs = (self._program.model.designs[design] for design in self._layout.start.design)
        return Counter((hook, design.name) for design in designs for hook in design.hooks)

    def _is_concealable(self, hook: Hook) -> bool:
        return any(self._program.model.zones[zone].seen_by == "owner" for zone in hook.zones)

    def _acceptances(self) -> Iterator[tuple[_Wording, list[Capacities]]]:
        """Optional hooks are asked about singly, except those in a hand, which are all offered at once."""
        hooks, held = self._program.hooks, dict[_Wording, Capacities]()
        for hook in hooks:
            if hook.offer:
                yield _accepting(hook), []
                yield _DECLINE, []
        for (index, name), copies in self._holders().items():
            if hooks[index].offer and self._is_concealable(hooks[index]):
                held.setdefault(_reacting(hooks[index]), Counter())[name] += copies
        yield from ((wording, [capacities]) for wording, capacities in held.items())

    def _orderings(self) -> Iterator[tuple[_Wording, list[Capacities]]]:
        program = self._program
        if program.chosen_order:
            texts = Counter(program.hooks[hook].text for hook, _ in self._holders().elements())
            lasting = {program.hooks[install.hook].text: len(self._numbers) for install in program.installs}
            yield _FIRST, [texts + Counter(lasting)]

    def _payments(self) -> Iterator[tuple[_Wording, list[Capacities]]]:
        program, model = self._program, self._program.model
        if any(isinstance(step, c.Pay) for routine in program.routines for step in routine.code):
            yield _PAY_AS_ASKED, []
        if model.currencies:
            yield _PAY_PIECE, [self._capacities(t.PIECE)]
        copies = Counter(hook for hook, _ in self._holders().elements())
        ways = sum(
            len(self._numbers) if hook.captures else max(1, copies[index])
            for index, hook in enumerate(program.hooks)
            if hook.stage is c.Stage.PAYING
        )
        if ways:
            units = [store.name for store in model.stores if store.counts and not store.internal]
            units += [*(currency.name for currency in model.currencies), NOTHING_TERM]
            yield _PAY_OTHERWISE, [Counter(dict.fromkeys(units, ways))]

    def ids(self, machine: Machine, decision: Decision) -> list[int]:
        """The number of each option of the decision that a machine is paused at."""
        space = self.outcomes if decision.player == CHANCE else self.moves
        ranks: dict[tuple[int, int, int, str], dict[Hashable, int]] = {}
        found, ranking = [], Ranking(self.terms.ranks, machine, None if decision.player == CHANCE else decision.player)
        for option in decision.options:
            wording, arguments = self._read(ranking, decision, option)
            block, number = space.blocks[wording], 0
            for depth, ((term, value), digits) in enumerate(zip(arguments, block.digits, strict=True)):
                # Ranks start afresh after each choice of the earlier arguments.
                rivals = ranks.setdefault((block.start, depth, number, term), {})
                digit = digits.get((term, rivals.setdefault(value, len(rivals))))
                if digit is None:
                    raise self._unnumbered(machine, decision, option)
                number = number * len(digits) + digit
            found.append(block.start + number)
        return found

    def _unnumbered(self, machine: Machine, decision: Decision, option: Option) -> UsageError:
        move = Namer(machine, None if decision.player == CHANCE else decision.player).sentence(option.words)
        return UsageError(
            f"the move `{move}` at {machine.source} has no id, since its rule sets no bound and `numbers` is "
            f"{self._numbers}: give `make` a wider range as `numbers`"
        )

    def _read(self, ranking: Ranking, decision: Decision, option: Option) -> tuple[_Wording, list[_Argument]]:
        machine, frame = ranking.machine, ranking.machine.frames[-1]
        step = frame.routine.code[frame.pc]
        if isinstance(step, c.Draw):
            return _drawing(step), [self._argument(ranking, option.key, step.type)]
        if option.key is PASS:
            return _DECLINE if isinstance(step, c.Hear) else _PASS, []
        if isinstance(step, c.Ask):
            index, values = option.key
            pairs = zip(values, step.offers[index].parameters, strict=True)
            arguments = [self._argument(ranking, value, parameter.type) for value, parameter in pairs]
            return self._offered[frame.index, frame.pc][index], arguments
        if isinstance(step, c.Hear) and option.action == _FIRST.action:
            return _FIRST, [(self._program.hooks[option.key.listener.hook].text, option.key)]
        if isinstance(step, c.Hear):
            hook, piece = self._program.hooks[option.key.hook], option.key.piece
            if piece != NOTHING and self._is_concealable(hook) and machine.knowers(piece) >> decision.player & 1:
                return _reacting(hook), [(machine.design(piece).name, option.key)]
            return _accepting(hook), []
        paid, *replaced = (word for word in option.words if isinstance(word, Shown))
        if replaced:
            return _PAY_OTHERWISE, [(self._unit(paid.value), paid.value)]
        if paid.type.kind is Kind.PIECE:
            return _PAY_PIECE, [self._argument(ranking, paid.value, paid.type)]
        return _PAY_AS_ASKED, []

    def _argument(self, ranking: Ranking, value: Datum, type: Type) -> _Argument:
        if type.kind is Kind.PIECE and value != NOTHING:
            place = ranking.machine.position.where[value]
            if self._names_its_piece(self._layout.places[place]):
                return f"piece in {self.terms.place(ranking, place)}", value
        return self.terms.term(ranking, value, type), value

    def _unit(self, cost: Datum) -> str:
        """The name of the first thing that a cost takes."""
        model = self._program.model
        currency, argument, _ = cost[0] if cost else (COUNTER_CURRENCY, NOTHING, 0)
        if currency != COUNTER_CURRENCY:
            return model.currencies[int(currency)].name
        return NOTHING_TERM if argument == NOTHING else model.stores[self._layout.cells[argument].store].name


def _zone_of(pieces: c.Expr | None) -> int | None:
    """The one zone that some pieces are all in, if their text shows it."""
    match pieces:
        case c.Op("contents", (c.Op("place", (c.Const(zone), *_)),)):
            return int(zone)
        case c.Each("filter" | "most" | "least" | "sort"):
            return _zone_of(pieces.source)
        case c.Each("flatten", local, source, c.Op("as list", (c.Op("only piece", (_, c.Local(member))),))):
            return _zone_of(source) if member == local else None
        case _:
            return None


def _overlap(some: frozenset[int], others: frozenset[int]) -> bool:
    return not some or not others or bool(some & others)


def _widen(wanted: dict[_Wording, list[Capacities]], wording: _Wording, capacities: list[Capacities]) -> None:
    wanted[wording] = [one | other for one, other in zip(wanted.get(wording, capacities), capacities, strict=True)]


def _words(label: c.Label, parameters: Sequence[int] = ()) -> tuple[str | int, ...]:
    def word(part: str | c.Mention | c.Plural) -> str | int:
        if isinstance(part, c.Mention):
            return parameters.index(part.local) if part.local in parameters else f"<{part.name}>"
        return part if isinstance(part, str) else part.several

    return tuple(map(word, label))


def _wordings(ask: c.Ask) -> list[_Wording]:
    found: list[_Wording] = []
    for offer in ask.offers:
        locals = [parameter.local for parameter in offer.parameters]
        wording = _Wording(offer.action, _words(offer.label, locals), tuple(one.type.kind for one in offer.parameters))
        while wording in found:
            wording = wording._replace(ordinal=wording.ordinal + 1)
        found.append(wording)
    return found


def _drawing(draw: c.Draw) -> _Wording:
    return _Wording("draw", ("draw ", 0), (draw.type.kind,))


def _accepting(hook: Hook) -> _Wording:
    return _Wording("accept", _words(hook.offer or ()))


def _reacting(hook: Hook) -> _Wording:
    return _Wording("accept", (0, ": ", *_words(hook.offer or ())), (Kind.PIECE,))
