"""Lists what play could cover in a game, by the indices of routines and instructions that a `Watch` records."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from boardrules.effects import nodes as e
from boardrules.engine.core import code as c
from boardrules.engine.core.program import ANY_PHASE
from boardrules.engine.core.types import Kind
from boardrules.play.rulebook import Rulebook
from boardrules.rules.checker.checked_game import Phase
from boardrules.spans import Span

_PASSED_THROUGH = (c.Role.PHRASE, c.Role.INNER)


class Coverable:
    """The steps, values, branches, actions and hook meetings of one rulebook."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rules, self.program, self.model = rulebook.rules, rulebook.program(()), rulebook.model

    @cached_property
    def steps(self) -> dict[tuple[int, int], Span]:
        """The `Return` after a `stop` is left out, since a `stop` that works never gets there."""
        return {
            (index, pc): one.span
            for index, routine in enumerate(self.program.routines)
            for pc, one in enumerate(routine.code if index not in self._forbidding else ())
            if not (isinstance(one, c.Return) and isinstance(routine.code[pc - 1], c.Stop))
        }

    @cached_property
    def _forbidding(self) -> set[int | None]:
        """The routines that break `never` invariants, and so should not run."""
        return {self.program.hooks[one.hook].routine for one in self.model.invariants if one.hook is not None}

    @cached_property
    def standing(self) -> dict[int, Span]:
        """Modifiers and alternative costs, which have no routine."""
        return {index: hook.span for index, hook in enumerate(self.program.hooks) if hook.routine is None}

    @cached_property
    def functions(self) -> dict[int, Span]:
        """Named values, invariants and ranking keys, but for values that only serve to lay the game out."""
        model, program, formulas = self.model, self.program, self.rules.formulas
        judged = {*(one.holds for one in model.invariants), *(key.value for key in model.ranking)}
        named = {index for index, formula in enumerate(formulas) if formula.phrase}
        exprs = [expr for routine in program.routines for one in routine.code for expr in c.expressions(one)]
        exprs += [expr for hook in program.hooks for expr in (hook.test, hook.value) if expr]
        in_play = self._reached({*judged, *_used(exprs)})
        laid_out = self._reached(set(range(len(formulas))) - named - judged)
        # A map's zones and a tile's cell fields bring values that stand on their lines, and that nobody wrote.
        given = {index for index, formula in enumerate(formulas) if formula.phrase and formula.phrase.standard}
        return {index: formulas[index].span for index in (named | judged) - (laid_out - in_play) - given}

    def _reached(self, functions: set[int]) -> set[int]:
        waiting = list(functions)
        while waiting:
            new = set(_used([self.program.functions[waiting.pop()].body])) - functions
            functions |= new
            waiting += new
        return functions

    @cached_property
    def branches(self) -> dict[tuple[int, int, int], tuple[Span, bool]]:
        """By routine, and the positions that a test goes from and to."""
        tests, found = self._tests(), {}
        for index, routine in enumerate(self.program.routines):
            seen = set()
            for pc, one in enumerate(routine.code):
                if isinstance(one, c.Jump) and one.unless and one.span in tests and one.span not in seen:
                    seen.add(one.span)
                    found[index, pc, pc + 1], found[index, pc, one.target] = (one.span, True), (one.span, False)
        return found

    def _tests(self) -> set[Span]:
        """Every `if` and `pay`, but for those that only say when something is offered, and so always hold."""
        rules = self.rules
        texts = [*(one.body for one in rules.procedures), *(one.hook for one in rules.hooks)]
        texts += [phase.do for phase in self._phases() if phase.do]
        nodes = [node for text in texts for node in e.walk(text)]
        options = [node.body for node in nodes if isinstance(node, e.May)]
        options += [option for node in nodes if isinstance(node, e.Either) for option in node.options]
        if any(isinstance(node, e.Read) and node.phrase.standard and "usable" in node.phrase.name for node in nodes):
            options += [one.body for one in rules.procedures if one.role is c.Role.ABILITY]
        guards = {span for option in options for span in _guards(option)}
        return {node.span for node in nodes if isinstance(node, e.If | e.Pay)} - guards

    def _phases(self) -> list[Phase]:
        phases = [self.rules.root] if self.rules.root else []
        for phase in phases:
            phases += phase.phases
        return phases

    @cached_property
    def actions(self) -> dict[str, set[int]]:
        """The types of piece that each action takes. None are listed for one that takes any."""
        found: dict[str, set[int]] = defaultdict(set)
        for action in (action for phase in self._phases() for action in phase.actions):
            for name, _ in action.parameters:
                if name.type.kind is Kind.PIECE:
                    found[action.phrase.name] |= name.type.members
        return dict(found)

    @cached_property
    def meetings(self) -> list[tuple[int, int]]:
        """Each hook with each routine whose text can set off its event, whatever its conditions."""
        hooks = defaultdict(list)
        for index, hook in enumerate(self.program.hooks):
            if hook.routine is not None and hook.routine not in self._forbidding:
                hooks[hook.event].append(index)
        return [
            (hook, source)
            for source, routine in enumerate(self.program.routines)
            if routine.role not in _PASSED_THROUGH
            for event in self.events(source)
            for hook in hooks.get(event, ())
            if self.program.hooks[hook].routine != source
        ]

    def events(self, source: int) -> list[str]:
        """The events that a routine's own text can set off."""
        routines, reached = self.program.routines, [source]
        for index in reached:
            for one in routines[index].code:
                called = [one.routine] if isinstance(one, c.Call) else []
                if isinstance(one, c.Pay):
                    called = [self.program.subtract, *(currency.routine for currency in self.model.currencies)]
                reached += [
                    inner for inner in called if inner not in reached and routines[inner].role in _PASSED_THROUGH
                ]
        events = {routines[index].event for index in reached}
        return sorted({*filter(None, events), *[ANY_PHASE] * (routines[source].role is c.Role.PHASE)})

    @cached_property
    def labels(self) -> list[str]:
        """What to call each routine."""
        model, routines = self.model, self.program.routines
        labels = [f"the {one.role.value} `{one.name}`" if one.event else f"`{one.name}`" for one in routines]
        slots = [slot for zone in model.zones for slot in zone.slots]
        holders = [(one.name, one.clauses) for one in model.designs] + [(one.name, one.clauses) for one in slots]
        for name, clauses in holders:
            for clause in (model.clauses[index] for index in clauses):
                labels[clause.routine] = f"{name}'s `{model.abilities[clause.ability]}`"
        for design in model.designs:
            for hook in (self.program.hooks[index] for index in design.hooks):
                if hook.routine is not None:
                    labels[hook.routine] = f"{design.name}'s `{hook.header}`"
        return ["a turn" if one.role is c.Role.TURN else label for one, label in zip(routines, labels, strict=True)]


def _used(exprs: Iterable[c.Expr]) -> Iterator[int]:
    return (part.function for expr in exprs for part in c.subexpressions(expr) if isinstance(part, c.Use))


def _guards(option: e.Effect) -> Iterator[Span]:
    match first := next(iter(e.steps(option)), None):
        case e.Labelled():
            yield from _guards(first.body)
        case e.If(otherwise=None) if first is option:
            yield first.span
            yield from _guards(first.body)
        case e.Pay(otherwise=None):
            yield first.span
