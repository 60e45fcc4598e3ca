"""The model of a card: what is printed on the face of a piece, whatever it is then drawn on."""

import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from boardrules import Design, Game
from boardrules.effects.nodes import Effect
from boardrules.internals import rulebook_of
from boardrules.json_data import Json
from boardrules.rules.loader.nodes import plain
from boardrules.tools.render.looks import Badge, Looks
from boardrules.wording.readings import for_players

_MOST_EMBLEMS = 4
_UNLABELLED = ("flavour", "flavor", "flavour text", "flavor text")

Role: TypeAlias = Literal["fact", "back", "emblem", "note"]


@frozen
class Mention:
    """A name with its icon, and the number before it that should stay on the same line."""

    badge: Badge
    amount: str = ""


Words: TypeAlias = tuple[str | Mention, ...]


@frozen
class Fact:
    """A field or a variable, with its value as data and as words."""

    name: str
    value: Json
    words: Words
    role: Role = "fact"
    """A card shows some fields as its back, as its picture or as a note, and not in its list of facts."""


@frozen
class Note:
    """A line of a field of plain text. The first has the field's label."""

    field: str
    label: str
    text: str


@frozen
class TextLine:
    """A line of rule text. Its `words` start with a capital, and have icons."""

    text: str
    words: Words
    indent: int


@frozen
class Paragraph:
    """An ability under its name, or a hook."""

    heading: Badge | None
    lines: tuple[TextLine, ...]
    continues: bool = False
    """Whether the paragraph above has the same heading."""


@frozen
class Face:
    frame: Badge
    """The piece's name, colour and icon."""
    back: Badge
    shape: str
    """`card` or `token`."""
    emblem_field: str
    emblems: tuple[Badge, ...]
    fields: tuple[Fact, ...]
    paragraphs: tuple[Paragraph, ...]
    origin: str
    """The name of the game or the expansion that brings it."""

    @property
    def picture(self) -> tuple[Badge, ...]:
        return self.emblems or (self.frame,)

    @property
    def facts(self) -> list[Fact]:
        return [field for field in self.fields if field.role == "fact"]

    @property
    def notes(self) -> list[Note]:
        return [
            Note(field.name, "" if number or field.name in _UNLABELLED else field.name, line)
            for field in self.fields
            if field.role == "note"
            for number, line in enumerate(filter(str.strip, str(field.value).split("\n")))
        ]


class FaceBuilder:
    """Builds the faces of one game's designs, and the like parts of its slots."""

    def __init__(self, game: Game) -> None:
        rulebook = rulebook_of(game)
        model, self.looks = rulebook.model, Looks(game)
        self._fields = {type.name: {model.fields[one].name for one in type.fields} for type in model.piece_types}
        self._origins = {layer.folder: layer.name for layer in rulebook.sources.layers}
        slots = [slot for zone in model.zones for slot in (*zone.slots, zone.plain_slot) if slot]
        self._parts = {one.text: one.paragraphs for one in model.designs} | {one.text: one.paragraphs for one in slots}
        self._own_parts = {(one.name, one.text): one.paragraphs for one in model.designs}
        """Two pieces can say the same thing in different words."""
        self._rulebook, self._holders = rulebook, {one.text: one.clauses for one in slots}
        self._holders |= {one.text: one.clauses for one in model.designs}
        self._hooks = {one.text: one.hooks for one in model.designs}
        names = sorted(self.looks.named_in_text(), key=len, reverse=True)
        either = "|".join(map(re.escape, names)) or "(?!)"
        self._names_with_icons = re.compile(rf"(?<![\w-])([0-9]{{1,3}} )?({either})(?![\w-])", re.IGNORECASE)

    def face(self, design: Design) -> Face:
        """The design need not be one of the game's own: it may have been changed."""
        looks = self.looks
        frame, emblems = looks.frame(design), looks.emblems(design)
        emblems = emblems if len(emblems) <= _MOST_EMBLEMS else []
        emblem_field = (looks.declared(design.type).emblem or "") if emblems else ""
        roles: dict[str | None, Role] = dict.fromkeys(self._fields.get(design.type, design.fields), "fact")
        roles |= {emblem_field: "emblem", looks.back_field(design): "back"}
        return Face(
            frame=frame,
            back=looks.back(design),
            shape=looks.shape(design),
            emblem_field=emblem_field,
            emblems=tuple(emblems),
            fields=tuple(evolve(one, role=roles.get(one.name, "note")) for one in self.facts(self._printed(design))),
            paragraphs=self.paragraphs(design.text, frame, design.name),
            origin=self._origins.get(design.source.file.partition("/")[0], ""),
        )

    def _printed(self, design: Design) -> dict[str, Json]:
        """Its fields, without the name of its picture, and without a 0 that only stands for a blank."""
        name, pictured = plain(design.name), self.looks.artwork.picture_fields
        written = design.to_dict() if any(type(value) is int and not value for value in design.fields.values()) else {}
        return {
            key: value
            for key, value in design.fields.items()
            if (name, key) not in pictured and not (value == 0 and written.get(key) == "")
        }

    def facts(self, values: Mapping[str, Json]) -> tuple[Fact, ...]:
        """What is off, empty or declared `hidden` is left out."""
        return tuple(
            Fact(name, value, self._value(value))
            for name, value in values.items()
            if value is not False and value not in (None, "", []) and not self.looks.declared(name).hidden
        )

    def paragraphs(self, text: str, frame: Badge, name: str = "") -> tuple[Paragraph, ...]:
        """Text that the game has not read, as that of a changed design, is shown as it is written."""
        found: list[Paragraph] = []
        unread = (("", text),) if text else ()
        for ability, body in self._own_parts.get((name, text), self._parts.get(text, unread) if text else ()):
            heading = self.looks.badge(ability, frame.colour) if ability else None
            continues = bool(heading and found and found[-1].heading == heading)
            found.append(Paragraph(heading, tuple(map(self._line, self._as_read(body, text).splitlines())), continues))
        return tuple(found)

    def _as_read(self, body: str, text: str) -> str:
        """A part of a text with its phrases as they read for players, unless it is in the author's own words."""
        if text not in self._holders or " ".join(body.split()) not in " ".join(text.split()):
            return body
        rules, effects = self._rulebook.rules, list[Effect]()
        if self._rulebook.wording.readings or self._rulebook.wording.value_readings:
            effects += (rules.procedures[rules.model.clauses[one].routine].body for one in self._holders[text])
            effects += (rules.hooks[one].hook for one in self._hooks.get(text, ()))
        return for_players(self._rulebook, body, effects)

    def wording(self, design: Design) -> str:
        """The author's words, if players are shown those and not the exact text."""
        parts = self._own_parts.get((design.name, design.text), ())
        words = "\n".join(f"{ability}: {body}" if ability else body for ability, body in parts)
        return "" if words.split() == design.text.split() else words

    def _line(self, line: str) -> TextLine:
        text = line.lstrip()
        return TextLine(text, self._words(text[:1].upper() + text[1:]), (len(line) - len(text)) // 2)

    def _value(self, value: Json) -> Words:
        if isinstance(value, list):
            return self._words(", ".join(map(str, value)))
        return self._words("yes" if value is True else str(value))

    def _words(self, text: str) -> Words:
        parts: list[str | Mention] = []
        end = 0
        for found in self._names_with_icons.finditer(text):
            parts += [text[end : found.start()], Mention(self.looks.badge(found[2]), found[1] or "")]
            end = found.end()
        return tuple(part for part in (*parts, text[end:]) if part)
