"""What `observation.py` gathers, gathered as the kernel plays. All but the last part is in the kernel's subset."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from attrs import define, evolve, frozen

from boardrules.balance.observation import Activity, in_reach, is_on_piece, on_show
from boardrules.balance.sources import CARD, END, RULE, RULES, SLOT, START, Cause, source_names, subject_of
from boardrules.bots.kernel_world import chosen
from boardrules.engine.core import code as c
from boardrules.engine.core.code import SEAT, THIS
from boardrules.engine.core.types import COUNTER_CURRENCY, NOTHING, Datum, Kind, Numbers
from boardrules.engine.kernel.building import Job
from boardrules.engine.kernel.generator.source import Unit
from boardrules.engine.kernel.kernel import Kernel
from boardrules.engine.kernel.runtime import playing
from boardrules.engine.kernel.runtime.hooks import Queued
from boardrules.engine.kernel.runtime.lists import kept
from boardrules.engine.kernel.runtime.payments import Payment
from boardrules.engine.kernel.runtime.probes import Probes
from boardrules.engine.kernel.runtime.results import Ranking, ranking
from boardrules.engine.kernel.runtime.state import (
    PASS,
    Frame,
    acting_seat,
    beginning,
    contents,
    controller,
    machine,
    position,
    restore,
    top_frame,
)
from boardrules.engine.kernel.runtime.tables import (
    ABILITY,
    ASK,
    HEAR,
    IN_EFFECT,
    PHASE,
    SEAL,
    TURN,
    designs,
    game,
    places,
)
from boardrules.engine.kernel.subset import Row, finished, mark, release, static, table
from boardrules.engine.state.machine import Fault
from boardrules.internals import rulebook_of
from boardrules.simulation.kernel_games import Played, Series
from boardrules.simulation.plans import Plan

_AVAILABLE, _LAID, _USED, _NAMED, _PICKED = (1 << bit for bit in range(5))


@frozen(eq=False)
class _RoutineFacts(Row):
    on_piece: bool
    is_rule: bool
    subject: int
    mentions: tuple[tuple[Numbers, ...], ...]
    """By instruction and offer, the locals that a move names as pieces."""


@frozen(eq=False)
class _PlaceFacts(Row):
    on_show: bool


@frozen(eq=False)
class _SeatFacts(Row):
    reach: Numbers


class _Points(NamedTuple):
    seat: int
    cause: Cause
    amount: int


class _Observed(NamedTuple):
    played: Played
    cards: tuple[Numbers, ...]
    """For each seat, its five sets in the order of `Activity`."""
    points: tuple[_Points, ...]


@define(eq=False)
class _Record:
    is_on: bool
    """It is off while a bot thinks."""
    turn: int
    """How many turns and phases have begun."""
    marks: list[int]
    """By seat and design."""
    picked_in: list[int]
    """By seat and piece, the last turn in which a move named it."""
    sealed: list[bool]
    """By seat and piece, whether a sealed move has named it since it was last laid."""
    scores: list[int]
    points: list[_Points]


_routines, _places, _seats, _record = table(_RoutineFacts), table(_PlaceFacts), table(_SeatFacts), static(_Record)


def _at(seat: int, piece: int) -> int:
    return seat * len(designs) + position.design[piece]


def _of_piece(seat: int, piece: int) -> int:
    return seat * len(position.design) + piece


def _pieces(frame: Frame, key: Datum) -> Numbers:
    instruction = frame.routine.code[frame.pc]
    if key == PASS:
        return ()
    if instruction.kind == ASK:
        named = _routines[frame.routine.index].mentions[frame.pc][key[0]]
        return tuple(_value_at_ask(frame, key, local) for local in named)
    if instruction.kind == HEAR:
        accepted: Queued = key
        return (accepted.listener.piece if accepted.listener else NOTHING,)
    before: Payment = frame.work
    after: Payment = key
    return tuple(one.argument for one in after.plan[len(before.plan) :] if one.currency != COUNTER_CURRENCY)


def _value_at_ask(frame: Frame, key: Numbers, local: int) -> int:
    for at, parameter in enumerate(frame.routine.code[frame.pc].offers[key[0]].parameters, 1):
        if parameter.local == local:
            return key[at]
    return int(frame.values[local])


def _decided(index: int) -> None:
    used, seat, frame = mark(), position.player, top_frame()
    for place in _seats[seat].reach:
        for piece in contents(place):
            _record.marks[_at(seat, piece)] |= _AVAILABLE
    for key in position.keys:
        for piece in _pieces(frame, key):
            if piece != NOTHING:
                _record.marks[_at(seat, piece)] |= _AVAILABLE
    instruction = frame.routine.code[frame.pc]
    mode = instruction.mode if instruction.kind == ASK else IN_EFFECT
    for piece in _pieces(frame, position.keys[index]):
        if piece != NOTHING:
            _record.marks[_at(seat, piece)] |= _PICKED | _NAMED * (mode != IN_EFFECT)
            if mode == SEAL:
                _record.sealed[_of_piece(seat, piece)] = True
            else:
                _record.picked_in[_of_piece(seat, piece)] = _record.turn
    release(used)


def _entered(frame: Frame) -> None:
    if not _record.is_on:
        return
    if frame.routine.role in (PHASE, TURN):
        _record.turn += 1
    elif _routines[frame.routine.index].on_piece:
        _ran(frame.values[THIS], frame.values[SEAT])


def _ran(piece: int, seat: int) -> None:
    if piece == NOTHING or not 0 <= seat < game.players:
        return
    owner = controller(piece)
    unclaimed = owner == NOTHING and not any(_record.marks[_at(one, piece)] & _LAID for one in range(game.players))
    if owner == seat or unclaimed or _record.picked_in[_of_piece(seat, piece)] == _record.turn:
        _record.marks[_at(seat, piece)] |= _USED


def _changed(piece: int) -> None:
    if not _record.is_on:
        return
    if piece != NOTHING and _places[position.where[piece]].on_show:
        seat, actor = places[position.where[piece]].seat, acting_seat()
        if 0 <= actor < game.players:
            at = _of_piece(actor, piece)
            if _record.picked_in[at] == _record.turn or _record.sealed[at]:
                seat = actor
            _record.sealed[at] = False
        if 0 <= seat < game.players:
            _record.marks[_at(seat, piece)] |= _LAID
    _credit(_running_cause() if piece == NOTHING else Cause(CARD, position.design[piece]))


def _running_cause() -> Cause:
    for depth in reversed(range(position.depth)):
        frame = position.frames[depth]
        facts = _routines[frame.routine.index]
        if facts.on_piece and frame.values[THIS] != NOTHING:
            return Cause(CARD, position.design[frame.values[THIS]])
        if frame.routine.role == ABILITY:
            return Cause(SLOT, frame.values[THIS])
        if facts.is_rule:
            return Cause(RULE, facts.index, NOTHING if facts.subject == NOTHING else frame.values[facts.subject])
    return Cause(START)


def _credit(cause: Cause) -> None:
    hidden_from, evaluations = machine.hidden_from, machine.evaluations
    for seat in range(game.players):
        score = _score(seat)
        if score != _record.scores[seat]:
            _record.points.append(_Points(seat, cause, score - _record.scores[seat]))
            _record.scores[seat] = score
    machine.hidden_from, machine.evaluations = hidden_from, evaluations


def _score(seat: int) -> int:
    if game.score is None:
        return 0
    machine.evaluations = 0
    try:
        return int(game.score(seat, NOTHING, 0))
    except Fault:
        machine.working_out = ()
        return _record.scores[seat]


def _play(series: Series, number: int, moves: list[int]) -> Ranking | None:
    playing.configure(True, game.steps_per_move)
    seats = [series.bots[(series.rotation + number + seat) % len(series.bots)] for seat in range(game.players)]
    try:
        restore(beginning.position)
        _credit(Cause(START))
        _record.is_on = True
        playing.start(series.digests[number] if game.has_draws else 0)
        while position.player != NOTHING:
            _record.is_on = False
            index = chosen(seats[position.player], series.seed + number, position.moves)
            _record.is_on = True
            moves.append(index)
            _decided(index)
            playing.play(index)
        _credit(Cause(END))
        return ranking()
    except Fault:
        return None


def observe_games(series: Series) -> list[_Observed]:
    found = [_Observed(Played((), None), (), ())] * series.games
    for number in range(series.games):
        used, count = mark(), len(designs)
        _record.marks, held = [0] * (game.players * count), game.players * len(position.design)
        _record.picked_in, _record.sealed = [0] * held, [False] * held
        _record.scores, _record.points, _record.turn = [0] * game.players, [], 1
        moves: list[int] = []
        ending = _play(series, number, moves)
        cards = tuple(
            tuple(design for design in range(count) if _record.marks[seat * count + design] & flag)
            for seat in range(game.players)
            for flag in (_AVAILABLE, _LAID, _USED, _NAMED, _PICKED)
        )
        whole: Datum = _Observed(Played(finished(moves), ending), cards, finished(_record.points))
        found[number] = kept(whole, used)
    return found


def _mentions(instruction: c.Instruction) -> tuple[Numbers, ...]:
    labels = (offer.label for offer in instruction.offers) if isinstance(instruction, c.Ask) else ()
    return tuple(
        tuple(part.local for part in label if isinstance(part, c.Mention) and part.type.kind is Kind.PIECE)
        for label in labels
    )


def _routine_facts(unit: Unit) -> Sequence[_RoutineFacts]:
    return [
        _RoutineFacts(
            index,
            on_piece=is_on_piece(routine),
            is_rule=routine.role in RULES,
            subject=subject.local if (subject := subject_of(routine)) else NOTHING,
            mentions=tuple(map(_mentions, routine.code)),
        )
        for index, routine in enumerate(unit.program.routines)
    ]


def _place_facts(unit: Unit) -> Sequence[_PlaceFacts]:
    return [_PlaceFacts(at, on_show(unit.program.model, unit.layout, at)) for at in range(len(unit.layout.places))]


def _seat_facts(unit: Unit) -> Sequence[_SeatFacts]:
    return [_SeatFacts(seat, in_reach(unit.program.model, unit.layout, seat)) for seat in range(unit.layout.players)]


@cache
def _probed(job: Job) -> Job:
    tables = {_RoutineFacts: _routine_facts, _PlaceFacts: _place_facts, _SeatFacts: _seat_facts}
    probes = Probes(0, entered=_entered, changed=_changed)
    return evolve(job, entries=[observe_games], tables={**job.tables, **tables}, probes=probes)


class ActivityObserver:
    """`observe`, as a `KernelObserver`."""

    def job(self, plain: Job) -> Job:
        return _probed(plain)

    def play(self, kernel: Kernel, plan: Plan, series: Series) -> list[tuple[Played, object]]:
        names, found = source_names(rulebook_of(plan.game), plan.players), list[tuple[Played, object]]()
        for played, cards, points in kernel.call(observe_games, series):
            sets = map(set, cards)
            seats = [Activity(*five) for five in zip(sets, sets, sets, sets, sets, strict=True)]
            for seat, cause, amount in points:
                seats[seat].points[names[cause]] += amount
            found.append((played, seats))
        return found
