"""Declares who wins together."""

from functools import partial

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Primitive
from boardrules.engine.core import types as t
from boardrules.engine.core.model import Teams
from boardrules.engine.core.types import Kind
from boardrules.rules.checker.standard_phrases import standard_for
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.syntax import Mistake

_COMPARABLE = (Kind.NUMBER, Kind.FLAG, Kind.SYMBOL, Kind.PLAYER, Kind.DESIGN)


def declare_teams(reader: Reader, game: schema.GameFile) -> None:
    if (team := game.team) is None:
        return
    known = standard_for(game)
    for phrase in known.values:
        if known.needs.get(phrase) == "teams":
            reader.vocabulary.values.add(phrase)
    reader.later(partial(_define, reader, team))


def _define(reader: Reader, team: Text) -> None:
    if team.key == "everyone":
        reader.model.teams = Teams(None)
        return
    value = reader.value(team, t.ANY)
    if _asks_for_teams(reader, value):
        help = "say what partners have in common, without `partners`, `rivals`, `your team` or `outcome`"
        raise Mistake("bad-value", "this needs to know already who is on a team", team.span, help)
    type = value.type
    type = type.inner if type.kind is Kind.VARIABLE else type
    type = {Kind.COUNTER: t.NUMBER, Kind.PIECE: t.DESIGN}.get(type.kind, type)
    if type.kind not in _COMPARABLE:
        help = "write `everyone`, or one thing that partners have in common, such as `role has Spy`"
        raise Mistake("wrong-type", f"a {type} cannot tell which team a player is on", team.span, help)
    reader.model.teams = Teams(reader.formula(team, type), type.may_be_nothing)


def _asks_for_teams(reader: Reader, value: e.Value) -> bool:
    waiting, followed = list[e.Node]([value]), set[int]()
    while waiting:
        for node in e.walk(waiting.pop()):
            match node.phrase.meaning if isinstance(node, e.Read) else None:
                case Primitive(name="team" | "outcome"):
                    return True
                case Defined(index=index) if index not in followed:
                    followed.add(index)
                    if isinstance(text := reader.rules.formulas[index].text, e.Node):
                        waiting.append(text)
    return False
