"""Checks a whole game, section by section, in the order in which their names depend on each other."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Phrase, Slot
from boardrules.engine.core import types as t
from boardrules.engine.core.model import RankingKey
from boardrules.engine.core.program import ANY_PHASE, TURN
from boardrules.errors import Report
from boardrules.rules.checker import names, phrases, stores
from boardrules.rules.checker.acting_player import check_seats
from boardrules.rules.checker.appearance import check_appearance
from boardrules.rules.checker.checked_game import Rules, StandingHook
from boardrules.rules.checker.fields import EntryChecker
from boardrules.rules.checker.invariants import phase_named, read_invariant
from boardrules.rules.checker.maps import Maps
from boardrules.rules.checker.phases import Phases
from boardrules.rules.checker.pieces import Pieces
from boardrules.rules.checker.printed import define_modified
from boardrules.rules.checker.prose_columns import join_errors
from boardrules.rules.checker.standard_phrases import new_rules
from boardrules.rules.checker.teams import declare_teams
from boardrules.rules.checker.text_reader import Reader, read_counts
from boardrules.rules.checker.tiles import Tiles
from boardrules.rules.checker.zones import Zones
from boardrules.rules.english.reading import English
from boardrules.rules.loader import schema
from boardrules.rules.loader.discovery import Sources
from boardrules.rules.loader.nodes import Text
from boardrules.rules.parser.syntax import AlreadyReported, Mistake, reporting
from boardrules.rules.parser.vocabulary import fixed

_Declared = TypeVar("_Declared")
_Made = TypeVar("_Made")
_STAGES = ("before ", "after ", "instead of ", "modify ")


def check(
    game: schema.GameFile, options: Mapping[str, object], sources: Sources, report: Report
) -> tuple[Rules, names.Options]:
    """The game's rules, which are whole only if nothing was reported, and the value of each option."""
    reader = Reader(new_rules(game), report)
    reader.vocabulary.formats.update(game.formats)
    english = reader.rules.english = English(game, sources, reader.vocabulary, reader.model)
    reader.later(partial(english.declare_words, report))
    for name in game.spoiled:
        reader.vocabulary.lose(name.value)
    with reporting(report):
        reader.model.player_counts = read_counts(game.players)
    _each(reader, game.enumerations, partial(names.declare_enumeration, reader))
    chosen = names.declare_options(reader, game.options, options)
    _each(reader, game.dice, partial(names.declare_die, reader))
    _declare_components(reader, game, sources)
    _declare_play(reader, game)
    declare_teams(reader, game)
    reader.later(partial(_define_rules, reader, game))
    reader.later(partial(_define_ending, reader, game))
    reader.finish()
    define_modified(reader)
    reader.rules.chosen_order = game.hook_order == "chosen"
    join_errors((piece for some in game.pieces.values() for piece in some), reader.model.abilities, report)
    check_seats(reader.rules, report)
    check_appearance(reader, game.appearance, sources)
    return reader.rules, chosen


def _each(
    reader: Reader, section: Mapping[Text, _Declared], declare: Callable[[Text, _Declared], _Made]
) -> list[_Made]:
    made = []
    for name, declared in section.items():
        with reader.declaring(name):
            made.append(declare(name, declared))
    return made


def _declare_components(reader: Reader, game: schema.GameFile, sources: Sources) -> None:
    tiles = Tiles(reader, game)
    pieces = Pieces(reader, tiles.piece_types)
    zones, checker = Zones(reader, game.zones, Maps(reader, game.zones, tiles.grids)), EntryChecker(reader, sources)
    zones.declare(checker)
    pieces.declare(checker, game.pieces)
    checker.add_phrases()
    stores.declare_built_in(reader, pieces.owned)
    _each(reader, game.counters, partial(stores.declare_counter, reader))
    _each(reader, game.variables, partial(stores.declare_variable, reader))
    tiles.declare()


def _declare_play(reader: Reader, game: schema.GameFile) -> None:
    for event in (TURN, ANY_PHASE):
        reader.vocabulary.events.add(Phrase(fixed(event), Defined(-1)))
    reader.vocabulary.payments.add(Phrase((Slot("counter", t.COUNTER),), Defined(-1)))
    actions = phrases.Actions(reader)
    if not game.phases and not game.spoiled:
        reader.report.error("missing-value", "this game has no phases", game.name.span, "add `phases:`")
    root = Phases(reader, actions).declare(Text("game", game.name.span), schema.Phase(phases=game.phases))
    phrases.declare_for_players(reader, _each(reader, game.values, partial(phrases.declare_value, reader)))
    _each(reader, game.costs, partial(phrases.declare_currency, reader))
    _each(reader, game.phrases, partial(phrases.declare_verb, reader))
    _each(reader, game.actions, actions.declare)
    reader.later(lambda: setattr(reader.rules, "root", root()))


def _define_rules(reader: Reader, game: schema.GameFile) -> None:
    for name, text in game.rules.items():
        if name.key.startswith(_STAGES) and not re.search("|".join(_STAGES), text.key):
            help = "write `rules: |` and the hooks on the lines below, or give each a name and put it in quotes"
            reader.report.error("misplaced", "YAML reads this hook's header as the name of a rule", name.span, help)
            continue
        for line in e.steps(reader.effect(text, allowed="standing")):
            if isinstance(line, e.Hook):
                reader.model.rules.append(len(reader.rules.hooks))
                reader.rules.hooks.append(StandingHook(line))
            elif isinstance(line, e.Ability) and line.name in reader.vocabulary.abilities:
                help = f"did you mean `after {line.name}:`?"
                reader.report.error("misplaced", "only a piece or a slot has abilities", line.span, help)


def _define_ending(reader: Reader, game: schema.GameFile) -> None:
    model = reader.model
    model.automatic_players = reader.setting(game.automatic_players)
    model.moves_per_game, model.steps_per_move = game.limits.moves_per_game, game.limits.steps_per_move
    model.ranking = _each(reader, game.ranking, partial(_ranking_key, reader))
    model.score = reader.setting(game.score)
    if model.score is None and model.ranking:
        model.score = model.ranking[0].value
    model.evaluation = reader.setting(game.evaluation)
    model.payoff, model.zero_sum = game.payoff.by, game.payoff.zero_sum
    with reporting(reader.report):
        model.payoff_range = _payoff_range(game.payoff)
    model.invariants = _each(reader, game.invariants, partial(read_invariant, reader))
    with reporting(reader.report):
        endless = (phase_named(reader, name) for name in game.limits.endless_phases)
        model.endless_phases = frozenset(model.phases[index].name for index in endless)


def _payoff_range(payoff: schema.Payoff) -> tuple[int, int] | None:
    bounds = [text for text in (payoff.least, payoff.most) if text]
    for text in bounds:
        if not names.is_number(text.key):
            raise Mistake("bad-value", f"`{text.value}` is not a whole number", text.span, "write one, such as `-2`")
    if not bounds:
        return None
    if len(bounds) == 1:
        raise Mistake(
            "missing-value", "a payoff has both `least` and `most`, or neither", bounds[0].span, "add the other"
        )
    least, most = (int(text.key) for text in bounds)
    if least >= most:
        raise Mistake("bad-value", "`most` must be more than `least`", bounds[1].span, f"write a number above {least}")
    return least, most


def _ranking_key(reader: Reader, name: Text, key: schema.RankingKey) -> RankingKey:
    value = key.most or key.least
    if value is None and name.key in reader.vocabulary.lost:
        raise AlreadyReported
    if value is None or (key.most and key.least):
        raise Mistake("missing-value", "a key has either `most` or `least`", name.span, "write `most: score`")
    return RankingKey(name.value, reader.formula(value, t.NUMBER), high=bool(key.most))
