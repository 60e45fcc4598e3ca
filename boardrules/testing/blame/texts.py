"""The parts of a game's rules that can be blamed, by the routines and expressions that they were lowered to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, TypeAlias

from attrs import evolve, field, frozen

from boardrules.engine.core import code as c
from boardrules.play.rulebook import Rulebook
from boardrules.rules.checker.checked_game import Action, Phase
from boardrules.spans import NOWHERE, Span
from boardrules.testing.coverage.coverable import Coverable

TextKind: TypeAlias = Literal["piece", "ability", "hook", "rule", "action", "condition", "phrase", "value", "phase"]
Stack: TypeAlias = tuple[tuple[int, int], ...]
"""The routine and the instruction of each frame, outermost first."""


@frozen
class RuleText:
    """One ability, hook, action, condition or the like. A `hook` is a piece's, and a `rule` is a hook of a file."""

    kind: TextKind
    label: str
    span: Span = field(eq=False)
    """Its start, or the line that it had reached."""
    routine: int | None = None
    hook: int | None = None
    design: int | None = None
    expression: int | None = None
    """The identity of a condition's expression."""
    action: str | None = None
    """For an action or a condition, the action's name."""
    key: str | None = None
    """For a condition: `choose`, `if` or `cost`."""


class RuleTexts:
    """An index of one game's texts."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook, self.program, self.model = rulebook, rulebook.program(()), rulebook.model
        self._phases = [rulebook.rules.root] if rulebook.rules.root else list[Phase]()
        for phase in self._phases:
            self._phases += phase.phases
        self.hooks = list(self._hooks())
        self.routines = dict(self._routines())
        self.expressions = {id(expr): text for expr, text in self._expressions() if expr}
        """By the identity of each expression that is a text of its own."""
        calls = {(one.routine, at) for at, one in self._instructions() if isinstance(one, c.Call)}
        self._callers = Counter(routine for routine, _ in calls)

    def layer(self, text: RuleText) -> int:
        """0 for the game's own files, and then 1 and more for each expansion."""
        folders = [layer.folder for layer in self.rulebook.sources.layers]
        return next((at for at, folder in enumerate(folders) if text.span.file.split("/")[0] == folder), 0)

    def is_shared(self, text: RuleText) -> bool:
        """Whether it is a phrase that several texts use."""
        return text.kind == "phrase" and self._callers[text.routine or 0] > 1

    def source(self, span: Span) -> str:
        """A line of a file as it is written."""
        lines = self.rulebook.sources.files.get(span.file, "").split("\n")
        return span.within[0] if span.within else "".join(lines[span.line - 1 : span.line]).strip()

    def of_design(self, design: int) -> RuleText:
        return RuleText("piece", self.model.designs[design].name, self.model.designs[design].span, design=design)

    def at_header(self, text: RuleText) -> RuleText:
        """A hook at the line that says when it applies."""
        return text if text.hook is None else self.hooks[text.hook]

    def at_body(self, text: RuleText) -> RuleText:
        """An action at the first line of what it does."""
        return evolve(text, span=self.program.routines[text.routine or 0].code[c.BODY].span) if text.action else text

    def running(self, stack: Stack) -> list[RuleText]:
        """The texts in a stack, innermost first. A phase is one only while it carries out its own `do`."""
        found, inner = list[RuleText](), None
        for index, pc in reversed(stack):
            if text := self.routines.get(index):
                if text.kind != "phase" or inner not in ("phase", "action", "rule", "hook"):
                    found.append(evolve(text, span=self.program.routines[index].code[pc].span))
                inner = text.kind
        return list(dict.fromkeys(found))

    def endings(self, phases: Iterable[str]) -> list[RuleText]:
        """The `until` of each of some phases that has one, innermost first."""
        until = {phase.phrase.name: phase.until for phase in self._phases if phase.until}
        return [RuleText("phase", f"the `until` of `{one}`", until[one].span) for one in phases if one in until][::-1]

    def _instructions(self) -> Iterator[tuple[int, c.Instruction]]:
        return ((at, one) for at, routine in enumerate(self.program.routines) for one in routine.code)

    def _hooks(self) -> Iterator[RuleText]:
        owners = {hook: at for at, design in enumerate(self.model.designs) for hook in design.hooks}
        for index, hook in enumerate(self.program.hooks):
            design = owners.get(index)
            whose = "the rule" if design is None else f"{self.model.designs[design].name}'s"
            yield RuleText(
                "hook" if hook.this else "rule", f"{whose} `{hook.header}`", hook.span, hook.routine, index, design
            )

    def _routines(self) -> Iterator[tuple[int, RuleText]]:
        model, labels = self.model, Coverable(self.rulebook).labels
        hooks = {text.routine: text for text in self.hooks}
        checks = {self.program.hooks[one.hook].routine for one in model.invariants if one.hook is not None}
        owners = {model.clauses[one].routine: at for at, design in enumerate(model.designs) for one in design.clauses}
        phases = {phase.phrase.span: phase.phrase.name for phase in self._phases}
        for index, routine in enumerate(self.program.routines):
            if routine.standard or index in checks:
                continue
            if index in hooks:
                yield index, hooks[index]
            elif routine.role is c.Role.TURN or routine.phase is not None:
                yield index, RuleText("phase", f"the phase `{phases.get(routine.span, routine.name)}`", routine.span)
            else:
                kinds: dict[c.Role, TextKind] = {c.Role.ABILITY: "ability", c.Role.ACTION: "action"}
                kind = kinds.get(routine.role, "phrase")
                action = routine.name if kind == "action" else None
                yield index, RuleText(kind, labels[index], routine.span, index, design=owners.get(index), action=action)

    def _expressions(self) -> Iterator[tuple[c.Expr | None, RuleText]]:
        for formula, function in zip(self.rulebook.rules.formulas, self.program.functions, strict=True):
            is_own = function.span.file in self.rulebook.sources.files and function.span != NOWHERE
            if is_own and not isinstance(function.body, c.Const):
                label = f"the value `{formula.phrase.name}`" if formula.phrase else "a value"
                yield function.body, RuleText("value", label, function.span)
        for clause in self.model.clauses:
            if not isinstance(body := self.program.functions[clause.usable].body, c.Const):
                yield body, self.routines[clause.routine]
        for hook, text in zip(self.program.hooks, self.hooks, strict=True):
            yield from ((hook.test, text), (hook.value, text))
        actions = {action.phrase.name: action for phase in self._phases for action in phase.actions}
        for _, ask in self._instructions():
            for offer in ask.offers if isinstance(ask, c.Ask) and ask.mode is not c.Asking.EFFECT else ():
                yield from _conditions(offer, actions[offer.action]) if offer.action in actions else ()


def _conditions(offer: c.Offer, action: Action) -> Iterator[tuple[c.Expr | None, RuleText]]:
    """What says when an action is legal: its `choose`, its `if` and its `cost`."""
    choosing = zip(offer.parameters, action.parameters, strict=False)
    parts = [("choose", parameter.among, among) for parameter, (_, among) in choosing]
    test = offer.test
    if test and action.test:
        both = test if action.cost and isinstance(test, c.Cond) else None
        parts.append(("if", both.test if both else test, action.test))
        test = both.then if both else None
    if test and action.cost:
        parts.append(("cost", test, action.cost))
    for key, expr, value in parts:
        label = f"the `{key}` of the action `{action.phrase.name}`"
        yield expr, RuleText("condition", label, value.span, expression=id(expr), action=action.phrase.name, key=key)


texts_of = lru_cache(maxsize=8)(RuleTexts)
