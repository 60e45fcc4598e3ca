"""What goes where on the face of a piece, on paper and on screen."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from attrs import evolve, frozen

from boardrules import Design, Game
from boardrules.rules.loader.nodes import plain
from boardrules.tools.render.looks import Badge, Looks

_MOST_EMBLEMS = 4


@frozen
class Mention:
    """A name with its icon, and the number before it that should stay on the same line."""

    badge: Badge
    amount: str = ""


Words: TypeAlias = tuple[str | Mention, ...]
Facts: TypeAlias = tuple[tuple[str, Words], ...]


@frozen
class Line:
    words: Words
    indent: int = 0


@frozen
class Paragraph:
    """An ability under its name, or a hook."""

    heading: Badge | None
    lines: tuple[Line, ...]
    continues: bool = False
    """Whether the heading above serves this one too."""


@frozen
class Face:
    frame: Badge
    back: Badge
    emblem_field: str
    emblems: tuple[Badge, ...]
    facts: Facts
    paragraphs: tuple[Paragraph, ...]
    notes: tuple[str, ...]
    origin: str

    @property
    def picture(self) -> tuple[Badge, ...]:
        return self.emblems or (self.frame,)


class Faces:
    def __init__(self, game: Game) -> None:
        rulebook = game._rulebook
        self._looks = Looks(game)
        self._abilities = set(rulebook.model.abilities)
        self._notes = {design.name: design.notes for design in rulebook.model.designs}
        self._origins = {layer.folder: layer.name for layer in rulebook.sources.layers}
        names = sorted(self._looks.named_in_text(), key=len, reverse=True)
        either = "|".join(map(re.escape, names)) or "(?!)"
        self._named = re.compile(rf"(?<![\w-])([0-9]{{1,3}} )?({either})(?![\w-])", re.IGNORECASE)

    def origin(self, design: Design) -> str:
        """The name of the game or the expansion that brings it."""
        return self._origins.get(design.source.file.partition("/")[0], "")

    def of(self, design: Design) -> Face:
        looks, notes = self._looks, self._notes[design.name]
        frame, emblems = looks.frame(design), looks.emblems(design)
        emblems = emblems if len(emblems) <= _MOST_EMBLEMS else []
        pictured = (looks.declared(design.type).emblem or "") if emblems else ""
        told = {*notes, looks.back_field(design), pictured}
        facts = self.facts({name: value for name, value in design.fields.items() if name not in told})
        paragraphs = self.paragraphs(design.text, frame)
        lines = tuple(line for note in notes.values() for line in note.split("\n") if line.strip())
        return Face(frame, looks.back(design), pictured, tuple(emblems), facts, paragraphs, lines, self.origin(design))

    def facts(self, values: Mapping[str, object]) -> Facts:
        """What is off, empty or declared `hidden` is left out."""
        return tuple(
            (name, self._value(value))
            for name, value in values.items()
            if value is not False and value not in (None, "", []) and not self._looks.declared(name).hidden
        )

    def paragraphs(self, text: str, frame: Badge) -> tuple[Paragraph, ...]:
        return _headed_once([self._paragraph(one, frame) for one in re.split(r"\n(?=\S)", text) if one])

    def _value(self, value: object) -> Words:
        if isinstance(value, list):
            return self._words(", ".join(map(str, value)))
        return self._words("yes" if value is True else str(value))

    def _paragraph(self, block: str, frame: Badge) -> Paragraph:
        name, _, body = block.partition(":")
        heading, margin = None, 0
        if plain(name) in self._abilities:
            heading = self._looks.badge(name, frame.colour)
            block, margin = (body[1:], 1) if body.startswith("\n") else (body.lstrip(), 0)
        lines = []
        for row in block.split("\n"):
            text = row.lstrip()
            lines.append(Line(self._words(text[:1].upper() + text[1:]), (len(row) - len(text)) // 2 - margin))
        return Paragraph(heading, tuple(lines))

    def _words(self, text: str) -> Words:
        parts: list[str | Mention] = []
        end = 0
        for found in self._named.finditer(text):
            parts += [text[end : found.start()], Mention(self._looks.badge(found[2]), found[1] or "")]
            end = found.end()
        return tuple(part for part in (*parts, text[end:]) if part)


def _headed_once(paragraphs: list[Paragraph]) -> tuple[Paragraph, ...]:
    """Abilities of one name in a row share a heading."""
    above = [None, *(paragraph.heading for paragraph in paragraphs)]
    return tuple(
        evolve(paragraph, continues=True) if heading and paragraph.heading == heading else paragraph
        for paragraph, heading in zip(paragraphs, above, strict=False)
    )
