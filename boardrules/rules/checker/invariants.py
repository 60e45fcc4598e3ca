"""Checks invariants: conditions that hold, numbers that never rise or fall, and events that never happen."""

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.engine.core import types as t
from boardrules.engine.core.model import Invariant
from boardrules.errors import quoted, suggest
from boardrules.rules.checker.checked_game import Formula, StandingHook
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.syntax import AlreadyReported, Mistake

_BEFORE, _NOTHING = "before ", ": do nothing"


def read_invariant(reader: Reader, name: Text, written: schema.Invariant) -> Invariant:
    forms = {
        "holds": written.holds,
        "never rises": written.never_rises,
        "never falls": written.never_falls,
        "never": written.never,
    }
    given = [(key, text) for key, text in forms.items() if text]
    if not given and name.key in reader.vocabulary.lost:
        raise AlreadyReported
    if len(given) != 1:
        message = f"an invariant has just one of {quoted(forms)}"
        raise Mistake("missing-value", message, name.span, "write each as an invariant of its own")
    ((key, text),) = given
    if written.at_end_of and key != "holds":
        raise Mistake("misplaced", "`at end of` goes with `holds`", written.at_end_of.span, "delete it")
    if written.during and key in ("holds", "never"):
        help = "write `within` and the phase after the event" if key == "never" else "write `at end of`"
        raise Mistake("misplaced", "`during` goes with `never rises` or `never falls`", written.during.span, help)
    if key == "never":
        return _forbidding(reader, name, text)
    phase = written.at_end_of or written.during
    index = phase_named(reader, phase) if phase else None
    if key == "holds":
        return Invariant(name.value, reader.formula(text, t.FLAG), index, name.span)
    return Invariant(
        name.value, reader.formula(text, t.NUMBER), None, name.span, 1 if key == "never rises" else -1, index
    )


def phase_named(reader: Reader, name: Text) -> int:
    phases = [plain(phase.name) for phase in reader.model.phases]
    if name.key not in phases:
        message = f"no phase named `{name.value}`"
        raise Mistake("unknown-name", message, name.span, suggest(name.value, phases), cause=message)
    return phases.index(name.key)


def as_hook(event: Text) -> Text:
    """An event and its conditions as the text of a hook that hears it, in which they keep their places."""
    words, span = event.value.strip().replace("\n", " "), event.span
    resumes = event.source_map or ((0, span.line, span.column),)
    source_map = (resumes[0], *((at + len(_BEFORE), line, column) for at, line, column in resumes))
    return evolve(event, value=_BEFORE + words + _NOTHING, source_map=source_map)


def _forbidding(reader: Reader, name: Text, event: Text) -> Invariant:
    hooks = [one for one in e.steps(reader.effect(as_hook(event), allowed="standing")) if isinstance(one, e.Hook)]
    if not hooks:
        raise AlreadyReported
    if ":" in event.value:
        raise Mistake("syntax", "`never` takes an event, with no effect", event.span, "delete the colon and the rest")
    reader.model.rules.append(index := len(reader.rules.hooks))
    reader.rules.hooks.append(StandingHook(hooks[0]))
    always = reader.add_formula(Formula(e.Sequence(()), name.span))
    return Invariant(name.value, always, None, name.span, hook=index)
