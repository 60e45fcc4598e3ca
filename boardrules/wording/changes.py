"""The engine's own events, such as a piece that moves or a counter that rises, as a story tells them."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from boardrules.engine.core import code as c
from boardrules.engine.core.model import BOX, Holding
from boardrules.engine.core.types import NOTHING, Kind
from boardrules.engine.describe.naming import Shown
from boardrules.engine.state.machine import Machine
from boardrules.events import Detail
from boardrules.rules.loader.nodes import plain
from boardrules.wording.english import a, listed, tallied
from boardrules.wording.speaker import Speaker


class Movement(NamedTuple):
    """Pieces that go from one place to another. The box is no place."""

    pieces: tuple[str, ...]
    origin: str
    goal: str
    manner: Literal["moved", "passing", "seen"] = "moved"
    """`passing` is into a shared zone that is `hidden`. `seen` is for those that a move in bulk has shown."""

    def __str__(self) -> str:
        pieces, one = tallied(self.pieces), len(self.pieces) == 1
        if self.manner == "seen":
            return f"{self.goal} now has {pieces}"
        if not self.goal:
            return f"{pieces} from {self.origin or 'the box'} {'leaves' if one else 'leave'} the game"
        return f"{pieces} {'goes' if one else 'go'}{f' from {self.origin}' if self.origin else ''} to {self.goal}"


def told_change(
    speaker: Speaker, name: str, shown: Sequence[Shown], extra: Mapping[str, Detail]
) -> str | Movement | None:
    said = [speaker.sentence((one,)) for one in shown]
    if name in ("shown", "told") and (owner := said[1].partition("'s ")[0]) in speaker.names:
        said[0] = said[0].removeprefix(f"{owner}'s ")
    match name, said:
        case "moved", [piece, origin, goal]:
            moved = Movement((piece,), origin * (shown[1].value != BOX), goal * (shown[2].value != BOX))
            return moved._replace(manner="passing") if _is_tray(speaker.machine, shown[2].value) else moved
        case "raised" | "lowered" | "stored", _:
            return _told_store(speaker, name, shown, said)
        case "poured", [origin, goal]:
            return f"everything in {origin} goes into {goal}"
        case "sunk", [piece, zone]:
            return f"{piece} goes to the bottom of {zone}"
        case "shuffled", [zone]:
            return f"the game shuffles {zone}"
        case "shown", [piece, zone] if "to" in extra:
            seat = extra["to"].value
            return f"{speaker.names[seat] if isinstance(seat, int) else 'everyone'} sees {piece} in {zone}"
        case "shown", [piece, zone]:
            return Movement((piece,), "", zone, "seen")
        case "told", [piece, zone, _, _] if not speaker.sees(shown[2].watchers):
            return f"a hint is given about {piece} in {zone}"
        case "told", [piece, zone, _, _]:
            return f"a hint says that {piece} in {zone} {_hinted(speaker, shown[2].value, bool(shown[3].value))}"
        case "rolled", [die, face]:
            return f"the {die} shows {face}"
        case "eliminated", [player]:
            return f"{player} is out of the game"
        case "sat out", [player]:
            return f"{player} sits out"
        case _:
            return None


def _is_tray(machine: Machine, place: int) -> bool:
    spot = machine.layout.places[place]
    look = machine.model.looks.get(plain(machine.model.zones[spot.zone].name))
    return bool(look and look.hidden) and spot.holding is Holding.SHARED


def _hinted(speaker: Speaker, designs: Sequence[int], is_one: bool) -> str:
    """By a field, as in `has suit red`, if one field picks out just these designs."""
    model, layout = speaker.machine.model, speaker.machine.layout
    types = {model.designs[one].type for one in designs}
    others = [at for at, one in enumerate(model.designs) if one.type in types and at not in designs]
    for field in model.piece_types[min(types)].fields if len(types) == 1 and len(designs) > 1 else ():
        values = dict.fromkeys(layout.fields[field][one] for one in designs)
        if len(values) < len(designs) and not any(layout.fields[field][one] in values for one in others):
            about = model.fields[field]
            some = listed([speaker.text(value, about.type) for value in values], "or")
            return f"{'has' if is_one else 'does not have'} {about.name} {some}"
    return f"is {'not ' * (not is_one)}{listed([speaker.design(one) for one in designs], 'or') or 'anything'}"


def _told_store(speaker: Speaker, name: str, shown: Sequence[Shown], said: Sequence[str]) -> str | None:
    machine, cell = speaker.machine, shown[0].value
    about = machine.layout.cells[cell]
    store = machine.model.stores[about.store]
    if (look := machine.model.looks.get(plain(store.name))) and look.hidden:
        return None
    if store.type.kind is Kind.FLAG:
        # Any flag but a piece's is the rules' own book-keeping.
        state = f"is {'now' if shown[1].value else 'no longer'} {store.name}"
        return f"{speaker.piece(about.holder)} {state}" if about.holding is Holding.PIECE else None
    if name == "stored" and is_claim(machine, shown):
        word, slot = speaker.rulebook.wording.called.get(store.name), speaker.place(about.holder)
        return (
            f"{said[1]} now has {a(word.singular)} at {slot}"
            if word
            else f"{said[1]} is now the {store.name} of {slot}"
        )
    if name == "stored" and store.name == "facing" and about.holding is Holding.PIECE:
        return f"{speaker.piece(about.holder)} now faces {said[1]}"
    called = speaker.label(cell)
    is_plural = called != speaker.label(cell, one=True) or bool(re.search(r"[^siu]s$", called.partition(" of ")[0]))
    if name == "stored":
        return f"{said[0]} {'are' if is_plural else 'is'} now {said[1]}"
    if store.singular in ("", store.name):
        ending = "" if is_plural else "s"
        return f"{said[0]} {'rise' if name == 'raised' else 'fall'}{ending} by {said[1]} to {said[2]}"
    holders = {Holding.PLAYER: speaker.player, Holding.PIECE: speaker.piece, Holding.SLOT: speaker.place}
    who = holders[about.holding](about.holder) if about.holding in holders else "the table"
    things = speaker.label(cell, one=shown[1].value == 1)
    return f"{who} {'gains' if name == 'raised' else 'loses'} {said[1]} {things} (now {said[2]})"


def is_claim(machine: Machine, stored: Sequence[Shown]) -> bool:
    """Whether a variable that has been set is a slot's, and now holds a player."""
    about = machine.layout.cells[stored[0].value]
    holds_a_player = machine.model.stores[about.store].type.kind is Kind.PLAYER and stored[1].value != NOTHING
    return about.holding is Holding.SLOT and holds_a_player


class Transfer(NamedTuple):
    """Pieces or counters that change hands. `NOTHING` is the table, the box or the supply."""

    giver: int
    taker: int
    amount: int = 0
    names: tuple[str, str] = ("", "")
    """A counter's singular and plural. Pieces are named by their `Movement`."""
    nouns: tuple[str, str] = ("", "")
    """What one piece is called in the zone that it leaves, and in the one that it enters, if the game says."""


def _noun_in(speaker: Speaker, place: int) -> str:
    machine = speaker.machine
    word = speaker.rulebook.wording.called.get(machine.model.zones[machine.layout.places[place].zone].name)
    return word.singular if word and word.singular != str(word) else ""


def transfer(speaker: Speaker, name: str, shown: Sequence[Shown]) -> Transfer | None:
    layout = speaker.machine.layout
    if name == "moved":
        giver, taker = (layout.places[one.value].seat for one in shown[1:])
        nouns = _noun_in(speaker, shown[1].value), _noun_in(speaker, shown[2].value)
        return Transfer(giver, taker, nouns=nouns) if giver != taker else None
    if name in ("raised", "lowered") and (about := layout.cells[shown[0].value]).holding is Holding.PLAYER:
        seats = (NOTHING, about.holder) if name == "raised" else (about.holder, NOTHING)
        return Transfer(
            *seats, shown[1].value, (speaker.label(shown[0].value, one=True), speaker.label(shown[0].value))
        )
    return None


def score_store(machine: Machine) -> int:
    """The counter that is the score, if the score is no more than that."""
    score = machine.model.score
    match None if score is None else machine.program.functions[score].body:
        case c.Op("read", (c.Op("cell", (c.Const(store), c.Const(Holding.PLAYER), c.Local(c.SEAT))),)):
            return int(store)
        case _:
            return NOTHING


def score_change(machine: Machine, name: str, shown: Sequence[Shown]) -> tuple[int, int] | None:
    """The seat whose score an event changes, and by how much."""
    if name not in ("raised", "lowered") or (cell := machine.layout.cells[shown[0].value]).store != score_store(
        machine
    ):
        return None
    is_own = cell.holding is Holding.PLAYER
    return (cell.holder, shown[1].value * (1 if name == "raised" else -1)) if is_own else None
