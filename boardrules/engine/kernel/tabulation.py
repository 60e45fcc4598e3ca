"""Fills the runtime's constant tables from a program and its layout."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from boardrules.engine.core import code as c
from boardrules.engine.core import program as p
from boardrules.engine.core.model import CONTROLLER, ELIMINATED, NEXT_TURNS, OWNER, Holding
from boardrules.engine.core.types import NOTHING, Datum, Kind, Numbers
from boardrules.engine.interpreter.chance import digest
from boardrules.engine.interpreter.operations.geometry import lines_through
from boardrules.engine.interpreter.resampling import possible_values
from boardrules.engine.kernel.generator import formulas, resampling
from boardrules.engine.kernel.generator.choices import move_kind
from boardrules.engine.kernel.generator.routines import routine_function
from boardrules.engine.kernel.generator.source import Unit
from boardrules.engine.kernel.runtime import tables as t
from boardrules.engine.kernel.runtime.modifiers import ADJUSTMENTS
from boardrules.engine.kernel.subset import LEAST, MOST, Row, wrapped
from boardrules.engine.state.machine import sharing
from boardrules.engine.state.references import live_names

_STAGES, _ROLES, _MODES = list(c.Stage), list(c.Role), list(c.Asking)
_WHOSE = {"anyone": t.ANYONE, "own": t.OWN, "opponents": t.OPPONENTS}


def row(index: int) -> Any:
    """Stands for a row that may not have been made yet."""
    return Row(index)


def _or_nothing(index: int | None) -> int:
    return NOTHING if index is None else index


def tabulate(unit: Unit) -> dict[type, Sequence[Row]]:
    program, layout, model = unit.program, unit.layout, unit.program.model
    for function in program.functions:
        unit.point(function.event if unit.analysis.is_modified(function) else None, c.Stage.MODIFY)
    for name in (*(die.name for die in model.dice), *(f"a random {one.type}" for one in _draws(unit))):
        unit.streams[name]
    for install in program.installs:
        unit.events[install.until and install.until.event]
    tables: dict[type, Sequence[Row]] = {
        t.Place: [_place(unit, index) for index in range(len(layout.places))],
        t.Cell: _cells(unit),
        t.Piece: [_piece(unit, index) for index in range(len(layout.start.design))],
        t.Design: _designs(unit),
        t.Clause: [_clause(unit, index) for index in range(len(model.clauses))],
        t.Hook: [_hook(unit, index) for index in range(len(program.hooks))],
        t.Routine: [_routine(unit, index) for index in range(len(program.routines))],
        t.Currency: [_currency(unit, index) for index in range(len(model.currencies))],
        t.Game: [_game(unit)],
    }
    tables[t.Point] = [_point(unit, index, *key) for key, index in unit.points.items()]
    tables[t.Stream] = [t.Stream(index, wrapped(digest(name))) for name, index in unit.streams.items()]
    return tables


def _draws(unit: Unit) -> list[c.Draw]:
    return [one for one in unit.analysis.instructions if isinstance(one, c.Draw)]


def _place(unit: Unit, index: int) -> t.Place:
    spot = unit.layout.places[index]
    zone = unit.program.model.zones[spot.zone]
    has_lines = spot.slot and "line" in unit.analysis.operations
    lines = lines_through(spot, unit.layout.places[spot.whole], zone.lattice) if has_lines else []
    return t.Place(
        index,
        zone=spot.zone,
        carrier=spot.holder if spot.holding is Holding.PIECE else NOTHING,
        seat=spot.seat,
        watchers=spot.watchers,
        whole=spot.whole,
        capacity=min(spot.capacity, MOST),
        ordered=spot.ordered,
        is_slot=spot.slot is not None,
        has_slots=bool(spot.columns),
        row_or_grid=unit.rows_and_grids.get(spot.whole, NOTHING),
        bit=wrapped(1 << unit.wholes[spot.whole] % 64),
        slots=spot.slots,
        neighbours=spot.neighbours,
        lines=tuple(tuple(map(tuple, sides)) for sides in lines),
        holds=tuple(sorted(zone.holds)),
        stream=unit.streams[spot.stream],
        is_bag=zone.kind == "bag",
        is_area=zone.kind == "area",
        shuffled=zone.kind in ("deck", "bag"),
        seen_by_others=zone.seen_by == "others",
        refills_at_once=zone.refill_at_once,
    )


def _cells(unit: Unit) -> list[t.Cell]:
    layout, stores, found = unit.layout, unit.program.model.stores, []
    variables, possible = set(layout.piece_variables), cache(lambda store: tuple(possible_values(unit.machine, store)))
    for index, cell in enumerate(layout.cells):
        (low, high, supply), store = layout.bounds[cell.store], stores[cell.store]
        secret = cell.watchers != layout.everyone and not store.counts
        found.append(
            t.Cell(
                index,
                store=cell.store,
                symbol=cell.symbol,
                watchers=cell.watchers,
                piece=cell.holder if cell.holding is Holding.PIECE and cell.store > CONTROLLER else NOTHING,
                start=layout.start.cells[index],
                low=max(low, LEAST),
                high=min(high, MOST),
                supply=supply or 0,
                sharing=() if supply is None else tuple(range(len(layout.cells))[sharing(unit.machine, index)]),
                kept_in=tuple(sorted(store.kept_in)),
                names_piece=index in variables,
                counts=store.counts,
                possible=possible(cell.store) if secret else (),
            )
        )
    return found


def _piece(unit: Unit, index: int) -> t.Piece:
    layout, key = unit.layout, (Holding.PIECE, index)
    return t.Piece(
        index,
        cells=tuple(layout.held_cells.get(key, ())),
        places=tuple(layout.held_places.get(key, ())),
        marked=index in layout.marked_pieces,
        owner_cell=layout.cell_of.get((OWNER, *key), NOTHING),
        control_cell=layout.owner_cells.get(index, (NOTHING, NOTHING))[1],
    )


def _designs(unit: Unit) -> list[t.Design]:
    program, homes = unit.program, defaultdict[int, set[int]](set)
    for design, home in zip(unit.layout.start.design, unit.layout.homes, strict=True):
        homes[design].add(home)
    return [
        t.Design(
            index,
            type=design.type,
            back=design.back,
            back_field=_or_nothing(program.model.piece_types[design.type].back_field),
            hides_type=design.back in program.mixed_backs,
            clauses=design.clauses,
            hooks=tuple(map(row, design.hooks)),
            active_zones=tuple(sorted(program.active_zones[index])),
            homes=tuple(sorted(homes[index])),
        )
        for index, design in enumerate(program.model.designs)
    ]


def _formula(unit: Unit, index: int | None, noting: bool = True, has_argument: bool = False) -> Any:
    return None if index is None else formulas.formula(unit, index, noting, has_argument)


def _clause(unit: Unit, index: int) -> t.Clause:
    clause = unit.program.model.clauses[index]
    return t.Clause(index, clause.ability, clause.routine, _formula(unit, clause.usable), clause.of_slot)


def _currency(unit: Unit, index: int) -> t.Currency:
    currency = unit.program.model.currencies[index]
    has_argument, point = currency.argument is not None, row(unit.point(currency.event, c.Stage.PAYING))
    return t.Currency(index, point, _formula(unit, currency.source, True, has_argument), currency.routine, has_argument)


def _hook(unit: Unit, index: int) -> t.Hook:
    hook = unit.program.hooks[index]
    types = [type for _, type in hook.captures]
    test: Any = formulas.hook_value(unit, f"test_{index}", hook.test)
    value: Any = formulas.hook_value(unit, f"value_{index}", hook.value)
    return t.Hook(
        index,
        point=row(unit.point(hook.event, hook.stage)),
        whose=_WHOSE[hook.whose],
        test=test,
        value=value,
        size=hook.size,
        routine=_or_nothing(hook.routine),
        replaces=hook.routine is not None and unit.program.routines[hook.routine].role is c.Role.REPLACEMENT,
        adjustment=ADJUSTMENTS.index(hook.adjustment or "set to"),
        within=unit.events[hook.within],
        within_size=hook.within_size,
        once=unit.events[hook.once],
        zones=tuple(sorted(hook.zones)),
        optional=bool(hook.offer),
        references=tuple(
            t.Reference(_or_nothing(one.capture), _or_nothing(one.design), one.handled) for one in hook.references
        ),
        named_captures=tuple(at for at, type in enumerate(types) if type.kind is Kind.PIECE),
        listed_captures=tuple(
            at for at, type in enumerate(types) if type.kind is Kind.LIST and type.inner.kind is Kind.PIECE
        ),
        this_is_piece=hook.this is not None and hook.this.kind is Kind.PIECE,
        wins=hook.wins,
    )


def _point(unit: Unit, index: int, event: str, stage: c.Stage) -> t.Point:
    program, key = unit.program, (event, stage)
    optional, by_design = program.optional_hooks.get(key, {}), program.design_hooks.get(key, {})
    return t.Point(
        index,
        event=unit.events[event],
        stage=_STAGES.index(stage),
        heard=event in program.heard,
        from_hiding=event in program.heard_from_hiding,
        rules=tuple(map(row, program.rule_hooks.get(key, ()))),
        on_designs=bool(by_design),
        by_design=tuple(
            tuple(map(row, by_design.get(one, ()))) for one in range(len(program.model.designs)) if by_design
        ),
        lasting=key in program.lasting_hooks,
        optional=tuple((zone, back, tuple(map(row, hooks))) for (zone, back), hooks in optional.items()),
    )


def _instruction(routine: c.Routine, pc: int) -> t.Instruction:
    match instruction := routine.code[pc]:
        case c.Call() | c.Run():
            into = instruction.into if isinstance(instruction, c.Call) else None
            found = t.Instruction(t.CALL, into=_or_nothing(into))
        case c.Ask():
            offers = tuple(
                t.Offer(
                    offer.target,
                    tuple(t.Parameter(one.local, move_kind(one.type)) for one in offer.parameters),
                    offer.secret,
                )
                for offer in instruction.offers
            )
            found = t.Instruction(t.ASK, mode=_MODES.index(instruction.mode), offers=offers)
        case c.Hear():
            found = t.Instruction(t.HEAR, mode=_STAGES.index(instruction.stage))
        case c.Pay():
            found = t.Instruction(t.PAY, failed=instruction.failed)
        case _:
            found = t.Instruction(t.OTHER)
    return found._replace(secret=True) if pc in routine.secret else found


def _live_names(routine: c.Routine) -> tuple[Numbers, ...]:
    live = (live_names(routine, pc) for pc in range(len(routine.code)))
    return tuple(tuple(local for local in routine.references if bits >> local & 1) for bits in live)


def _routine(unit: Unit, index: int) -> t.Routine:
    routine, analysis = unit.program.routines[index], unit.analysis
    mentions, heard = [part for part in routine.label if isinstance(part, c.Mention)], analysis.is_heard(routine)
    pauses = analysis.reached.get(index)
    written: list[Any] = [
        None if pauses is None else routine_function(unit, index),
        *(
            make(unit, index) if pauses else None
            for make in (resampling.sealed_options, resampling.mark_picks, resampling.redraw)
        ),
    ]
    return t.Routine(
        index,
        run=written[0],
        role=_ROLES.index(routine.role),
        size=routine.size,
        code=tuple(_instruction(routine, pc) for pc in range(len(routine.code))),
        event=unit.events[routine.event],
        heard=heard,
        awaited=routine.event in unit.program.heard,
        points=tuple(row(unit.point(routine.event, stage)) for stage in _STAGES[:3] if heard),
        mentions=len(mentions),
        piece_mentions=tuple(one.local for one in mentions if one.type.kind is Kind.PIECE),
        amount=_or_nothing(routine.amount),
        phase=_or_nothing(routine.phase),
        pieces=routine.pieces,
        references=routine.references,
        live_names=_live_names(routine),
        as_blocks=tuple((block.start, block.stop) for block in routine.as_blocks),
        has_secrets=bool(routine.secret),
        options=written[1],
        mark_picks=written[2],
        redraw=written[3],
    )


def _own_cells(unit: Unit) -> Datum:
    layout = unit.layout

    def by_seat(store: int, symbol: int) -> Numbers:
        keys = [(store, Holding.PLAYER, *([] if symbol == NOTHING else [symbol]), seat) for seat in range(layout.seats)]
        return tuple(layout.cell_of[key] for key in keys) if keys[0] in layout.cell_of else ()

    return tuple(
        tuple(by_seat(index, symbol) for symbol in range(NOTHING, max(store.symbols, default=NOTHING) + 1))
        for index, store in enumerate(unit.program.model.stores)
    )


def features(unit: Unit) -> dict[str, bool]:
    """What the rules can lead to."""
    program, layout, changes, instructions = (
        unit.program,
        unit.layout,
        unit.analysis.changes,
        unit.analysis.instructions,
    )
    routines = [program.routines[index] for index in unit.analysis.reached]
    limits = any(hook.once for hook in program.hooks)
    names = any(any(one.live_pieces) for one in routines if not one.standard)
    return {
        "can_eliminate": "eliminate" in changes,
        "has_batches": "begin batch" in changes,
        "has_draws": any(isinstance(one, c.Draw) for one in instructions),
        "has_hints": bool({"tell", "announce"} & changes),
        "has_invariants": any(one.phase is None and not one.never for one in program.model.invariants),
        "has_known_sets": any(place.ordered and place.watchers != layout.everyone for place in layout.places),
        "has_lasting_hooks": bool(program.installs),
        "has_limits": limits,
        "has_overlays": bool(layout.overlaid),
        "has_payments": any(isinstance(one, c.Pay) for one in instructions),
        "has_piece_hooks": bool(program.design_hooks),
        "has_sealed_choices": any(isinstance(one, c.Ask) and one.mode is c.Asking.SEAL for one in instructions),
        "has_secret_texts": any(one.secret for one in routines),
        "has_stage_hooks": any(hook.routine is not None for hook in program.hooks),
        "has_tiles": bool(layout.tiles),
        "has_tracking": bool(layout.piece_variables or program.installs) or limits or names,
        "hides_types": bool(program.mixed_backs),
    }


def _game(unit: Unit) -> t.Game:
    program, layout, model = unit.program, unit.layout, unit.program.model
    first_cell = [cells[0] if cells else NOTHING for cells in layout.store_cells]
    asks_outcome = "outcome" in unit.analysis.operations
    check_invariants: Any = formulas.invariants(unit)
    return t.Game(
        0,
        players=layout.players,
        seats=layout.seats,
        public=layout.public,
        everyone=layout.everyone,
        clockwise=tuple(layout.clockwise),
        eliminated_cells=tuple(layout.store_cells[ELIMINATED]),
        next_turns_cell=first_cell[NEXT_TURNS],
        piece_variables=tuple(layout.piece_variables),
        secret_cells=tuple(index for index, cell in enumerate(layout.cells) if cell.watchers != layout.everyone),
        own_cells=_own_cells(unit),
        unordered=tuple(index for index in sorted(layout.unordered) if not layout.places[index].slot),
        rotations=tuple(
            t.Rotation(first_cell[one.order], first_cell[one.position], first_cell[one.turn])
            for one in program.rotations
        ),
        root=program.root,
        subtract=program.subtract,
        steps_per_move=min(model.steps_per_move, MOST),
        moves_per_game=min(model.moves_per_game, MOST),
        turn_event=unit.events[p.TURN],
        phase_event=unit.events[p.ANY_PHASE],
        between_turns=unit.events[p.BETWEEN_TURNS],
        elimination_event=unit.events[p.ELIMINATE],
        settling=row(unit.point(p.SETTLING, c.Stage.AFTER)),
        paying_counter=row(unit.point(p.PAYING_COUNTER, c.Stage.PAYING)),
        chosen_order=program.chosen_order,
        ranking=tuple(
            t.RankingKey(_formula(unit, key.value, asks_outcome), 1 if key.high else -1) for key in model.ranking
        ),
        score=_formula(unit, model.score, noting=False),
        evaluation=_formula(unit, model.evaluation, noting=False),
        plays_for_score=model.payoff == "score" and model.score is not None,
        has_teams=model.teams is not None,
        team_key=_formula(unit, model.teams.key if model.teams else None),
        may_play_alone=model.teams is not None and model.teams.may_be_nothing,
        check_invariants=check_invariants,
        resampling_digest=wrapped(digest("resampling")),
        **features(unit),
    )
