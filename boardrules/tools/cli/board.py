"""Draws the models of cards and of the table in the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from boardrules.tools.cli.terminal import Terminal, words
from boardrules.tools.render import map_text, plain_text
from boardrules.tools.render.cards import Face, Paragraph
from boardrules.tools.render.plain_text import bracketed, carried, counts, facts, label, labels, marks, one_line
from boardrules.tools.render.table import Contents, Mat, Piece, Slot, TableModel, Zone

_SHORT = 36
_COLOURS = ("red", "yellow", "blue", "green", "magenta", "cyan")

Entry = tuple[str, Text]


def face_text(face: Face) -> Text:
    return _printed(plain_text.fields(face), face.paragraphs)


class Board:
    """One drawing of the table, in which the text of each design is given once."""

    def __init__(self, terminal: Terminal, faces: Mapping[str, Face], whole: bool = False) -> None:
        """With `whole`, nothing is cut short: piles are listed, known cards named, and all pieces have their text."""
        self._terminal = terminal
        self._faces = faces
        self._told: set[str] = set()
        self._whole = whole

    def draw(self, table: TableModel, seated: Sequence[str], names: Sequence[str], headings: Sequence[str]) -> None:
        """`seated` says who has each seat, `names` what each is called, and `headings` the phases in progress."""
        self._terminal.rule(words(" > ".join([table.game, *headings]), "bold"), align="left", style="dim")
        own, *others = table.mats
        for mat in sorted(others, key=lambda mat: mat.seat):
            self._mat(mat, names[mat.seat], "automatic" if mat.automatic else seated[mat.seat], self._whole)
        self._heading("Table", table.shared)
        self._zones([table.box] * self._whole + [*table.shared.zones], None, True)
        if table.supplies:
            self._line("supply", ", ".join(counts(table.supplies)))
        for sentence in table.lasting:
            self._terminal.hang(Text("  "), words(sentence))
        self._mat(own, names[own.seat], "you", True)

    def describe(self, names: Iterable[object]) -> None:
        """Gives the text of those designs that this drawing has not given yet."""
        untold = [name for name in names if isinstance(name, str) and name not in self._told]
        self._entries([(name, self._face(name)) for name in dict.fromkeys(untold)], bare=False)

    def _face(self, name: str | None) -> Text:
        if name is None or name not in self._faces:
            return Text()
        text = face_text(self._faces[name])
        if name in self._told and text.cell_len > _SHORT:
            return Text("as above", "dim")
        self._told.add(name)
        return text

    def _mat(self, mat: Mat, name: str, who: str, detailed: bool) -> None:
        self._heading(f"{name}, seat {mat.seat} ({who})", mat.contents, mat.eliminated)
        self._zones(mat.contents.zones, mat.seat, detailed)

    def _heading(self, heading: str, contents: Contents, eliminated: bool = False) -> None:
        status = ["ELIMINATED"] * eliminated + counts(contents.tracks) + marks(contents)
        self._terminal.hang(words(f"{heading}  ", "bold cyan"), words(", ".join(status)))

    def _zones(self, zones: Sequence[Zone], seat: int | None, detailed: bool) -> None:
        stacks = [zone for zone in zones if zone.form == "stack" and not self._whole]
        if told := [_stack(zone) for zone in stacks if zone.count or zone.kind != "pile"]:
            self._terminal.hang(Text("  "), words(", ".join(told)))
        for zone in sorted(zones, key=lambda zone: zone.kind == "hand"):
            if zone.map:
                self._map(zone, zones, seat, detailed)
            elif zone.form != "stack" or self._whole:
                self._zone(zone, seat, detailed)
            for border in zone.borders:
                self._line(f"{border.badge.name}'s border", ", ".join(border.slots))

    def _zone(self, zone: Zone, seat: int | None, detailed: bool) -> None:
        name, known = zone.badge.name, f"(known to hold {zone.known})" if zone.known and self._whole else ""
        if zone.form == "grid" and zone.columns and len(zone.slots) > zone.columns:
            self._grid(zone, zone.columns, seat, detailed)
        elif zone.slots and detailed:
            self._row(zone, seat)
        elif zone.slots:
            if used := [slot for slot in zone.slots if _filling(slot, seat)]:
                self._line(name, "  ".join(f"[{slot.badge.name}] {_filling(slot, seat)}" for slot in used))
        elif detailed and any(piece.face for piece in zone.pieces):
            runs = groupby(zone.pieces, lambda piece: (label(piece, seat), _name(piece)))
            entries = [(labels(run, seat), self._face(design)) for (_, design), run in runs]
            self._listing(f"{name} ({zone.count})", known, entries)
        elif zone.pieces or zone.kind == "hand":
            self._line(name, f"{labels(zone.pieces, seat) or 'empty'} {known}")

    def _map(self, zone: Zone, beside: Sequence[Zone], seat: int | None, detailed: bool) -> None:
        """A picture of the cells with their corners and edges, if it fits, and then what is in each slot."""
        told = [(slot, _filling(slot, seat) + bracketed(facts(slot.facts))) for slot in zone.slots]
        used = [words(f"[{slot.badge.name}] {text.strip()}") for slot, text in told if text]
        lines = []
        if zone.form == "grid":
            parts = [one for one in beside if one.map and one.map.grid == zone.badge.name and one is not zone]
            lines = _picture(map_text.picture(zone, parts))
            lines = lines if all(line.cell_len <= self._terminal.width for line in lines) else []
        for line in (*self._terminal.flow(words(f"  {zone.badge.name}:", "cyan"), used or [words("empty")]), *lines):
            self._terminal.print(line)
        if detailed:
            self._entries([(f"[{slot.badge.name}]", _printed((), slot.paragraphs)) for slot in zone.slots], bare=False)
            self.describe(map(_name, zone.all_pieces))

    def _row(self, zone: Zone, seat: int | None) -> None:
        empty = ", ".join(slot.badge.name + bracketed(facts(slot.facts)) for slot in zone.slots if _is_blank(slot))
        entries = [entry for slot in zone.slots if not _is_blank(slot) for entry in self._slot(slot, seat)]
        self._listing(zone.badge.name, f"empty {empty}" if empty else "", entries)

    def _slot(self, slot: Slot, seat: int | None) -> list[Entry]:
        head, own = f"[{slot.badge.name}] {_filling(slot, seat) or '-'}", _slot_text(slot)
        seen = list(dict.fromkeys(filter(None, map(_name, slot.pieces))))
        if len(seen) == 1 and not slot.paragraphs:
            return [(head, Text(" | ").join(part for part in (self._face(seen[0]), own) if part))]
        faces = [(f"    {piece}", self._face(piece)) for piece in seen if piece not in self._told]
        return [(head, own), *((piece, text) for piece, text in faces if text)]

    def _listing(self, name: str, note: str, entries: Sequence[Entry]) -> None:
        """Entries share their lines if none has any text."""
        if not entries or any(text for _, text in entries):
            self._line(name, note)
            self._entries(entries)
            return
        items = [*(words(head, "bold") for head, _ in entries), *filter(None, [words(note)])]
        for line in self._terminal.flow(words(f"  {name}:", "cyan"), items):
            self._terminal.print(line)

    def _grid(self, zone: Zone, columns: int, seat: int | None, detailed: bool) -> None:
        grid = Table(box=box.SQUARE, show_header=False, show_lines=True, border_style="dim")
        room = max(1, (self._terminal.width - 5) // columns - 3)
        cells = [_cell(slot, seat, room) for slot in zone.slots]
        for _ in range(columns):
            grid.add_column(overflow="fold", width=min(room, max(cell.cell_len for cell in cells)))
        for start in range(0, len(cells), columns):
            grid.add_row(*cells[start : start + columns])
        self._line(zone.badge.name, "")
        self._terminal.print(Padding.indent(grid, 4))
        if detailed:
            self._entries([(f"[{slot.badge.name}]", _slot_text(slot)) for slot in zone.slots], bare=False)
            self.describe(map(_name, zone.all_pieces))

    def _line(self, name: str, text: str) -> None:
        self._terminal.hang(words(f"  {name}: ", "cyan"), words(text))

    def _entries(self, entries: Sequence[Entry], bare: bool = True) -> None:
        """Names in a column, and their text beside them. Those with no text are told only if `bare`."""
        heads = [(words(f"    {name}  ", "bold"), text) for name, text in entries if text or bare]
        most = self._terminal.width * 2 // 5
        width = max((head.cell_len for head, text in heads if text and head.cell_len <= most), default=8)
        for head, text in heads:
            if head.cell_len > width and text:
                self._terminal.hang(Text("    "), head[4:])
                head = Text()
            head.pad_right(width - head.cell_len if head.cell_len < width else 0)
            self._terminal.hang(head, text)


def _name(piece: Piece) -> str | None:
    return piece.badge.name if piece.face else None


def _printed(fields: Sequence[str], paragraphs: Iterable[Paragraph]) -> Text:
    parts = [words(", ".join(fields), "green"), *(words(one_line(paragraph)) for paragraph in paragraphs)]
    return Text(" | ").join(part for part in parts if part)


def _slot_text(slot: Slot) -> Text:
    return _printed(facts(slot.facts), slot.paragraphs)


def _is_blank(slot: Slot) -> bool:
    """Whether it is an empty numbered space, which needs no line of its own."""
    return slot.badge.name.isdecimal() and not (slot.paragraphs or _filling(slot, None))


def _filling(slot: Slot, seat: int | None) -> str:
    return (labels(slot.pieces, seat) + bracketed(carried(slot.contents))).strip()


def _cell(slot: Slot, seat: int | None, room: int) -> Text:
    owner = next((piece.owner for piece in slot.pieces if piece.owner is not None), None)
    colour = "" if owner is None else _COLOURS[owner % len(_COLOURS)]
    cell = Text.assemble(words(slot.badge.name, "dim"), " ", words(_filling(slot, seat), colour))
    if cell.cell_len > room:
        cell.plain = cell.plain.replace(" (", "\n(", 1)
    return cell


def _picture(marks: Sequence[map_text.Mark]) -> list[Text]:
    lines = [Text("    ") for _ in range(1 + max((mark.line for mark in marks), default=-1))]
    for mark in sorted(marks, key=lambda mark: mark.column):
        style = "dim" if mark.faint else "bold" if mark.owner is None else _COLOURS[mark.owner % len(_COLOURS)]
        line = lines[mark.line]
        line.append(" " * (4 + mark.column - line.cell_len)).append(words(mark.text, style))
    return lines


def _stack(zone: Zone) -> str:
    tops = [f"top: {label(top)}" for top in zone.pieces[:1] if zone.has_fixed_top and top.face]
    return f"{zone.badge.name} {zone.count}{bracketed(tops)}"
