"""Checks a game's `wording`: its own words for choices, moves and moments. The rules never read them."""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import Factory, define, frozen

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Phrase
from boardrules.engine.core import types as t
from boardrules.errors import Report, suggest
from boardrules.rules.checker.checked_game import Phase, Rules
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Items, Node, Text, plain
from boardrules.rules.parser.syntax import Mistake, reporting
from boardrules.rules.parser.vocabulary import Scope
from boardrules.spans import Span

Template: TypeAlias = tuple[str | e.Value, ...]
Subject: TypeAlias = tuple[Literal["event", "rule", "holder"], str]
"""A phrase, an action or a phase by its event; a rule by its name; or a design or a slot by its name."""

_SEATS = ("players", "automatic players")


@define
class Entry:
    """The words for one subject."""

    name: str = ""
    tell: Template = ()
    announced: bool = False
    choices: dict[tuple[str, Span | None], Template] = Factory(dict)
    """By `ask`, `move` or `decline`, and by where the choice is written. `None` is for a text that has no choice."""


@define
class GameWording:
    entries: dict[Subject, Entry] = Factory(dict)
    names: dict[str, tuple[str, ...]] = Factory(dict)
    """Those of the `players`, and of the `automatic players`."""
    rule_names: dict[Span, str] = Factory(dict)
    """The name of the rule that each hook is in, by the hook's span."""


@frozen
class _Texts:
    subject: Subject
    effects: tuple[e.Effect, ...]
    parameters: tuple[e.Name, ...] = ()
    this: t.Type | None = None


def check_wording(game: schema.GameFile, rules: Rules, report: Report) -> GameWording:
    wording, reader = GameWording(rule_names=dict(_rule_names(game, rules))), Reader(rules, report, fresh=False)
    known = _subjects(rules, wording, {_key(name.value) for name in game.wording}) if game.wording else {}
    for name, declared in game.wording.items():
        with reporting(report):
            if name.key in _SEATS:
                wording.names[name.key] = _names(name, declared, wording)
            elif texts := known.get(_key(name.value)):
                wording.entries[texts.subject] = _entry(reader, texts, declared)
            else:
                help = suggest(name.value, (*known, *_SEATS), "name a phrase, an action, a phase, a rule or a piece")
                raise Mistake("unknown-name", f"there is no `{name.value}` to word", name.span, help)
    return wording


def _key(name: str) -> str:
    """A phrase is known without its slots' types and its singular forms."""
    return re.sub(r":[^<>]*>", ">", re.sub(r"\S+/|[()]", "", plain(name)))


def _rule_names(game: schema.GameFile, rules: Rules) -> Iterator[tuple[Span, str]]:
    for span in (rules.hooks[index].hook.span for index in rules.model.rules):
        above = {
            (text.span.line, text.span.column): name
            for name, text in game.rules.items()
            if text.span.file == span.file and (text.span.line, text.span.column) <= (span.line, span.column)
        }
        if above and span.file not in (name := above[max(above)].value):
            yield span, name


def phases_in(phase: Phase | None) -> Iterator[Phase]:
    for inner in phase.phases if phase else ():
        yield inner
        yield from phases_in(inner)


def _subjects(rules: Rules, wording: GameWording, wanted: set[str]) -> dict[str, _Texts]:
    """What can be worded, by name. Of two with one name, a phrase wins over a rule, and a rule over a piece."""
    model, found = rules.model, dict[str, _Texts]()

    def held(name: str, clauses: tuple[int, ...], hooks: tuple[int, ...], this: t.Type) -> None:
        # Reading every card's text would undo the saving of leaving it unread.
        bodies = (rules.procedures[model.clauses[one].routine].body for one in clauses if _key(name) in wanted)
        found[_key(name)] = _Texts(("holder", name), (*bodies, *(rules.hooks[one].hook for one in hooks)), (), this)

    def event(phrase: Phrase, body: e.Effect | None, parameters: tuple[e.Name, ...] = ()) -> None:
        found[_key(str(phrase))] = _Texts(("event", phrase.event), (body,) if body else (), parameters)

    for slot in (slot for zone in model.zones for slot in zone.slots if slot.clauses):
        held(slot.name, slot.clauses, (), t.SLOT)
    for design in model.designs:
        held(design.name, design.clauses, design.hooks, t.Type(t.Kind.PIECE, frozenset({design.type})))
    for name in wording.rule_names.values():
        hooks = (rules.hooks[index].hook for index in model.rules)
        own = tuple(hook for hook in hooks if wording.rule_names.get(hook.span) == name)
        found[_key(name)] = _Texts(("rule", name), own)
    for procedure in rules.procedures:
        if procedure.phrase and not procedure.phrase.standard:
            event(procedure.phrase, procedure.body, procedure.parameters)
    for phase in phases_in(rules.root):
        event(phase.phrase, phase.do)
    return found


def _names(name: Text, declared: schema.Wording, wording: GameWording) -> tuple[str, ...]:
    if declared.name is None or declared != schema.Wording(name=declared.name):
        raise Mistake("misplaced", "players have only a `name`", name.span, "write `{name: [North, South]}`")
    names = [one for some in wording.names.values() for one in some]
    for text in _each(declared.name):
        if not text.key or text.key in map(plain, names):
            raise Mistake("bad-name", "each player needs a name of their own", text.span, "write another")
        names.append(text.value.strip())
    return tuple(text.value.strip() for text in _each(declared.name))


def _each(node: Node | None) -> tuple[Text, ...]:
    some = () if node is None else node.items if isinstance(node, Items) else (node,)
    for one in some:
        if not isinstance(one, Text):
            raise Mistake("wrong-type", "words are needed here", one.span, "put them in quotes if they start with `{`")
    return tuple(one for one in some if isinstance(one, Text))


def _one(node: Node | None) -> Text | None:
    if isinstance(node, Items):
        raise Mistake("wrong-type", "one text is needed here, not a list", node.span, "write only one")
    return next(iter(_each(node)), None)


def _entry(reader: Reader, texts: _Texts, declared: schema.Wording) -> Entry:
    if declared.tell and declared.announce:
        raise Mistake("misplaced", "`announce` takes the place of `tell`", declared.tell.span, "keep only one")
    name, told, scope = _one(declared.name), _one(declared.announce or declared.tell), Scope(this=texts.this)
    entry = Entry(name.value.strip() if name else "", announced=bool(declared.announce))
    if told:
        entry.tell = _template(reader, told, scope.bind(*texts.parameters))
    choices = [one for effect in texts.effects for one in _choices(effect, texts.parameters)]
    for key, node in (("ask", declared.ask), ("move", declared.move), ("decline", declared.decline)):
        written = _each(node)
        if node and len(written) != max(1, len(choices)):
            message = f"there must be one `{key}` for each choice in this text, which has {len(choices)}"
            raise Mistake("bad-value", message, node.span, 'list them in order, with `""` for one to leave as it is')
        for text, (spans, before, pick) in zip(written, choices or [((None,), texts.parameters, ())], strict=False):
            template = _template(reader, text, scope.bind(*before, *(pick if key == "move" else ())))
            entry.choices.update({(key, span): template for span in spans})
    return entry


_Choice: TypeAlias = tuple[tuple[Span | None, ...], tuple[e.Name, ...], tuple[e.Name, ...]]


def _choices(effect: e.Node, names: tuple[e.Name, ...], hook: Span | None = None) -> Iterator[_Choice]:
    """Each choice in a text: the spans by which play finds it, the names that have values there, and its pick."""
    if isinstance(effect, e.Choose | e.May | e.Either):
        pick = (effect.member,) if isinstance(effect, e.Choose) else ()
        yield (effect.span, *([hook] if hook else [])), names, pick
    if isinstance(effect, e.Choose | e.ForEach):
        names = (*names, effect.member)
    if isinstance(effect, e.Hook):
        names = (*names, *(arg.name for arg in effect.event.args if isinstance(arg, e.Binder)))
    for child in e.children(effect):
        if not isinstance(child, e.Typed):
            yield from _choices(child, names, effect.span if isinstance(effect, e.Hook) else None)
        if isinstance(effect, e.Sequence) and isinstance(child, e.Let):
            names = (*names, child.name)
        elif isinstance(effect, e.Sequence) and isinstance(child, e.Choose):
            names = (*names, child.picks or child.member)


def _template(reader: Reader, text: Text, scope: Scope) -> Template:
    parts: list[str | e.Value] = []
    for found in re.finditer(r"\{([^{}]*)\}|[^{}]+|.", text.value.rstrip()):
        if found[0] in ("{", "}"):
            help = "put each value between `{` and `}`"
            raise Mistake("syntax", f"this `{found[0]}` has no partner", text.locate(*found.span()), help)
        value = None if found[1] is None else reader.value(text.part(*found.span(1)), t.ANY, scope)
        parts.append(value or re.sub(r"\s+", " ", found[0]))
    return tuple(parts)
