"""How the components of one game look at one player count. It holds nothing of any position."""

from attrs import evolve, frozen

from boardrules import Game
from boardrules.designs import designs
from boardrules.engine.core.model import Store
from boardrules.engine.core.types import Kind
from boardrules.internals import rulebook_of
from boardrules.rules.checker.wording import phases_in
from boardrules.rules.loader.nodes import plain
from boardrules.tools.render.cards import Face, FaceBuilder
from boardrules.tools.render.looks import Badge

_SIZES = ("token", "small", "medium", "large")
_MOST_LETTERS = {"small": 20, "medium": 64}
_GREY = "#56606b"
_LONGEST_TRACK = 10_000


@frozen
class StoreLook:
    """How one counter or variable is shown."""

    badge: Badge
    kind: Kind
    hidden: bool
    length: int | None
    """That of its track, if it is declared or follows from the counter's bounds."""
    family: str
    member: str
    """With one for each value of an enumeration, `red coins` is the member `red` of the family `coins`. Else empty."""
    singular: str = ""


class Components:
    """Building it takes as long as reading every design, so keep it for as long as a game is drawn."""

    def __init__(self, game: Game, players: int) -> None:
        rulebook = rulebook_of(game)
        model, self.builder = rulebook.model, FaceBuilder(game)
        self.looks = self.builder.looks
        self._designs = {design.name: design for design in designs(rulebook, players)}
        self.faces = {name: self.builder.face(design) for name, design in self._designs.items()}
        self.backs = {face.back.name: face.back for face in self.faces.values()}
        self.sizes = dict.fromkeys(self.backs, _SIZES[0])
        """By back, so that a piece's size gives nothing away."""
        for face in self.faces.values():
            self.sizes[face.back.name] = max(self.sizes[face.back.name], self.own_size(face), key=_SIZES.index)
        self.rooms = {
            zone.name: self._room({model.piece_types[index].name for index in zone.holds}) for zone in model.zones
        }
        """The size of a place in each zone."""
        self.stores = {
            look.badge.name: look
            for store, (_, high, _) in zip(model.stores, rulebook.layouts[players].bounds, strict=True)
            for member in [model.symbols[symbol] for symbol in store.symbols] or [""]
            for look in [self._store_look(store, member, high)]
            if not store.internal
        }
        """By the names that a view has for them."""
        self.shown_values = {name: self._value_look(name, model.symbols) for name in model.shown_values}
        self.counted_phases = {phase.name for phase in model.phases if phase.count is not None}
        self.phase_variables = {slot.name for phase in phases_in(rulebook.rules.root) for slot in phase.phrase.slots}
        """Those that hold what a phase with `for each` has come to."""
        self.called = {name: str(word) for name, word in rulebook.wording.called.items()}
        """What the game's `wording` calls its zones and variables."""
        self._order = {name: at for at, name in enumerate(model.looks)}

    @staticmethod
    def own_size(face: Face) -> str:
        """The least size that has room for what is printed on it."""
        if face.shape == "token":
            return "token"
        letters = sum(len(f"{one.name} {one.value}") for one in face.fields if one.role in ("fact", "note"))
        for paragraph in face.paragraphs:
            letters += len(f"{paragraph.heading.name}: ") if paragraph.heading else 0
            letters += sum(len(line.text) for line in paragraph.lines)
        return next((size for size, most in _MOST_LETTERS.items() if letters <= most), "large")

    def _room(self, types: set[str]) -> str:
        sizes = (self.sizes[design.back] for design in self._designs.values() if not types or design.type in types)
        return max(sizes, key=_SIZES.index, default="token")

    def _store_look(self, store: Store, member: str, high: int) -> StoreLook:
        look = self.looks.declared(store.name)
        badge = evolve(self.badge(member or store.name, look.colour), name=f"{member} {store.name}".lstrip())
        badge = badge if badge.has_icon else evolve(badge, path=look.path, glyph=look.glyph)
        length = look.track or (high if 0 < high <= _LONGEST_TRACK else None)
        singular = f"{member} {store.singular or store.name}".lstrip()
        return StoreLook(badge, store.type.kind, look.hidden, length, store.name if member else "", member, singular)

    def _value_look(self, name: str, symbols: list[str]) -> StoreLook:
        """One named after a value of an enumeration, as `red gems` is, looks like that by default."""
        look, member = self.looks.declared(name), next((one for one in symbols if name.startswith(f"{one} ")), "")
        own = look.colour or look.path or look.glyph or not member
        badge = evolve(self.badge(name if own else member), name=name)
        return StoreLook(badge, Kind.NUMBER, look.hidden, look.track, name[len(member) + 1 :] if member else "", member)

    def type_of(self, design: str) -> str:
        return self._designs[design].type

    def badge(self, name: str, otherwise: str | None = None) -> Badge:
        return self.looks.badge(name, otherwise or _GREY)

    def rank(self, name: str) -> int:
        """A sort key: things come in the order of their looks, and those with none last."""
        return self._order.get(plain(name), len(self._order))
