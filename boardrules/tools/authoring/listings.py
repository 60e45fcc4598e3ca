"""The code behind some rule text, a piece or a name, as `explain --core`, `--python` and `--kernel` show it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from attrs import evolve

from boardrules import Game, LoadError, UsageError
from boardrules.effects import nodes as e
from boardrules.engine.compiler.listing import LEGEND, PythonListing
from boardrules.engine.core import code as c
from boardrules.engine.core.disassembler import Disassembler
from boardrules.engine.core.program import Program
from boardrules.internals import rulebook_of
from boardrules.rules.loader.nodes import plain
from boardrules.rules.lowering.program import extend, lower_value
from boardrules.tools.authoring.explain import parsed, spellings


class _Part(NamedTuple):
    """A part of a program, by its index in the program's list of that kind."""

    kind: Literal["routine", "function", "hook"]
    number: int


def core_listing(game: Game, text: str) -> str:
    """The core code of the text, and then of all that this calls, uses or installs."""
    program, parts = _lowered(game, text)
    for part in parts:
        parts += [used for used in dict.fromkeys(_used_by(program, part)) if used not in parts]
    disassembler = Disassembler(program, _function_names(game))
    writers = {"routine": disassembler.routine, "function": disassembler.function, "hook": disassembler.hook}
    return "\n\n".join("\n".join(writers[kind](number)) for kind, number in parts)


def python_listing(game: Game, text: str) -> str:
    """The Python that is generated for the text, at the game's least player count."""
    (program, parts), rulebook, players = _lowered(game, text), rulebook_of(game), game.player_counts[0]
    listing, formulas = PythonListing(program, rulebook.layouts[players]), rulebook.rules.formulas
    names = Disassembler(program, _function_names(game))
    blocks = [f"# Generated for a player count of {players}.\n{LEGEND}"]
    for kind, number in parts:
        if kind == "routine":
            blocks += listing.routine(number)
            installed = (used for used in _used_by(program, _Part(kind, number)) if used.kind == "hook")
            parts += [hook for hook in installed if hook not in parts]
        elif kind == "function":
            parameters = len(formulas[number].parameters) if number < len(formulas) else 0
            blocks.append(listing.function(names.function_name(number), number, parameters))
        else:
            hook = program.hooks[number]
            exprs = {"test": hook.test, "value": hook.value}
            blocks += [listing.expression(f"The {role} of `{hook.header}`", one) for role, one in exprs.items() if one]
            parts += [] if hook.routine is None else [_Part("routine", hook.routine)]
    return "\n\n".join(blocks)


def kernel_listing(game: Game, text: str) -> str:
    """The source that is generated for the kernel from the text, at the game's least player count."""
    from boardrules.engine.kernel.generator import expressions, formulas, routines
    from boardrules.engine.kernel.generator.source import Unit

    (program, parts), players = _lowered(game, text), game.player_counts[0]
    unit, written = Unit(program, rulebook_of(game).layouts[players]), []
    for kind, number in parts:
        if kind == "hook":
            hook = program.hooks[number]
            written += [
                formulas.hook_value(unit, f"{role}_{number}", getattr(hook, role)) for role in ("test", "value")
            ]
            parts += [] if hook.routine is None else [_Part("routine", hook.routine)]
        elif kind == "routine":
            unit.analysis.visit(number)
            written.append(routines.routine_function(unit, number))
        else:
            declared = rulebook_of(game).rules.formulas
            count = 2 + (len(declared[number].parameters) if number < len(declared) else 0)
            written.append(expressions.value_function(unit, number, count, routines.frame_scope(noting=False)))
    blocks = (one.text.replace("generated", one.name, 1) for one in written if one)
    return "\n\n".join((f"# Generated for a player count of {players}. `v` is a frame's locals.", *blocks))


def _lowered(game: Game, text: str) -> tuple[Program, list[_Part]]:
    """A program that has code for the text, and the parts of it that are that code."""
    rulebook = rulebook_of(game)
    program, model = rulebook.program(()), rulebook.model
    if design := next((one for one in model.designs if plain(one.name) == plain(text)), None):
        parts = [_Part("routine", model.clauses[clause].routine) for clause in design.clauses]
        parts += [_Part("hook", hook) for hook in design.hooks]
    else:
        parts = list(_named(game, program, plain(text)))
        try:
            node = parsed(game, text)
        except LoadError:
            pass
        else:
            program, own = _extended(game, program, node)
            parts += own
    if not parts:
        raise UsageError(f"`{text}` has no rule text, so there is no code to show")
    return program, parts


def _extended(game: Game, program: Program, node: e.Effect | e.Value) -> tuple[Program, list[_Part]]:
    """Adds a function for a value. For an effect it adds a routine, or one for each line if any is an ability."""
    rules, parts = rulebook_of(game).rules, []
    if isinstance(node, e.Typed):
        functions = (*program.functions, lower_value(rules, node))
        return evolve(program, functions=functions), [_Part("function", len(program.functions))]
    lines = e.steps(node)
    for line in lines if any(isinstance(line, e.Ability) for line in lines) else (node,):
        program = extend(program, rules, line.body if isinstance(line, e.Ability) else line, line.span)
        parts.append(_Part("routine", len(program.routines) - 1))
    return program, parts


def _named(game: Game, program: Program, name: str) -> Iterator[_Part]:
    """The phrases, actions and phases that go by a name."""
    for index, routine in enumerate(program.routines):
        if routine.role in (c.Role.PHRASE, c.Role.ACTION, c.Role.PHASE) and name in spellings(routine.name):
            yield _Part("routine", index)
    yield from (_Part("function", index) for index, its in _function_names(game).items() if name in spellings(its))


def _function_names(game: Game) -> dict[int, str]:
    return {index: one.phrase.name for index, one in enumerate(rulebook_of(game).rules.formulas) if one.phrase}


def _used_by(program: Program, part: _Part) -> Iterator[_Part]:
    exprs: list[c.Expr] = []
    if part.kind == "function":
        exprs.append(program.functions[part.number].body)
    elif part.kind == "hook":
        hook = program.hooks[part.number]
        exprs += filter(None, (hook.test, hook.value))
        if hook.routine is not None:
            yield _Part("routine", hook.routine)
    else:
        for step in program.routines[part.number].code:
            exprs += c.expressions(step)
            if isinstance(step, c.Call):
                yield _Part("routine", step.routine)
            elif isinstance(step, c.Install):
                yield _Part("hook", step.hook)
    inside = (one for expr in exprs for one in c.subexpressions(expr))
    yield from (_Part("function", one.function) for one in inside if isinstance(one, c.Use))
