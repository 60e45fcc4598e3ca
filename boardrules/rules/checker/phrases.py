"""Declares a game's own words: values, verbs, ways to pay, and actions."""

from functools import partial

from attrs import evolve

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Phrase, Primitive, Slot, Word
from boardrules.engine.core import types as t
from boardrules.engine.core.code import Role
from boardrules.engine.core.model import Currency
from boardrules.engine.core.types import Kind
from boardrules.errors import suggest
from boardrules.rules.checker.checked_game import Action, Formula, Procedure
from boardrules.rules.checker.names import add_value, read_name
from boardrules.rules.checker.standard_phrases import is_about
from boardrules.rules.checker.text_reader import NO_SCOPE, Reader, parameters
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Node, Text
from boardrules.rules.parser.syntax import Mistake
from boardrules.rules.parser.vocabulary import OPENERS, Scope, fixed, forms, new_name

_ENDS_A_VERB = {"or", "if", "then", "within"}
_CHOOSABLE = (
    Kind.NUMBER,
    Kind.FLAG,
    Kind.PLAYER,
    Kind.SYMBOL,
    Kind.PIECE,
    Kind.DESIGN,
    Kind.ZONE,
    Kind.SLOT,
    Kind.ABILITY,
    Kind.DIE,
)


def declare_value(reader: Reader, name: Text, setting: Node) -> Phrase:
    parts = read_name(reader, name, slots=True)
    if not forms(parts):
        raise Mistake("bad-name", "a value needs a word of its own", name.span, "add one before or after the slot")
    phrase = reader.define_value(Phrase(parts, Defined(0), spreads=is_about(parts), span=name.span), setting)
    add_value(reader, phrase)
    return phrase


def declare_for_players(reader: Reader, values: list[Phrase]) -> None:
    """Lets a value that ends in a word be asked of another player, unless the game says how itself."""
    declared = {phrase.parts for phrase in reader.vocabulary.values.phrases}
    for phrase in values:
        parts = (*phrase.parts, *fixed("of"), Slot("player", t.PLAYER))
        if isinstance(phrase.parts[-1], Word) and parts not in declared and isinstance(phrase.meaning, Defined):
            meaning = Defined(phrase.meaning.index, for_player=True)
            reader.vocabulary.values.add(evolve(phrase, parts=parts, meaning=meaning, spreads=True))


def read_event(reader: Reader, name: Text) -> Phrase:
    """The words of a phrase, an action or a phase, which share one namespace."""
    phrase = Phrase(reader.vocabulary.read_pattern(name), Defined(-1), span=name.span)
    words = forms(phrase.parts)
    if not isinstance(phrase.parts[0], Word):
        raise Mistake("bad-name", "this must start with a word", name.span, "put a verb first")
    if taken := _ENDS_A_VERB.intersection(words):
        message = f"`{min(taken)}` means something in the language, so this name cannot use it"
        raise Mistake("bad-name", message, name.span, "use another word, or join it on with a hyphen")
    for other in reader.vocabulary.events.candidates(words):
        if other.event == phrase.event:
            where = "the built-in one" if other.span.file.startswith("<") else f"the one at {other.span}"
            help = f"phrases, actions and phases share their names: this clashes with {where}"
            raise Mistake("duplicate-name", f"there is already an event `{other}`", name.span, help)
    return phrase


def declare_verb(reader: Reader, name: Text, text: Text | None, role: Role = Role.PHRASE) -> Phrase:
    if text and "n" in name.value.split() and "n" in text.key.split() and not reader.vocabulary.values.named(["n"]):
        reader.report.error("bad-name", "this `n` is a plain word", name.span, "for any number, write `<n>`")
        name = Text(" ".join("<n>" if word == "n" else word for word in name.value.split()), name.span)
    phrase = read_event(reader, name)
    words = phrase.name.casefold().split()
    if role is Role.PHRASE and (opener := OPENERS.intersection((words[0], " ".join(words[:2])))):
        message = f"`{min(opener)}` starts a statement of the language, so a phrase cannot start with it"
        raise Mistake("bad-name", message, name.span, "start with another word")
    phrase = reader.define_verb(phrase, text, role)
    reader.vocabulary.add_verb(phrase)
    return phrase


def declare_currency(reader: Reader, name: Text, declared: schema.Currency) -> None:
    parts, index = read_name(reader, name, slots=True), len(reader.model.currencies)
    unit = Phrase(parts, Defined(-1), span=name.span)
    if len(unit.slots) > 1 or any(slot.type.kind not in (Kind.SYMBOL, Kind.DESIGN) for slot in unit.slots):
        help = "leave the amount out; the one slot takes an enumeration or a design, as in `<kind: gem design>`"
        raise Mistake("bad-name", "this cannot be the slot of a cost", name.span, help)
    add_value(
        reader,
        Phrase((Slot("number", t.NUMBER), *parts), Primitive("cost", (index,)), t.COST, span=name.span),
    )
    reader.vocabulary.payments.add(unit)
    argument = unit.slots[0].type if unit.slots else None
    singular = " ".join(part.singular if isinstance(part, Word) else str(part) for part in parts)
    reader.model.currencies.append(Currency(str(unit), f"paying {unit.event}", 0, 0, argument, singular=singular))

    def define() -> None:
        names = parameters(unit)
        source = reader.value(declared.from_, t.list_of(t.PIECE), NO_SCOPE.bind(*names))
        it = new_name("it", t.PIECE)
        paying = Procedure(str(unit), Role.INNER, reader.effect(declared.paid_by, NO_SCOPE.bind(it)), name.span, (it,))
        formula, routine = (
            reader.add_formula(Formula(source, declared.from_.span, names)),
            reader.add_procedure(paying),
        )
        reader.model.currencies[index] = evolve(reader.model.currencies[index], source=formula, routine=routine)

    reader.later(define)


class Actions:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._phrases: list[Phrase] = []
        self._defined: dict[Phrase, Action] = {}

    def declare(self, name: Text, declared: schema.Action) -> None:
        phrase = declare_verb(self._reader, name, declared.do, Role.ACTION)
        self._phrases.append(phrase)
        self._reader.later(partial(self._define, phrase, declared))

    def _define(self, phrase: Phrase, declared: schema.Action) -> None:
        reader, scope = self._reader, NO_SCOPE
        names = {name.name: name for name in parameters(phrase)}
        ranges = {name.key: text for name, text in declared.choose.items()}
        for name in declared.choose:
            if name.key not in names:
                help = suggest(name.value, names, f"add `<{name.value}>` to the action's name")
                reader.report.error("unknown-name", f"this action has no slot `{name.value}`", name.span, help)
        chosen = []
        for key in dict.fromkeys((*(key for key in ranges if key in names), *names)):
            chosen.append(
                (
                    names[key],
                    self._range(names[key], ranges.get(key), phrase, scope, bool(ranges.keys() - names)),
                )
            )
            scope = scope.bind(names[key])
        if declared.secret and declared.shown:
            reader.report.error("bad-value", "an action cannot be both `secret` and `shown`", phrase.span, "keep one")
        assert isinstance(phrase.meaning, Defined)
        test, cost = (
            reader.optional(declared.if_, t.FLAG, scope),
            reader.optional(declared.cost, t.COST, scope),
        )
        self._defined[phrase] = Action(
            phrase, phrase.meaning.index, tuple(chosen), test, cost, declared.secret, declared.shown
        )

    def _range(self, name: e.Name, text: Text | None, phrase: Phrase, scope: Scope, misspelt: bool) -> e.Value:
        obvious = {Kind.SYMBOL: f"every {name.type}", Kind.PLAYER: "players", Kind.FLAG: "[yes, no]"}
        if name.type is self._reader.vocabulary.standard_types.get("facing"):
            # Facings in which a tile looks the same are one move.
            tiles = [one.name for one in scope.names.values() if one.type.kind is Kind.PIECE]
            obvious = {Kind.SYMBOL: f"facings of {tiles[0]}"} if len(tiles) == 1 else {}
        if name.type.kind not in _CHOOSABLE:
            help = "choices are made one at a time: use `choose` in the action's effect"
            self._reader.report.error("wrong-type", f"a move cannot name a {name.type}", phrase.span, help)
        elif text is None and name.type.kind in obvious:
            text = Text(obvious[name.type.kind], phrase.span)
        elif text is None and not misspelt:
            help = f"add `choose:` with `{name.name}:` and a list, a zone or a range"
            self._reader.report.error("missing-value", f"nothing says what `{name.name}` may be", phrase.span, help)
        among = t.list_of(name.type)
        return self._reader.optional(text, among, evolve(scope, subject=name.name)) or e.Listing((), type=among)

    def named(self, name: Text) -> list[Action]:
        """The actions that a phase means by a name: all their words, those before a slot, or fewer if one fits."""
        found = [phrase for phrase in self._phrases if name.key == str(phrase).casefold()]
        found = found or [phrase for phrase in self._phrases if name.key == phrase.name.casefold()]
        opening = [phrase for phrase in self._phrases if phrase.name.casefold().startswith(f"{name.key} ")]
        found = found or (opening if len(opening) == 1 else [])
        if not found and not self._reader.vocabulary.is_lost(name.key.split()):
            help = suggest(name.value, (phrase.name for phrase in self._phrases))
            message = f"no action named `{name.value}`"
            self._reader.report.error("unknown-name", message, name.span, help, cause=message)
        return [self._defined[phrase] for phrase in found if phrase in self._defined]
