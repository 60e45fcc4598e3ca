"""The words of one game (its types, values, verbs and events), and the scope of the names within one text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, product

from attrs import Factory, evolve, frozen

from boardrules.effects.conversions import joined
from boardrules.effects.nodes import Name
from boardrules.effects.phrases import Constant, Phrase, Slot, Word
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind, Type
from boardrules.errors import nearest, quoted
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.syntax import AlreadyReported, Mistake
from boardrules.spans import Span

RESERVED = frozenset({"and", "or", "not", "per", "where", "if", "then", "else", "otherwise", "times"})
"""Words that end a value, so that no value's name can hold them."""

OPENERS = frozenset(
    {"if", "else", "otherwise", "repeat", "as", "may", "choose", "pay", "let", "stop", "until"}
    | {
        "before",
        "after",
        "modify",
        "whenever",
        "at start",
        "at end",
        "for each",
        "next time",
        "instead of",
        "result is",
        "you may",
    }
)
"""Words that start a statement, so that no verb can start with them."""

PRONOUNS = ("you", "it", "this", "that many", "that player")

WORD = re.compile(r"\w+(?:'\w*|-[^\W0-9]\w*)*")
_PART = re.compile(r"<[^<>]*>|[^\s<>_]+|[<>]")
_PLURAL = re.compile(r"(.+)\((\w+)\)")

_BUILT_IN = {
    **dict.fromkeys(("number", "n"), t.NUMBER),
    **dict.fromkeys(("piece", "card"), t.PIECE),
    "flag": t.FLAG,
    "player": t.PLAYER,
    "design": t.DESIGN,
    "zone": t.ZONE,
    "slot": t.SLOT,
    "counter": t.COUNTER,
    "cost": t.COST,
    "ability": t.ABILITY,
    "ability name": t.ABILITY_NAME,
    "die": t.DIE,
}
_FOREIGN_TYPES = {
    **dict.fromkeys(("int", "integer"), "number"),
    **dict.fromkeys(("bool", "boolean"), "flag"),
    **dict.fromkeys(("str", "string"), "text"),
}


class Lexicon:
    """Phrases, indexed so that a run of words finds the few that might match it."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, ...], list[Phrase]] = defaultdict(list)
        self._by_word: dict[str, list[tuple[Phrase, frozenset[str]]]] = defaultdict(list)
        """Under its first word, each phrase that has slots, with those of its words that have only one form."""
        self.phrases: list[Phrase] = []
        self.words: set[str] = set()

    def add(self, phrase: Phrase) -> None:
        words = [part.forms for part in phrase.parts if isinstance(part, Word)]
        self.phrases.append(phrase)
        self.words.update(form for forms in words for form in forms)
        if len(words) == len(phrase.parts):
            for name in product(*words):
                self._names[name].append(phrase)
        else:
            needed = frozenset(forms[0] for forms in words if len(forms) == 1)
            for form in words[0] if words else ("",):
                self._by_word[form].append((phrase, needed))

    def named(self, words: Sequence[str]) -> list[Phrase]:
        return self._names.get(tuple(words), [])

    def candidates(self, words: Sequence[str]) -> Iterator[Phrase]:
        yield from self.named(words)
        for word in dict.fromkeys((*words, "")):
            yield from (phrase for phrase, _ in self._by_word.get(word, ()))

    def possible(self, words: Sequence[str]) -> list[Phrase]:
        """The candidates, less those that need a word which is not there."""
        present, indexed = dict.fromkeys((*words, "")).keys(), self._by_word
        found = [phrase for word in present for phrase, needed in indexed.get(word, ()) if present >= needed]
        return [*self.named(words), *found]


class Vocabulary:
    def __init__(self) -> None:
        self.types = dict(_BUILT_IN)
        self.standard_types: dict[str, Type] = {}
        """Those that come with a grid or tiles. Any type of the game's own, in the plural too, comes first."""
        self.values = Lexicon()
        self.verbs = Lexicon()
        self.events = Lexicon()
        self.payments = Lexicon()
        self.abilities: dict[str, Type] = {}
        """Each ability's name, and the type of `this` in it."""
        self.zones: dict[str, int] = {}
        self.slotted: set[int] = set()
        self.grids: set[int] = set()
        self.parts: dict[str, str] = {}
        """The name of each zone of corners or edges, with that of its grid."""
        self.lost: set[str] = set()
        """Names whose declarations had a mistake. Using one is not a second mistake."""
        self.infer: Callable[[Phrase], Type | None] = lambda phrase: None
        self.pending: set[Phrase] = set()
        """Values whose text is being read, and whose type is therefore not yet known."""
        self.formats: dict[str, int] = {}
        """The format of each of the game's files."""
        self.modified: dict[int, Phrase] = {}
        """The fields that some text modifies, by index."""
        self.printed_formulas: dict[int, int] | None = None
        """The formula of each of those, once the game is whole."""

    def format_at(self, span: Span) -> int:
        """The format of the text at a place. Text that is in no file of the game, as `run` is given, has format 1."""
        return self.formats.get(span.file, 1)

    def add_name(self, name: str, type: Type, value: t.Datum) -> None:
        self.values.add(Phrase(name_words(name), Constant(value), type))

    def add_verb(self, phrase: Phrase) -> None:
        self.verbs.add(phrase)
        self.events.add(phrase)

    def lose(self, name: str) -> None:
        """Notes a name or a pattern that could not be declared."""
        for stretch in (re.sub(r"<[^<>]*>?", " ", name), name.partition("<")[0]):
            for form in (re.sub(r"\(\w*\)?|/\S*", "", stretch), re.sub(r"[()]|[^\s/]*/", "", stretch)):
                if spoken := WORD.findall(plain(form)):
                    self.lost.add(" ".join(map(word_key, spoken)))

    def is_lost(self, words: Iterable[str]) -> bool:
        """Whether some words have all those of a lost name."""
        present = set(words)
        return any(present.issuperset(name.split()) for name in self.lost)

    def type_of(self, phrase: Phrase) -> Type | None:
        return phrase.type or self.infer(phrase)

    def widened(self, type: Type) -> Type:
        """A name that starts as one value of an enumeration may later be any of them."""
        if type.kind is not Kind.SYMBOL or type in self.types.values():
            return type
        wider = (known for known in self.types.values() if known.kind is type.kind and known.members >= type.members)
        standard = (known for known in self.standard_types.values() if known.members >= type.members)
        return max(wider, key=lambda known: len(known.members), default=next(standard, type))

    def find_type(self, name: str) -> Type | None:
        name = plain(name)
        if name in self.types:
            return self.types[name]
        for prefix, wrap in (("list of ", t.list_of), ("variable of ", t.variable_of)):
            if name.startswith(prefix):
                rest = name.removeprefix(prefix)
                item = (self.standard_types | self.types).get(singular(rest)) or self.find_type(rest)
                return item and wrap(item)
        for prefix, several in (("group of ", False), ("groups of ", True)):
            if name.startswith(prefix) and (listed := self.find_type(f"list of {name.removeprefix(prefix)}")):
                return t.list_of(t.group_of(listed.inner)) if several else t.group_of(listed.inner)
        if " or " in name:
            first, second = map(self.find_type, name.split(" or ", 1))
            return joined(first, second) if first and second else None
        if name.endswith(" design"):
            piece = self.types.get(name.removesuffix(" design"))
            return t.design_of(piece) if piece and piece.kind is Kind.PIECE else None
        item = self.types.get(singular(name))
        if item is None and name in self.standard_types:
            return self.standard_types[name]
        item = item or self.standard_types.get(singular(name))
        return item and t.list_of(item)

    def read_type(self, text: Text, otherwise: str = "") -> Type:
        if found := self.find_type(text.value):
            return found
        name = text.key.removeprefix("list of ")
        if self.is_lost((*name.split(), *singular(name).split())):
            raise AlreadyReported
        if " or " in name and all(map(self.find_type, name.split(" or "))):
            help = "`or` joins types of one kind, such as two piece types; write a phrase for each of these"
            raise Mistake("wrong-type", f"`{name}` cannot be one type", text.span, help)
        close = [_FOREIGN_TYPES[name]] if name in _FOREIGN_TYPES else nearest(name, reversed(self.types), 1, 0.7)
        help = f"did you mean `{close[0]}`?" if close else otherwise or f"choose from {quoted(self._type_names())}"
        message = f"no type named `{name}`"
        raise Mistake("unknown-type", message, text.span, help, cause=message)

    def _type_names(self) -> list[str]:
        return sorted(self.types, key=lambda name: name in _BUILT_IN)

    def read_pattern(self, text: Text) -> tuple[Word | Slot, ...]:
        """The parts of a declared phrase, such as `heal <n> wound(s)`."""
        parts = tuple(self._part(text.part(*found.span())) for found in _PART.finditer(text.value))
        names = [part.name for part in parts if isinstance(part, Slot)]
        if not parts:
            raise Mistake("bad-name", "this has no name", text.span, "write its words before the colon")
        if len(set(names)) < len(names):
            help = "give one a name of its own, as in `<other: card>`"
            raise Mistake("duplicate-name", "two slots of this phrase have the same name", text.span, help)
        return parts

    def _part(self, text: Text) -> Word | Slot:
        if not (text.value.startswith("<") and text.value.endswith(">")):
            return read_word(text)
        name, colon, _ = text.value[1:-1].partition(":")
        type_text = text.part(len(name) + 2 if colon else 1, len(text.value) - 1)
        help = "" if colon else f"name a slot after its type, as `<n>`, or give it both: `<{name}: number>`"
        return Slot(plain(name), self.read_type(type_text, help), " ".join(text.value[1:-1].split()))


def word_key(word: str) -> str:
    """The form in which words are compared. `you are` reads as `is`, and `you have` as `has`."""
    key = plain(word)
    return {"are": "is", "have": "has"}.get(key, key)


def read_word(text: Text) -> Word:
    """A word of a declared name, with its singular if it has one: `wound(s)`, `leaf/leaves`."""
    ending = _PLURAL.fullmatch(text.value)
    spellings = [ending[1], ending[1] + ending[2]] if ending else text.value.split("/")
    if not all(WORD.fullmatch(plain(spelling)) for spelling in spellings):
        help = "use letters, digits and hyphens; write a slot as `<n>`, and a plural as `coin(s)`"
        raise Mistake("bad-name", f"`{text.value}` cannot be a word of a name", text.span, help)
    return Word(tuple(word_key(spelling) for spelling in spellings), spellings[-1])


def name_words(name: str) -> tuple[Word, ...]:
    """The words of a name. One that would not read as a plain run of words is a single word in quotes."""
    words = plain(name).split()
    if all(WORD.fullmatch(word) and word not in RESERVED for word in words) and not "".join(words).isdigit():
        return tuple(Word((word_key(word),), word) for word in name.replace("_", " ").split())
    quotable = name.replace('"', "'")
    return (Word((f'"{plain(quotable)}"',), f'"{quotable}"'),)


def singular(name: str) -> str:
    return name[:-3] + "y" if name.endswith("ies") else name.removesuffix("s")


def fixed(words: str) -> tuple[Word, ...]:
    return tuple(Word((word_key(word),), word) for word in words.split())


def forms(parts: Iterable[Word | Slot]) -> list[str]:
    return [part.forms[-1] for part in parts if isinstance(part, Word)]


_serials = count()


def new_name(name: str, type: Type) -> Name:
    return Name(name, next(_serials), type=type)


@frozen(eq=False)
class Scope:
    names: Mapping[str, Name] = Factory(dict)
    this: Type | None = None
    in_hook: bool = False
    """Whether this is a hook's text, where `that player` is whoever's event it is."""
    previous: Phrase | bool = False
    """The verb that `that many` would count, or only whether there is a statement to count."""
    looping: bool = False
    changeable: frozenset[str] = frozenset()
    subject: str | None = None
    """A second name for `it` in the next `where`: the thing being chosen."""

    def bind(self, *names: Name) -> "Scope":
        added = {name.name: name for name in names}
        return evolve(self, names={**self.names, **added}, changeable=self.changeable - added.keys())

    def testing(self, member: Name) -> "Scope":
        """The scope of a `where`, in which `it` is each member."""
        aliases = (evolve(member, name=alias) for alias in ("it", self.subject) if alias)
        return evolve(self.bind(*aliases, member), subject=None)
