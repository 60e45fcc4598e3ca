"""Generates whole designs, and adds designs to a game."""

from collections.abc import Mapping
from typing import Any

from boardrules.effects import Effect
from boardrules.engine.core import types as t
from boardrules.engine.core.types import Kind
from boardrules.errors import LoadError, Report, UsageError, suggest
from boardrules.game import Game
from boardrules.internals import rulebook_of
from boardrules.play.rulebook import Rulebook
from boardrules.rules.checker.pieces import TypeHierarchy
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.nodes import Items, Node, Text, plain
from boardrules.rules.loader.sources import Layer, Sources
from boardrules.rules.loader.yaml_documents import dumped
from boardrules.rules.parser.vocabulary import Scope
from boardrules.testing.cardsmith.effects import EffectWriter, under
from boardrules.testing.cardsmith.values import Below, NoPhrase, PhraseIndex

_TRIES = 20


class Card(dict[str, Any]):
    """A design as an expansion lists it under `pieces`, which also knows its piece `type`."""

    type: str


class CardGenerator:
    """Makes cards of one piece type: by default, that with the most designs among those that can have text."""

    def __init__(self, game: Game, type: str | None = None, *, depth: int = 2, standard: bool = True) -> None:
        self._rulebook, self._depth, self._standard = rulebook_of(game), depth, standard
        declared = declare(self._rulebook.sources, Report())
        assert declared
        kinds = TypeHierarchy(declared.piece_types, Report())
        designs = {name.key: entries for name, entries in declared.pieces.items() if entries}
        ranks = {
            key: (bool(kinds.whole(key).abilities or kinds.whole(key).active_in), len(entries))
            for key, entries in designs.items()
        }
        self.type = max(ranks, key=ranks.__getitem__, default="") if type is None else plain(type)
        if self.type not in designs:
            raise UsageError(
                f"{game.name} has no pieces of a type `{self.type}` to copy: {suggest(self.type, designs)}"
            )
        whole, vocabulary = kinds.whole(self.type), self._rulebook.rules.vocabulary
        self._abilities = [name.key for name in whole.abilities]
        kept = {"starts in", "sides", "shape", *(name.key for name in whole.fields)}
        kept -= {*self._abilities}
        self._faces = [
            {key.key: _data(value) for key, value in entry.entries if key.key in kept} for entry in designs[self.type]
        ]
        self._this = vocabulary.types[self.type]
        self._words = PhraseIndex(self._rulebook.rules)
        zones = (one for one in self._words.values_for(t.ZONE, 0)[0] if one.type and one.type.kind is Kind.ZONE)
        self._zones = [f" while in {zone}" for zone in zones if zone.type and zone.type.members]
        self._active = bool(whole.active_in)

    def card(self, below: Below, name: str = "Generated") -> Card:
        """A card whose text passes the checker, with the fields of an existing design, so that it meets `checks`.

        `below(n)` makes each choice, from 0 to `n - 1`: `random.Random(seed).randrange` will do.
        """
        writer = EffectWriter(self._words, below, self._standard)
        face = writer.pick(self._faces)
        lines = [self._line(writer)]
        while len(lines) < 3 and writer.sometimes(2):
            lines.append(self._line(writer))
        card = Card(name=name, **face, text="\n".join(lines))
        card.type = self.type
        return card

    def _line(self, writer: EffectWriter) -> str:
        """Types leave a little to the checker, such as words with two readings. What it refuses is written anew."""
        for _ in range(_TRIES):
            try:
                text = self.attempt(writer)
                self.read(text)
            except (NoPhrase, LoadError):
                continue
            return text
        return "\n".join(under(f"after turn{'' if self._active else self._zones[0]}", ["do nothing"]))

    def attempt(self, writer: EffectWriter) -> str:
        names = {"this": self._this, "you": t.PLAYER}
        if self._abilities and not writer.sometimes(2):
            return "\n".join(under(writer.pick(self._abilities), writer.effect(names, self._depth)))
        where = writer.pick(self._zones) if not self._active or writer.sometimes(4) else ""
        return "\n".join(writer.hook(names, self._depth, where))

    def read(self, text: str) -> Effect:
        """The effect object for the text of a card of this type. Raises `LoadError`."""
        scope = Scope(this=self._this)
        return self._rulebook.read(text, "<card>", lambda reader, text: reader.effect(text, scope, "standing"))


def _data(node: Node) -> object:
    if isinstance(node, Text):
        return node.value
    if isinstance(node, Items):
        return list(map(_data, node.items))
    return {key.value: _data(value) for key, value in node.entries}


def with_cards(game: Game, *cards: Mapping[str, Any], type: str | None = None) -> Game:
    """The game with some more designs, as one more expansion. Raises `LoadError`.

    Args:
        game: The game to add to.
        cards: Designs from `cards`, or mappings like those under `pieces`.
        type: The piece type of those that did not come from `cards`.

    >>> game = with_cards(boardrules.load("examples/kuhn-poker"), {"name": "Ace", "rank": 4}, type="card")
    >>> [design.name for design in game.pieces]
    ['Jack', 'Queen', 'King', 'Ace']
    """
    pieces: dict[str, list[Mapping[str, Any]]] = {}
    for card in cards:
        kind = card.type if isinstance(card, Card) else type
        if kind is None:
            raise UsageError(f"say which piece type `{card.get('name')}` is of, with `type=`")
        pieces.setdefault(kind, []).append(card)
    sources = rulebook_of(game).sources
    name = f"more cards {len(sources.layers)}"
    file = f"<{name}>/expansion.yaml"
    layer = Layer(name, f"<{name}>", (file,), tuple(range(len(sources.layers))))
    files = {**sources.files, file: dumped({"name": name, "pieces": pieces})}
    return Game(Rulebook(Sources(files, (*sources.layers, layer)), game.options, rulebook_of(game).compiled))
