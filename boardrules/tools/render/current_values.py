"""Values as they are now, with their modifiers. One that the observer could not work out is not given."""

from collections.abc import Iterator, Mapping

from attrs import Factory, frozen

from boardrules import RuleError, State
from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Primitive
from boardrules.engine.core.types import NOTHING, Datum, Kind
from boardrules.engine.describe.naming import Namer
from boardrules.engine.describe.views import ViewBuilder
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.internals import executor_of, in_force, rulebook_of
from boardrules.json_data import Json
from boardrules.play.executors import faults
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.wording import phases_in
from boardrules.rules.parser.printed import TEXT
from boardrules.views import ViewPath

RULE_TEXT = "card text"
"""Stands for a field's name in a change that switches off a piece's text."""


@frozen
class Change:
    """A value that stands for a printed field, as `price of <act>: fee of act` does, and now differs from it."""

    field: str
    value: Json


@frozen
class CurrentValues:
    changes: Mapping[ViewPath, tuple[Change, ...]] = Factory(dict)
    """By the path of a piece."""
    numbers: Mapping[int, Mapping[str, int]] = Factory(dict)
    """For each seat, those that the game's `appearance` gives a `value`."""
    borders: Mapping[str, Mapping[int, tuple[str, ...]]] = Factory(dict)
    """For a grid that is given a `border`, the names of each seat's slots."""
    lasting: tuple[str, ...] = ()
    """A sentence for each lasting hook."""


def current_values(state: State, observer: int) -> CurrentValues:
    """The observer after the last seat is the public, who are shown the prices of the seat that decides."""
    machine, rules = executor_of(state).machine(interpreted=True), rulebook_of(state.game).rules
    seat = observer if observer < machine.layout.seats else max(state.player or 0, 0)
    # If a hidden piece could modify a value, even showing that none does would tell a secret.
    heard = {*machine.program.heard} - {*machine.program.heard_from_hiding}
    modified = [one for one in _field_values(rules) if machine.program.functions[one[0]].event in heard]
    builder, namer = ViewBuilder(machine, observer), Namer(machine, observer)
    if modified:
        builder.view(None)
    changes: dict[ViewPath, tuple[Change, ...]] = {}
    on_sale = {function: _zones_priced_by(rules, function) for function, _ in modified}
    for piece, seen in builder.pieces.items():
        for function, field in modified if seen.name else ():
            types = rules.formulas[function].parameters[0].type.members
            if types and machine.design(piece).type not in types:
                continue
            if _is_free_and_not_on_sale(machine, piece, field, on_sale[function]):
                continue
            now = _known(machine, observer, function, seat, piece)
            if now is not None and (change := _change(machine, namer, piece, field, now)):
                changes[seen.path] = (*changes.get(seen.path, ()), change)
    numbers = {one: dict(_numbers(machine, observer, one)) for one in range(machine.layout.seats)}
    borders = {name: dict(_border(machine, observer, function)) for name, function in machine.model.borders.items()}
    return CurrentValues(changes, numbers, borders, in_force(state, observer))


def _zones_priced_by(rules: Rules, function: int) -> frozenset[int]:
    """The zones that actions choose from when a value is in their cost. There are none if that cannot be told."""
    zones = set[int]()
    for action in (action for phase in phases_in(rules.root) for action in phase.actions) if rules.root else ():
        if action.cost and function in _values_used(action.cost):
            sources = [source for name, source in action.parameters if name.type.kind is Kind.PIECE]
            typed = (node.type for source in sources for node in e.walk(source) if isinstance(node, e.Read))
            named = [type.members for type in typed if type.kind is Kind.ZONE]
            if not (named and all(named)) or any(map(_values_used, sources)):
                return frozenset()
            zones.update(*named)
    return frozenset(zones)


def _values_used(value: e.Value) -> set[int]:
    phrases = (node.phrase for node in e.walk(value) if isinstance(node, e.Read) and not node.phrase.standard)
    return {phrase.meaning.index for phrase in phrases if isinstance(phrase.meaning, Defined)}


def _is_free_and_not_on_sale(machine: Interpreter, piece: int, field: int, zones: frozenset[int]) -> bool:
    """A price on such a piece would be taken for the cost of playing it."""
    if not zones or field == TEXT or machine.layout.fields[field][machine.position.design[piece]]:
        return False
    return machine.layout.places[machine.position.where[piece]].zone not in zones


def _change(machine: Interpreter, namer: Namer, piece: int, field: int, now: Datum) -> Change | None:
    if field == TEXT:
        return None if now or not machine.design(piece).text else Change(RULE_TEXT, "off")
    about, printed = machine.model.fields[field], machine.layout.fields[field][machine.position.design[piece]]
    return None if now == printed else Change(about.name, namer.data(now, about.type))


def _border(machine: Interpreter, observer: int, function: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    for seat in range(machine.layout.seats):
        slots = _known(machine, observer, function, seat) or ()
        yield seat, tuple(machine.layout.places[slot].label for slot in slots if slot != NOTHING)


def _numbers(machine: Interpreter, observer: int, seat: int) -> Iterator[tuple[str, int]]:
    for name, function in machine.model.shown_values.items():
        if (value := _known(machine, observer, function, seat)) is not None:
            yield name, int(value)


def _field_values(rules: Rules) -> Iterator[tuple[int, int]]:
    """The function and the field of each modified field, and of each value that is just a field."""
    for field, index in (rules.vocabulary.printed_formulas or {}).items():
        yield index, field
    for index, formula in enumerate(rules.formulas):
        phrase, parameters = formula.phrase, formula.parameters
        if phrase and not phrase.standard and [one.type.kind for one in parameters] == [Kind.PIECE]:
            match formula.body:
                case e.Read(phrase=read, args=(e.Name(),)) if (
                    isinstance(read.meaning, Primitive) and read.meaning.name == "piece field"
                ):
                    yield index, read.meaning.constants[0]


def _known(machine: Interpreter, observer: int, function: int, seat: int, *args: Datum) -> Datum | None:
    """A fault is left for play to report, since whether there is one may be a secret."""
    machine.hidden_from = 0
    try:
        with faults(machine):
            value = machine.work_out(machine.program.functions[function], seat, args)
    except RuleError:
        return None
    return None if machine.hidden_from >> observer & 1 else value
