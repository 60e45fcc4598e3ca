"""Players as subjects, objects and owners: `each other player with more than 4 cards in hand`, `an opponent's`."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from boardrules.engine.core.types import Kind
from boardrules.rules.english.discourse import Discourse, Players, Referent
from boardrules.rules.english.grammar import ENGLISH, Misfit, Parse
from boardrules.rules.english.steps import Step, atom

rule, word = ENGLISH.rule, ENGLISH.word

Predicate: TypeAlias = Callable[[str], str]
"""Gives the condition that a player meets something."""


@frozen
class Group:
    """Players, and how many of them are meant. `tied` is `the player with the most`, who may be several."""

    code: str
    meant: Literal["one", "each", "all", "some", "tied"]
    is_filtered: bool = False


@rule("group", "you", "yourself")
def _you(d: Discourse) -> Group:
    return Group(d.you, "one")


@rule("group", "(they | them | he or she | him or her | that player | that opponent | the chosen (player | opponent))")
def _they(d: Discourse) -> Group:
    if not d.they:
        raise Misfit("no other player has been spoken of", "say who, as in `an opponent`")
    return Group(d.they.code, "each" if d.they.is_plural else "one")


@rule("others", "(opponent | rival)")
@rule("all others", "(opponents | rivals)")
def opponents(d: Discourse) -> str:
    if d.you == "you":
        return "opponents"
    if ("your", "opponent") not in pairwise(token.word.removesuffix("s") for token in d.tokens[d.verb_at or 0 :]):
        raise Misfit("this could be their opponent or yours", "write `another player`, `you` or `your opponents`")
    return f"opponents of {d.you}"


@rule("others", "other player")
@rule("all others", "other players")
def _other_players(d: Discourse) -> str:
    """Those other than whoever is acting."""
    line = d.source[d.source.rfind("\n", 0, d.tokens[0].start) + 1 : d.tokens[-1].end]
    is_second = len(re.findall(r"(?i)\b(?:player|opponent|rival|else|whoever)", line)) > 1
    code = d.they.code if d.they else ""
    is_in_trigger = code == "that player" and d.tokens[0].word in ("when", "whenever") and not d.is_standing
    if is_second and (code.startswith("rival") or " where none of " in code or is_in_trigger):
        help = "write `opponent`, or `player other than that player`"
        raise Misfit("this could leave out you, or the player just spoken of", help)
    return "opponents"


@rule("relative", "(other than | except [for] | besides) {group}")
def _except(d: Discourse, group: Parse[Group]) -> Predicate:
    with d.where(they=d.outer_they):
        found = group(d)
    if found.meant == "some":
        raise Misfit()
    return lambda player: f"{player} is not {'in ' * (found.meant != 'one')}{atom(found.code)}"


word("others", "player", "each player")
word("all others", "players", "each player")


def _filtered(d: Discourse, code: str, predicate: Parse[Predicate] | None) -> str:
    if not predicate:
        return code
    name = d.fresh("one")
    with d.without_choices(), d.where(they=Players(name), outer_they=d.they):
        return f"{name} in {atom(code)} where {predicate(d)(name)}"


@rule("group", "(each | every) {others} [{relative}]", "each of (your | the) {all others} [{relative}]")
def _each(d: Discourse, players: Parse[str], predicate: Parse[Predicate] | None) -> Group:
    return Group(_filtered(d, players(d), predicate), "each", bool(predicate))


@rule("group", "[all | both] [[of] your | [of] the] {all others} [{relative}]")
def _all(d: Discourse, players: Parse[str], predicate: Parse[Predicate] | None) -> Group:
    return Group(_filtered(d, players(d), predicate), "all", bool(predicate))


@rule("group", "(a | an | any | any one | one | target | a chosen) {others} [of your choice] [{relative}]")
@rule("group", "one of (your | the) {all others} [{relative}]")
def _some(d: Discourse, players: Parse[str], predicate: Parse[Predicate] | None) -> Group:
    return Group(_filtered(d, players(d), predicate), "some", bool(predicate))


@rule("group", "(another (player | opponent) | (anyone | someone) else) [of your choice] [{relative}]")
def _another(d: Discourse, predicate: Parse[Predicate] | None) -> Group:
    return Group(_filtered(d, _other_players(d), predicate), "some", bool(predicate))


@rule("group", "(your | the) opponent", "the other player", "the enemy player")
def _the_opponent(d: Discourse) -> Group:
    is_duel = d.lexicon.model.player_counts == (2,)
    if not is_duel:
        return Group(opponents(d), "some")
    d.they = d.they or Players(f"first of {opponents(d)}")
    return Group(f"first of {opponents(d)}", "one")


word("group", "you or (an opponent | another player)", Group("each player", "some"))


@rule("group", "(everyone | everybody) else")
def _everyone_else(d: Discourse) -> Group:
    return Group(_other_players(d), "each")


word("group", "(everyone | everybody)", Group("each player", "each"))
word("group", "(anyone | anybody | someone)", Group("each player", "some"))


@rule("group", "the {others} [or players | , s] {relative}")
def _the_one_who(d: Discourse, first: Parse[str], predicate: Parse[Predicate]) -> Group:
    with d.where(rivals=first(d)):
        return Group(_filtered(d, d.rivals, predicate), "tied", True)


@rule("group", "whoever {player predicate}")
def _whoever(d: Discourse, predicate: Parse[Predicate]) -> Group:
    return Group(_filtered(d, "each player", predicate), "tied", True)


word("side", "left", "after")
word("side", "right", "before")
word("group", "the next player", Group("player after you", "one"))
word("group", "the previous player", Group("player before you", "one"))


@rule("group", "the (player | opponent) (to | on) {whose side} {side}", "{whose side} {side} (neighbour | neighbor)")
def _beside(d: Discourse, owner: Parse[Players], side: Parse[str]) -> Group:
    if (found := owner(d)).is_plural:
        raise Misfit()
    return Group(f"player {side(d)} {atom(found.code)}", "one")


word(
    "group",
    "[each of | both [of]] your (neighbours | neighbors)",
    Group("different [player after you, player before you]", "each", True),
)


@rule("group", "the {marker} [holder]", "the holder of the {marker}", cost=1)
def _marked(d: Discourse, marker: Parse[str]) -> Group:
    return Group(marker(d), "one")


@rule("group", "{its} owner", "the owner of {definite}")
def _owner(d: Discourse, thing: Parse[Referent]) -> Group:
    return _keeper(d, thing(d), "owner")


@rule("owner", "their (owner | owners) 's")
def _their_owners(d: Discourse) -> Players:
    """The verb takes the pieces one at a time."""
    if not d.things:
        raise Misfit()
    return Players(_keeper(d, d.things[0], "owner").code)


@rule("group", "{its} controller", "the controller of {definite}")
def _controller(d: Discourse, thing: Parse[Referent]) -> Group:
    return _keeper(d, thing(d), "controller")


def _keeper(d: Discourse, thing: Referent, role: str) -> Group:
    if thing.type.kind is not Kind.PIECE or thing.is_plural:
        raise Misfit(f"only one piece has an {role}" if role == "owner" else "only one piece has a controller")
    return Group(f"{role if d.lexicon.is_owned(thing.type) else 'controller'} of {atom(thing.code)}", "one")


def chosen(d: Discourse, group: Group, tied_all: bool = False) -> Players:
    """The players of a group. An indefinite one is a choice."""
    if group.meant == "one":
        return Players(group.code)
    if group.meant in ("each", "all") or (group.meant == "tied" and tied_all):
        return Players(group.code, is_plural=True, is_each=group.meant == "each")
    name = d.fresh("rival")
    d.open(Step(f"choose {name} from {group.code}", [], (name,), is_gate=True))
    d.they = Players(name)
    return d.they


@rule("players", "{group}")
@rule("owner", "{group} 's")
@rule(
    "possessor",
    "[that] {group} [currently] (have~ | hold~ | own~ | control~) [left | remaining]",
    "(held | owned | controlled) by {group}",
)
def _players(d: Discourse, group: Parse[Group]) -> Players:
    return chosen(d, group(d))


@rule("players", "a random {others}", "(a | an) {others} (at random | chosen at random)")
def _random(d: Discourse, players: Parse[str]) -> Players:
    d.open(Step(f"let {(name := d.fresh('rival'))} be a random one of {players(d)}", gives=(name,)))
    d.they = Players(name)
    return d.they


@rule("whose side", "your")
@rule("owner", "your [own]")
@rule("possessor", "in your (supply | possession)")
def _your(d: Discourse) -> Players:
    return Players(d.you)


@rule("whose side", "their")
@rule("owner", "(their | his or her) [own]")
def _their(d: Discourse) -> Players:
    return chosen(d, _they(d))


def one_at_a_time(d: Discourse, players: Players) -> Players:
    if not players.is_plural:
        return players
    name = d.fresh("rival")
    d.open(Step(f"for each {name} in {players.code}", [], (name,)))
    return evolve(players, code=name, is_plural=False, is_each=False)


@rule("measure", "{others} [{relative}]", "{all others} [{relative}]", "your {all others} [{relative}]")
def _how_many(d: Discourse, players: Parse[str], predicate: Parse[Predicate] | None) -> str:
    return f"count of {atom(_filtered(d, players(d), predicate))}"


word("measure", "player~ in the game", "player count")
