"""The designs of a game's pieces, as programs see them, change them and pass them back to `load`."""

from collections.abc import Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any, TypeVar, cast

from attrs import evolve, field, frozen

from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.naming import Namer
from boardrules.engine.interpreter.evaluator import Evaluator
from boardrules.errors import Report, UsageError, printable, suggest
from boardrules.json_data import Json
from boardrules.notebook import Drawable, attached, design_html, rulebook_for
from boardrules.play.rulebook import Rulebook
from boardrules.rules.checker.pieces import TypeHierarchy
from boardrules.rules.loader.declarations import declare
from boardrules.rules.loader.literals import as_list, unfolded
from boardrules.rules.loader.nodes import Entries, Items, Node, Text, plain
from boardrules.rules.loader.sheets import as_shown
from boardrules.spans import Span

_Source = TypeVar("_Source")


@frozen
class _Origin(Drawable):
    """How a design was declared. A value that still is what it was is passed back as its author wrote it."""

    written: Mapping[str, Json]
    """`copies`, `starts in` and the fields, where they were given."""
    values: Mapping[str, Json]
    """What `copies` and the fields came to."""
    keys: tuple[str, ...]
    """The fields and abilities that its type has."""
    back: str
    back_field: str | None


@frozen
class Design:
    """What all copies of a piece have printed on them. Numbers are those of the greatest player count.

    Change one with `replace` or `attrs.evolve`, and list it in a mapping for `load`: under `pieces` to add it, or
    under `change` to put it in the place of the piece of that name. What was not changed goes back as it was
    written, so a number that depends on the player count still does.

    >>> king = boardrules.load("examples/kuhn-poker").piece("King")
    >>> aces = {"name": "Aces", "pieces": {"card": [king.replace(name="Ace", rank=4)]}}
    >>> boardrules.load("examples/kuhn-poker", expansions=[aces]).piece("Ace").fields
    {'rank': 4}
    """

    name: str
    type: str
    copies: int
    """How many there are, or for a design that starts in a player's zone, how many each player has."""
    back: str
    """It follows from the type, and from the field that the type names as its `back`."""
    fields: Mapping[str, Json] = field(hash=False)
    text: str
    """Its ability and hook lines, in the form that `str` gives an effect object."""
    source: Span = field(eq=False, repr=False)
    _origin: _Origin | None = field(default=None, eq=False, repr=False, kw_only=True)

    def _repr_html_(self) -> str | None:
        return design_html(self, rulebook_for(self._origin))

    def replace(self, **changes: Json) -> "Design":
        """A copy with another `name`, `copies`, `text`, `starts_in` or field, with `_` for a space.

        A value that is given here holds at every player count. It is checked when the design is loaded.

        >>> king = boardrules.load("examples/kuhn-poker").piece("King").replace(copies=2, rank=9)
        >>> king.copies, king.fields
        (2, {'rank': 9})
        """
        origin, given = self._origin, {plain(key): value for key, value in changes.items()}
        known = ["name", "copies", "text", *self.fields]
        if origin:
            known += ["starts in", *origin.values]
            # What is given is written anew, even if it equals the old value at the greatest player count.
            written = {key: value for key, value in _as_written(given).items() if key not in ("name", "text")}
            values = {key: given.get(key, value) for key, value in origin.values.items()}
            origin = evolve(origin, written={**origin.written, **written}, values=deepcopy(values))
            attached(origin, rulebook_for(self._origin))
        for key in given.keys() - set(known):
            advice = "change `text`" if origin and key in origin.keys else suggest(key, dict.fromkeys(known))
            raise UsageError(printable(f"`{key}` is not a field of `{self.name}`: {advice}"))
        own: dict[str, Any] = {key: given.pop(key) for key in ("name", "copies", "text") if key in given}
        given.pop("starts in", None)
        return evolve(self, fields={**self.fields, **given}, origin=origin, **own)

    def to_dict(self) -> dict[str, Json]:
        """The design as a game file lists it. What it lacks is there too, empty, so that `change` clears it.

        >>> boardrules.load("examples/kuhn-poker").piece("King").to_dict()
        {'name': 'King', 'copies': '', 'starts in': '', 'rank': '3', 'text': ''}
        """
        origin, values = self._origin, {"copies": self.copies, **{plain(key): self.fields[key] for key in self.fields}}
        if origin is None:
            return {"name": self.name, **_as_written(values), "text": self.text}
        changed = {
            key: value for key, value in values.items() if key not in origin.values or origin.values[key] != value
        }
        if self.back != origin.back and not self.back.startswith(f"{values.get(origin.back_field or '')} "):
            advice = f"change its `{origin.back_field}`" if origin.back_field else f"every {self.type} has the same"
            raise UsageError(f"the `back` of `{self.name}` cannot be set: {advice}")
        emptied = dict.fromkeys(("copies", "starts in", *origin.keys), "")
        kept = {key: value for key, value in origin.written.items() if key in values or key == "starts in"}
        return deepcopy({"name": self.name, **emptied, **kept, **_as_written(changed), "text": self.text})


def _as_written(values: Mapping[str, Json]) -> dict[str, Json]:
    """Rule text has no `null`."""
    return {key: "" if value is None else value for key, value in values.items()}


def with_designs_written(source: _Source) -> _Source:
    """A game or an expansion as `load` was given it, with a plain mapping for each `Design` that it lists."""
    return cast(_Source, _written_out(source, replacing=False)) if isinstance(source, Mapping) else source


def _written_out(source: Mapping[Any, Any], replacing: bool) -> dict[Any, Any]:
    written = dict(source)
    for key, section in source.items():
        if not isinstance(section, Mapping):
            continue
        if plain(str(key)) == "pieces":
            written[key] = {type: _entries(str(type), listed, replacing) for type, listed in section.items()}
        elif plain(str(key)) == "change" and not replacing:
            written[key] = _written_out(section, replacing=True)
    return written


def _entries(type: str, listed: object, replacing: bool) -> object:
    listed = [listed] if isinstance(listed, Design) else listed
    if not isinstance(listed, list | tuple):
        return listed
    return [_entry(one, type, replacing) if isinstance(one, Design) else one for one in listed]


def _entry(design: Design, type: str, replacing: bool) -> dict[str, Json]:
    if plain(design.type) != plain(type):
        raise UsageError(printable(f"`{design.name}` is listed under `{type}`, but its type is `{design.type}`"))
    entry = design.to_dict()
    # A design that was made by hand lacks the empty keys, and would leave the old abilities beside its own.
    if replacing and "starts in" not in entry:
        raise UsageError(printable(f"to change `{design.name}`, start from `game.piece`, or list only what changes"))
    return entry


@lru_cache(maxsize=8)  # Each use of `state.game` makes a new `Game`.
def designs(rulebook: Rulebook, players: int | None = None) -> tuple[Design, ...]:
    """The designs of a game, with the numbers of one player count: by default, the greatest."""
    model, layout = rulebook.model, rulebook.layouts[players or rulebook.model.player_counts[-1]]
    machine = Evaluator(rulebook.program(()), layout, layout.start)
    namer, declarations, found = Namer(machine, None), _Declarations(rulebook), []
    for index, design in enumerate(model.designs):
        machine.evaluations, type = 0, model.piece_types[design.type]
        fields = {
            model.fields[one].name: namer.data(layout.fields[one][index], model.fields[one].type) for one in type.fields
        } | dict(design.notes)
        copies, back = machine.use(design.copies, NOTHING), model.backs[design.back]
        origin = attached(declarations.origin(design.name, {"copies": copies, **deepcopy(fields)}, back), rulebook)
        found.append(Design(design.name, type.name, copies, back, fields, design.text, design.span, origin=origin))
    return tuple(found)


class _Declarations:
    """The pieces as they are listed, once every expansion has had its say."""

    def __init__(self, rulebook: Rulebook) -> None:
        declared = declare(rulebook.sources, Report())
        assert declared
        kinds = TypeHierarchy(declared.piece_types, Report())
        self._types = {name.key: kinds.whole(name.key) for name in declared.piece_types}
        self._lists = {one.name for one in rulebook.model.fields if one.type.kind in (Kind.LIST, Kind.COST)}
        self._entries = {
            name.key: (type.key, entry)
            for type, entries in declared.pieces.items()
            for entry in entries
            if isinstance(name := entry.get("name"), Text)
        }

    def origin(self, name: str, values: Mapping[str, Json], back: str) -> _Origin:
        key, entry = self._entries[plain(name)]
        type = self._types[key]
        notes = {name.key for name, declared in type.fields.items() if declared.type.key == "text"}
        written = {
            setting: _data(
                (as_shown(node) if isinstance(node, Text) else node)
                if setting in notes
                else self._outside_sheet(setting, node)
            )
            for setting in ("copies", "starts in", *(name.key for name in type.fields))
            if (node := entry.get(setting))
        }
        keys = tuple(name.key for name in (*type.fields, *type.abilities))
        unset: dict[str, Json] = dict.fromkeys(notes)
        return _Origin(written, unset | dict(values), keys, back, type.back.key if type.back else None)

    def _outside_sheet(self, setting: str, node: Node) -> Node:
        """A cell has ways of its own to hold a list, or a value for each player count."""
        node = (unfolded(node, Report()) or node) if isinstance(node, Text) else node
        return as_list(node) if isinstance(node, Text) and setting in self._lists else node


def _data(node: Node) -> Json:
    match node:
        case Text():
            return node.value
        case Items():
            return [_data(item) for item in node.items]
        case Entries():
            return {key.value: _data(value) for key, value in node.entries}
