"""Finds phrases, actions and other declarations that nothing uses, and pieces that never leave the box."""

import re
from collections.abc import Iterable, Iterator

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Constant, Defined, Phrase, Primitive
from boardrules.engine.core.code import Role, Stage
from boardrules.engine.core.model import Clause, Design
from boardrules.engine.core.types import Kind
from boardrules.rules.checker.lint.usage import LintWarning, Usage, and_more, bare, is_box
from boardrules.rules.loader.nodes import plain

_FROM_THE_BOX = ("create", "fetch")
_FETCHED = re.compile(r"\b(?:create|fetch)\s+(.+)", re.IGNORECASE)


def unused_words(usage: Usage) -> Iterator[LintWarning]:
    """A phrase that a hook names is left out: that hook gets a warning instead."""
    hooked = {held.hook.event.phrase.event for held in usage.hooks if held.hook.stage is not Stage.MODIFY}
    modified = {held.hook.event.phrase.meaning for held in usage.hooks if held.hook.stage is Stage.MODIFY}
    for index, phrase in usage.declared(Role.PHRASE):
        if index not in usage.done and phrase.event not in hooked:
            yield _unused("unused-phrase", "phrase", phrase)
    idle = [phrase for index, phrase in usage.declared(Role.ACTION) if not usage.happens(phrase)]
    for phrase in idle:
        help = f"add `{phrase.name}` to the `actions` of a phase"
        yield LintWarning("unused-action", f"no phase offers the action `{phrase}`", phrase.span, help)
    if idle:
        # The conditions of those actions are not among the rules, and may read any value.
        return
    for index, formula in enumerate(usage.rules.formulas):
        own = formula.phrase
        declared = own and not own.standard and isinstance(own.meaning, Defined)
        if own and declared and index not in usage.values and Defined(index) not in modified:
            yield _unused("unused-value", "value", own)


def _unused(code: str, noun: str, phrase: Phrase) -> LintWarning:
    help = f"use it or delete it; if it is there for expansions, add the comment `# allow {code}`"
    return LintWarning(code, f"the {noun} `{phrase}` is never used", phrase.span, help)


def untriggered_abilities(usage: Usage) -> Iterator[LintWarning]:
    rules, named = usage.rules, _constants(usage, Kind.ABILITY_NAME)
    lines: dict[int, list[Clause]] = {}
    for clause in rules.model.clauses:
        if clause.ability not in named:
            lines.setdefault(clause.ability, []).append(clause)
    for ability, (first, *others) in lines.items():
        name = rules.model.abilities[ability]
        message = f"nothing triggers this `{name}` line{and_more(len(others), 'line')}"
        help = f"an ability runs only when some text says `trigger {name} of ...`"
        yield LintWarning("unused-ability", message, rules.procedures[first.routine].span, help)


def unplaced_pieces(usage: Usage, scenarios: Iterable[str]) -> Iterator[LintWarning]:
    """Designs that start in the box, where no text can reach them and no scenario fetches them."""
    model, named = usage.rules.model, _constants(usage, Kind.DESIGN)
    boxed = [design for index, design in enumerate(model.designs) if index not in named and _boxed(usage, design)]
    within_reach = _types_within_reach(usage) if boxed else set()
    by_type: dict[int, list[Design]] = {}
    boxed = [design for design in boxed if design.type not in within_reach]
    fetched = " | ".join(_words(found) for text in scenarios for found in _FETCHED.findall(text)) if boxed else ""
    for design in boxed:
        if _words(design.name) not in fetched:
            by_type.setdefault(design.type, []).append(design)
    for type, (first, *others) in by_type.items():
        message = f"`{first.name}` never leaves the box{and_more(len(others), 'design')}"
        help = f"give it or `{model.piece_types[type].name}` a `starts in`, or `create` it somewhere"
        yield LintWarning("unplaced-piece", message, first.span, help)


def _words(text: str) -> str:
    """With a space on each side of each word, so that a name is found only whole."""
    return " {} ".format(" ".join(re.findall(r"\w+", plain(text))))


def _boxed(usage: Usage, design: Design) -> bool:
    return design.home is None or is_box(usage.rules.formulas[design.home].body)


def _types_within_reach(usage: Usage) -> set[int]:
    """The piece types that some text could take from the box without naming a design."""
    every, found = set(range(len(usage.rules.model.piece_types))), set[int]()
    refills = (usage.rules.formulas[zone.refill_from] for zone in usage.rules.model.zones if zone.refill_from)
    if any(is_box(formula.body) for formula in refills):
        return every
    for phrase in usage.read:
        if phrase.event in ("*box", "*zone of <piece>"):
            return every
        if isinstance(phrase.meaning, Primitive) and phrase.meaning.name == "every piece" and phrase.type:
            found |= phrase.type.inner.members or every
    for call in usage.certain:
        if call.phrase.name in _FROM_THE_BOX and not _is_constant(design := bare(call.args[0])):
            assert isinstance(design, e.Typed)
            found |= (design.type.inner if design.type.kind is Kind.LIST else design.type).members or every
    return found


def _is_constant(value: e.Node) -> bool:
    if isinstance(value, e.Listing):
        return all(_is_constant(bare(item)) for item in value.items)
    return isinstance(value, e.Read) and isinstance(value.phrase.meaning, Constant)


def _constants(usage: Usage, kind: Kind) -> set[object]:
    """All of a kind that some text names."""
    typed = (phrase.meaning for phrase in usage.read if phrase.type and phrase.type.kind is kind)
    return {meaning.value for meaning in typed if isinstance(meaning, Constant)}
