"""Takes effect objects apart, and puts them in the words of a warning."""

from collections.abc import Mapping

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Primitive
from boardrules.effects.unparser import Unparser
from boardrules.rules.checker.checked_game import Procedure, Rules
from boardrules.rules.checker.lint.usage import bare


def line(*steps: e.Effect) -> str:
    return Unparser().brief(steps[0] if len(steps) == 1 else e.Sequence(steps))


def operand(value: e.Node, arguments: Mapping[str, str] | None = None) -> str:
    """A value that can stand inside a phrase. `arguments` has the words to put in place of names."""
    value, words = bare(value), arguments or {}
    assert isinstance(value, e.Value)
    text = Unparser(lambda name: words.get(name.name, name.name)).value(value)
    return f"({text})" if isinstance(value, e.Operation | e.Conditional | e.Filter) else text


def primitive(value: e.Node) -> str:
    """The name of the engine's operation that a value reads, if it reads one."""
    meaning = value.phrase.meaning if isinstance(value, e.Read) else None
    return meaning.name if isinstance(meaning, Primitive) else ""


def called(rules: Rules, step: e.Node) -> Procedure | None:
    """The procedure that a step calls, if it is a verb with a text."""
    meaning = step.phrase.meaning if isinstance(step, e.Do | e.Event) else None
    return rules.procedures[meaning.index] if isinstance(meaning, Defined) and meaning.index >= 0 else None


def mentions(name: e.Name, node: e.Node) -> bool:
    return any(isinstance(part, e.Name) and part.serial == name.serial for part in e.walk(node))


def counts_previous(node: e.Node) -> bool:
    return any(isinstance(part, e.Pronoun) and part.word == "that many" for part in e.walk(node))
