"""Declares what needs no rule text: enumerations, options, dice, and the rules for a name."""

import re
from collections.abc import Mapping

from boardrules.effects.phrases import Constant, Phrase, Primitive, Slot, Word
from boardrules.engine.core import types as t
from boardrules.engine.core.model import BOX, Die, Holder, Holding
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import UsageError, quoted, suggest
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.syntax import Mistake
from boardrules.rules.parser.vocabulary import PRONOUNS, RESERVED, fixed, forms, name_words

Options = dict[str, str | int | bool]
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


def read_name(reader: Reader, name: Text, slots: bool = False) -> tuple[Word | Slot, ...]:
    """The words of something that rule text names as a value."""
    parts = reader.vocabulary.read_pattern(name)
    if not slots and not all(isinstance(part, Word) for part in parts):
        raise Mistake("bad-name", "this name cannot have a slot", name.span, "take out the `<...>`")
    reserved = RESERVED.intersection(forms(parts)) or {name.key}.intersection(PRONOUNS)
    if reserved or name.key.isdigit():
        message = f"`{min(reserved, default=name.key)}` means something in the language, so a name cannot use it"
        raise Mistake("bad-name", message, name.span, "use another word, or join it on with a hyphen")
    return parts


def spelling(parts: tuple[Word | Slot, ...]) -> str:
    return " ".join(map(str, parts))


def add_value(reader: Reader, phrase: Phrase) -> None:
    """Adds a name for a zone, a counter, a variable or a value, none of which may be declared twice."""
    for other in reader.vocabulary.values.candidates(forms(phrase.parts)):
        if other.parts == phrase.parts and not (other.standard or other.span.file.startswith("<")):
            message = f"`{phrase}` is declared twice"
            raise Mistake("duplicate-name", message, phrase.span, f"rename this or the one at {other.span}")
    reader.vocabulary.values.add(phrase)


def add_type(reader: Reader, name: Text, kind: Kind, members: frozenset[int], item: Type | None = None) -> Type:
    types = reader.vocabulary.types
    # `card` is only a second word for `piece`, so a game may give it a narrower meaning.
    if name.key in types and not (name.key == "card" and types["card"] == t.PIECE):
        raise Mistake("duplicate-name", f"there is already a type named `{name.value}`", name.span, "rename it")
    read_name(reader, name)
    type = types[name.key] = Type(kind, members, item, name.key)
    if kind is Kind.SYMBOL:
        return type
    tested = Slot("it", Type(kind))
    for article in ("a", "an"):
        test = Primitive("is of type", (int(kind is Kind.SLOT), tuple(sorted(members))))
        reader.vocabulary.values.add(Phrase((tested, *fixed(f"is {article} {name.key}")), test, t.FLAG))
    every = Primitive("every slot" if kind is Kind.SLOT else "every piece", (tuple(sorted(members)),))
    reader.vocabulary.values.add(Phrase(fixed(f"every {name.key}"), every, t.list_of(type)))
    if kind is Kind.PIECE:
        designs, listed = Primitive("designs", every.constants), t.list_of(t.design_of(type))
        reader.vocabulary.values.add(Phrase(fixed(f"every {name.key} design"), designs, listed, standard=True))
    return type


def read_holder(reader: Reader, text: Text | None) -> tuple[Holder, Type | None]:
    """What there is one of something for, and the type by which text says which."""
    if text is None or text.key == "game":
        return Holder(Holding.SHARED), None
    type = reader.vocabulary.read_type(text)
    kinds = {Kind.PLAYER: Holding.PLAYER, Kind.PIECE: Holding.PIECE, Kind.SLOT: Holding.SLOT}
    if type.kind not in kinds:
        help = "write `game`, `player`, or a type of piece or slot"
        if type.kind is Kind.LIST and type.inner.kind in kinds:
            help = f"did you mean `{type.inner}`?"
        raise Mistake("wrong-type", f"a {type} cannot have one of its own", text.span, help)
    return Holder(kinds[type.kind], type.members), type


def read_zone(reader: Reader, name: Text) -> int:
    """The zone that a name means. An unknown name is reported."""
    zones = reader.vocabulary.zones
    if name.key not in zones and name.key not in reader.vocabulary.lost:
        message = f"no zone named `{name.value}`"
        reader.report.error("unknown-name", message, name.span, suggest(name.value, zones), cause=message)
    return zones.get(name.key, BOX)


def add_held(reader: Reader, phrase: Phrase, holder: Type | None) -> None:
    """Adds `score` and `score of <player>`, or whichever of them a holder calls for."""
    meaning = phrase.meaning
    assert isinstance(meaning, Primitive)
    if holder is None or holder.kind is Kind.PLAYER:
        own = Primitive(meaning.name, meaning.constants, "you" if holder else None)
        add_value(reader, Phrase(phrase.parts, own, phrase.type, span=phrase.span))
    if holder:
        parts = (*phrase.parts, *fixed("of"), Slot(str(holder), holder))
        add_value(reader, Phrase(parts, meaning, phrase.type, spreads=True, span=phrase.span))


def declare_enumeration(reader: Reader, name: Text, values: tuple[Text, ...]) -> Type:
    symbols, members = reader.model.symbols, list[int]()
    for value in values if name.key in reader.vocabulary.types else ():
        reader.vocabulary.lose(value.value)
    if not values:
        raise Mistake("missing-value", f"`{name.value}` has no values", name.span, "list them, as in `[a, b]`")
    for value in values:
        known = [plain(symbol) for symbol in symbols]
        if value.key not in known:
            if not value.key or value.key.isdigit():
                raise Mistake("bad-name", "a value needs a word for its name", value.span, "write it in letters")
            symbols.append(value.value)
            own = Type(Kind.SYMBOL, frozenset({len(known)}), name=name.key)
            reader.vocabulary.add_name(value.value, own, len(known))
        index = known.index(value.key) if value.key in known else len(known)
        if index in members:
            raise Mistake("duplicate-name", f"`{value.value}` is listed twice", value.span, "take one out")
        members.append(index)
    type = add_type(reader, name, Kind.SYMBOL, frozenset(members))
    reader.vocabulary.values.add(Phrase(fixed(f"every {name.key}"), Constant(tuple(members)), t.list_of(type)))
    return type


def declare_options(reader: Reader, options: Mapping[Text, schema.Option], given: Mapping[str, object]) -> Options:
    """Each option is a constant. Returns the value of each."""
    names = [name.key for name in options]
    for asked in map(str, given):
        if plain(asked) not in names:
            help = suggest(asked, names, "" if names else "the game has none")
            raise UsageError(f"no option named `{asked}`: {help}")
    wanted = {plain(name): value for name, value in given.items()}
    chosen: Options = {}
    for name, option in options.items():
        with reader.declaring(name):
            default = _option_value(option, option.default.value, None)
            if default is None:
                message = f"`{option.default.value}` is not a value of this option"
                help = f"it can be {_option_range(option, None)}"
                raise Mistake("bad-value", message, option.default.span, help)
            value = _option_value(option, wanted.get(name.key, default), default)
            if value is None:
                allowed = _option_range(option, default)
                raise UsageError(f"the option `{name.key}` cannot be `{wanted[name.key]}`: it can be {allowed}")
            chosen[name.key] = value
            _declare_option(reader, name, option, value)
    return chosen


def _declare_option(reader: Reader, name: Text, option: schema.Option, value: str | int | bool) -> None:
    if isinstance(value, str):
        type = declare_enumeration(reader, name, option.values)
        value = [plain(symbol) for symbol in reader.model.symbols].index(value)
    else:
        type = t.FLAG if isinstance(value, bool) else t.NUMBER
    add_value(reader, Phrase(read_name(reader, name), Constant(int(value)), type, span=name.span))


def _option_value(option: schema.Option, given: object, like: object) -> str | int | bool | None:
    text = plain(str(given))
    if option.values and text not in (value.key for value in option.values):
        return None
    if option.values and not all(is_number(value.key) for value in option.values):
        return text
    value = int(text) if is_number(text) else _FLAGS.get(text)
    return value if like is None or type(value) is type(like) else None


def _option_range(option: schema.Option, like: object) -> str:
    if option.values:
        return quoted(value.value for value in option.values)
    if like is None:
        return "a whole number, `yes` or `no`, or one of its `values`"
    return "`yes` or `no`" if isinstance(like, bool) else "a whole number"


def is_number(text: str) -> bool:
    return bool(re.fullmatch("-?[0-9]{1,18}", text))


def declare_die(reader: Reader, name: Text, faces: tuple[Text, ...]) -> None:
    numbers: list[int] = []
    for checked in faces or (Text("", name.span),):
        found = re.fullmatch(r"(-?[0-9]{1,9})|([0-9]{1,3}) *(?:-|to) *([0-9]{1,3})", checked.key)
        more = [int(found[1])] if found and found[1] else range(int(found[2]), int(found[3]) + 1) if found else []
        if not more:
            help = "write its faces as `1 to 6`, or list them as `[0, 0, 1, 2]`"
            raise Mistake("bad-value", f"`{checked.value}` is not a face of a die", checked.span, help)
        numbers += more
    add_value(reader, Phrase(name_words(name.value), Constant(len(reader.model.dice)), t.DIE, span=name.span))
    reader.model.dice.append(Die(name.value, tuple(numbers)))
