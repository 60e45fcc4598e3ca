"""Text that runs under a header which it seems to have left, and text that play never comes to."""

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.engine.core.code import Stage
from boardrules.rules.checker.checked_game import Rules
from boardrules.rules.checker.lint.doubtful.quoting import called, counts_previous, line, mentions
from boardrules.rules.checker.lint.usage import LintWarning

_Governing = e.As | e.Choose | e.ForEach | e.Hook | e.If | e.May | e.Pay | e.Repeat
_CALLS_FOLLOWED = 6


def sentence_reach(_: Rules, header: _Governing) -> LintWarning | None:
    """In format 1, `as each opponent: discard 1. Gain 2.` has the opponents gain."""
    if isinstance(header, e.Hook) and not header.single_use:
        return None
    for body in (header.body, getattr(header, "otherwise", None)):
        if not isinstance(body, e.Sequence) or not body.full_stop:
            continue
        first, rest = body.steps[: body.full_stop], body.steps[body.full_stop :]
        if counts_previous(rest[0]) or any(mentions(name, step) for name in _named(header, first) for step in rest):
            continue
        is_else = body is not header.body
        whole, part = (f"else: {line(*some)}" if is_else else _under(header, some) for some in (body.steps, first))
        effect = "runs only with the `else`" if is_else else _reach(header)
        message = f"in format 1 a full stop does not end this sentence's reach, so `{line(*rest)}` {effect}"
        help = f"for that, write `{whole}`; if not, write `{part}`, and on a line of its own `{line(*rest)}`"
        return LintWarning("sentence-reach", message, rest[0].span, help)
    return None


def _named(header: _Governing, steps: tuple[e.Effect, ...]) -> list[e.Name]:
    """The names that mean something only under a header. A sentence that uses one is meant to stand there."""
    names = [header.member] if isinstance(header, e.Choose | e.ForEach) else []
    if isinstance(header, e.Hook):
        names += [arg.name for arg in header.event.args if isinstance(arg, e.Binder)]
    names += [step.name for step in steps if isinstance(step, e.Let)]
    return names + [step.picks or step.member for step in steps if isinstance(step, e.Choose)]


def _under(header: _Governing, steps: tuple[e.Effect, ...]) -> str:
    if isinstance(header, e.If | e.May | e.Pay | e.Choose):
        header = evolve(header, otherwise=None)
    return line(evolve(header, body=steps[0] if len(steps) == 1 else e.Sequence(steps)))


def _reach(header: _Governing) -> str:
    match header:
        case e.As():
            return f"is done as `{header.players}`"
        case e.If():
            return f"happens only if `{header.test}`"
        case e.May():
            return "is lost by declining"
        case e.Pay():
            return "happens only after paying"
        case e.Hook():
            return "waits for the event too"
        case e.Choose():
            return "happens once for each thing that is chosen"
        case _:
            return "is repeated too"


def hook_after_stop(rules: Rules, hook: e.Hook) -> LintWarning | None:
    """`after pass out:` waits for the end of a phrase that stops the turn first."""
    verb = called(rules, hook.event) if hook.stage is Stage.AFTER else None
    if not verb or not verb.phrase or verb.phrase.event != hook.event.phrase.event:
        return None
    if not (stop := _certain_stop(rules, hook.event, _CALLS_FOLLOWED)):
        return None
    when = " in that player's own turn" if isinstance(stop, e.Stop) and stop.own else ""
    message = f"this hook can never fire{when}: `{hook.event.phrase}` is cut short by `{stop}`"
    opening = "next time before" if hook.single_use else "before"
    help = f"write `{opening}` in place of `{'next time' if hook.single_use else 'after'}`, so that it runs first"
    return LintWarning("dead-hook", message, hook.event.span, help)


def unreachable(rules: Rules, sequence: e.Sequence) -> LintWarning | None:
    """`pass out, then gain 1` never gains."""
    for step, following in zip(sequence.steps, sequence.steps[1:], strict=False):
        if not isinstance(following, e.Hook | e.Ability) and (stop := _certain_stop(rules, step, _CALLS_FOLLOWED)):
            message = f"`{line(following)}` is never reached: `{stop}` comes first"
            return LintWarning("unreachable", message, following.span, f"put it before `{line(step)}`, or delete it")
    return None


def _certain_stop(rules: Rules, step: e.Node, calls: int) -> e.Node | None:
    """A statement that a step always comes to, and that ends something around the step."""
    match step:
        case e.Stop():
            return step
        case e.Do() if step.phrase.standard and step.phrase.name in ("win", "declare"):
            return step
        case e.Sequence():
            for inner in step.steps:
                if stop := _certain_stop(rules, inner, calls):
                    return stop
                if any(isinstance(node, e.Stop | e.Pay) for node in e.walk(inner)):
                    return None
        case e.If(otherwise=otherwise) if otherwise:
            return _certain_stop(rules, step.body, calls) and _certain_stop(rules, otherwise, calls)
        case e.Either():
            stops = [_certain_stop(rules, option, calls) for option in step.options]
            return stops[0] if stops and all(stops) else None
        case e.Labelled():
            return _certain_stop(rules, step.body, calls)
        case e.Do() | e.Event() if calls and not step.phrase.standard and (verb := called(rules, step)):
            stop = _certain_stop(rules, verb.body, calls - 1)
            return None if isinstance(stop, e.Stop) and stop.event.event == step.phrase.event else stop
    return None
