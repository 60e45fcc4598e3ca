"""Reads the headers of hooks: which event, whose, and under what conditions."""

from itertools import groupby
from typing import get_args

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Phrase
from boardrules.engine.core import types as t
from boardrules.engine.core.code import Stage
from boardrules.engine.core.program import ANY_PHASE, BETWEEN_TURNS, SETTLING, Adjustment, Whose
from boardrules.engine.core.types import Kind
from boardrules.errors import Report, quoted
from boardrules.rules.parser.patterns import Run, alignments, read_run, span_of, starts_with, words
from boardrules.rules.parser.phrases import PhraseParser
from boardrules.rules.parser.printed import read_printed
from boardrules.rules.parser.syntax import AlreadyReported, Branch, Mistake, branches, reporting, tokens
from boardrules.rules.parser.vocabulary import Scope, fixed

_WHOSE: dict[str, Whose] = {"your": "own", "anyone's": "anyone", "an opponent's": "opponents"}
_STAGES = {"BEFORE": Stage.BEFORE, "AFTER": Stage.AFTER, "INSTEAD_OF": Stage.INSTEAD, "MODIFY": Stage.MODIFY}
_STAGES |= {"AT_START": Stage.BEFORE, "AT_END": Stage.AFTER}
_ONCE_BETWEEN = ("once", *BETWEEN_TURNS.split())
_PLACEHOLDER = e.Sequence(())


def read_header(
    branch: Branch, phrase_parser: PhraseParser, scope: Scope, report: Report, in_effect: bool
) -> tuple[e.Hook, Scope]:
    """A hook without its body, and the scope of that body."""
    scope = evolve(scope, in_hook=True, previous=False, changeable=frozenset(), looping=False)
    written, *clauses, _ = branches(branch)
    if tokens(branch) and tokens(branch)[0].type == "WHENEVER":
        settling = e.Event(Phrase(fixed(SETTLING), Defined(-1)), (), span=phrase_parser.rule_text.span(written))
        return e.Hook(
            Stage.AFTER, None, settling, _PLACEHOLDER, test=phrase_parser.value(written, t.FLAG, scope)
        ), scope
    stage = _STAGES[tokens(branch)[0].type] if tokens(branch) else Stage.AFTER
    run = _run(written, phrase_parser)
    if stage is Stage.INSTEAD and starts_with(run, "paying"):
        stage, run = Stage.PAYING, run[1:]
    whose = next((whose for prefix, whose in _WHOSE.items() if starts_with(run, prefix)), None)
    if stage is Stage.MODIFY and phrase_parser.vocabulary.values.named(words(run)):
        whose = None
    run = run[{None: 0, "opponents": 2}.get(whose, 1) :]
    following = branch.data == "at" and starts_with(run, "next")
    event = _event(run[following:], stage, phrase_parser, scope)
    hook = e.Hook(stage, whose, event, _PLACEHOLDER, single_use=branch.data == "next_time")
    if branch.data == "at":
        hook = _at(hook, following, in_effect)
    limits = (written, *(branches(clause)[0] for clause in clauses if clause.data in ("within", "while_in")))
    if any(_says_once_between(part, phrase_parser) for part in limits):
        hook = evolve(hook, once=Phrase(fixed(BETWEEN_TURNS), Defined(-1)))
    scope = _binding(scope, event)
    for clause in clauses:
        if clause.data == "within":
            within = phrase_parser.event(
                _run(branches(clause)[0], phrase_parser), scope, phrase_parser.vocabulary.events
            )
            hook, scope = evolve(hook, within=within), _binding(scope, within)
        else:
            with reporting(report), phrase_parser.rule_text.rewording(clause):
                hook = _with_clause(hook, clause, phrase_parser, scope)
    if stage in (Stage.MODIFY, Stage.PAYING) and (hook.once or hook.single_use):
        message = "only a hook that does something can be used up"
        help = "give it a condition on a variable, and set that variable with another hook"
        raise Mistake("misplaced", message, phrase_parser.rule_text.span(written), help)
    return hook, scope


def _says_once_between(part: Branch, phrase_parser: PhraseParser) -> bool:
    """Whether a part of a header ends in `once between your turns`. That is no keyword, so a game may use it itself."""
    run, vocabulary = read_run(part, phrase_parser.rule_text), phrase_parser.vocabulary
    if len(run) <= len(_ONCE_BETWEEN) or words(run[-len(_ONCE_BETWEEN) :]) != _ONCE_BETWEEN:
        return False
    declared = (*vocabulary.events.phrases, *vocabulary.values.phrases)
    return not any(f"once {BETWEEN_TURNS}" in str(one).casefold() for one in declared)


def _run(part: Branch, phrase_parser: PhraseParser) -> Run:
    run = read_run(part, phrase_parser.rule_text)
    return run[: -len(_ONCE_BETWEEN)] if _says_once_between(part, phrase_parser) else run


def _at(hook: e.Hook, following: bool, in_effect: bool) -> e.Hook:
    """`at end of turn` happens once if an effect says it, and every time if a card or a rule does."""
    if following and hook.stage is Stage.AFTER:
        help = "write `at start of your next turn: at end of turn: ...`"
        raise Mistake("misplaced", "`next` can only follow `at start of`", hook.event.span, help)
    whose = next((words for words, meant in _WHOSE.items() if meant == hook.whose), "")
    at = " ".join(
        filter(None, ("at end of" if hook.stage is Stage.AFTER else "at start of", whose, "next" * following))
    )
    return evolve(hook, at=at, whose=hook.whose or "anyone", single_use=following or in_effect)


def _event(run: Run, stage: Stage, phrase_parser: PhraseParser, scope: Scope) -> e.Event:
    vocabulary = phrase_parser.vocabulary
    if stage is Stage.PAYING:
        return phrase_parser.event(run, scope, vocabulary.payments, "cost")
    if stage is not Stage.MODIFY:
        event = phrase_parser.event(run, scope, vocabulary.events)
        if event.phrase.event == ANY_PHASE:
            raise Mistake("misplaced", "a hook must say which phase it hears", event.span, "write the phase's name")
        return event
    if not _names_a_value(run, phrase_parser) and (printed := read_printed(run, phrase_parser, scope)):
        return printed
    event = phrase_parser.event(run, scope, vocabulary.values, "value")
    meaning = event.phrase.meaning
    if not isinstance(meaning, Defined) or meaning.for_player or event.phrase.standard:
        help = "only what is declared under `values` takes modifiers: name a value that reads this one"
        raise Mistake("misplaced", f"`{event.phrase}` cannot be modified", event.span, help)
    return event


def _names_a_value(run: Run, phrase_parser: PhraseParser) -> bool:
    candidates = phrase_parser.vocabulary.values.candidates(words(run))
    return any(isinstance(phrase.meaning, Defined) and any(alignments(phrase, run)) for phrase in candidates)


def _binding(scope: Scope, event: e.Event) -> Scope:
    return scope.bind(*(arg.name for arg in event.args if isinstance(arg, e.Binder)))


def _with_clause(hook: e.Hook, clause: Branch, phrase_parser: PhraseParser, scope: Scope) -> e.Hook:
    inner = branches(clause)[0]
    if clause.data == "provided":
        return evolve(hook, test=phrase_parser.value(inner, t.FLAG, scope))
    run = _run(inner, phrase_parser)
    if clause.data == "once":
        if hook.once or _says_once_between(inner, phrase_parser):
            raise Mistake("misplaced", "a hook has only one `once`", span_of(run, phrase_parser.rule_text), "keep one")
        return evolve(hook, once=phrase_parser.event(run, scope, phrase_parser.vocabulary.events).phrase)
    names = (tuple(items) for between, items in groupby(run, lambda item: item.word == "or") if not between)
    zones = tuple(phrase_parser.value(name, t.ZONE, scope) for name in names)
    if not scope.this or not all(zone.type.members for zone in zones):
        help = "it is for a piece's own text, and takes the names of zones"
        raise Mistake("misplaced", "`while in` has no meaning here", span_of(run, phrase_parser.rule_text), help)
    return evolve(hook, zones=zones)


def read_adjustment(body: Branch, hook: e.Hook, phrase_parser: PhraseParser, scope: Scope) -> e.Adjust:
    type = phrase_parser.vocabulary.type_of(hook.event.phrase)
    if type is None:
        raise AlreadyReported
    allowed: tuple[Adjustment, ...] = get_args(Adjustment) if type.kind is Kind.NUMBER else ("set to",)
    if type.kind in (Kind.LIST, Kind.COST):
        allowed += ("add", "subtract")
    lines = branches(body) if body.data == "block" else [body]
    steps = [step for line in lines for step in branches(line)]
    if any(map(phrase_parser.rule_text.is_stand_in, steps)):
        raise AlreadyReported
    if len(steps) == 1 and steps[0].data == "verb":
        run = read_run(steps[0], phrase_parser.rule_text)
        for adjustment in allowed:
            if starts_with(run, adjustment):
                value = phrase_parser.value(run[len(adjustment.split()) :], type, scope)
                return e.Adjust(adjustment, value, span=phrase_parser.rule_text.span(body))
    if len(steps) > 1:
        help = "write a `modify` line for each; they apply in a fixed order"
        raise Mistake("syntax", "a modifier does one thing", phrase_parser.rule_text.span(steps[1]), help)
    help = f"write one of {quoted(allowed)}, and then a value"
    raise Mistake("syntax", "this is not what a modifier does", phrase_parser.rule_text.span(steps[0]), help)


def read_ending(run: Run, phrase_parser: PhraseParser, scope: Scope) -> e.Until:
    """`end of your next turn`, or any part of it before the event."""
    found = []
    for opening in ("end of", "your", "next"):
        found.append(starts_with(run, opening))
        run = run[len(opening.split()) :] if found[-1] else run
    at_end, own, following = found
    return e.Until(
        phrase_parser.event(run, scope, phrase_parser.vocabulary.events).phrase, at_end, own, following, _PLACEHOLDER
    )
