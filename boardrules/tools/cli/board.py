"""Draws what one seat sees. It knows only the kinds of zones, so it serves any game."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from boardrules import Design
from boardrules.tools.cli.faces import Data, carried, counts, face, facts, label, labels, pieces_in, printed
from boardrules.tools.cli.terminal import Terminal, words
from boardrules.tools.render.outline import tally

_SHORT = 36
_COLOURS = ("red", "yellow", "blue", "green", "magenta", "cyan")
_STACKS = ("deck", "pile", "bag")

Entry = tuple[str, Text]


class Board:
    """One drawing, in which the text of each design is given once."""

    def __init__(self, terminal: Terminal, designs: Iterable[Design], whole: bool = False) -> None:
        """With `whole`, nothing is cut short: piles are listed, known cards named, and all pieces have their text."""
        self._terminal = terminal
        self._designs = {design.name: design for design in designs}
        self._told: set[str] = set()
        self._whole = whole

    def draw(self, view: Data, names: Sequence[str]) -> None:
        repetitions = view["repetitions"]
        phases = [f"{phase} {repetitions[phase]}" if phase in repetitions else phase for phase in view["phase"]]
        self._terminal.rule(words(" > ".join([view["game"], *phases]), "bold"), align="left", style="dim")
        mine = view["seats"][view["seat"]]
        for seat in view["seats"]:
            if seat is not mine:
                who = "automatic" if seat["automatic"] else names[seat["seat"]]
                self._holder(f"Seat {seat['seat']} ({who})", seat, self._whole)
        self._holder("Table", view, True)
        if view["supplies"]:
            self._line("supply", ", ".join(counts(view["supplies"])))
        for hook in view["lasting"]:
            self._line("in force" + ("" if hook["seat"] is None else f" for seat {hook['seat']}"), hook["text"])
        self._holder(f"Seat {mine['seat']} (you)", mine, True)

    def describe(self, names: Iterable[object]) -> None:
        """Gives the text of those designs that this drawing has not given yet."""
        untold = [name for name in names if isinstance(name, str) and name not in self._told]
        self._entries([(name, self._face(name)) for name in dict.fromkeys(untold)], bare=False)

    def _face(self, name: str | None) -> Text:
        if name is None or name not in self._designs:
            return Text()
        text = face(self._designs[name])
        if name in self._told and text.cell_len > _SHORT:
            return Text("as above", "dim")
        self._told.add(name)
        return text

    def _holder(self, heading: str, holder: Data, detailed: bool) -> None:
        seat = holder["seat"] if "automatic" in holder else None
        counters = {name: count for name, count in holder["counters"].items() if name not in holder.get("phase", ())}
        status = facts({"ELIMINATED": holder.get("eliminated")}) + counts(counters) + facts(holder["variables"])
        self._terminal.hang(words(f"{heading}  ", "bold cyan"), words(", ".join(status)))
        zones = {name: zone for name, zone in holder["zones"].items() if zone["kind"] != "box" or self._whole}
        stacks = {name: zone for name, zone in zones.items() if zone["kind"] in _STACKS and not self._whole}
        if told := [_stack(name, zone) for name, zone in stacks.items() if zone["count"] or zone["kind"] != "pile"]:
            self._terminal.hang(Text("  "), words(", ".join(told)))
        for name, zone in sorted(zones.items(), key=lambda item: item[1]["kind"] == "hand"):
            if name not in stacks:
                self._zone(name, zone, seat, detailed)

    def _zone(self, name: str, zone: Data, seat: int | None, detailed: bool) -> None:
        pieces, slots = pieces_in(zone), zone.get("slots", [])
        if slots and len(slots) > zone["columns"]:
            self._grid(name, zone, seat, detailed)
        elif slots and detailed:
            self._row(name, slots, seat)
        elif slots:
            if used := [slot for slot in slots if slot["pieces"] or carried(slot)]:
                self._line(name, "  ".join(f"[{_short(name, slot)}] {_filling(slot, seat)}" for slot in used))
        elif detailed and any("name" in piece for piece in pieces):
            copies = groupby(pieces, lambda piece: (label(piece, seat), piece.get("name")))
            entries = [(tally(shown for _ in same), self._face(design)) for (shown, design), same in copies]
            self._listing(f"{name} ({len(pieces)})", self._known(zone), entries)
        elif pieces or zone["kind"] == "hand":
            self._line(name, f"{labels(pieces, seat) or 'empty'} {self._known(zone)}")

    def _row(self, name: str, slots: Sequence[Data], seat: int | None) -> None:
        numbered = [slot for slot in slots if _short(name, slot).isdecimal()]
        plain = [slot for slot in numbered if not (slot["pieces"] or slot.get("text") or carried(slot))]
        plain = [slot for slot in plain if not slot.get("neighbours")]
        empty = ", ".join(_short(name, slot) + _noted(facts(slot.get("fields", {}))) for slot in plain)
        entries = [entry for slot in slots if slot not in plain for entry in self._slot(name, slot, seat)]
        self._listing(name, f"empty {empty}" if empty else "", entries)

    def _slot(self, zone: str, slot: Data, seat: int | None) -> list[Entry]:
        head = f"[{_short(zone, slot)}] {_filling(slot, seat) or '-'}"
        own = _printed_on(zone, slot)
        seen = list(dict.fromkeys(piece["name"] for piece in slot["pieces"] if "name" in piece))
        if len(seen) == 1 and not slot.get("text"):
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

    def _grid(self, name: str, zone: Data, seat: int | None, detailed: bool) -> None:
        slots, columns = zone["slots"], zone["columns"]
        grid = Table(box=box.SQUARE, show_header=False, show_lines=True, border_style="dim")
        room = max(1, (self._terminal.width - 5) // columns - 3)
        cells = [_cell(name, slot, seat, room) for slot in slots]
        for _ in range(columns):
            grid.add_column(overflow="fold", width=min(room, max(cell.cell_len for cell in cells)))
        for start in range(0, len(cells), columns):
            grid.add_row(*cells[start : start + columns])
        self._line(name, "")
        self._terminal.print(Padding.indent(grid, 4))
        if detailed:
            texts = [(_short(name, one), _printed_on(name, one)) for one in slots]
            self._entries([(f"[{short}]", text) for short, text in texts], bare=False)
            self.describe(piece.get("name") for piece in pieces_in(zone))

    def _known(self, zone: Data) -> str:
        known = [name for name, count in zone.get("known", {}).items() for _ in range(count)]
        return f"(known to hold {tally(known)})" if known and self._whole else ""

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


def _short(zone: str, slot: Data) -> str:
    return str(slot["name"]).removeprefix(f"{zone} ")


def _printed_on(zone: str, slot: Data) -> Text:
    links = [name.removeprefix(f"{zone} ") for name in slot.get("neighbours", ())]
    return printed(slot.get("fields", {}) | {"next to": links}, slot.get("text", ""))


def _noted(notes: Sequence[str]) -> str:
    return f" ({', '.join(notes)})" if notes else ""


def _filling(slot: Data, seat: int | None) -> str:
    return (labels(slot["pieces"], seat) + _noted(carried(slot))).strip()


def _cell(zone: str, slot: Data, seat: int | None, room: int) -> Text:
    owner = next((piece["owner"] for piece in slot["pieces"] if "owner" in piece), None)
    colour = "" if owner is None else _COLOURS[owner % len(_COLOURS)]
    cell = Text.assemble(words(_short(zone, slot), "dim"), " ", words(_filling(slot, seat), colour))
    if cell.cell_len > room:
        cell.plain = cell.plain.replace(" (", "\n(", 1)
    return cell


def _stack(name: str, zone: Data) -> str:
    fixed = zone["pieces"][: zone.get("fixed on top", 0)]
    return f"{name} {zone['count']}" + _noted([f"top: {label(top)}" for top in fixed[:1] if "name" in top])
