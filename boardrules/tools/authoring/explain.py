"""How rule text is read in a game, and what each of its phrases stands for."""

import re
from collections.abc import Iterator

from attrs import fields, frozen

from boardrules import Game, LoadError
from boardrules.effects import nodes as e
from boardrules.effects.phrases import Phrase, Primitive, Word
from boardrules.effects.unparser import Unparser
from boardrules.engine.core.types import PIECE
from boardrules.internals import rulebook_of
from boardrules.rules.checker.standard_phrases import standard
from boardrules.rules.loader.nodes import plain
from boardrules.rules.parser.vocabulary import Scope
from boardrules.tools.authoring.glossary import KINDS, Entry, declarations, glossary, members
from boardrules.tools.render.cards import FaceBuilder

_KINDS: dict[type, str] = {
    e.Sequence: "in order",
    e.Either: "a choice of",
    e.Do: "verb",
    e.Filter: "filter",
    e.Listing: "list",
}
_ROLES = {"test": "if", "otherwise": "else", "source": "from", "body": "", "steps": "", "options": "", "items": ""}
_UNSPOKEN = (e.Convert, e.Key, e.Group)
_NAMES = ("member", "name", "picks")


@frozen
class Reading:
    """A part of the parse."""

    role: str
    """What it is to the part that holds it, such as the slot that it fills."""
    words: str
    kind: str
    parts: tuple["Reading", ...]

    def to_dict(self) -> dict[str, object]:
        return {"role": self.role, "words": self.words, "kind": self.kind, "parts": [p.to_dict() for p in self.parts]}


@frozen
class Explanation:
    text: str
    """In canonical form."""
    reading: Reading | None
    """None for a name that was looked up."""
    entries: tuple[Entry, ...]
    wording: tuple[str, str] | None = None
    """For card English, the author's words and their exact reading."""


def explain(game: Game, text: str) -> Explanation:
    """Explains an effect, a value, a piece, or the name of anything. Raises `LoadError` for other text."""
    declared = declarations(game)
    entries = [*glossary(declared), *members(declared)]
    named = [entry for entry in entries if plain(text) in spellings(entry.name)]
    if piece := next((one for one in game.pieces if plain(one.name) == plain(text)), None):
        found = _explained(parsed(game, piece.text), entries) if piece.text else Explanation("", None, ())
        words = FaceBuilder(game).wording(piece)
        used = tuple(dict.fromkeys((*named, *found.entries)))
        return Explanation(piece.name, found.reading, used, (words, piece.text) if words else None)
    try:
        found = _explained(parsed(game, text), entries)
    except LoadError:
        named += [entry for entry in standard_entries() if plain(text) in spellings(entry.name)]
        if not named:
            raise
        return Explanation(text.strip(), None, tuple(named))
    wording = (text.strip(), found.text) if _is_english(game, text) else None
    return Explanation(found.text, found.reading, tuple(dict.fromkeys((*found.entries, *named))), wording)


def _is_english(game: Game, text: str) -> bool:
    try:
        return (
            rulebook_of(game)
            .read(text, "<text>", lambda reader, it: reader.read(it, Scope(this=PIECE), "any"))
            .is_english
        )
    except LoadError:
        return False


def standard_entries() -> list[Entry]:
    known = standard()
    return [
        Entry(f"standard {kind}", str(phrase), means, None)
        for kind, phrases in (("verb", known.verbs), ("value", known.values))
        for phrase, means in phrases.items()
    ]


def spellings(pattern: str) -> set[str]:
    """A pattern goes by all its words, or those before or apart from its slots, singular or plural."""
    names = (pattern, pattern.partition("<")[0], re.sub("<[^<>]*>", " ", pattern))
    endings = (r"\(\w*\)|/\S*", r"[()]|[^\s/]*/")
    return {plain(re.sub(ending, "", name)) for name in names for ending in endings} - {""}


def parsed(game: Game, text: str) -> e.Effect | e.Value:
    """Text as an effect, or else as a value."""
    try:
        return game.parse(text)
    except LoadError as as_effect:
        try:
            return rulebook_of(game).parse_value(text)
        except LoadError as as_value:
            # The reading that got further is the one that was meant.
            is_value = ":" not in text and _reach(as_value) > _reach(as_effect)
            raise (as_value if is_value else as_effect) from None


def _reach(error: LoadError) -> tuple[int, int]:
    return error.diagnostics[0].line, error.diagnostics[0].column


def _explained(node: e.Node, entries: list[Entry]) -> Explanation:
    used = (entry for part in e.walk(node) for entry in _entries_for(part, entries))
    return Explanation(str(node), _reading("", node), tuple(dict.fromkeys(used)))


def _entries_for(node: e.Node, entries: list[Entry]) -> Iterator[Entry]:
    if isinstance(node, e.Ability):
        yield from (entry for entry in entries if entry.kind == "ability" and plain(entry.name) == node.name)
    for attribute in fields(type(node)):
        if isinstance(phrase := getattr(node, attribute.name), Phrase):
            yield from _defining(phrase, entries)


def _defining(phrase: Phrase, entries: list[Entry]) -> list[Entry]:
    if phrase.standard:
        return [entry for entry in standard_entries() if entry.name == str(phrase)]
    if placed := [entry for entry in entries if entry.source == phrase.span]:
        return placed
    words = plain(" ".join(str(part) for part in phrase.parts if isinstance(part, Word)))
    if isinstance(phrase.meaning, Primitive) and phrase.meaning.name.endswith("field"):
        name, among = words.removesuffix(" of"), [entry for entry in entries if entry.kind == "field"]
    elif typed := re.fullmatch("(?:every|is an?) (.*)", words):
        name, among = typed[1], [entry for entry in entries if entry.kind in ("piece type", "enumeration")]
    else:
        name, among = words.strip('"'), [entry for entry in entries if entry.kind not in (*KINDS, "field", "phase")]
    # Of the enumerations that share a value, the first declares it.
    named = [entry for entry in among if plain(entry.name) == name]
    return named[:1] or [Entry("built in", str(phrase), "", None)]


def _reading(role: str, node: e.Node) -> Reading:
    if isinstance(node, _UNSPOKEN):
        return _reading(role, node.value)
    if isinstance(node, e.Spread):
        return _reading(f"{role}, each of", node.value)
    words, kind = _head(node)
    return Reading(role, words, kind, tuple(_reading(*part) for part in _parts(node)))


def _head(node: e.Node) -> tuple[str, str]:
    kind = _KINDS.get(type(node)) or re.sub("(?<=.)([A-Z])", r" \1", type(node).__name__).lower()
    match node:
        case e.Typed():
            return str(node), str(node.type)
        case e.Do() | e.Event():
            return str(node.phrase), kind
        case e.Binder():
            return str(node), f"names the {node.name.type}"
        case e.Hook():
            return Unparser().hook_header(node), kind
        case e.Sequence() | e.Either() | e.May():
            return "", kind
        case _:
            return re.split(r":(?: |\n)", str(node), maxsplit=1)[0], kind if isinstance(node, e.Ability) else ""


def _parts(node: e.Node) -> Iterator[tuple[str, e.Node]]:
    for attribute in fields(type(node)):
        held, role = getattr(node, attribute.name), _ROLES.get(attribute.name, attribute.name)
        if attribute.name == "args" and isinstance(node, e.Do | e.Read | e.Event):
            yield from zip((slot.name for slot in node.phrase.slots), held, strict=False)
        elif attribute.name not in _NAMES:
            role = "" if role in ("operands", "value") else role
            yield from (
                (role, one) for one in (held if isinstance(held, tuple) else (held,)) if isinstance(one, e.Node)
            )
