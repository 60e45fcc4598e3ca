"""Checks a game's `wording`: its own words for choices, moves and moments. The rules never read them."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Literal, TypeAlias

from attrs import Factory, astuple, define, evolve, frozen

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Phrase, Slot, Word
from boardrules.engine.core import types as t
from boardrules.errors import LoadError, Report, suggest
from boardrules.rules.checker.checked_game import Formula, Phase, Rules
from boardrules.rules.checker.optional_files import check_sources
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.discovery import Sources
from boardrules.rules.loader.nodes import Items, Node, Text, plain
from boardrules.rules.parser.syntax import Mistake, reporting
from boardrules.rules.parser.vocabulary import Scope
from boardrules.spans import Span

Template: TypeAlias = tuple["str | e.Value | Branch", ...]
Subject: TypeAlias = tuple[Literal["event", "rule", "holder"], str]
"""A phrase, an action or a phase by its event; a rule by its name; or a design or a slot by its name."""

_SEATS = ("players", "automatic players")
_MOST_BRANCHES = 20


@frozen
class Branch:
    """`{if test}these words{else}those{end}`"""

    test: e.Value
    then: Template
    otherwise: Template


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
    readings: dict[str, Phrase] = Factory(dict)
    """By its event, a phrase with the words that players read in its place."""
    value_readings: dict[str, Phrase] = Factory(dict)
    """The same for a value, by its phrase as it is declared."""
    called: dict[str, Word] = Factory(dict)
    """What players call a zone, a counter or a variable, by its declared name."""

    def reading(self, phrase: Phrase) -> Phrase:
        return phrase if phrase.standard else self.readings.get(phrase.event, phrase)

    def value_reading(self, phrase: Phrase) -> Phrase:
        return phrase if phrase.standard else self.value_readings.get(str(phrase), phrase)


@frozen
class _Texts:
    subject: Subject
    effects: tuple[e.Effect, ...]
    parameters: tuple[e.Name, ...] = ()
    this: t.Type | None = None
    is_action: bool = False
    phrase: Phrase | None = None
    written: str = ""
    """A piece's whole text."""


def check_wording(game: schema.GameFile, rules: Rules, sources: Sources, report: Report) -> GameWording:
    """An expansion need not know of the words for what it changes. Those that no longer fit are dropped."""
    wording = GameWording(rule_names=dict(_rule_names(game, rules)))
    known = _subjects(rules, wording, {_key(name.value) for name in game.wording}) if game.wording else {}
    earlier = cache(partial(_piece_texts_up_to, sources))
    for name, declared in game.wording.items():
        layer = max(sources.layer_of(node.span) for node in (name, *astuple(declared, recurse=False)) if node)
        reader = Reader(rules, report if sources.is_last(layer) else Report(), fresh=False)
        with reporting(reader.report):
            if name.key in _SEATS:
                wording.names[name.key] = _names(name, declared, wording)
            elif _key(name.value) not in known and (thing := _thing(rules, name)):
                wording.called[thing] = _called(name, declared)
            elif _key(name.value) not in known and (value := _value(rules, name)):
                reading = _value_reading(name, declared, value.phrase)
                if sources.layer_of(value.body.span) <= layer:
                    wording.value_readings[str(value.phrase)] = reading
            elif not (texts := known.get(_key(name.value))):
                help = suggest(name.value, (*known, *_SEATS), "name a phrase, an action, a phase, a rule or a piece")
                raise Mistake("unknown-name", f"there is no `{name.value}` to word", name.span, help)
            elif all(sources.layer_of(effect.span) <= layer for effect in texts.effects) or (
                texts.written and earlier(layer).get(texts.subject[1]) == texts.written
            ):
                wording.entries[texts.subject] = _entry(reader, texts, declared)
                if reads := _one(declared.reads):
                    wording.readings[texts.subject[1]] = _reading(reads, texts.phrase)
    return wording


def _piece_texts_up_to(sources: Sources, layer: int) -> dict[str, str]:
    """An expansion may give a piece the text that it had, as a sheet of all the cards does."""
    try:
        checked = check_sources(Sources(sources.files, sources.layers[: layer + 1]), {})
    except LoadError:
        return {}
    return {} if checked.report.failed else {design.name: design.text for design in checked.rules.model.designs}


def _thing(rules: Rules, name: Text) -> str:
    """The declared name of the zone, the counter or the variable that is meant, if any."""
    names = (*(zone.name for zone in rules.model.zones), *(one.name for one in rules.model.stores if not one.internal))
    return next((one for one in names if plain(one) == _key(name.value)), "")


def _value(rules: Rules, name: Text) -> Formula | None:
    own = (one for one in rules.formulas if one.phrase and not one.phrase.standard)
    return next((one for one in own if _key(str(one.phrase)) == _key(name.value)), None)


def _value_reading(name: Text, declared: schema.Wording, phrase: Phrase | None) -> Phrase:
    reads = _one(declared.reads)
    if reads is None or declared != schema.Wording(reads=declared.reads):
        raise Mistake("misplaced", f"`{name.value}` has only `reads`", name.span, "write `{reads: other words}`")
    return _reading(reads, phrase)


def _called(name: Text, declared: schema.Wording) -> Word:
    called = _one(declared.name)
    if called is None or declared != schema.Wording(name=declared.name):
        raise Mistake("misplaced", f"`{name.value}` has only a `name`", name.span, "write `{name: other words}`")
    return _word(" ".join(called.value.split()))


def _word(text: str) -> Word:
    """With the singular and the plural of `coin(s)` or `die/dice`."""
    return Word((re.sub(r"\(\w*\)|/\S+", "", text), re.sub(r"\S+/|\((\w*)\)", r"\1", text)))


def _reading(reads: Text, phrase: Phrase | None) -> Phrase:
    if phrase is None:
        raise Mistake("misplaced", "only a phrase has `reads` here", reads.span, "give a piece `reads` beside its text")
    words, slots = reads.value.split(), {f"<{slot.name}>": slot for slot in phrase.slots}
    if not words or [word for word in words if "<" in word or ">" in word] != [*slots]:
        help = f"write {', then '.join(f'`{one}`' for one in slots) or 'no slot'}, with spaces between words and slots"
        raise Mistake("bad-value", "`reads` needs words, and the phrase's own slots in order", reads.span, help)
    parts: list[Word | Slot] = [slots.get(word) or _word(word) for word in words]
    return evolve(phrase, parts=tuple(parts))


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
    actions = {action.phrase.event for phase in phases_in(rules.root) for action in phase.actions}

    def held(name: str, clauses: tuple[int, ...], hooks: tuple[int, ...], this: t.Type, written: str = "") -> None:
        # Reading every card's text would undo the saving of leaving it unread.
        bodies = (rules.procedures[model.clauses[one].routine].body for one in clauses if _key(name) in wanted)
        effects = (*bodies, *(rules.hooks[one].hook for one in hooks))
        found[_key(name)] = _Texts(("holder", name), effects, (), this, written=written)

    def event(phrase: Phrase, body: e.Effect | None, parameters: tuple[e.Name, ...] = ()) -> None:
        effects = (body,) if body else ()
        subject: Subject = ("event", phrase.event)
        found[_key(str(phrase))] = _Texts(subject, effects, parameters, None, phrase.event in actions, phrase)

    for slot in (slot for zone in model.zones for slot in zone.slots if slot.clauses):
        held(slot.name, slot.clauses, (), t.SLOT)
    for design in model.designs:
        held(design.name, design.clauses, design.hooks, t.Type(t.Kind.PIECE, frozenset({design.type})), design.text)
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
    own: _Choice = ((None,), texts.parameters, ())
    for key, node in (("ask", declared.ask), ("move", declared.move), ("decline", declared.decline)):
        written, expected = _each(node), choices or [own]
        if key == "move" and texts.is_action:
            expected = [own, *choices] if len(written) > 1 else [own]
        if node and len(written) != len(expected):
            message = f"there must be one `{key}` for each choice in this text, which has {len(choices)}"
            message += ", after one for the action itself" * (key == "move" and texts.is_action)
            raise Mistake("bad-value", message, node.span, 'list them in order, with `""` for one to leave as it is')
        for text, (spans, before, pick) in zip(written, expected, strict=False):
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
    tokens = re.finditer(r"\{([^{}]*)\}|[^{}]+|.", text.value.rstrip())

    def until(*ends: str) -> tuple[Template, str]:
        """The parts up to one of some words in braces, and that word."""
        parts: list[str | e.Value | Branch] = []
        for found in tokens:
            if found[0] in ("{", "}"):
                help = "put each value between `{` and `}`"
                raise Mistake("syntax", f"this `{found[0]}` has no partner", text.locate(*found.span()), help)
            if found[1] is None:
                parts.append(re.sub(r"\s+", " ", found[0]))
            elif found[1].strip() in ends:
                return tuple(parts), found[1].strip()
            elif found[1].startswith("if ") and " then " not in found[1]:
                parts.append(branch(found))
            else:
                parts.append(reader.value(text.part(*found.span(1)), t.ANY, scope))
        return tuple(parts), ""

    def branch(found: re.Match[str]) -> Branch:
        test = reader.value(text.part(found.start(1) + len("if "), found.end(1)), t.FLAG, scope)
        then, end = until("else", "end")
        otherwise, end = until("end") if end == "else" else ((), end)
        if not end:
            raise Mistake("syntax", "this `if` has no end", text.locate(*found.span()), "write `{end}` after its words")
        return Branch(test, then, otherwise)

    if text.value.count("{if ") > _MOST_BRANCHES:
        raise Mistake("bad-value", f"this text has more than {_MOST_BRANCHES} `if`s", text.span, "write fewer")
    return until()[0]
